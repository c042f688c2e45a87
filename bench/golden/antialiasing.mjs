// usage: node bench/golden/antialiasing.mjs [FIRST_SEED [SCREENS [FOLDER]]]
//
// Counts each tool's false alarms, on one screen drawn by two renderers, and its misses, on a screen
// with one fault. A pair fails if any pixel counts. FOLDER keeps the pictures.

import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { inScratchFolder, tendril } from '../common.mjs';
import { ODIFF_FOUND_DIFFERENCES, odiff, peer } from './peers.mjs';
import { screen, withEachRenderer } from './screens.mjs';

const { PNG } = peer('pngjs');
const { default: pixelmatch } = await import(pathToFileURL(peer.resolve('pixelmatch')).href);
const [firstSeed = 101, screens = 8] = process.argv.slice(2, 4).map(Number);
const seeds = Array.from({ length: screens }, (_, i) => firstSeed + i);

/** @typedef {import('./screens.mjs').Shape} Shape */

/** @type {(shapes: Shape[], role: string) => Shape[]} */
const without = (shapes, role) => shapes.filter((shape) => shape.role !== role);

/** @type {(shape: Shape, axis: number) => Shape} */
function moved(shape, axis) {
  const steps = shape.steps.map((step) => step.map((n, i) => (i > 0 && i % 2 === axis ? Number(n) + 2 : n)));
  return { ...shape, steps: /** @type {Shape['steps']} */ (steps) };
}

/** @type {Record<string, (shapes: Shape[], seed: number) => Shape[]>} */
const CHANGES = {
  same: (shapes) => shapes,
  'missing icon': (shapes, seed) => without(shapes, `icon ${seed % 4}`),
  'missing line': (shapes, seed) => without(shapes, seed % 4 < 2 ? `rule ${seed % 4}` : 'slanting line'),
  'moved 2 px': (shapes, seed) => shapes.map((shape) => (shape.role === 'shape' ? moved(shape, seed % 2) : shape)),
};
const FAULTS = [...Object.keys(CHANGES).slice(1), '4 levels brighter'];

/** @param {Buffer} file */
function brighter(file) {
  const png = PNG.sync.read(file);
  png.data.forEach((/** @type {number} */ level, /** @type {number} */ i) => (png.data[i] = Math.min(level + 4, 255)));
  return PNG.sync.write(png);
}

/** @type {(program: string, args: string[], failure: number) => boolean} */
function fails(program, args, failure) {
  const { status, error } = spawnSync(program, args, { stdio: 'ignore' });
  if (status !== 0 && status !== failure) throw error ?? new Error(`${program} exited with ${status}`);
  return status === failure;
}

/** @param {number} threshold @returns {(a: string, b: string) => boolean} */
const byPixelmatch = (threshold) => (a, b) => {
  const [first, second] = [a, b].map((file) => PNG.sync.read(fs.readFileSync(file)));
  return pixelmatch(first.data, second.data, null, first.width, first.height, { threshold }) > 0;
};

/** @param {number} threshold @returns {(a: string, b: string) => boolean} */
const byOdiff = (threshold) => (a, b) => {
  return fails(odiff, [a, b, '--antialiasing', `--threshold=${threshold}`], ODIFF_FOUND_DIFFERENCES);
};

/** @type {Record<string, (a: string, b: string) => boolean>} */
const TOOLS = {
  tendril: (a, b) => fails(tendril, ['diff', a, b, '--ignore-antialiasing'], 1),
  'pixelmatch 0.1': byPixelmatch(0.1),
  'pixelmatch 0.01': byPixelmatch(0.01),
  'odiff 0.1': byOdiff(0.1),
  'odiff 0.01': byOdiff(0.01),
};

await inScratchFolder(async (scratch) => {
  const folder = process.argv[4] ?? scratch;
  /** @type {(renderer: string, seed: number, change: string) => string} */
  const file = (renderer, seed, change) => path.join(folder, `${seed} ${renderer} ${change}.png`);
  /** @type {string[]} */
  const renderers = [];
  await withEachRenderer(scratch, async (renderer, draw) => {
    renderers.push(renderer);
    for (const seed of seeds) {
      for (const [name, change] of Object.entries(CHANGES)) {
        fs.writeFileSync(file(renderer, seed, name), await draw(change(screen(seed), seed)));
      }
      fs.writeFileSync(file(renderer, seed, '4 levels brighter'), brighter(fs.readFileSync(file(renderer, seed, 'same'))));
    }
  });

  const different = renderers.flatMap((a, i) => renderers.slice(i + 1).map((b) => [a, b]));
  // One renderer on both sides too, where no false alarm can hide a miss.
  const any = renderers.flatMap((a, i) => [[a, a], [a, renderers[(i + 1) % renderers.length]]]);
  for (const [tool, judge] of Object.entries(TOOLS)) {
    /** @type {(pairs: string[][], change: string, right: boolean) => string} */
    const mistakes = (pairs, change, right) => {
      const verdicts = seeds.flatMap((seed) => pairs.map(([a, b]) => judge(file(a, seed, 'same'), file(b, seed, change))));
      return `${verdicts.filter((failed) => failed !== right).length} of ${verdicts.length}`;
    };
    const misses = Object.fromEntries(FAULTS.map((fault) => [fault, mistakes(any, fault, true)]));
    console.log(JSON.stringify({ tool, false_alarms: mistakes(different, 'same', false), misses }));
  }
});
