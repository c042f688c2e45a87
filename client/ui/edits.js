// Unsaved edits live on the server, where all viewers share them. This sends what the person does,
// and shows what the server has. It keeps no edit of its own.

import { find, make, onClick, showText } from '../dom.js';
import { abandonTyping, commitTyping, isTyping } from './controls.js';
import { expectAnswerToSave, showNotice } from './notices.js';

/** @import {Edit, Send, State} from '../net/messages.js' */

export class Edits {
  #flags = find('flags', HTMLTextAreaElement);
  #toParts = find('to-parts', HTMLInputElement);
  /** @type {Send} */
  #send;
  #gesture = 1;
  #steers = false;
  /** @type {Pick<State, 'edits' | 'overrides' | 'undo' | 'redo'>} */
  #state = { edits: [], overrides: [], undo: false, redo: false };
  #listed = '';

  /** @param {Send} send */
  constructor(send) {
    this.#send = (command) => {
      if (this.#steers) send(command);
    };
    onClick('undo', () => this.undo());
    onClick('redo', () => this.redo());
    onClick('save', () => this.save());
    onClick('save-anyway', () => this.save(true));
    onClick('discard', () => this.#send({ type: 'discard' }));
    onClick('drop-stale', () => this.#send({ type: 'discard', stale: true }));
    onClick('copy-flags', () => this.#copy());
    find('fields', HTMLElement).addEventListener('input', () => this.#enable());
  }

  /**
   * Changes are undone together until the gesture ends.
   * @type {Send}
   */
  change = (command) => this.#send({ ...command, gesture: this.#gesture });

  endGesture() {
    this.#gesture += 1;
  }

  save(force = false) {
    commitTyping();
    expectAnswerToSave();
    this.#send({ type: 'save', force, parts: this.#toParts.checked });
  }

  undo() {
    if (isTyping()) abandonTyping();
    else this.#send({ type: 'undo' });
    this.#enable();
  }

  redo() {
    if (!isTyping()) this.#send({ type: 'redo' });
  }

  /** @param {boolean} steers false while the link is down, too */
  allow(steers) {
    this.#steers = steers;
    if (!steers) abandonTyping();
    this.endGesture();
    this.#enable();
  }

  /** @param {State} state */
  showState(state) {
    const { edits, overrides, conflict, unkept } = (this.#state = state);
    this.#flags.value = overrides.map((override) => `--set ${shellWord(override)}`).join(' ');
    this.#flags.hidden = overrides.length === 0;
    find('conflict', HTMLElement).hidden = !conflict;
    showText('unkept', unkept && `These edits will not outlast the server: ${unkept}.`);

    const someAreShared = edits.some(({ shared }) => shared);
    find('to-parts-row', HTMLElement).hidden = !someAreShared;
    this.#toParts.checked &&= someAreShared;

    const stale = edits.filter(({ problem }) => problem);
    const more = stale.length > 1 ? ` Nor do ${stale.length - 1} more.` : '';
    find('stale', HTMLElement).hidden = stale.length === 0;
    showText('stale-text', stale[0] && `${stale[0].path} no longer applies: ${stale[0].problem}.${more}`);
    // A button that is replaced between its press and its release is not clicked.
    if (this.#listed !== JSON.stringify(edits)) {
      this.#listed = JSON.stringify(edits);
      find('edits', HTMLElement).replaceChildren(...edits.map((edit) => this.#line(edit)));
    }
    this.#enable();
  }

  /** @param {Edit} edit */
  #line({ path, value, problem }) {
    const text = typeof value === 'string' ? value : JSON.stringify(value);
    const onclick = () => this.#send({ type: 'discard', path, stale: Boolean(problem) });
    return make(
      'div',
      { className: problem ? 'row stale' : 'row', title: problem ?? text },
      make('span', {}, make('b', {}, path), ` ${text}`),
      make('button', { className: 'icon', title: 'Drop', ariaLabel: `Drop ${path}`, onclick }, '×'),
    );
  }

  #enable() {
    const { edits, overrides, undo, redo } = this.#state;
    const save = isTyping() || edits.some(({ problem }) => !problem);
    for (const [id, on] of Object.entries({ undo, redo, save, discard: edits.length > 0 })) {
      find(id, HTMLButtonElement).disabled = !(on && this.#steers);
    }
    find('copy-flags', HTMLButtonElement).disabled = overrides.length === 0;
  }

  // Over plain HTTP, only localhost has `navigator.clipboard`.
  async #copy() {
    const copied = await navigator.clipboard?.writeText(this.#flags.value).then(
      () => true,
      () => false,
    );
    if (!copied) this.#flags.select();
    if (copied || document.execCommand('copy')) showNotice({ kind: 'done', text: 'Copied' });
    this.#flags.blur();
  }
}

/** @param {string} word */
function shellWord(word) {
  return /^[\w.=+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
