// What is this viewer's own: the kind of stream, the view's shape and size, zoom and pan, overlays,
// and the object in hand.

import { find, onClick, remember, showText } from '../dom.js';

/** @import {Mode, Pair, Send} from '../net/messages.js' */
/** @import {Screen} from '../picture/screen.js' */

const LEAST_ZOOM = 0.25;
const MOST_ZOOM = 32;
const MOST_SIDE_PX = 16384;
const OVERLAYS = ['physics', 'wireframe', 'clips'];

export class Viewpoint {
  /** @type {Pair} */
  sceneSize = [1, 1];
  #send;
  #screen;
  /** @type {Mode} */
  #mode = 'frames';
  #zoom = 1;
  /** @type {Pair} */
  #pan = [0, 0];
  #fill = this.#toggle('fill');
  #secondShape = this.#toggle('second-shape');
  #selected = '';
  #gpuFailure = '';
  #lastSent = '';
  #framing = '';
  #onReframed;

  /**
   * @param {Send} send
   * @param {Screen} screen
   * @param {() => void} onReframed is called when the picture will show other things in its pixels
   */
  constructor(send, screen, onReframed) {
    this.#onReframed = onReframed;
    this.#send = send;
    this.#screen = screen;
    for (const mode of /** @type {Mode[]} */ (['frames', 'vertices'])) {
      find(`mode-${mode}`, HTMLInputElement).onchange = () => {
        remember('mode', mode);
        this.choose(mode);
      };
    }
    for (const name of OVERLAYS) find(`show-${name}`, HTMLElement).onchange = () => this.update();
    onClick('reset-zoom', () => this.resetZoom());
    const stage = find('stage', HTMLElement);
    onClick('full-screen', () => stage.requestFullscreen()).hidden = !document.fullscreenEnabled;
    document.addEventListener('fullscreenchange', () => this.update());
    document.addEventListener('visibilitychange', () => this.update());
    new ResizeObserver(() => this.#fit()).observe(stage);
    this.#watchDensity();
  }

  /** @param {Mode} mode */
  choose(mode) {
    this.#mode = mode;
    this.#gpuFailure = '';
    find(`mode-${mode}`, HTMLInputElement).checked = true;
    if (mode === 'vertices') this.#screen.startGpu();
    this.showFallback();
    this.update();
  }

  /** @param {string} cause */
  fallBack(cause) {
    this.choose('frames');
    this.#gpuFailure = cause;
    this.showFallback();
  }

  showFallback() {
    const obstacle = this.#screen.layout?.obstacle;
    const cause = this.#gpuFailure || (obstacle && `WebGL cannot draw ${obstacle}`);
    showText('fallback', cause && `Showing frames instead of vertices: ${cause}.`);
  }

  /** @param {string} id */
  select(id) {
    this.#selected = id;
    this.update();
  }

  /**
   * @param {number} factor
   * @param {Pair} around in the picture's pixels
   */
  zoomBy(factor, [x, y]) {
    const [width, height] = this.#screen.layout?.size ?? this.sceneSize;
    const zoom = Math.min(Math.max(this.#zoom * factor, LEAST_ZOOM), MOST_ZOOM);
    const drift = 1 - zoom / this.#zoom;
    this.#zoom = zoom;
    this.panBy([(x - width / 2) * drift, (y - height / 2) * drift]);
  }

  /** @param {Pair} by in the picture's pixels */
  panBy([x, y]) {
    const height = this.#screen.layout?.size[1] ?? this.sceneSize[1];
    const scale = (height / this.sceneSize[1]) * this.#zoom;
    this.#pan = [this.#pan[0] - x / scale, this.#pan[1] - y / scale];
    this.update();
  }

  resetZoom() {
    this.#zoom = 1;
    this.#pan = [0, 0];
    this.update();
  }

  /** Call it on each connection; until then nothing is sent. */
  announce() {
    this.#lastSent = 'nothing';
    this.update();
  }

  update() {
    const moved = this.#zoom !== 1 || this.#pan.some(Boolean);
    showText('reset-zoom', moved ? `${Math.round(this.#zoom * 100)}%` : '');
    const overlays = OVERLAYS.map((name) => [name, find(`show-${name}`, HTMLInputElement).checked]);
    const view = {
      type: 'view',
      mode: this.#mode,
      room: this.#screen.room.map((side) => Math.min(side, MOST_SIDE_PX)),
      fill: this.#fill.ariaPressed === 'true' || Boolean(document.fullscreenElement),
      second_shape: this.#secondShape.ariaPressed === 'true',
      zoom: this.#zoom,
      pan: this.#pan,
      select: this.#selected,
      hidden: document.hidden,
      ...Object.fromEntries(overlays),
    };
    const framing = JSON.stringify([view.room, view.fill, view.second_shape, view.zoom, view.pan]);
    if (framing !== this.#framing) this.#onReframed();
    this.#framing = framing;
    if (!this.#lastSent || this.#lastSent === JSON.stringify(view)) return;
    this.#lastSent = JSON.stringify(view);
    this.#send(view);
  }

  /** @param {string} id of a button that stays pressed */
  #toggle(id) {
    const button = onClick(id, () => {
      button.ariaPressed = String(button.ariaPressed !== 'true');
      this.update();
    });
    return button;
  }

  #fit() {
    this.#screen.place();
    this.update();
  }

  // A window dragged to another monitor keeps its size, but not its pixels.
  #watchDensity() {
    const changed = () => {
      this.#fit();
      this.#watchDensity();
    };
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener('change', changed, {
      once: true,
    });
  }
}
