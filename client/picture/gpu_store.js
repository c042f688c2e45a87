// What the vertex stream keeps on the GPU from frame to frame.

import { Reader } from '../net/messages.js';
import { buildProgram } from './shaders.js';
import { decodeImage } from './tiles.js';

/** @typedef {{framebuffer: WebGLFramebuffer, texture: WebGLTexture, size: [number, number]}} Sheet */

const MAX_SAMPLES = 8;

export class GpuStore {
  #gl;
  /** @type {ReturnType<typeof buildProgram>[]} */
  #programs = [];
  /** @type {Map<number, Map<Int32Array, WebGLBuffer>>} by what they are bound to */
  #buffers = new Map();
  /** @type {Map<number, WebGLTexture>} */
  #textures = new Map();
  /** @type {WebGLFramebuffer[]} by the depth of the layer */
  #targets = [];
  /** @type {Map<string, Sheet>} */
  #sheets = new Map();
  /** @type {(() => void)[]} */
  #targetDisposals = [];

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.#gl = gl;
  }

  /** @param {number} shading */
  program(shading) {
    return (this.#programs[shading] ??= buildProgram(this.#gl, shading));
  }

  /**
   * @param {number} binding
   * @param {Int32Array} numbers
   */
  bindBuffer(binding, numbers) {
    const gl = this.#gl;
    const buffers = this.#buffers.get(binding) ?? new Map();
    this.#buffers.set(binding, buffers);
    if (buffers.has(numbers)) return gl.bindBuffer(binding, buffers.get(numbers));
    buffers.set(numbers, gl.createBuffer());
    gl.bindBuffer(binding, buffers.get(numbers));
    const data = binding === gl.ARRAY_BUFFER ? new Float32Array(numbers) : numbers;
    gl.bufferData(binding, data, gl.STATIC_DRAW);
  }

  /** @param {Set<Int32Array>} wanted */
  keepBuffers(wanted) {
    for (const buffers of this.#buffers.values()) {
      for (const [numbers, buffer] of buffers) {
        if (wanted.has(numbers)) continue;
        this.#gl.deleteBuffer(buffer);
        buffers.delete(numbers);
      }
    }
  }

  /** @param {number} id */
  texture(id) {
    return this.#textures.get(id) ?? null;
  }

  forgetTextures() {
    for (const texture of this.#textures.values()) this.#gl.deleteTexture(texture);
    this.#textures.clear();
  }

  /** @param {Uint8Array<ArrayBuffer>} body */
  async addTextures(body) {
    const gl = this.#gl;
    for (const reader = new Reader(body); !reader.done;) {
      const id = reader.u32();
      const image = await decodeImage(reader.bytes(reader.u32()));
      this.#checkSize(image, gl.MAX_TEXTURE_SIZE);
      this.#textures.set(id, gl.createTexture());
      gl.bindTexture(gl.TEXTURE_2D, this.texture(id));
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE, image);
      gl.generateMipmap(gl.TEXTURE_2D);
      image.close();
    }
  }

  /** @param {import('../net/messages.js').Pair} size */
  resize([width, height]) {
    const gl = this.#gl;
    if (gl.canvas.width === width && gl.canvas.height === height) return;
    this.#checkSize({ width, height }, gl.MAX_RENDERBUFFER_SIZE);
    Object.assign(gl.canvas, { width, height });
    for (const dispose of this.#targetDisposals.splice(0)) dispose();
    this.#targets = [];
    this.#sheets.clear();
  }

  /**
   * Multisampled, with a stencil.
   * @param {number} depth
   */
  target(depth) {
    return (this.#targets[depth] ??= this.#multisampled());
  }

  /**
   * A texture to draw or resolve into, of the picture's size halved so often.
   * @param {number} halvings
   * @param {number | string} slot tells apart those of one size
   */
  scratch(halvings, slot) {
    const key = `${halvings} ${slot}`;
    const sheet = this.#sheets.get(key) ?? this.#sheet(halvings);
    this.#sheets.set(key, sheet);
    return sheet;
  }

  #multisampled() {
    const gl = this.#gl;
    const framebuffer = this.#framebuffer();
    const samples = Math.min(gl.getParameter(gl.MAX_SAMPLES), MAX_SAMPLES);
    const { width, height } = gl.canvas;
    for (const [attachment, format] of [
      [gl.COLOR_ATTACHMENT0, gl.RGBA8],
      [gl.DEPTH_STENCIL_ATTACHMENT, gl.DEPTH24_STENCIL8],
    ]) {
      const storage = gl.createRenderbuffer();
      gl.bindRenderbuffer(gl.RENDERBUFFER, storage);
      gl.renderbufferStorageMultisample(gl.RENDERBUFFER, samples, format, width, height);
      gl.framebufferRenderbuffer(gl.FRAMEBUFFER, attachment, gl.RENDERBUFFER, storage);
      this.#targetDisposals.push(() => gl.deleteRenderbuffer(storage));
    }
    if (gl.checkFramebufferStatus(gl.FRAMEBUFFER) !== gl.FRAMEBUFFER_COMPLETE) {
      throw new Error('the GPU has no room for a layer');
    }
    return framebuffer;
  }

  /**
   * @param {number} halvings
   * @returns {Sheet}
   */
  #sheet(halvings) {
    const gl = this.#gl;
    const halved = (/** @type {number} */ px) => Math.ceil(px / 2 ** halvings);
    /** @type {[number, number]} */
    const size = [halved(gl.canvas.width), halved(gl.canvas.height)];
    const framebuffer = this.#framebuffer();
    const texture = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA8, ...size);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
    this.#targetDisposals.push(() => gl.deleteTexture(texture));
    return { framebuffer, texture, size };
  }

  #framebuffer() {
    const gl = this.#gl;
    const framebuffer = gl.createFramebuffer();
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    this.#targetDisposals.push(() => gl.deleteFramebuffer(framebuffer));
    return framebuffer;
  }

  /**
   * @param {{width: number, height: number}} size
   * @param {number} limitName
   */
  #checkSize({ width, height }, limitName) {
    if (Math.max(width, height) <= this.#gl.getParameter(limitName)) return;
    throw new Error(`${width} × ${height} pixels are too many for this GPU`);
  }
}
