// Blurs a layer as the CPU does: it is halved until the Gaussian is narrow.

import { Shading } from './shaders.js';

/** @import {GpuStore, Sheet} from './gpu_store.js' */

const GL = globalThis.WebGL2RenderingContext ?? {};
const WIDEST_DEVIATION = 2.4;
const MOST_HALVINGS = 10;

/**
 * Leaves the viewport, the framebuffer and the program changed.
 * @param {WebGL2RenderingContext} gl
 * @param {GpuStore} store
 * @param {Sheet} layer
 * @param {{deviation: number, threshold?: number, bounds: Int32Array}} blur with a threshold, only
 *   what is brighter is blurred, and nothing comes in from beyond the picture
 * @returns {{sheet: Sheet, texelPx: number}}
 */
export function blurred(gl, store, layer, { deviation, threshold = -1, bounds }) {
  let sheet = layer;
  let halvings = 0;
  /**
   * @param {number} shading
   * @param {number} slot
   * @param {number[]} parameters
   */
  const pass = (shading, slot, parameters) => {
    const into = store.scratch(halvings, slot);
    const { program, uniform } = store.program(shading);
    gl.bindFramebuffer(GL.FRAMEBUFFER, into.framebuffer);
    gl.viewport(0, 0, ...into.size);
    gl.clear(GL.COLOR_BUFFER_BIT);
    const [x, top, width, height] = Array.from(bounds, (px) => px / 2 ** halvings);
    const y = gl.canvas.height / 2 ** halvings - top - height;
    gl.enable(GL.SCISSOR_TEST);
    gl.scissor(Math.floor(x), Math.floor(y), Math.ceil(width) + 1, Math.ceil(height) + 1);
    gl.useProgram(program);
    gl.uniform4fv(uniform('parameters'), parameters);
    gl.bindTexture(GL.TEXTURE_2D, sheet.texture);
    gl.drawArrays(GL.TRIANGLES, 0, 3);
    gl.disable(GL.SCISSOR_TEST);
    sheet = into;
  };

  gl.disable(GL.BLEND);
  let variance = deviation ** 2;
  while (variance > WIDEST_DEVIATION ** 2 && halvings < MOST_HALVINGS) {
    variance = (variance - 0.25) / 4;
    halvings++;
    pass(Shading.SHRINK, 0, [2, halvings === 1 ? threshold : -1, 0, 0]);
  }
  if (halvings === 0 && threshold >= 0) pass(Shading.SHRINK, 0, [1, threshold, 0, 0]);
  // Enlarging adds to the variance too.
  const narrow = Math.sqrt(Math.max(halvings > 0 ? variance - 1 / 6 : variance, 1e-3));
  const left = Math.min(narrow, WIDEST_DEVIATION);
  pass(Shading.GAUSSIAN, 1, [1, 0, left, +(threshold >= 0)]);
  pass(Shading.GAUSSIAN, 0, [0, 1, left, +(threshold >= 0)]);
  gl.enable(GL.BLEND);
  return { sheet, texelPx: 2 ** halvings };
}
