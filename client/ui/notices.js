import { find } from './dom.js';

const SHOWN_MS = { done: 3000, refused: 8000, conflict: 20000 };

/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;

/** @param {import('../net/messages.js').Notice} notice */
export function showNotice({ kind, text }) {
  const banner = find('notice', HTMLElement);
  banner.hidden = false;
  banner.classList.toggle('bad', kind !== 'done');
  find('notice-text', HTMLElement).textContent = text;
  find('save-anyway', HTMLElement).hidden = kind !== 'conflict';
  clearTimeout(timer);
  timer = setTimeout(() => (banner.hidden = true), SHOWN_MS[kind]);
}
