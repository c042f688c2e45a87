// What one pixel is made of. It follows the pixel while the scene runs, and goes once it would be
// about something else.

import { find, make, onClick } from '../dom.js';

/** @import {Pair, Probe as Answer, Send} from '../net/messages.js' */

const REFRESH_MS = 200;
const MOST_OTHERS = 6;

export class Probe {
  #banner = find('probe', HTMLElement);
  #tool = onClick('probe-tool', () => this.#toggleTool());
  #send;
  #onFound;
  /** @type {Pair | undefined} */
  #at;
  #isAsked = false;
  #isOutdated = false;

  /**
   * @param {Send} send
   * @param {(id: string) => void} onFound gets the object that a person has asked for
   */
  constructor(send, onFound) {
    this.#send = send;
    this.#onFound = onFound;
    this.#banner.onclick = () => this.clear();
    setInterval(() => {
      if (this.#isOutdated && this.#at) send({ type: 'probe', at: this.#at });
      this.#isOutdated = false;
    }, REFRESH_MS);
  }

  /** @param {Pair} at in the picture's pixels */
  ask(at) {
    this.clear();
    this.#at = at;
    this.#isAsked = true;
    this.#send({ type: 'probe', at });
  }

  pictureChanged() {
    this.#isOutdated = true;
  }

  clear() {
    this.#at = undefined;
    this.#banner.hidden = true;
  }

  /** Unless its answer is still on the way, and so will be fresh. */
  expire() {
    if (!this.#isAsked) this.clear();
  }

  /** @param {Answer} answer */
  show({ at, color, object, objects }) {
    if (!this.#at) return;
    const hex = `#${color.map((channel) => channel.toString(16).padStart(2, '0')).join('')}`;
    this.#banner.hidden = false;
    find('probe-swatch', HTMLElement).style.background = hex;
    find('probe-text', HTMLElement).textContent =
      `${nameOf(object)} · ${hex.replace(/^(#.{6})ff$/, '$1')} · ${at.join(', ')}`;
    const others = objects.slice(1, 1 + MOST_OTHERS).map(({ id, share }) => {
      return make('span', {}, `${nameOf(id)} ${share < 0.01 ? '<1' : Math.round(share * 100)}% `);
    });
    const more = objects.length - 1 - others.length;
    find('probe-others', HTMLElement).replaceChildren(...others, more > 0 ? `and ${more} more` : '');
    if (this.#isAsked) this.#onFound(object || 'scene');
    this.#isAsked = false;
  }

  #toggleTool() {
    this.#tool.ariaPressed = String(find('stage', HTMLElement).classList.toggle('probing'));
    this.clear();
  }
}

/** @param {string} id */
function nameOf(id) {
  return id && id !== 'scene' ? id : 'background';
}
