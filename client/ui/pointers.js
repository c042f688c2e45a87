// The mouse and fingers on the picture. One pointer plays with the scene; the wheel, another button
// or a second finger moves the view.

import { find, onClick } from './dom.js';

/** @import {Pair, Probe, Send} from '../net/messages.js' */
/** @import {Screen} from '../picture/screen.js' */
/** @import {Viewpoint} from './viewpoint.js' */

const DOUBLE_TAP_MS = 350;
const DOUBLE_TAP_CSS_PX = 16;
const WHEEL_PIXELS_TO_DOUBLE = 400;
const PIXELS_IN_WHEEL_LINE = 33;

export class Pointers {
  #stage = find('stage', HTMLElement);
  #frame = find('frame', HTMLElement);
  #probeTool = onClick('probe-tool', () => this.#toggleProbe());
  #send;
  #play;
  #screen;
  #viewpoint;
  /** @type {Map<number, PointerEvent>} the last event of each that is down */
  #down = new Map();
  /** @type {'play' | 'look' | 'probe' | undefined} */
  #gesture;
  /** @type {PointerEvent | undefined} */
  #lastTap;

  /**
   * @param {Send} send
   * @param {Send} play sends input for the scene
   * @param {Screen} screen
   * @param {Viewpoint} viewpoint
   */
  constructor(send, play, screen, viewpoint) {
    this.#send = send;
    this.#play = play;
    this.#screen = screen;
    this.#viewpoint = viewpoint;
    const frame = this.#frame;
    frame.addEventListener('pointerdown', (event) => this.#press(event));
    frame.addEventListener('pointermove', (event) => this.#move(event));
    frame.addEventListener('pointerup', (event) => this.#lift(event));
    frame.addEventListener('pointercancel', (event) => this.#lift(event));
    frame.addEventListener('contextmenu', (event) => event.preventDefault());
    frame.addEventListener('wheel', (event) => this.#wheel(event), { passive: false });
    find('probe', HTMLElement).onclick = () => (find('probe', HTMLElement).hidden = true);
  }

  release() {
    const [first] = this.#down.values();
    if (first && this.#gesture === 'play') this.#tell('up', first);
    this.#down.clear();
    this.#gesture = undefined;
  }

  /** @param {Probe} probe */
  showProbe({ at, color, object }) {
    const hex = `#${color.map((channel) => channel.toString(16).padStart(2, '0')).join('')}`;
    find('probe', HTMLElement).hidden = false;
    find('probe-swatch', HTMLElement).style.background = hex;
    find('probe-text', HTMLElement).textContent =
      `${object || 'background'} · ${hex.replace(/ff$/, '')} · ${at.join(', ')}`;
  }

  #toggleProbe() {
    this.#probeTool.ariaPressed = String(this.#stage.classList.toggle('probing'));
    find('probe', HTMLElement).hidden = true;
  }

  /** @param {PointerEvent} event */
  #press(event) {
    this.#frame.setPointerCapture(event.pointerId);
    const [first] = this.#down.values();
    this.#down.set(event.pointerId, event);
    if (first && this.#gesture === 'play') this.#tell('up', first);
    if (first || event.button !== 0) this.#gesture = 'look';
    else if (event.altKey || this.#stage.classList.contains('probing')) this.#gesture = 'probe';
    else this.#gesture = 'play';

    if (this.#gesture === 'play') this.#tell('down', event);
    if (this.#gesture === 'probe') this.#probe(event);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const before = this.#spread();
    if (this.#down.has(event.pointerId)) this.#down.set(event.pointerId, event);
    if (this.#gesture === 'probe') return this.#probe(event);
    if (this.#gesture !== 'look') return this.#tell('move', event);
    const { centre, span } = this.#spread();
    this.#viewpoint.panBy([centre[0] - before.centre[0], centre[1] - before.centre[1]]);
    if (span > 0 && before.span > 0) this.#viewpoint.zoomBy(span / before.span, centre);
  }

  /** @param {PointerEvent} event */
  #lift(event) {
    if (!this.#down.delete(event.pointerId)) return;
    if (this.#gesture === 'play') {
      this.#tell('up', event);
      this.#noteTap(event);
    }
    if (this.#down.size === 0) this.#gesture = undefined;
  }

  // Phones do not all send `dblclick`.
  /** @param {PointerEvent} event */
  #noteTap(event) {
    const last = this.#lastTap;
    const isDouble =
      last &&
      event.timeStamp - last.timeStamp < DOUBLE_TAP_MS &&
      Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY) < DOUBLE_TAP_CSS_PX;
    if (isDouble) this.#tell('double', event);
    this.#lastTap = isDouble ? undefined : event;
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === 0 ? 1 : PIXELS_IN_WHEEL_LINE);
    const factor = 2 ** (-pixels / WHEEL_PIXELS_TO_DOUBLE);
    this.#viewpoint.zoomBy(factor, this.#screen.picturePointOf(event));
  }

  /** The middle of the first two pointers that are down, and the distance between them. */
  #spread() {
    const [a = [0, 0], b = a] = [...this.#down.values()].map((e) => this.#screen.picturePointOf(e));
    /** @type {Pair} */
    const centre = [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];
    return { centre, span: Math.hypot(a[0] - b[0], a[1] - b[1]) };
  }

  /** @param {PointerEvent} event */
  #probe(event) {
    this.#send({ type: 'probe', at: this.#screen.picturePointOf(event) });
  }

  /**
   * @param {string} phase
   * @param {PointerEvent} event
   */
  #tell(phase, event) {
    this.#play({ type: 'pointer', phase, at: this.#screen.worldPointOf(event) });
  }
}
