// A few keys work the page's buttons, and the rest go to the scene.
//
// Scenes bind keys by their place, but a shortcut is a letter, wherever the layout has it. If the
// scene has taken that place, or the layout lacks the letter, the shortcut is at its place on a US
// keyboard, which no scene may bind: sim/src/controls/key_codes.cpp lists the same.

import { find } from '../dom.js';
import { Held } from './held.js';

const SHORTCUTS = [
  { button: 'pause', letter: 'p', place: 'KeyP' },
  { button: 'step-back', letter: ',', place: 'Comma' },
  { button: 'step', letter: '.', place: 'Period' },
  { button: 'mark', letter: 'm', place: 'KeyM' },
  { button: 'second-shape', letter: 'y', place: 'KeyY' },
];
const FOR_THE_BROWSER = /^(|Tab|Escape|F\d+|(Control|Alt|Meta).*)$/;
const WOULD_SCROLL = /^(Space|Arrow.*)$/;
const TEXT_BOXES = '[type=text], [type=number], textarea:not([readonly])';
/** @type {[string, RegExp][]} the keys that each sort of control is worked with */
const KEYS_OF_CONTROLS = [
  ['select', /./],
  ['[type=range], [type=radio]', /^(Arrow.*|Home|End|Page.*)$/],
  ['button, summary, input', /^(Space|(Numpad)?Enter)$/],
];

export class Keyboard {
  #held;
  #edits;
  /** @type {Set<string>} the places that the scene binds, in lower case */
  #bound = new Set();
  /** @type {Map<string, string>} the letter at each place, as far as it is known */
  #letters = new Map();
  #tabbed = false;

  /**
   * @param {import('../net/messages.js').Send} play
   * @param {Record<'save' | 'undo' | 'redo', () => void>} edits
   */
  constructor(play, edits) {
    this.#held = new Held((code, value) => play({ type: 'key', down: value > 0, code }));
    this.#edits = edits;
    addEventListener('keydown', (event) => this.#press(event));
    addEventListener('keyup', ({ code, key }) => {
      this.#held.set(code, 0);
      if (key === 'Meta') this.release(); // macOS sends no keyup for other keys while it is down
    });
    addEventListener('pointerdown', () => (this.#tabbed = false), { capture: true });
    this.#learnLayout();
  }

  release() {
    this.#held.release();
  }

  /** @param {string[]} places */
  showBound(places) {
    this.#bound = new Set(places);
    this.#label();
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { code, key = '', target } = event;
    const control = target instanceof HTMLElement ? target : document.body;
    if (code === 'Tab' || code === 'Escape') this.#tabbed = code === 'Tab';
    if (code === 'Escape') control.blur();
    if ((event.ctrlKey || event.metaKey) && !event.altKey) return this.#command(event, control);
    if (event.altKey || control.matches(TEXT_BOXES) || FOR_THE_BROWSER.test(code)) return;
    // A control keeps its keys only for someone who came to it with Tab.
    const [, itsKeys] = KEYS_OF_CONTROLS.find(([sort]) => control.matches(sort)) ?? [];
    if (this.#tabbed && itsKeys?.test(code)) return;
    if (!this.#tabbed) control.blur();
    if (itsKeys || WOULD_SCROLL.test(code)) event.preventDefault();

    if (!event.shiftKey && key.length === 1 && this.#letters.get(code) !== key.toLowerCase()) {
      this.#letters.set(code, key.toLowerCase());
      this.#label();
    }
    const shortcut = this.#shortcutFor(key.toLowerCase(), code);
    if (!shortcut) return this.#held.set(code, 1);
    event.preventDefault();
    const button = find(shortcut.button, HTMLButtonElement);
    if (!(event.repeat && button.ariaPressed !== null)) button.click();
  }

  /**
   * @param {KeyboardEvent} event
   * @param {HTMLElement} control
   */
  #command(event, control) {
    const letter = isLatin(event.key) ? event.key : event.code.replace('Key', '');
    const undo = event.shiftKey ? 'redo' : 'undo';
    const action = /** @type {const} */ ({ s: 'save', z: undo, y: 'redo' })[letter.toLowerCase()];
    if (!action || (action !== 'save' && control.id === 'test-name')) return;
    event.preventDefault();
    this.#edits[action]();
  }

  /**
   * @param {string} key
   * @param {string} code
   */
  #shortcutFor(key, code) {
    if (this.#bound.has(code.toLowerCase())) return undefined;
    return (
      SHORTCUTS.find(({ letter }) => letter === key) ??
      SHORTCUTS.find(
        ({ letter, place }) => place === code && (!isLatin(key) || this.#isTaken(letter)),
      )
    );
  }

  /** @param {string} letter */
  #isTaken(letter) {
    return [...this.#letters].some(
      ([place, found]) => found === letter && this.#bound.has(place.toLowerCase()),
    );
  }

  // Only some browsers tell it, and only over TLS or on localhost.
  async #learnLayout() {
    /** @typedef {{keyboard?: {getLayoutMap?: () => Promise<Map<string, string>>}}} Telling */
    const { keyboard } = /** @type {Telling} */ (navigator);
    const layout = await keyboard?.getLayoutMap?.().catch(() => undefined);
    this.#letters = new Map([...(layout ?? []), ...this.#letters]);
    this.#label();
  }

  #label() {
    for (const { button, letter, place } of SHORTCUTS) {
      const element = find(button, HTMLButtonElement);
      const shown = this.#isTaken(letter) ? this.#letters.get(place) : letter;
      const name = element.title.replace(/ \(.+\)$/, '');
      element.title = shown ? `${name} (${shown.toUpperCase()})` : name;
    }
  }
}

/** @param {string} key */
function isLatin(key) {
  return /^[ -~]$/.test(key);
}
