// The objects of a scene that has groups, as a tree. A group's rows are made when it is opened.

import { find, make } from '../dom.js';

/** @import {SceneNews} from '../net/messages.js' */

export class Tree {
  #list = find('tree', HTMLUListElement);
  #onPick;
  /** @type {string[]} */
  #roots = [];
  /** @type {Map<string, string[]>} */
  #members = new Map();
  /** @type {Map<string, string>} */
  #groupOf = new Map();
  /** @type {Set<string>} */
  #open = new Set();
  #selected = '';
  #shape = '';

  /** @param {(id: string) => void} onPick */
  constructor(onPick) {
    this.#onPick = onPick;
  }

  /** @param {SceneNews} scene */
  showScene({ objects, groups = {} }) {
    const shape = JSON.stringify([objects, groups]);
    if (shape === this.#shape) return;
    this.#shape = shape;
    this.#members = new Map(Object.entries(groups));
    this.#groupOf = new Map([...this.#members].flatMap(([group, ids]) => ids.map((id) => [id, group])));
    this.#roots = objects.filter((id) => !this.#groupOf.has(id));
    this.#list.hidden = this.#members.size === 0;
    this.#draw();
  }

  /**
   * Opens the groups around it.
   * @param {string} id
   */
  showSelected(id) {
    if (id === this.#selected) return;
    this.#selected = id;
    for (let group = this.#groupOf.get(id); group; group = this.#groupOf.get(group)) this.#open.add(group);
    this.#draw();
    this.#list.querySelector('[aria-current]')?.scrollIntoView({ block: 'nearest' });
  }

  #draw() {
    const focused = /** @type {HTMLButtonElement | null} */ (this.#list.querySelector(':focus'));
    this.#list.replaceChildren(...(this.#list.hidden ? [] : this.#roots.map((id) => this.#row(id))));
    const isIt = (/** @type {HTMLButtonElement} */ button) =>
      button.value === focused?.value && button.className === focused.className;
    [...this.#list.querySelectorAll('button')].find(isIt)?.focus();
  }

  /**
   * @param {string} id
   * @returns {HTMLLIElement}
   */
  #row(id) {
    const group = this.#groupOf.get(id);
    const ariaCurrent = id === this.#selected ? 'true' : null;
    const name = make(
      'button',
      { className: 'name', value: id, title: id, ariaCurrent, onclick: () => this.#onPick(id) },
      group ? id.slice(group.length + 1) : id,
    );
    const members = this.#members.get(id);
    if (!members) return make('li', {}, name);
    const isOpen = this.#open.has(id);
    const onclick = () => {
      if (!this.#open.delete(id)) this.#open.add(id);
      this.#draw();
    };
    const twisty = make('button', {
      className: 'twisty',
      value: id,
      ariaLabel: `What is in ${id}`,
      ariaExpanded: String(isOpen),
      onclick,
    });
    const rows = isOpen ? [make('ul', {}, ...members.map((member) => this.#row(member)))] : [];
    return make('li', {}, twisty, name, ...rows);
  }
}
