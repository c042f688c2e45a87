// A control for each type of field.

import { make, offer, paintSlider } from './dom.js';

/** @import {Field} from '../net/messages.js' */
/** @typedef {{element: HTMLElement, show: (value: unknown) => void}} Control */
/** @typedef {(value: unknown) => void} Change */
/** @typedef {(field: Field, change: Change) => Control} MakeControl */

const SLIDER_STEPS = 200;
// A range wider than this is a limit, not a guide for a slider.
const WIDEST_RANGE = 20000;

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
  return [path, type, isMap(value), Array.isArray(value) && value.length].join();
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
 * Leaves alone what is being typed.
 * @param {HTMLInputElement} box
 * @param {string} content
 */
function fill(box, content) {
  if (document.activeElement !== box || !box.dataset.typing) box.value = content;
}

/**
 * @param {Field} field
 * @param {string} type
 * @param {(box: HTMLInputElement) => void} commit
 */
function typedBox(field, type, commit) {
  const box = input(field, { type, spellcheck: false });
  box.oninput = () => (box.dataset.typing = 'true');
  box.onchange = () => {
    delete box.dataset.typing;
    commit(box);
  };
  return box;
}

/** @type {MakeControl} */
function number(field, change) {
  const box = typedBox(field, 'number', ({ valueAsNumber }) => {
    if (Number.isFinite(valueAsNumber)) change(valueAsNumber);
  });
  box.step = field.type === 'integer' ? '1' : 'any';
  return { element: box, show: (value) => fill(box, String(value ?? '')) };
}

/** @type {MakeControl} */
function slider(field, change) {
  const box = number(field, change);
  const range = input(field, { type: 'range', ...rangeOf(field) });
  let held = false;
  range.onpointerdown = () => (held = true);
  range.onpointerup = range.onpointercancel = () => (held = false);
  range.oninput = () => {
    paintSlider(range);
    box.show(range.valueAsNumber);
    change(range.valueAsNumber);
  };
  const show = (/** @type {unknown} */ value) => {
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
  const box = typedBox(field, 'text', ({ value }) => change(value));
  const picker = input(field, { type: 'color' });
  picker.oninput = () => {
    const alpha = /^#\w{8}$/.test(box.value) ? box.value.slice(7) : '';
    box.value = picker.value + alpha;
    change(box.value);
  };
  const show = (/** @type {unknown} */ value) => {
    fill(box, String(value ?? ''));
    picker.value = /^#\w{6}/.exec(String(value))?.[0] ?? '#000000';
  };
  return { element: make('div', { className: 'row' }, picker, box), show };
}

/** @type {MakeControl} */
function checkbox(field, change) {
  const box = input(field, { type: 'checkbox' });
  box.onchange = () => change(box.checked);
  return { element: box, show: (value) => (box.checked = Boolean(value)) };
}

/** @type {MakeControl} */
function choice({ path, choices = [] }, change) {
  const select = make('select', { name: path, ariaLabel: path });
  offer(select, choices);
  select.onchange = () => change(select.value);
  return { element: select, show: (value) => (select.value = String(value)) };
}

/** @type {MakeControl} */
function text(field, change) {
  const box = typedBox(field, 'text', ({ value }) => {
    try {
      change(JSON.parse(value) ?? value);
    } catch {
      change(value);
    }
  });
  const show = (/** @type {unknown} */ value) => {
    fill(box, typeof value === 'string' || value === null ? (value ?? '') : JSON.stringify(value));
  };
  return { element: box, show };
}

/**
 * @param {Field} field whose value is a list
 * @param {Change} change
 * @param {MakeControl} makeItem
 * @param {string} className
 * @returns {Control}
 */
function several(field, change, makeItem, className) {
  let values = /** @type {unknown[]} */ (field.value);
  const items = values.map((value, index) =>
    makeItem({ ...field, value }, (changed) => {
      values = values.map((old, i) => (i === index ? changed : old));
      change(values);
    }),
  );
  const show = (/** @type {unknown} */ list) => {
    values = /** @type {unknown[]} */ (list);
    items.forEach((item, index) => item.show(values[index]));
  };
  return { element: make('div', { className }, ...items.map(({ element }) => element)), show };
}
