// Dots over the picture for the points of the object being tuned.

import { apply } from '../picture/affine.js';
import { find } from './dom.js';

/** @import {Handle} from '../net/messages.js' */
/** @import {Screen} from '../picture/screen.js' */
/** @import {Edits} from './edits.js' */

const MOST_HANDLES = 400;
const REACH_CSS_PX = 14;

export class Handles {
  #svg = find('handles', SVGSVGElement);
  #screen;
  /** @type {Handle[]} */
  #handles = [];
  /** @type {Handle | undefined} */
  #dragged;

  /**
   * @param {Edits} edits
   * @param {Screen} screen
   */
  constructor(edits, screen) {
    this.#screen = screen;
    const svg = this.#svg;
    svg.onpointerdown = (event) => {
      if (event.button !== 0 || !(event.target instanceof SVGElement)) return;
      event.stopPropagation();
      svg.setPointerCapture(event.pointerId);
      this.#dragged = this.#handles[Number(event.target.dataset.number)];
    };
    svg.onpointermove = (event) => {
      if (!this.#dragged) return;
      event.stopPropagation();
      const [x, y] = screen.worldPointOf(event);
      this.#dragged.at = [Math.round(x), Math.round(y)];
      const { path, index, at } = this.#dragged;
      edits.change({ type: 'handle', path, index, at });
      this.draw();
    };
    svg.onlostpointercapture = () => {
      this.#dragged = undefined;
      edits.endGesture();
    };
  }

  /** @param {Handle[]} handles */
  show(handles) {
    const dragged = this.#dragged;
    this.#handles = handles
      .slice(0, MOST_HANDLES)
      .map((it) => (it.path === dragged?.path && it.index === dragged.index ? dragged : it));
    this.draw();
  }

  draw() {
    const transform = this.#screen.layout?.world_to_picture;
    if (!transform) return;
    const places = this.#handles.map(({ at }) =>
      apply(transform, at).map((pixels) => pixels / devicePixelRatio),
    );
    const arms = this.#handles.flatMap((handle, i) => {
      const next = this.#handles[i + 1];
      if (next?.path !== handle.path || handle.control === next.control) return [];
      const [[x1, y1], [x2, y2]] = [places[i], places[i + 1]];
      return [shape('line', { x1, y1, x2, y2 })];
    });
    const dots = this.#handles.map(({ control }, i) => {
      const [cx, cy] = places[i];
      return shape(
        'g',
        { class: control ? 'control' : 'point' },
        shape('circle', { class: 'reach', cx, cy, r: REACH_CSS_PX, 'data-number': i }),
        shape('circle', { class: 'dot', cx, cy, r: control ? 4 : 6 }),
      );
    });
    this.#svg.replaceChildren(...arms, ...dots);
  }
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {Element[]} children
 */
function shape(tag, attributes, ...children) {
  const element = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}
