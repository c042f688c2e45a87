// The vertex stream: arrays of whole numbers, each sent as its difference from the frame before.

import { Reader } from '../net/messages.js';

/** @import {DrawPart} from '../net/messages.js' */

export const Op = {
  TRIANGLES: 0,
  FILL: 1,
  CLIP: 2,
  UNCLIP: 3,
  BEGIN_LAYER: 4,
  END_LAYER: 5,
  END_BLUR: 6,
  END_SHADOW: 7,
  END_BLOOM: 8,
  END_RIPPLE: 9,
  END_LIGHT: 10,
  ILLUMINATE: 11,
};

const Origin = { SAME: 0, NEW: 1, CHANGED: 2 };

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

/**
 * @typedef {Record<'op' | 'composite' | 'rule' | 'texture' | 'shading' | 'smoothing' | 'alpha', number>
 *   & Record<'positions' | 'indices' | 'colors' | 'uvs' | 'stops', Int32Array | undefined>
 *   & Record<'edges' | 'color' | 'bounds', Int32Array>
 *   & Record<'to_pixels' | 'to_paint' | 'parameters', Float32Array>} Draw
 */

/**
 * @param {Int32Array[]} arrays
 * @param {DrawPart[]} layout as the server states it
 */
export function readDraws(arrays, layout) {
  const [integers] = arrays;
  const floats = new Float32Array(integers.buffer);
  const draws = [];
  for (let at = 0; at < integers.length; ) {
    /** @type {Record<string, unknown>} */
    const draw = {};
    for (const { name, type, count } of layout) {
      const numbers = type === 'float' ? floats : integers;
      if (type === 'array') draw[name] = numbers[at] === 0 ? undefined : arrays[numbers[at]];
      else draw[name] = count === 1 ? numbers[at] : numbers.subarray(at, at + count);
      at += count;
    }
    draws.push(/** @type {Draw} */ (draw));
  }
  return draws;
}
