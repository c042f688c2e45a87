// Text from scenes and files reaches the page only as text nodes and properties, never as markup.

/**
 * @template {Element} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 * @returns {Kind}
 */
export function find(id, kind) {
  const element = document.getElementById(id);
  if (element instanceof kind) return element;
  throw new Error(`the page has no ${kind.name} #${id}`);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * @param {string} id
 * @param {() => void} action
 */
export function onClick(id, action) {
  const button = find(id, HTMLButtonElement);
  button.addEventListener('click', () => action());
  return button;
}

/**
 * When a pointer lets go of the control, even if that was disabled meanwhile.
 * @param {HTMLElement} control
 * @param {() => void} action
 */
export function onRelease(control, action) {
  control.onpointerup = control.onpointercancel = control.onlostpointercapture = action;
  control.onpointerleave = ({ buttons }) => buttons === 0 && action();
}

/**
 * Hides the element if there is no text.
 * @param {string} id
 * @param {string | undefined} text
 */
export function showText(id, text) {
  Object.assign(find(id, HTMLElement), { textContent: text, hidden: !text });
}

/**
 * Leaves the list alone if it has these values already, as it may be open.
 * @param {HTMLSelectElement} select
 * @param {string[]} values
 * @param {(value: string) => string} label
 */
export function offer(select, values, label = (value) => value) {
  const { options, value: chosen } = select;
  if (options.length === values.length && values.every((v, i) => options[i].value === v)) return;
  select.replaceChildren(...values.map((value) => new Option(label(value), value)));
  if (values.includes(chosen)) select.value = chosen;
}

/** Whether controls must be large enough for a finger. base.css asks the same. */
export function isForFingers() {
  return matchMedia('(pointer: coarse), (max-width: 480px)').matches;
}

/** @param {HTMLInputElement} slider */
export function paintSlider(slider) {
  const [value, min, max] = [slider.value, slider.min, slider.max].map(Number);
  slider.style.setProperty('--filled', `${(100 * (value - min)) / (max - min || 1)}%`);
}

/**
 * Keeps a choice in the page's address, where a reload and a reconnection find it.
 * @param {string} name
 * @param {string} value
 */
export function remember(name, value) {
  const url = new URL(location.href);
  if (url.searchParams.get(name) === value) return;
  url.searchParams.set(name, value);
  history.replaceState(null, '', url);
}
