// The vertex stream: arrays of whole numbers, each sent as its difference from the frame before.

import { Reader } from '../net/messages.js';

export const Op = { TRIANGLES: 0, FILL: 1, CLIP: 2, UNCLIP: 3, BEGIN_LAYER: 4, END_LAYER: 5 };

const Origin = { SAME: 0, NEW: 1, CHANGED: 2 };
const NUMBERS_IN_DRAW = 38;

/** @param {Uint8Array<ArrayBuffer>} packed */
export async function inflate(packed) {
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream('deflate'));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/**
 * An array that has not changed is the same object as before.
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @param {Int32Array[]} before
 */
export function readArrays(bytes, before) {
  const reader = new Reader(bytes);
  let expected = 0;
  return Array.from({ length: reader.varint() }, () => {
    const origin = reader.u8();
    if (origin === Origin.NEW) return readNumbers(reader, new Int32Array());
    const source = expected + reader.signedVarint();
    expected = source + 1;
    return origin === Origin.SAME ? before[source] : readNumbers(reader, before[source]);
  });
}

/**
 * @param {Reader} reader
 * @param {Int32Array} base
 */
function readNumbers(reader, base) {
  const stride = reader.varint();
  const numbers = new Int32Array(reader.varint());
  for (let i = 0; i < numbers.length; i++) {
    numbers[i] = reader.signedVarint() + (stride > 0 && i >= stride ? numbers[i - stride] : 0);
  }
  for (let i = 0; i < Math.min(numbers.length, base.length); i++) numbers[i] += base[i];
  return numbers;
}

/** @typedef {ReturnType<typeof readDraws>[number]} Draw */

/** @param {Int32Array[]} arrays */
export function readDraws(arrays) {
  const reals = new Float32Array(arrays[0].buffer);
  const array = (/** @type {number} */ index) => (index === 0 ? undefined : arrays[index]);
  return Array.from({ length: reals.length / NUMBERS_IN_DRAW }, (_, index) => {
    const start = index * NUMBERS_IN_DRAW;
    const whole = arrays[0].subarray(start, start + NUMBERS_IN_DRAW);
    return {
      op: whole[0],
      composite: whole[1],
      evenOdd: whole[2] === 1,
      positions: array(whole[3]),
      indices: array(whole[4]),
      colors: array(whole[5]),
      uvs: array(whole[6]),
      stops: array(whole[7]),
      texture: whole[8] >>> 0,
      shading: whole[9],
      edges: whole.subarray(10, 12),
      smoothing: whole[12] === 1,
      color: whole.subarray(13, 17),
      alpha: whole[17],
      bounds: whole.subarray(18, 22),
      toPixels: reals.subarray(start + 22, start + 28),
      toPaint: reals.subarray(start + 28, start + 34),
      parameters: reals.subarray(start + 34, start + 38),
    };
  });
}
