// A few keys work the page's buttons, and the rest go to the scene. A scene cannot bind those that
// are kept here: sim/src/controls/key_codes.cpp lists the same.

import { find } from '../ui/dom.js';
import { Held } from './held.js';

/** @type {Record<string, string>} the id of the button that each presses */
const SHORTCUTS = {
  KeyP: 'pause',
  Comma: 'step-back',
  Period: 'step',
  KeyM: 'mark',
  KeyY: 'second-shape',
};
const FOR_THE_BROWSER = /^(|Tab|Escape|F\d+|(Control|Alt|Meta).*)$/;
const WOULD_SCROLL = /^(Space|Arrow.*)$/;

/** @param {import('../net/messages.js').Send} play */
export function forwardKeys(play) {
  const held = new Held((code, value) => play({ type: 'key', down: value > 0, code }));

  addEventListener('keydown', (event) => {
    const shortcut = shortcutFor(event);
    if (shortcut) {
      event.preventDefault();
      const button = find(shortcut, HTMLButtonElement);
      const toggles = button.ariaPressed !== null;
      if (!(toggles && event.repeat)) button.click();
      return;
    }
    if (hasModifier(event) || isForControl(event) || FOR_THE_BROWSER.test(event.code)) return;
    if (WOULD_SCROLL.test(event.code)) event.preventDefault();
    if (!event.repeat) held.set(event.code, 1);
  });
  addEventListener('keyup', ({ code, key }) => {
    held.set(code, 0);
    if (key === 'Meta') held.release(); // macOS sends no keyup for other keys while it is down
  });
  return held;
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
