import { find } from '../dom.js';

const SHOWN_MS = { done: 3000, refused: 8000, conflict: 20000 };
const SAME_ACT_MS = 300;

/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;
let refusal = { text: '', atMs: -Infinity };

/** @param {import('../net/messages.js').Notice} notice */
export function showNotice({ kind, text }) {
  const banner = find('notice', HTMLElement);
  banner.hidden = false;
  // "Saved" must not hide that the last value was refused.
  const isAmended = kind === 'done' && performance.now() - refusal.atMs < SAME_ACT_MS;
  if (kind === 'refused') refusal = { text, atMs: performance.now() };
  banner.classList.toggle('bad', kind !== 'done' || isAmended);
  find('notice-text', HTMLElement).textContent = isAmended ? `${refusal.text}. ${text}` : text;
  find('save-anyway', HTMLElement).hidden = kind !== 'conflict';
  clearTimeout(timer);
  timer = setTimeout(() => (banner.hidden = true), SHOWN_MS[isAmended ? 'refused' : kind]);
}
