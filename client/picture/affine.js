// Transforms as six numbers, in the order of Canvas 2D.

/** @import {Pair} from '../net/messages.js' */
/** @typedef {ArrayLike<number>} Affine */

/**
 * @param {Affine} t
 * @param {Pair} point
 * @returns {Pair}
 */
export function apply(t, [x, y]) {
  return [t[0] * x + t[2] * y + t[4], t[1] * x + t[3] * y + t[5]];
}

/**
 * @param {Affine} t
 * @returns {Affine}
 */
export function invert(t) {
  const determinant = t[0] * t[3] - t[1] * t[2];
  const [a, b, c, d] = [t[3], -t[1], -t[2], t[0]].map((entry) => entry / determinant);
  return [a, b, c, d, -(a * t[4] + c * t[5]), -(b * t[4] + d * t[5])];
}

/**
 * `inner` is applied first.
 * @param {Affine} outer
 * @param {Affine} inner
 * @returns {Affine}
 */
export function compose(outer, inner) {
  const linear = [outer[0], outer[1], outer[2], outer[3], 0, 0];
  return [
    ...apply(linear, [inner[0], inner[1]]),
    ...apply(linear, [inner[2], inner[3]]),
    ...apply(outer, [inner[4], inner[5]]),
  ];
}
