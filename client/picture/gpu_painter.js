// Draws the vertex stream with WebGL2. The stencil's top bit marks the clip, and its other bits
// count how often a path winds round each sample.

import { FORGET_FLAG } from '../net/messages.js';
import { compose, invert } from './affine.js';
import { blurred } from './gpu_blur.js';
import { GpuStore } from './gpu_store.js';
import { Attribute, Shading } from './shaders.js';
import { Op, inflate, readArrays, readDraws } from './vertices.js';

/** @import {DrawPart, Packet, Pair} from '../net/messages.js' */
/** @import {Sheet} from './gpu_store.js' */
/** @import {Draw} from './vertices.js' */

const GL = globalThis.WebGL2RenderingContext ?? {};
const CLIP_BIT = 0x80;
const WINDING_BITS = 0x7f;
const FRACTION_PARTS = 65536;
const MOST_MARGIN_PX = 1024;
const TRANSPARENT_EDGE = 3;
const EVEN_ODD = 1;
const WRAPS = [GL.CLAMP_TO_EDGE, GL.REPEAT, GL.MIRRORED_REPEAT, GL.CLAMP_TO_EDGE];
const SQUARE = {
  positions: new Int32Array([0, 0, 1, 0, 1, 1, 0, 1]),
  indices: new Int32Array([0, 1, 2, 0, 2, 3]),
};

const LIGHTER = 10;
const MULTIPLY = 11;
const LIGHTEN = 13;
const DESTINATION_OVER = 4;
const TWICE_MULTIPLY = -1;
/** @type {Record<number, number[]>} the factors of source and destination, by operation */
const BLENDS = {
  0: [GL.ONE, GL.ONE_MINUS_SRC_ALPHA], // source-over
  3: [GL.DST_ALPHA, GL.ONE_MINUS_SRC_ALPHA], // source-atop
  [DESTINATION_OVER]: [GL.ONE_MINUS_DST_ALPHA, GL.ONE],
  6: [GL.ZERO, GL.ONE_MINUS_SRC_ALPHA], // destination-out
  9: [GL.ONE_MINUS_DST_ALPHA, GL.ONE_MINUS_SRC_ALPHA], // xor
  [LIGHTER]: [GL.ONE, GL.ONE],
  [MULTIPLY]: [GL.DST_COLOR, GL.ONE_MINUS_SRC_ALPHA], // then destination-over
  12: [GL.ONE, GL.ONE_MINUS_SRC_COLOR], // screen
  [LIGHTEN]: [GL.ONE, GL.ONE], // by the greater, not the sum
  [TWICE_MULTIPLY]: [GL.DST_COLOR, GL.SRC_COLOR, GL.ZERO, GL.ONE], // keeps the alpha
};

export class GpuPainter {
  canvas = document.createElement('canvas');
  #gl;
  #store;
  /** @type {Int32Array[]} */
  #arrays = [];
  /** @type {(Int32Array | undefined)[]} for each open layer, the bounds of its clip */
  #clips = [];
  #marginPx = 0;

  /** Throws without WebGL2. */
  constructor() {
    const options = { antialias: false, depth: false, preserveDrawingBuffer: true };
    const gl = /** @type {WebGL2RenderingContext?} */ (this.canvas.getContext('webgl2', options));
    if (!gl) throw new Error('this browser has no WebGL2');
    this.#gl = gl;
    this.#store = new GpuStore(gl);
  }

  /** @param {Packet} packet */
  async addTextures({ flags, body }) {
    if (flags & FORGET_FLAG) this.#store.forgetTextures();
    await this.#store.addTextures(body);
  }

  /**
   * @param {Uint8Array<ArrayBuffer>} body
   * @param {Pair} size
   * @param {DrawPart[]} drawLayout
   */
  async paint(body, size, drawLayout) {
    const gl = this.#gl;
    this.#arrays = readArrays(await inflate(body), this.#arrays);
    this.#store.keepBuffers(new Set([...this.#arrays, SQUARE.positions, SQUARE.indices]));
    this.#store.resize(size);
    const whole = this.#whole();
    this.#setViewport(size);
    gl.enable(GL.BLEND);
    gl.enable(GL.STENCIL_TEST);
    this.#clips = [];
    this.#beginLayer(whole);
    for (const draw of readDraws(this.#arrays, drawLayout)) this.#run(draw);
    this.#resolve(whole, null);
    await this.#finished();
  }

  // Triangles that are cut at the viewport's edge no longer meet exactly, and their windings then
  // fail to cancel along the cracks. So the viewport reaches well beyond the picture.
  /** @param {Pair} size */
  #setViewport([width, height]) {
    const gl = this.#gl;
    const spare = Math.min(...gl.getParameter(GL.MAX_VIEWPORT_DIMS)) - Math.max(width, height);
    const margin = (this.#marginPx = Math.min(Math.floor(spare / 2), MOST_MARGIN_PX));
    gl.viewport(-margin, -margin, width + 2 * margin, height + 2 * margin);
  }

  /** @param {Draw} draw */
  #run(draw) {
    if (draw.op === Op.TRIANGLES) this.#shadeInClip(draw);
    else if (draw.op === Op.FILL) this.#fill(draw);
    else if (draw.op === Op.CLIP) this.#narrowClip(draw);
    else if (draw.op === Op.UNCLIP) this.#unclip();
    else if (draw.op === Op.BEGIN_LAYER) this.#beginLayer(draw.bounds);
    else if (draw.op === Op.END_LAYER) this.#show(this.#endLayer(draw.bounds), draw);
    else if (draw.op === Op.END_BLUR) this.#endBlur(draw, Shading.BLURRED);
    else if (draw.op === Op.END_SHADOW) this.#endBlur(draw, Shading.SHADOW);
    else if (draw.op === Op.END_BLOOM) this.#endBloom(draw);
    else if (draw.op === Op.END_RIPPLE) this.#endRipple(draw);
    else if (draw.op === Op.END_LIGHT) this.#endLayer(draw.bounds, 'light');
    else if (draw.op === Op.ILLUMINATE) this.#illuminate(draw);
    else throw new Error(`this page does not know the op ${draw.op}`);
  }

  /** @param {Int32Array} bounds */
  #beginLayer(bounds) {
    this.#gl.bindFramebuffer(GL.FRAMEBUFFER, this.#store.target(this.#clips.length));
    this.#clips.push(undefined);
    this.#clear(bounds, GL.COLOR_BUFFER_BIT | GL.STENCIL_BUFFER_BIT);
  }

  /**
   * @param {Int32Array} bounds of what is wanted of it
   * @param {string} slot where to keep that
   */
  #endLayer(bounds, slot = 'layer') {
    const sheet = this.#store.scratch(0, slot);
    this.#clips.pop();
    this.#gl.bindFramebuffer(GL.FRAMEBUFFER, this.#store.target(this.#clips.length));
    this.#resolve(bounds, sheet.framebuffer);
    this.#resume();
    return sheet;
  }

  #resume() {
    this.#gl.bindFramebuffer(GL.FRAMEBUFFER, this.#store.target(this.#clips.length - 1));
  }

  #whole() {
    return new Int32Array([0, 0, this.canvas.width, this.canvas.height]);
  }

  /**
   * @param {Sheet} sheet
   * @param {Draw} draw
   */
  #show(sheet, draw, shading = Shading.LAYER) {
    this.#gl.bindTexture(GL.TEXTURE_2D, sheet.texture);
    this.#shadeInClip({ ...covering(draw, draw.bounds), shading });
  }

  /**
   * @param {Draw} draw
   * @param {number} shading
   */
  #endBlur(draw, shading) {
    this.#showBlurred(this.#endLayer(this.#whole()), draw, shading);
  }

  /** @param {Draw} draw */
  #endBloom(draw) {
    const layer = this.#endLayer(this.#whole());
    const [, threshold, strength] = draw.parameters;
    this.#show(layer, draw);
    this.#showBlurred(layer, { ...draw, composite: LIGHTER }, Shading.BLURRED, threshold, strength);
  }

  /**
   * @param {Sheet} layer
   * @param {Draw} draw
   * @param {number} shading
   * @param {number} [threshold]
   */
  #showBlurred(layer, draw, shading, threshold, strength = 1) {
    const blur = { deviation: draw.parameters[0], threshold, bounds: draw.bounds };
    const { sheet, texelPx } = blurred(this.#gl, this.#store, layer, blur);
    this.#setViewport([this.canvas.width, this.canvas.height]);
    this.#resume();
    this.#show(sheet, { ...draw, parameters: Float32Array.of(texelPx, strength, 0, 0) }, shading);
  }

  /** @param {Draw} draw */
  #endRipple(draw) {
    this.#gl.bindTexture(GL.TEXTURE_2D, this.#endLayer(this.#whole()).texture);
    this.#shadeInClip({ ...draw, shading: Shading.RIPPLE });
  }

  /** @param {Draw} draw */
  #illuminate(draw) {
    this.#show(this.#store.scratch(0, 'light'), { ...draw, composite: TWICE_MULTIPLY });
  }

  /** @param {Draw} draw */
  #fill(draw) {
    const gl = this.#gl;
    this.#countWindings(draw);
    gl.stencilFunc(GL.NOTEQUAL, 0, WINDING_BITS);
    gl.stencilMask(WINDING_BITS);
    this.#shade(covering(draw, draw.bounds), GL.ZERO);
  }

  /** @param {Draw} draw */
  #narrowClip(draw) {
    const gl = this.#gl;
    this.#countWindings(draw);
    const bounds = (this.#clips[this.#clips.length - 1] ??= draw.bounds);
    gl.stencilFunc(GL.NOTEQUAL, CLIP_BIT, WINDING_BITS);
    gl.stencilMask(CLIP_BIT | WINDING_BITS);
    gl.stencilOp(GL.ZERO, GL.ZERO, GL.REPLACE);
    this.#drawUnseen(covering(draw, bounds));
  }

  #unclip() {
    const bounds = this.#clips.pop();
    if (bounds) this.#clear(bounds, GL.STENCIL_BUFFER_BIT);
    this.#clips.push(undefined);
  }

  /** @param {Draw} draw */
  #countWindings(draw) {
    const gl = this.#gl;
    this.#testClip();
    gl.stencilMask(draw.rule === EVEN_ODD ? 1 : WINDING_BITS);
    gl.stencilOpSeparate(GL.FRONT, GL.KEEP, GL.KEEP, GL.INCR_WRAP);
    gl.stencilOpSeparate(GL.BACK, GL.KEEP, GL.KEEP, GL.DECR_WRAP);
    this.#drawUnseen(draw);
  }

  #testClip() {
    this.#gl.stencilFunc(this.#clips.at(-1) ? GL.EQUAL : GL.ALWAYS, CLIP_BIT, CLIP_BIT);
  }

  /** @param {Draw} draw */
  #shadeInClip(draw) {
    this.#testClip();
    this.#shade(draw, GL.KEEP);
  }

  /**
   * @param {Draw} draw
   * @param {number} stencilAfter
   */
  #shade(draw, stencilAfter) {
    const gl = this.#gl;
    this.#usePaint(draw);
    gl.blendEquation(draw.composite === LIGHTEN ? GL.MAX : GL.FUNC_ADD);
    const passes = draw.composite === MULTIPLY ? [MULTIPLY, DESTINATION_OVER] : [draw.composite];
    for (const pass of passes) {
      const [source, destination, sourceAlpha = source, destinationAlpha = destination] =
        BLENDS[pass];
      gl.blendFuncSeparate(source, destination, sourceAlpha, destinationAlpha);
      gl.stencilOp(GL.KEEP, GL.KEEP, pass === MULTIPLY ? GL.KEEP : stencilAfter);
      this.#drawTriangles(draw);
    }
  }

  /** @param {Draw} draw */
  #drawUnseen(draw) {
    this.#usePaint({ ...draw, shading: Shading.COLOR, texture: 0, stops: undefined });
    this.#gl.colorMask(false, false, false, false);
    this.#drawTriangles(draw);
    this.#gl.colorMask(true, true, true, true);
  }

  /** @param {Draw} draw */
  #usePaint(draw) {
    const gl = this.#gl;
    const { program, uniform } = this.#store.program(draw.shading);
    const [red, green, blue, alpha] = Array.from(draw.color, (channel) => channel / 255);
    const opacity = (alpha * draw.alpha) / 255;
    gl.useProgram(program);
    gl.uniform2f(uniform('size'), gl.canvas.width, gl.canvas.height);
    gl.uniform1f(uniform('margin'), this.#marginPx);
    gl.uniformMatrix3x2fv(uniform('toPixels'), false, draw.to_pixels);
    gl.uniformMatrix3x2fv(uniform('toPaint'), false, draw.to_paint);
    gl.uniform4f(uniform('tint'), red * opacity, green * opacity, blue * opacity, opacity);
    gl.uniform4fv(uniform('parameters'), draw.parameters);
    if (draw.stops) {
      const stops = Array.from(draw.stops);
      const offsets = stops.filter((_, i) => i % 5 === 0).map((n) => n / FRACTION_PARTS);
      const colors = stops.filter((_, i) => i % 5 !== 0).map((n) => n / 255);
      gl.uniform1i(uniform('stopCount'), offsets.length);
      gl.uniform1fv(uniform('offsets'), offsets);
      gl.uniform4fv(uniform('colors'), colors);
    }
    if (draw.texture) {
      const [u, v] = draw.edges;
      this.#bindTexture(draw);
      gl.uniform1i(uniform('smoothing'), draw.smoothing);
      gl.uniform2f(uniform('clearEdges'), +(u === TRANSPARENT_EDGE), +(v === TRANSPARENT_EDGE));
    }
  }

  /** @param {Draw} draw */
  #bindTexture({ texture, edges, smoothing }) {
    const gl = this.#gl;
    const shrinking = smoothing ? GL.LINEAR_MIPMAP_LINEAR : GL.NEAREST;
    gl.bindTexture(GL.TEXTURE_2D, this.#store.texture(texture >>> 0));
    gl.texParameteri(GL.TEXTURE_2D, GL.TEXTURE_WRAP_S, WRAPS[edges[0]]);
    gl.texParameteri(GL.TEXTURE_2D, GL.TEXTURE_WRAP_T, WRAPS[edges[1]]);
    gl.texParameteri(GL.TEXTURE_2D, GL.TEXTURE_MAG_FILTER, smoothing ? GL.LINEAR : GL.NEAREST);
    gl.texParameteri(GL.TEXTURE_2D, GL.TEXTURE_MIN_FILTER, shrinking);
  }

  /** @param {Draw} draw */
  #drawTriangles({ positions, colors, uvs, indices = new Int32Array() }) {
    const gl = this.#gl;
    this.#bindAttribute(Attribute.POSITION, 2, positions);
    this.#bindAttribute(Attribute.COLOR, 4, colors);
    this.#bindAttribute(Attribute.UV, 2, uvs);
    gl.vertexAttrib4f(Attribute.COLOR, 255, 255, 255, 255);
    this.#store.bindBuffer(GL.ELEMENT_ARRAY_BUFFER, indices);
    gl.drawElements(GL.TRIANGLES, indices.length, GL.UNSIGNED_INT, 0);
  }

  /**
   * @param {number} attribute
   * @param {number} stride
   * @param {Int32Array | undefined} numbers
   */
  #bindAttribute(attribute, stride, numbers) {
    const gl = this.#gl;
    if (!numbers) return gl.disableVertexAttribArray(attribute);
    this.#store.bindBuffer(GL.ARRAY_BUFFER, numbers);
    gl.enableVertexAttribArray(attribute);
    gl.vertexAttribPointer(attribute, stride, GL.FLOAT, false, 0, 0);
  }

  /**
   * @param {Int32Array} bounds
   * @param {number} buffers
   */
  #clear([x, y, width, height], buffers) {
    const gl = this.#gl;
    gl.enable(GL.SCISSOR_TEST);
    gl.scissor(x, gl.canvas.height - y - height, width, height);
    gl.stencilMask(CLIP_BIT | WINDING_BITS);
    gl.clear(buffers);
    gl.disable(GL.SCISSOR_TEST);
  }

  /**
   * @param {Int32Array} bounds
   * @param {WebGLFramebuffer | null} into
   */
  #resolve([x, y, width, height], into) {
    const gl = this.#gl;
    const bottom = gl.canvas.height - y - height;
    /** @type {[number, number, number, number]} */
    const area = [x, bottom, x + width, bottom + height];
    gl.bindFramebuffer(GL.DRAW_FRAMEBUFFER, into);
    gl.blitFramebuffer(...area, ...area, GL.COLOR_BUFFER_BIT, GL.NEAREST);
  }

  // Commands only queue. Acknowledging before they are done would let a slow GPU fall behind.
  async #finished() {
    const gl = this.#gl;
    const fence = gl.fenceSync(GL.SYNC_GPU_COMMANDS_COMPLETE, 0);
    gl.flush();
    while (fence && gl.getSyncParameter(fence, GL.SYNC_STATUS) === GL.UNSIGNALED) {
      await new Promise((resolve) => setTimeout(resolve, 1));
    }
    gl.deleteSync(fence);
  }
}

/**
 * The same paint over a whole rectangle.
 * @param {Draw} draw
 * @param {Int32Array} bounds
 * @returns {Draw}
 */
function covering(draw, [x, y, width, height]) {
  const toPixels = new Float32Array([width, 0, 0, height, x, y]);
  const toPaint = compose(draw.to_paint, compose(invert(draw.to_pixels), toPixels));
  return { ...draw, ...SQUARE, to_pixels: toPixels, to_paint: Float32Array.from(toPaint) };
}
