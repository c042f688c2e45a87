// The scene's own buttons. The server draws them and says where they lie in this viewer's picture.
// A pointer that goes down on one is kept from the scene and the view, and may slide to another.

import { find, isForFingers, make } from '../dom.js';
import { Held } from './held.js';
import { targetsFor } from './touch_targets.js';

/** @import {ButtonArea, Send} from '../net/messages.js' */
/** @import {Target} from './touch_targets.js' */
/** @import {Screen} from '../picture/screen.js' */

const FINGER_REACH_CSS_PX = 12;
const LEAST_FINGER_TARGET_CSS_PX = 44;

export class ScreenButtons {
  #frame = find('frame', HTMLElement);
  #screen;
  #held;
  /** @type {ButtonArea[]} */
  #buttons = [];
  /** @type {Target[]} */
  #targets = [];
  /** @type {{target: Target, image: HTMLCanvasElement}[]} */
  #magnified = [];
  #placedFor = '';
  /** @type {Map<number, PointerEvent>} the last event of each pointer that began on a button */
  #down = new Map();

  /**
   * @param {Send} play
   * @param {Screen} screen
   */
  constructor(play, screen) {
    this.#screen = screen;
    this.#held = new Held((name, value) => play({ type: 'action', name, value }));
    const stage = find('stage', HTMLElement); // a finger's reach may end beyond the picture
    const first = { capture: true };
    stage.addEventListener('pointerdown', (event) => this.#press(event), first);
    stage.addEventListener('pointermove', (event) => this.#move(event), first);
    stage.addEventListener('pointerup', (event) => this.#lift(event), first);
    stage.addEventListener('pointercancel', (event) => this.#lift(event), first);
  }

  /** @param {ButtonArea[]} buttons */
  show(buttons) {
    this.#buttons = buttons;
    this.place();
  }

  /** Call it when the picture may have another size or place. */
  place() {
    const frame = this.#frame.getBoundingClientRect();
    const stage = find('stage', HTMLElement).getBoundingClientRect();
    /** @type {Parameters<typeof targetsFor>} */
    const conditions = [
      this.#buttons,
      this.#screen.density,
      isForFingers() ? LEAST_FINGER_TARGET_CSS_PX : 0,
      [stage.left - frame.left, stage.top - frame.top, stage.width, stage.height],
    ];
    if (this.#placedFor === JSON.stringify(conditions)) return;
    this.#placedFor = JSON.stringify(conditions);
    this.#targets = targetsFor(...conditions);
    this.#magnified = this.#targets.filter(({ zoom }) => zoom).map((it) => this.#magnify(it));
    find('targets', HTMLElement).replaceChildren(...this.#magnified.map(({ image }) => image));
    this.paint();
    this.#update();
  }

  /** Call it when the picture has changed. */
  paint() {
    const view = find('view', HTMLCanvasElement);
    for (const { target, image } of view.width > 0 ? this.#magnified : []) {
      const [x, y, width, height] = target.area;
      const context = image.getContext('2d');
      context?.clearRect(0, 0, image.width, image.height);
      const [left, top] = [x + (width - image.width) / 2, y + (height - image.height) / 2];
      context?.drawImage(view, -Math.round(left), -Math.round(top));
    }
  }

  /** @param {Target} target */
  #magnify(target) {
    const { action, box, zoom = 1 } = target;
    const pixels = (/** @type {number} */ side) => Math.round((side * this.#screen.density) / zoom);
    const size = { width: pixels(box[2]), height: pixels(box[3]) };
    const image = make('canvas', { role: 'button', ariaLabel: action, ...size });
    const [left, top, width, height] = box.map((side) => `${side}px`);
    Object.assign(image.style, { left, top, width, height });
    return { target, image };
  }

  release() {
    this.#down.clear();
    this.#update();
  }

  /** @param {PointerEvent} event */
  #press(event) {
    const forTool =
      event.altKey || (event.target instanceof Element && event.target.closest('.probing, svg, .banner'));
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
    for (const { target, image } of this.#magnified) {
      image.classList.toggle('held', actions.includes(target.action));
    }
  }

  /**
   * That of the nearest button within reach, and of the topmost where they overlap.
   * @param {PointerEvent} event
   */
  #actionUnder(event) {
    const [x, y] = this.#screen.picturePointOf(event).map((px) => px / this.#screen.density);
    let nearest = event.pointerType === 'touch' ? FINGER_REACH_CSS_PX : 0;
    let found;
    for (const { action, box } of this.#targets) {
      const [left, top, width, height] = box;
      const away = Math.hypot(
        Math.max(left - x, 0, x - left - width),
        Math.max(top - y, 0, y - top - height),
      );
      if (away <= nearest) [nearest, found] = [away, action];
    }
    return found;
  }
}
