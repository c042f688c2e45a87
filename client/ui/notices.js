import { find } from '../dom.js';

const SHOWN_MS = { done: 3000, refused: 8000, conflict: 20000 };
const SAME_ACT_MS = 1500;

/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;
let refusal = { text: '', atMs: -Infinity };
let isSaving = false;

/** The answer to Save must not hide that the value typed just before was refused. */
export function expectAnswerToSave() {
  isSaving = true;
}

/** @param {import('../net/messages.js').Notice} notice */
export function showNotice({ kind, text }) {
  const isRecent = performance.now() - refusal.atMs < SAME_ACT_MS;
  const isJoined = isSaving && isRecent && refusal.text !== text;
  const banner = find('notice', HTMLElement);
  banner.hidden = false;
  banner.classList.toggle('bad', kind !== 'done' || isJoined);
  find('notice-text', HTMLElement).textContent = isJoined ? `${refusal.text} · ${text}` : text;
  find('save-anyway', HTMLElement).hidden = kind !== 'conflict';
  clearTimeout(timer);
  timer = setTimeout(
    () => (banner.hidden = true),
    Math.max(SHOWN_MS[kind], isJoined ? SHOWN_MS.refused : 0),
  );
  if (kind === 'refused') refusal = { text, atMs: performance.now() };
  if (kind !== 'refused' || isJoined) isSaving = false;
}
