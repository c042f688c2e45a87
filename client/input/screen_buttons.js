// The scene's own buttons. The server draws them and says where they lie in this viewer's picture.
// A pointer that goes down on one is kept from the scene and the view, and may slide to another.

import { find } from '../ui/dom.js';
import { Held } from './held.js';

/** @import {ButtonArea, Send} from '../net/messages.js' */
/** @import {Screen} from '../picture/screen.js' */

const FINGER_REACH_CSS_PX = 12;

export class ScreenButtons {
  #frame = find('frame', HTMLElement);
  #screen;
  #held;
  /** @type {ButtonArea[]} */
  #buttons = [];
  /** @type {Map<number, PointerEvent>} the last event of each pointer that began on a button */
  #down = new Map();

  /**
   * @param {Send} play
   * @param {Screen} screen
   */
  constructor(play, screen) {
    this.#screen = screen;
    this.#held = new Held((name, value) => play({ type: 'action', name, value }));
    const first = { capture: true };
    this.#frame.addEventListener('pointerdown', (event) => this.#press(event), first);
    this.#frame.addEventListener('pointermove', (event) => this.#move(event), first);
    this.#frame.addEventListener('pointerup', (event) => this.#lift(event), first);
    this.#frame.addEventListener('pointercancel', (event) => this.#lift(event), first);
  }

  /** @param {ButtonArea[]} buttons */
  show(buttons) {
    this.#buttons = buttons;
    this.#update();
  }

  release() {
    this.#down.clear();
    this.#update();
  }

  /** @param {PointerEvent} event */
  #press(event) {
    const forTool =
      event.altKey || (event.target instanceof Element && event.target.closest('.probing, svg'));
    if (event.button !== 0 || forTool || !this.#actionUnder(event)) return;
    this.#frame.setPointerCapture(event.pointerId);
    this.#follow(event);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    this.#frame.classList.toggle('on-button', Boolean(this.#actionUnder(event)));
    if (this.#down.has(event.pointerId)) this.#follow(event);
  }

  /** @param {PointerEvent} event */
  #follow(event) {
    event.stopPropagation();
    this.#down.set(event.pointerId, event);
    this.#update();
  }

  /** @param {PointerEvent} event */
  #lift(event) {
    if (!this.#down.delete(event.pointerId)) return;
    event.stopPropagation();
    this.#update();
  }

  #update() {
    const actions = [...this.#down.values()].flatMap((event) => this.#actionUnder(event) ?? []);
    this.#held.setAll(actions.map((action) => [action, 1]));
  }

  /**
   * That of the nearest button within reach, and of the topmost where they overlap.
   * @param {PointerEvent} event
   */
  #actionUnder(event) {
    const [x, y] = this.#screen.picturePointOf(event);
    let nearest = event.pointerType === 'touch' ? FINGER_REACH_CSS_PX * devicePixelRatio : 0;
    let found;
    for (const { action, area } of this.#buttons) {
      const [left, top, width, height] = area;
      const away = Math.hypot(
        Math.max(left - x, 0, x - left - width),
        Math.max(top - y, 0, y - top - height),
      );
      if (away <= nearest) [nearest, found] = [away, action];
    }
    return found;
  }
}
