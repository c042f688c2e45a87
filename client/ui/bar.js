// The bar floats over the picture where it alone would make the picture shrink. It then shows only
// while the mouse moves, as a video's controls do.

import { find } from '../dom.js';

const SHOWN_MS = 2000;

export class Bar {
  #bar = find('bar', HTMLElement);
  #stage = find('stage', HTMLElement);
  /** @type {import('../net/messages.js').Pair} */
  #sceneSize = [0, 0];
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  constructor() {
    addEventListener('pointermove', ({ buttons }) => buttons === 0 && this.#reveal());
    // Not at once, as an observer may not resize what it observes.
    new ResizeObserver(() => requestAnimationFrame(() => this.#place())).observe(this.#stage);
  }

  /** @param {import('../net/messages.js').Pair} sceneSize */
  makeRoomFor(sceneSize) {
    this.#sceneSize = sceneSize;
    this.#place();
  }

  #place() {
    const [width, height] = this.#sceneSize.map((side) => side / devicePixelRatio - 0.01);
    const { classList } = document.body;
    const stage = this.#stage.getBoundingClientRect();
    const barHeight = this.#bar.getBoundingClientRect().height;
    const whole = stage.height + (classList.contains('bar-floats') ? 0 : barHeight);
    const helps = width <= stage.width && height <= whole && height > whole - barHeight;
    classList.toggle('bar-floats', helps && !matchMedia('(pointer: coarse)').matches);
  }

  #reveal() {
    this.#bar.classList.add('wanted');
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#bar.classList.remove('wanted'), SHOWN_MS);
  }
}
