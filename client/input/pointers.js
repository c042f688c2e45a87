// The mouse and fingers on the picture. One pointer plays with the scene; the wheel, another button
// or a second finger moves the view.

import { find } from '../dom.js';

/** @import {Pair, Send} from '../net/messages.js' */
/** @import {Screen} from '../picture/screen.js' */

/**
 * @typedef {object} Tools
 * @property {(by: Pair) => void} pan
 * @property {(factor: number, around: Pair) => void} zoom
 * @property {(at: Pair) => void} probe
 */

// A finger's press waits this long for the second finger of a pinch.
const PINCH_MS = 120;
const TAP_MS = 500;
const DOUBLE_TAP_MS = 350;
const WHEEL_PIXELS_TO_DOUBLE = 400;
const PIXELS_IN_WHEEL_LINE = 33;

/**
 * Whether a pointer is further from where it was than a tap may slip, so many `times` over.
 * @param {PointerEvent} from
 * @param {PointerEvent} to
 */
export function hasSlipped(from, to, times = 1) {
  const cssPixels = Math.hypot(to.clientX - from.clientX, to.clientY - from.clientY);
  return cssPixels > times * (to.pointerType === 'mouse' ? 5 : 15);
}

export class Pointers {
  #stage = find('stage', HTMLElement);
  #frame = find('frame', HTMLElement);
  #play;
  #screen;
  #tools;
  /** @type {Map<number, PointerEvent>} the last event of each that is down */
  #down = new Map();
  /** @type {'wait' | 'play' | 'look' | 'probe' | undefined} */
  #gesture;
  /** @type {PointerEvent | undefined} the press, for as long as it may be a tap */
  #tap;
  /** @type {{press: PointerEvent, liftedMs: number} | undefined} */
  #lastTap;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  /**
   * @param {Send} play sends input for the scene
   * @param {Screen} screen
   * @param {Tools} tools
   */
  constructor(play, screen, tools) {
    this.#play = play;
    this.#screen = screen;
    this.#tools = tools;
    const frame = this.#frame;
    frame.addEventListener('pointerdown', (event) => this.#press(event));
    frame.addEventListener('pointermove', (event) => this.#move(event));
    frame.addEventListener('pointerup', (event) => this.#lift(event));
    frame.addEventListener('pointercancel', () => this.release());
    frame.addEventListener('contextmenu', (event) => event.preventDefault());
    frame.addEventListener('wheel', (event) => this.#wheel(event), { passive: false });
    // Not every browser takes the focus from a box when a finger touches a canvas.
    const unfocus = () => /** @type {HTMLElement?} */ (document.activeElement)?.blur();
    frame.addEventListener('pointerdown', unfocus, { capture: true });
  }

  release() {
    this.#callOff();
    this.#down.clear();
    this.#gesture = undefined;
  }

  #callOff() {
    const [first] = this.#down.values();
    if (first && this.#gesture === 'play') this.#tell('cancel', first);
    this.#tap = this.#lastTap = undefined;
  }

  /** @param {PointerEvent} event */
  #press(event) {
    this.#frame.setPointerCapture(event.pointerId);
    if (this.#down.size > 0 || event.button !== 0) {
      this.#callOff();
      this.#gesture = 'look';
    } else if (event.altKey || this.#stage.classList.contains('probing')) {
      this.#gesture = 'probe';
      this.#tools.probe(this.#screen.picturePointOf(event));
    } else {
      this.#gesture = 'wait';
      this.#tap = event;
      clearTimeout(this.#timer);
      if (event.pointerType !== 'touch') this.#stopWaiting();
      else this.#timer = setTimeout(() => this.#stopWaiting(), PINCH_MS);
    }
    this.#down.set(event.pointerId, event);
  }

  #stopWaiting() {
    if (this.#gesture !== 'wait' || !this.#tap) return;
    this.#gesture = 'play';
    this.#tell('down', this.#tap);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const isHover = this.#down.size === 0 && event.pointerType !== 'touch';
    if (isHover) return this.#tell('move', event);
    if (!this.#down.has(event.pointerId)) return;
    const before = this.#spread();
    this.#down.set(event.pointerId, event);
    if (this.#gesture === 'probe') return this.#tools.probe(this.#screen.picturePointOf(event));
    if (this.#gesture === 'look') {
      const { centre, span } = this.#spread();
      this.#tools.pan([centre[0] - before.centre[0], centre[1] - before.centre[1]]);
      if (span > 0 && before.span > 0) this.#tools.zoom(span / before.span, centre);
      return;
    }
    if (this.#tap && hasSlipped(this.#tap, event)) {
      this.#stopWaiting();
      this.#tap = undefined;
    }
    if (!this.#tap || event.pointerType === 'mouse') this.#tell('move', event);
  }

  /** @param {PointerEvent} event */
  #lift(event) {
    if (!this.#down.delete(event.pointerId)) return;
    this.#stopWaiting();
    if (this.#gesture === 'play') {
      this.#tell('up', this.#tap ?? event);
      this.#noteTap(event.timeStamp);
    }
    if (this.#down.size === 0) this.#gesture = this.#tap = undefined;
  }

  // Phones do not all send `dblclick`.
  /** @param {number} liftedMs */
  #noteTap(liftedMs) {
    const [press, last] = [this.#tap, this.#lastTap];
    this.#lastTap = undefined;
    if (!press || liftedMs - press.timeStamp > TAP_MS) return;
    if (last && liftedMs - last.liftedMs < DOUBLE_TAP_MS && !hasSlipped(last.press, press, 2)) {
      this.#tell('double', press);
    } else {
      this.#lastTap = { press, liftedMs };
    }
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === 0 ? 1 : PIXELS_IN_WHEEL_LINE);
    this.#tools.zoom(2 ** (-pixels / WHEEL_PIXELS_TO_DOUBLE), this.#screen.picturePointOf(event));
  }

  /** The middle of the first two pointers that are down, and the distance between them. */
  #spread() {
    const [a = [0, 0], b = a] = [...this.#down.values()].map((e) => this.#screen.picturePointOf(e));
    /** @type {Pair} */
    const centre = [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];
    return { centre, span: Math.hypot(a[0] - b[0], a[1] - b[1]) };
  }

  /**
   * @param {string} phase
   * @param {PointerEvent} event
   */
  #tell(phase, event) {
    this.#play({ type: 'pointer', phase, at: this.#screen.worldPointOf(event) });
  }
}
