// A gamepad has no events for its buttons, so it is polled. All that are plugged in act as one.

import { Held } from './held.js';
import { readPad } from './pad_profiles.js';

const POLL_MS = 8;
const SEARCH_MS = 100;

export class Gamepads {
  #held;
  #focused = document.hasFocus();

  /** @param {import('../net/messages.js').Send} play */
  constructor(play) {
    this.#held = new Held((control, value) => play({ type: 'pad', control, value }));
    addEventListener('focus', () => (this.#focused = true));
    addEventListener('blur', () => (this.#focused = false));
    this.#poll();
  }

  /** What is still held is pressed anew by the next poll with the page in front. */
  release() {
    this.#held.release();
  }

  #poll() {
    const pads = this.#focused && !document.hidden ? pluggedIn() : [];
    this.#held.setAll(pads.flatMap(readPad));
    setTimeout(() => this.#poll(), pads.length > 0 ? POLL_MS : SEARCH_MS);
  }
}

function pluggedIn() {
  try {
    return [...navigator.getGamepads()].flatMap((pad) => (pad?.connected ? [pad] : []));
  } catch {
    return []; // some browsers keep gamepads from a frame, or from a page without TLS
  }
}
