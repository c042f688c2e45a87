// Where the scene's buttons can be pressed. On a phone, one that is too small for a finger gets a
// larger target, which shows it magnified and makes room for its neighbours.

/** @import {ButtonArea} from '../net/messages.js' */
/** @typedef {[number, number, number, number]} Box x, y, width and height */

/**
 * @typedef {object} Target
 * @property {string} action
 * @property {Box} area in the picture's pixels
 * @property {Box} box in CSS pixels from the picture's corner
 * @property {number} [zoom] of its image, if the target is larger than the button
 */

const MOST_ZOOM = 2.5;
const THIN_MARGIN_CSS_PX = 4;
const ROUNDS_OF_PUSHING = 32;

/**
 * @param {ButtonArea[]} buttons
 * @param {number} density the picture's pixels for each CSS pixel
 * @param {number} least side of a target, in CSS pixels
 * @param {Box} bounds that no larger target may leave
 * @returns {Target[]}
 */
export function targetsFor(buttons, density, least, bounds) {
  const targets = withLabelsJoined(buttons).map(({ action, area }) => {
    const [x, y, width, height] = area.map((pixels) => pixels / density);
    /** @type {Target} */
    const target = { action, area, box: [x, y, width, height] };
    if (Math.min(width, height) >= least) return target;
    const zoom = Math.min(least / Math.min(width, height), MOST_ZOOM, bounds[2] / width);
    // A line of text gets a margin, and grows downwards, away from any title over it.
    const isThin = height * zoom < least - 1;
    const across = Math.min(Math.max(width * zoom + (isThin ? least / 2 : 0), least), bounds[2]);
    const down = Math.max(height * zoom, least);
    const top = isThin ? y - THIN_MARGIN_CSS_PX : y + (height - down) / 2;
    target.box = [x + (width - across) / 2, top, across, down];
    return { ...target, zoom };
  });
  const grown = targets.filter(({ zoom }) => zoom).map(({ box }) => box);
  for (let round = 0, moved = true; moved && round < ROUNDS_OF_PUSHING; round++) {
    moved = false;
    for (const [i, box] of grown.entries()) {
      for (const other of grown.slice(i + 1)) moved = pushApart(box, other) || moved;
      moved = keepInside(box, bounds) || moved;
    }
  }
  return targets;
}

/** @param {ButtonArea[]} buttons */
function withLabelsJoined(buttons) {
  /** @type {ButtonArea[]} */
  const joined = [];
  for (const { action, area } of buttons) {
    const under = joined.find((it) => it.action === action && Math.min(...overlap(it.area, area)) > 0);
    if (!under) joined.push({ action, area: [...area] });
    for (const axis of under ? [0, 1] : []) {
      const box = /** @type {ButtonArea} */ (under).area;
      const end = Math.max(box[axis] + box[axis + 2], area[axis] + area[axis + 2]);
      box[axis] = Math.min(box[axis], area[axis]);
      box[axis + 2] = end - box[axis];
    }
  }
  return joined;
}

/**
 * Along each axis; negative where there is a gap.
 * @param {Box} a
 * @param {Box} b
 */
function overlap(a, b) {
  return [0, 1].map((i) => Math.min(a[i] + a[i + 2], b[i] + b[i + 2]) - Math.max(a[i], b[i]));
}

/**
 * @param {Box} a
 * @param {Box} b
 */
function pushApart(a, b) {
  const depths = overlap(a, b);
  const axis = depths[0] <= depths[1] ? 0 : 1;
  if (depths[axis] < 0.01) return false;
  const way = a[axis] + a[axis + 2] / 2 <= b[axis] + b[axis + 2] / 2 ? 1 : -1;
  a[axis] -= (way * depths[axis]) / 2;
  b[axis] += (way * depths[axis]) / 2;
  return true;
}

/**
 * @param {Box} box
 * @param {Box} bounds
 */
function keepInside(box, bounds) {
  const [x, y] = box;
  for (const i of [0, 1]) {
    box[i] = Math.max(bounds[i], Math.min(box[i], bounds[i] + bounds[i + 2] - box[i + 2]));
  }
  return box[0] !== x || box[1] !== y;
}
