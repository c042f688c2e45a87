// A few keys work the page's buttons, and the rest go to the scene.

import { find } from './dom.js';

/** @type {Record<string, string>} the id of the button that each presses */
const SHORTCUTS = { KeyP: 'pause', Comma: 'step-back', Period: 'step', KeyM: 'mark' };
const FOR_THE_BROWSER = /^(|Tab|Escape|F\d+|(Control|Alt|Meta).*)$/;
const WOULD_SCROLL = /^(Space|Arrow.*)$/;

/** @param {import('../net/messages.js').Send} play */
export function forwardKeys(play) {
  /** @type {Set<string>} */
  const held = new Set();
  const release = (/** @type {string} */ code) => {
    if (held.delete(code)) play({ type: 'key', down: false, code });
  };

  addEventListener('keydown', (event) => {
    const button = shortcutFor(event);
    if (button) {
      event.preventDefault();
      return find(button, HTMLButtonElement).click();
    }
    if (hasModifier(event) || isForControl(event) || FOR_THE_BROWSER.test(event.code)) return;
    if (WOULD_SCROLL.test(event.code)) event.preventDefault();
    if (event.repeat) return;
    held.add(event.code);
    play({ type: 'key', down: true, code: event.code });
  });
  addEventListener('keyup', ({ code }) => release(code));
  addEventListener('blur', () => held.forEach(release));
}

/** @param {KeyboardEvent} event */
function shortcutFor(event) {
  const key = event.key.toLowerCase();
  const command = event.ctrlKey || event.metaKey;
  if (command && key === 's') return 'save';
  if (isTyping(event)) return undefined;
  if (command && key === 'z') return event.shiftKey ? 'redo' : 'undo';
  return hasModifier(event) ? undefined : SHORTCUTS[event.code];
}

/** @param {KeyboardEvent} event */
function hasModifier({ ctrlKey, metaKey, altKey }) {
  return ctrlKey || metaKey || altKey;
}

/** @param {KeyboardEvent} event */
function isTyping({ target }) {
  return target instanceof Element && target.matches('[type=text], [type=number], textarea');
}

/** @param {KeyboardEvent} event */
function isForControl({ target }) {
  return (
    target instanceof Element &&
    target.matches('input, textarea, select, button, summary:focus-visible')
  );
}
