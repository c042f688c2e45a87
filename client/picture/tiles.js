// The frame stream: patches of a picture, each one JPEG or PNG.

import { Reader } from '../net/messages.js';

/** @param {Uint8Array<ArrayBuffer>} body */
export function readPatches(body) {
  const reader = new Reader(body);
  const patches = [];
  while (!reader.done) {
    const [quality, shrink, left, top] = [reader.u8(), reader.u8(), reader.u16(), reader.u16()];
    const [count, fileBytes] = [reader.u16(), reader.u32()];
    const areas = Array.from({ length: count }, () => [0, 1, 2, 3].map(() => reader.u16()));
    patches.push({ quality, shrink, left, top, areas, file: reader.bytes(fileBytes) });
  }
  return patches;
}

/** @param {Uint8Array<ArrayBuffer>} file */
export function decodeImage(file) {
  return createImageBitmap(new Blob([file]), {
    colorSpaceConversion: 'none',
    premultiplyAlpha: 'premultiply',
  });
}

/** @typedef {[number, number, number, number]} Rect */

/**
 * A shrunken area is cut out first, or enlarging it would blend in the file's unused pixels.
 * @param {ReturnType<typeof readPatches>[number]} patch
 * @returns {Promise<{image: ImageBitmap, from: Rect, to: Rect}[]>}
 */
async function piecesOf({ shrink, left, top, areas, file }) {
  const whole = await decodeImage(file);
  const pieces = await Promise.all(
    areas.map(async ([x, y, w, h]) => {
      const [u, v, across, down] = [x - left, y - top, w, h].map((pixels) => pixels / shrink);
      const to = /** @type {Rect} */ ([x, y, w, h]);
      if (shrink === 1) return { image: whole, from: /** @type {Rect} */ ([u, v, w, h]), to };
      const image = await createImageBitmap(whole, u, v, Math.ceil(across), Math.ceil(down));
      return { image, from: /** @type {Rect} */ ([0, 0, across, down]), to };
    }),
  );
  if (shrink !== 1) whole.close();
  return pieces;
}

export class TilePainter {
  canvas = document.createElement('canvas');
  #context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext('2d'));

  /**
   * @param {Uint8Array<ArrayBuffer>} body
   * @param {import('../net/messages.js').Pair} size
   */
  async paint(body, [width, height]) {
    const pieces = (await Promise.all(readPatches(body).map(piecesOf))).flat();
    if (this.canvas.width !== width || this.canvas.height !== height) {
      Object.assign(this.canvas, { width, height });
    }
    for (const { image, from, to } of pieces) {
      this.#context.clearRect(...to);
      this.#context.drawImage(image, ...from, ...to);
    }
    for (const { image } of pieces) image.close();
  }
}
