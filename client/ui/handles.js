// Dots over the picture for the points of the object being tuned.

import { find, isForFingers } from '../dom.js';
import { hasSlipped } from '../input/pointers.js';
import { apply, invert } from '../picture/affine.js';

/** @import {Handle, Pair} from '../net/messages.js' */
/** @import {Screen} from '../picture/screen.js' */
/** @import {Edits} from './edits.js' */

const REACH_CSS_PX = 14;
const FINGER_REACH_CSS_PX = 22;
const LEAST_REACH_CSS_PX = 3;

export class Handles {
  #svg = find('handles', SVGSVGElement);
  #edits;
  #screen;
  /** @type {Handle[]} */
  #handles = [];
  /**
   * The handle in hand moves as far as the pointer does, by the view that there was at the press.
   * @type {{grabbed: Handle, moved?: Handle, press: PointerEvent, toWorld: number[]} | undefined}
   */
  #drag;

  /**
   * @param {Edits} edits
   * @param {Screen} screen
   */
  constructor(edits, screen) {
    this.#edits = edits;
    this.#screen = screen;
    this.#svg.onpointerdown = (event) => this.#grab(event);
    this.#svg.onpointermove = (event) => this.#move(event);
    this.#svg.onlostpointercapture = () => {
      this.#drag = undefined;
      edits.endGesture();
      this.draw();
    };
  }

  /** @param {Handle[]} handles */
  show(handles) {
    this.#handles = handles;
    this.draw();
  }

  draw() {
    const { layout, density } = this.#screen;
    if (!layout) return;
    const toCss = layout.world_to_picture.map((entry) => entry / density);
    const moved = this.#drag?.moved;
    const handles = this.#handles.map((it) =>
      it.path === moved?.path && it.index === moved.index ? moved : it,
    );
    const arms = handles.flatMap((handle, i) => {
      const next = handles[i + 1];
      if (next?.path !== handle.path || handle.control === next.control) return [];
      return [line(apply(toCss, handle.at), apply(toCss, next.at))];
    });
    const fullReach = isForFingers() ? FINGER_REACH_CSS_PX : REACH_CSS_PX;
    const dots = handles.map(({ at, control, edge = at, away, clearance = Infinity }, i) => {
      // It keeps off what a pointer can drag in the scene.
      const [cx, cy] = apply(toCss, edge).map((px, axis) => px + (away?.[axis] ?? 0) * (fullReach + 6));
      const reach = Math.min(fullReach, clearance * Math.abs(toCss[0]));
      const covered = reach < LEAST_REACH_CSS_PX ? ' covered' : '';
      return shape(
        'g',
        { class: (control ? 'control' : 'point') + covered },
        ...(away ? [line(apply(toCss, at), [cx, cy])] : []),
        shape('circle', { class: 'reach', cx, cy, r: reach, 'data-number': i }),
        shape('circle', { class: 'dot', cx, cy, r: control ? 4 : 6 }),
      );
    });
    this.#svg.replaceChildren(...arms, ...dots);
  }

  /** @param {PointerEvent} press */
  #grab(press) {
    const { layout, density } = this.#screen;
    if (press.button !== 0 || press.altKey || !(press.target instanceof SVGElement)) return;
    const grabbed = this.#handles[Number(press.target.dataset.number)];
    if (!layout || !grabbed || this.#drag) return;
    press.stopPropagation();
    this.#svg.setPointerCapture(press.pointerId);
    const [a, b, c, d] = Array.from(invert(layout.world_to_picture), (entry) => entry * density);
    this.#drag = { grabbed, press, toWorld: [a, b, c, d, 0, 0] };
    this.#edits.endGesture();
  }

  /** @param {PointerEvent} event */
  #move(event) {
    if (this.#drag?.press.pointerId !== event.pointerId) return;
    event.stopPropagation();
    const { grabbed, moved, press, toWorld } = this.#drag;
    if (!moved && event.pointerType === 'touch' && !hasSlipped(press, event)) return;
    // In whole pixels of the world, or in tenths or less when they are large.
    const step = Math.min(1, 10 ** Math.ceil(Math.log10(Math.abs(toWorld[0]) / 2)));
    const by = apply(toWorld, [event.clientX - press.clientX, event.clientY - press.clientY]).map(
      (pixels) => Math.round(pixels / step) * step,
    );
    if (!moved && by.every((pixels) => pixels === 0)) return;
    /** @type {(point: Pair) => Pair} */
    const shifted = ([x, y]) => [x + by[0], y + by[1]];
    const { path, index, at, edge = at } = grabbed;
    this.#drag.moved = { ...grabbed, at: shifted(at), edge: shifted(edge) };
    this.#edits.change({ type: 'handle', path, index, at: shifted(at) });
    this.draw();
  }
}

/**
 * @param {number[]} from
 * @param {number[]} to
 */
function line([x1, y1], [x2, y2]) {
  return shape('line', { x1, y1, x2, y2 });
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
