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

export class TilePainter {
  canvas = document.createElement('canvas');
  #context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext('2d'));

  /**
   * @param {Uint8Array<ArrayBuffer>} body
   * @param {import('../net/messages.js').Pair} size
   */
  async paint(body, [width, height]) {
    const patches = readPatches(body);
    const images = await Promise.all(patches.map(({ file }) => decodeImage(file)));
    if (this.canvas.width !== width || this.canvas.height !== height) {
      Object.assign(this.canvas, { width, height });
    }
    patches.forEach(({ shrink, left, top, areas }, index) => {
      for (const [x, y, w, h] of areas) {
        const [fromX, fromY] = [(x - left) / shrink, (y - top) / shrink];
        this.#context.clearRect(x, y, w, h);
        this.#context.drawImage(images[index], fromX, fromY, w / shrink, h / shrink, x, y, w, h);
      }
      images[index].close();
    });
  }
}
