// Puts either stream on the page as #view, at one device pixel for each of the picture's.

import { EXACT_FLAG, PacketKind } from '../net/messages.js';
import { find } from '../dom.js';
import { apply, invert } from './affine.js';
import { GpuPainter } from './gpu_painter.js';
import { TilePainter } from './tiles.js';

/** @import {DrawPart, Layout, Packet, Pair} from '../net/messages.js' */

export class Screen {
  /** @type {Layout | undefined} that of the picture on show */
  layout;
  /** @type {DrawPart[]} */
  drawLayout = [];
  /** @type {Layout | undefined} that of the packets to come */
  #nextLayout;
  #tiles = new TilePainter();
  /** @type {GpuPainter | undefined} */
  #gpu;
  #stage = find('stage', HTMLElement);
  #frame = find('frame', HTMLElement);
  #listeners;

  /**
   * @param {object} listeners
   * @param {() => void} listeners.moved The picture has another size, place or transform.
   * @param {(packet: Packet) => void} listeners.shown
   * @param {(cause: string) => void} listeners.gpuFailed
   */
  constructor(listeners) {
    this.#listeners = listeners;
  }

  /** @returns {Pair} in device pixels */
  get room() {
    const { width, height } = this.#stage.getBoundingClientRect();
    const side = (/** @type {number} */ length) => Math.floor(length * devicePixelRatio + 0.01);
    return [Math.max(side(width), 1), Math.max(side(height), 1)];
  }

  /** The picture's pixels for each CSS pixel. */
  get density() {
    return devicePixelRatio / (this.layout?.magnify ?? 1);
  }

  /** Reports a failure to `gpuFailed`. */
  startGpu() {
    if (this.#gpu) return;
    try {
      const gpu = (this.#gpu = new GpuPainter());
      gpu.canvas.addEventListener('webglcontextlost', () => {
        if (gpu === this.#gpu) this.#giveUpGpu(new Error('the WebGL context was lost'));
      });
    } catch (error) {
      this.#giveUpGpu(error);
    }
  }

  /** @param {Layout} layout */
  expect(layout) {
    this.#nextLayout = layout;
    // No packet follows if the view has moved over pixels that are all alike.
    const same = this.layout?.mode === layout.mode && `${this.layout.size}` === `${layout.size}`;
    if (same) this.#adoptLayout();
  }

  /** @param {Packet} packet */
  async take(packet) {
    const size = this.#nextLayout?.size;
    const gpu = this.#gpu;
    if (size && packet.kind === PacketKind.TILES) {
      await this.#tiles.paint(packet.body, size);
      return this.#show(this.#tiles.canvas, packet);
    }
    try {
      if (packet.kind === PacketKind.TEXTURES) await gpu?.addTextures(packet);
      if (!size || !gpu || packet.kind !== PacketKind.VERTICES) return;
      await gpu.paint(packet.body, size, this.drawLayout);
      if (gpu === this.#gpu) this.#show(gpu.canvas, packet);
    } catch (error) {
      if (gpu === this.#gpu) this.#giveUpGpu(error);
    }
  }

  /** Centres the picture, on whole device pixels. */
  place() {
    if (!this.layout) return;
    const { size, magnify = 1 } = this.layout;
    const [width, height] = size.map((side) => Math.round(side * magnify));
    this.#frame.classList.toggle('magnified', magnify !== 1);
    const [roomWidth, roomHeight] = this.room;
    const css = (/** @type {number} */ pixels) => `${Math.floor(pixels) / devicePixelRatio}px`;
    Object.assign(this.#frame.style, {
      left: css((roomWidth - width) / 2),
      top: css((roomHeight - height) / 2),
      width: css(width),
      height: css(height),
    });
    this.#listeners.moved();
  }

  /**
   * @param {{clientX: number, clientY: number}} event
   * @returns {Pair}
   */
  picturePointOf({ clientX, clientY }) {
    const { left, top } = this.#frame.getBoundingClientRect();
    return [(clientX - left) * this.density, (clientY - top) * this.density];
  }

  /** @param {{clientX: number, clientY: number}} event */
  worldPointOf(event) {
    const point = this.picturePointOf(event);
    return this.layout ? apply(invert(this.layout.world_to_picture), point) : point;
  }

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Packet} packet
   */
  #show(canvas, packet) {
    const shown = find('view', HTMLCanvasElement);
    if (shown !== canvas) {
      Object.assign(canvas, { id: shown.id, role: shown.role, ariaLabel: shown.ariaLabel });
      shown.replaceWith(canvas);
    }
    if (this.layout !== this.#nextLayout) this.#adoptLayout();
    const exact = packet.kind === PacketKind.TILES && Boolean(packet.flags & EXACT_FLAG);
    Object.assign(canvas.dataset, { mode: this.layout?.mode, tick: packet.tick, exact });
    this.#listeners.shown(packet);
  }

  #adoptLayout() {
    this.layout = this.#nextLayout;
    this.place();
  }

  /** @param {unknown} error */
  #giveUpGpu(error) {
    this.#gpu = undefined;
    this.#listeners.gpuFailed(error instanceof Error ? error.message : String(error));
  }
}
