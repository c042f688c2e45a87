// Seeded screens of a game's menu, and real renderers to draw them with.

import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { chromium } from 'playwright-core';
import { tendril } from '../common.mjs';
import { peer } from './peers.mjs';

const [WIDTH, HEIGHT] = [480, 300];
const font = peer('opentype.js').loadSync('/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf');

/**
 * @typedef {[string, ...number[]]} Step As in an SVG path: M, L, Q, C or Z.
 * @typedef {{steps: Step[], color: string, fadesTo?: string, width?: number, role?: string}} Shape
 *   It is stroked if it has a `width`, and fades from the screen's top to its bottom.
 */

/** @param {number[][]} points @returns {Step[]} */
const polyline = (points) => points.map(([x, y], i) => [i === 0 ? 'M' : 'L', x, y]);

/** @param {number[][]} points @returns {Step[]} */
const polygon = (points) => [...polyline(points), ['Z']];

/** @type {(x: number, y: number, width: number, height: number, radius: number) => Step[]} */
function box(x, y, width, height, radius) {
  const [right, bottom, k] = [x + width, y + height, radius * 0.448];
  return [
    ['M', x + radius, y],
    ['L', right - radius, y],
    ['C', right - k, y, right, y + k, right, y + radius],
    ['L', right, bottom - radius],
    ['C', right, bottom - k, right - k, bottom, right - radius, bottom],
    ['L', x + radius, bottom],
    ['C', x + k, bottom, x, bottom - k, x, bottom - radius],
    ['L', x, y + radius],
    ['C', x, y + k, x + k, y, x + radius, y],
    ['Z'],
  ];
}

/** @type {(x: number, y: number, radius: number, tips: number, turn: number) => Step[]} */
function star(x, y, radius, tips, turn) {
  const corner = (/** @type {unknown} */ _, /** @type {number} */ i) => {
    const [angle, reach] = [turn + (i * Math.PI) / tips, i % 2 ? radius / 2 : radius];
    return [x + reach * Math.cos(angle), y + reach * Math.sin(angle)];
  };
  return polygon(Array.from({ length: 2 * tips }, corner));
}

/** @type {(words: string, x: number, y: number, size: number) => Step[]} */
function lettering(words, x, y, size) {
  return font.getPath(words, x, y, size).commands.map((/** @type {any} */ c) => {
    return [c.type, ...[c.x1, c.y1, c.x2, c.y2, c.x, c.y].filter((n) => n !== undefined)];
  });
}

/** @param {number} seed @returns {Shape[]} */
export function screen(seed) {
  let state = seed * 2654435761;
  /** @type {(least: number, most: number) => number} */
  const between = (least, most) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return least + ((most - least) * state) / 2 ** 32;
  };
  /** @type {(least: number, most: number) => string} */
  const color = (least, most) => {
    const level = () => Math.round(seed % 2 ? between(least, most) : 255 - between(least, most));
    return `rgb(${level()},${level()},${level()})`;
  };
  const [ground, ink, accent] = [() => color(10, 70), () => color(190, 250), () => color(80, 230)];
  /** @type {Shape[]} */
  const shapes = [{ steps: box(0, 0, WIDTH, HEIGHT, 0), color: ground(), fadesTo: ground() }];
  for (let i = 0; i < 10; i += 1) {
    const [x, y, size] = [between(230, 440), between(20, 150), between(8, 30)];
    const steps = i % 2 ? box(x, y, size, size, size / 2) : star(x, y, size, 3 + (i % 5), i);
    shapes.push({ steps, color: accent(), role: i === 9 ? 'shape' : undefined });
    if (i % 3 === 1) shapes.push({ steps, color: ink(), width: between(1, 2.5) });
  }
  for (const width of [1, 1.5, 3]) {
    const points = Array.from({ length: 7 }, (_, i) => [230 + 38 * i, between(195, 255)]);
    shapes.push({ steps: polyline(points), color: accent(), width });
  }
  const slope = polyline([[230, between(265, 290)], [460, between(265, 290)]]);
  shapes.push({ steps: slope, color: accent(), width: 1, role: 'slanting line' });
  const panel = box(between(10, 14), between(10, 14), 190, 270, 10);
  shapes.push({ steps: panel, color: ground() }, { steps: panel, color: ink(), width: 1.5 });
  ['New game', 'Continue from level 18', 'Options & controls', 'Quit'].forEach((words, i) => {
    const y = 50 + 60 * i;
    const rule = polyline([[24, y + 20.5], [190, y + 20.5]]);
    shapes.push(
      { steps: lettering(words, between(50, 51), y + 5, [20, 12, 14, 16][i]), color: ink() },
      { steps: star(34, y, between(5, 9), 5, between(0, 1)), color: accent(), role: `icon ${i}` },
      { steps: rule, color: color(90, 130), width: 1, role: `rule ${i}` },
    );
  });
  return shapes;
}

/** @param {Shape[]} shapes */
function drawList(shapes) {
  /** @type {Record<string, string>} */
  const calls = { M: 'moveTo', L: 'lineTo', Q: 'quadraticCurveTo', C: 'bezierCurveTo', Z: 'closePath' };
  const commands = shapes.flatMap(({ steps, color, fadesTo, width }) => [
    ['beginPath'],
    ...steps.map(([letter, ...numbers]) => [calls[letter], ...numbers]),
    ...(width
      ? [['lineJoin', 'round'], ['lineWidth', width], ['strokeStyle', color], ['stroke']]
      : [['fillStyle', fadesTo ? { linear: [0, 0, 0, HEIGHT], stops: [[0, color], [1, fadesTo]] } : color], ['fill']]),
  ]);
  return { tendril_draw: 1, width: WIDTH, height: HEIGHT, commands };
}

/** @param {Shape[]} shapes */
function svg(shapes) {
  const elements = shapes.map(({ steps, color, fadesTo, width }) => {
    const start = `<path d="${steps.flat().join(' ')}"`;
    if (width) return `${start} fill="none" stroke="${color}" stroke-width="${width}" stroke-linejoin="round"/>`;
    if (!fadesTo) return `${start} fill="${color}"/>`;
    const stops = `<stop stop-color="${color}"/><stop offset="1" stop-color="${fadesTo}"/>`;
    return `<linearGradient id="fade" x2="0" y2="1">${stops}</linearGradient>${start} fill="url(#fade)"/>`;
  });
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${HEIGHT}">${elements.join('')}</svg>`;
}

/** It also runs in the page. @param {any} list @param {any} [canvas] @returns {string} */
function onCanvas({ width, height, commands }, canvas) {
  canvas ??= Object.assign(/** @type {any} */ (globalThis).document.createElement('canvas'), { width, height });
  const context = canvas.getContext('2d');
  for (const [name, ...values] of commands) {
    if (typeof context[name] === 'function') {
      context[name](...values);
    } else if (values[0].linear) {
      const gradient = context.createLinearGradient(...values[0].linear);
      for (const stop of values[0].stops) gradient.addColorStop(...stop);
      context[name] = gradient;
    } else {
      context[name] = values[0];
    }
  }
  return canvas.toDataURL('image/png').split(',')[1];
}

/**
 * Calls `use` with each renderer's name and a function that draws a screen to a PNG.
 * @param {string} folder For scratch files.
 * @param {(name: string, draw: (shapes: Shape[]) => Buffer | Promise<Buffer>) => Promise<void>} use
 */
export async function withEachRenderer(folder, use) {
  const { Resvg } = peer('@resvg/resvg-js');
  /** @param {number} shapeRendering */
  const resvg = (shapeRendering) => (/** @type {Shape[]} */ shapes) => {
    return new Resvg(svg(shapes), { shapeRendering, font: { loadSystemFonts: false } }).render().asPng();
  };
  await use('resvg', resvg(2));
  await use('resvg-aliased', resvg(1));
  await use('cairo', (shapes) => execFileSync('rsvg-convert', { input: svg(shapes) }));
  await use('skia', (shapes) => {
    return Buffer.from(onCanvas(drawList(shapes), peer('@napi-rs/canvas').createCanvas(WIDTH, HEIGHT)), 'base64');
  });
  await use('tendril', (shapes) => {
    const [list, picture] = ['screen.draw.json', 'screen.png'].map((name) => path.join(folder, name));
    fs.writeFileSync(list, JSON.stringify(drawList(shapes)));
    execFileSync(tendril, ['render', list, '-o', picture]);
    return fs.readFileSync(picture);
  });
  const modes = {
    chromium: ['--disable-accelerated-2d-canvas'],
    'chromium-gl': ['--use-angle=swiftshader', '--ignore-gpu-blocklist', '--enable-gpu-rasterization'],
  };
  for (const [name, args] of Object.entries(modes)) {
    const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium', args });
    try {
      const page = await browser.newPage();
      await use(name, async (shapes) => Buffer.from(await page.evaluate(onCanvas, drawList(shapes)), 'base64'));
    } finally {
      await browser.close();
    }
  }
}
