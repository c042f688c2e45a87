// The fields of one object, as controls in the panel.

import { commitTyping, makeControl, shapeOf } from './controls.js';
import { find, make, offer } from '../dom.js';
import { Tree } from './tree.js';

/** @import {Field, Fields, SceneNews, State} from '../net/messages.js' */
/** @import {Control} from './controls.js' */
/** @import {Edits} from './edits.js' */

export class Tuner {
  #panel = find('panel', HTMLElement);
  #objects = find('object', HTMLSelectElement);
  #list = find('fields', HTMLFieldSetElement);
  #tree = new Tree((id) => this.select(id));
  #edits;
  #onSelect;
  /** @type {Map<string, {row: HTMLElement, path: string, show: Control['show']}>} */
  #rows = new Map();
  /** @type {string[]} */
  #edited = [];
  #announced = '';

  /**
   * @param {Edits} edits
   * @param {(id: string) => void} onSelect gets no id while the panel is closed
   */
  constructor(edits, onSelect) {
    this.#edits = edits;
    this.#onSelect = onSelect;
    this.#objects.onchange = () => this.#announce();
    this.#list.addEventListener('change', () => edits.endGesture());
    this.#list.addEventListener('pointerdown', () => edits.endGesture());
  }

  get isOpen() {
    return !this.#panel.hidden;
  }

  /** @param {boolean} open */
  setOpen(open) {
    this.#panel.hidden = !open;
    find('toggle-panel', HTMLElement).ariaPressed = String(open);
    this.#announce();
  }

  /** @param {string} id */
  select(id) {
    this.#objects.value = id;
    this.#announce();
  }

  /** @param {SceneNews} scene */
  showScene(scene) {
    const { objects, warnings } = scene;
    this.#tree.showScene(scene);
    offer(this.#objects, ['scene', ...objects]);
    find('warnings', HTMLElement).replaceChildren(...warnings.map((text) => make('li', {}, text)));
    this.#announce();
  }

  /** @param {Fields} object */
  showFields({ kind, fields }) {
    find('kind', HTMLElement).textContent = kind;
    // Rows are kept, and not moved, so that a slider survives being dragged.
    const before = this.#rows;
    this.#rows = new Map();
    for (const field of fields) {
      const entry = before.get(shapeOf(field)) ?? this.#makeRow(field);
      this.#rows.set(shapeOf(field), entry);
      entry.show(field.value, field.text);
    }
    for (const [shape, { row }] of before) if (!this.#rows.has(shape)) row.remove();
    [...this.#rows.values()].forEach(({ row }, index) => {
      const standing = this.#list.children[index] ?? null;
      if (standing !== row) this.#list.insertBefore(row, standing);
    });
    this.#markEdited();
  }

  /** @param {State} state */
  showState({ edits }) {
    this.#edited = edits.filter(({ problem }) => !problem).map(({ path }) => path);
    this.#markEdited();
  }

  /** @param {Field} field */
  #makeRow(field) {
    const { path, unit, help, motion } = field;
    const { element, show } = makeControl(field, (to, item) => {
      this.#edits.change({ type: 'set', path: item === undefined ? path : `${path}.${item}`, ...to });
    });
    const name = path.slice(path.indexOf('.') + 1);
    const title = `${name}${unit ? ` (${unit})` : ''}: ${help}${motion ? '\nChanges motion.' : ''}`;
    const row = make('div', { className: 'field', title }, make('span', {}, name), element);
    return { row, path, show };
  }

  #markEdited() {
    for (const { row, path } of this.#rows.values()) {
      const isEdited = this.#edited.some((edit) => `${edit}.`.startsWith(`${path}.`));
      row.classList.toggle('edited', isEdited);
    }
  }

  #announce() {
    if (this.#announced !== this.#objects.value) commitTyping();
    this.#announced = this.#objects.value;
    this.#tree.showSelected(this.#announced);
    this.#onSelect(this.isOpen ? this.#objects.value : '');
  }
}
