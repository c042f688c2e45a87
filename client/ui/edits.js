// Unsaved edits live on the server, where all viewers share them. This sends and shows them.

import { find, onClick } from './dom.js';
import { showNotice } from './notices.js';

/** @import {Hello, Send, State} from '../net/messages.js' */

export class Edits {
  #flags = find('flags', HTMLTextAreaElement);
  #send;
  #gesture = 1;
  /** @type {Hello | undefined} */
  #hello;
  /** @type {State['edits']} */
  #edits = [];

  /** @param {Send} send */
  constructor(send) {
    this.#send = send;
    for (const type of ['undo', 'redo', 'discard', 'save']) onClick(type, () => send({ type }));
    onClick('save-anyway', () => send({ type: 'save', force: true }));
    onClick('copy-flags', () => this.#copy());
  }

  /**
   * Changes are undone together until the gesture ends.
   * @type {Send}
   */
  change = (command) => this.#send({ ...command, gesture: this.#gesture });

  endGesture() {
    this.#gesture += 1;
  }

  /** @param {Hello} hello */
  greet(hello) {
    // A server that has been restarted no longer has them.
    if (hello.instance !== this.#hello?.instance && hello.role === 'control') {
      for (const edit of this.#edits) this.change({ type: 'set', ...edit });
    }
    this.endGesture();
    this.#hello = hello;
  }

  /** @param {State} state */
  showState({ edits, overrides, undo, redo }) {
    this.#edits = edits;
    this.#flags.value = overrides.map((override) => `--set ${shellWord(override)}`).join(' ');
    this.#flags.hidden = overrides.length === 0;
    const steers = this.#hello?.role === 'control';
    const enabled = {
      undo: steers && undo,
      redo: steers && redo,
      discard: steers && edits.length > 0,
      save: steers && edits.length > 0,
      'copy-flags': overrides.length > 0,
    };
    for (const [id, on] of Object.entries(enabled)) find(id, HTMLButtonElement).disabled = !on;
  }

  // Over plain HTTP, only localhost has `navigator.clipboard`.
  async #copy() {
    this.#flags.select();
    const copied = await navigator.clipboard?.writeText(this.#flags.value).then(
      () => true,
      () => false,
    );
    if (copied || document.execCommand('copy')) showNotice({ kind: 'done', text: 'Copied' });
  }
}

/** @param {string} word */
function shellWord(word) {
  return /^[\w.=+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
