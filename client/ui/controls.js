// A control for each type of field. A box shows either what the server has, or typing that will be
// sent before anything is saved.

import { make, offer, onRelease, paintSlider } from '../dom.js';

/** @import {Field} from '../net/messages.js' */
/** @typedef {{element: HTMLElement, show: (value: unknown, text?: string) => void}} Control */
/** @typedef {(to: {value: unknown} | {text: string}, item?: number) => void} Change */
/** @typedef {(field: Field, change: Change) => Control} MakeControl */

const SLIDER_STEPS = 200;
// A range wider than this is a limit, not a guide for a slider.
const WIDEST_RANGE = 20000;

const TYPING = '[data-typing]';

export function isTyping() {
  return document.querySelector(TYPING) !== null;
}

export function commitTyping() {
  for (const box of document.querySelectorAll(TYPING)) {
    box.dispatchEvent(new Event('change', { bubbles: true }));
  }
}

export function abandonTyping() {
  for (const box of document.querySelectorAll(TYPING)) box.dispatchEvent(new Event('reset'));
}

/** @type {MakeControl} */
export function makeControl(field, change) {
  const { type, value } = field;
  if (isMap(value) || (Array.isArray(value) && value.some(isMap))) return text(field, change);
  if (type === 'number' || type === 'integer') return slider(field, change);
  if (type === 'boolean') return checkbox(field, change);
  if (type === 'choice') return choice(field, change);
  if (type === 'color') return color(field, change);
  if (type === 'point' && Array.isArray(value)) return several(field, change, number, 'row');
  const each = { numbers: slider, colors: color }[type];
  if (each)
    return Array.isArray(value) ? several(field, change, each, 'stack') : each(field, change);
  return text(field, change);
}

/**
 * Fields that agree in this can be shown by the same control.
 * @param {Field} field
 */
export function shapeOf({ path, type, value }) {
  return [path, type, isMap(value), Array.isArray(value) && value.length, hasLines(value)].join();
}

/** @param {unknown} value */
function hasLines(value) {
  return typeof value === 'string' && value.includes('\n');
}

/** @param {unknown} value */
function isMap(value) {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/**
 * @param {Field} field
 * @param {Partial<HTMLInputElement>} properties
 */
function input({ path }, properties) {
  return make('input', { name: path, ariaLabel: path, ...properties });
}

/**
 * @template {HTMLInputElement | HTMLTextAreaElement} Box
 * @param {Box} box
 * @param {(box: Box) => unknown} commit gives false for typing that is no value
 */
function typed(box, commit) {
  let shown = '';
  const reset = () => {
    delete box.dataset.typing;
    box.value = shown;
  };
  box.spellcheck = false;
  box.oninput = () => (box.dataset.typing = 'true');
  box.onreset = reset;
  box.onblur = commitTyping;
  box.onchange = () => {
    if (box.value === shown || commit(box) === false) return reset();
    delete box.dataset.typing;
    shown = box.value;
  };
  box.onkeydown = (event) => {
    if (event.key === 'Escape') reset();
    if (event.key !== 'Enter' || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    box.blur();
  };
  const show = (/** @type {unknown} */ value) => {
    shown = String(value ?? '');
    if (!box.dataset.typing) box.value = shown;
  };
  return { element: box, show };
}

/** @type {MakeControl} */
function number(field, change) {
  const box = input(field, { type: 'number', step: field.type === 'integer' ? '1' : 'any' });
  return typed(box, ({ valueAsNumber: value }) => Number.isFinite(value) && change({ value }));
}

/** @type {MakeControl} */
function slider(field, change) {
  const box = number(field, change);
  const range = input(field, { type: 'range', ...rangeOf(field) });
  let held = false;
  /** @type {unknown} what the server said since the slider last moved */
  let heard;
  range.onpointerdown = () => (held = true);
  onRelease(range, () => {
    held = false;
    if (heard !== undefined) show(heard);
  });
  range.oninput = () => {
    heard = undefined;
    paintSlider(range);
    box.show(range.valueAsNumber);
    change({ value: range.valueAsNumber });
  };
  const show = (/** @type {unknown} */ value) => {
    heard = value;
    if (held) return;
    box.show(value);
    if (Number(value) < Number(range.min) || Number(value) > Number(range.max)) {
      Object.assign(range, rangeOf({ ...field, value }));
    }
    range.value = String(value ?? range.min);
    paintSlider(range);
  };
  return { element: make('div', { className: 'row' }, range, box.element), show };
}

/** @param {Field} field */
function rangeOf({ type, value, min = -Infinity, max = Infinity }) {
  const now = Number(value) || 0;
  const reach = max - min > WIDEST_RANGE ? Math.max(Math.abs(now) * 4, 100) : Infinity;
  const [low, high] = [Math.min(Math.max(min, -reach), now), Math.max(Math.min(max, reach), now)];
  const decimals = -Math.floor(Math.log10((high - low || 1) / SLIDER_STEPS));
  const step = type === 'integer' ? 1 : Number(`1e${-decimals}`);
  // Steps count from the lower end, so only a round end gives round values.
  const start = (Math.ceil(low / step - 1e-9) * step).toPrecision(12);
  return { min: start, max: String(high), step: String(step) };
}

/** @type {MakeControl} */
function color(field, change) {
  const box = typed(input(field, { type: 'text' }), ({ value }) => change({ value }));
  const picker = input(field, { type: 'color' });
  picker.oninput = () => {
    const value = picker.value + (/^#\w{6}(\w\w)$/.exec(box.element.value)?.[1] ?? '');
    box.show(value);
    change({ value });
  };
  const show = (/** @type {unknown} */ value) => {
    box.show(value);
    picker.value = /^#\w{6}/.exec(String(value))?.[0] ?? '#000000';
  };
  return { element: make('div', { className: 'row' }, picker, box.element), show };
}

/** @type {MakeControl} */
function checkbox(field, change) {
  const box = input(field, { type: 'checkbox' });
  box.onchange = () => change({ value: box.checked });
  return { element: box, show: (value) => (box.checked = Boolean(value)) };
}

/** @type {MakeControl} */
function choice({ path, choices = [] }, change) {
  const select = make('select', { name: path, ariaLabel: path });
  offer(select, choices);
  select.onchange = () => change({ value: select.value });
  return { element: select, show: (value) => (select.value = String(value)) };
}

/**
 * The server reads a list or a map, as JavaScript would put an animation's keys in another order.
 * @type {MakeControl}
 */
function text(field, change) {
  const { path, type, value } = field;
  const element =
    type === 'path' || hasLines(value)
      ? make('textarea', { name: path, ariaLabel: path, rows: 3 })
      : input(field, { type: 'text' });
  const isWords = path.endsWith('.text');
  const box = typed(element, ({ value: entered }) => {
    const isData = type === 'animated' || (!isWords && /^\s*[[{]/.test(entered));
    change(isData ? { text: entered.trim() } : { value: entered });
  });
  return { element, show: (now, spelling) => box.show(spelling ?? now) };
}

/**
 * @param {Field} field whose value is a list
 * @param {Change} change
 * @param {MakeControl} makeItem
 * @param {string} className
 * @returns {Control}
 */
function several(field, change, makeItem, className) {
  const items = /** @type {unknown[]} */ (field.value).map((value, index) =>
    makeItem({ ...field, value }, (to) => change(to, index)),
  );
  const show = (/** @type {unknown} */ list) => {
    items.forEach((item, index) => item.show(/** @type {unknown[]} */ (list)[index]));
  };
  return { element: make('div', { className }, ...items.map(({ element }) => element)), show };
}
