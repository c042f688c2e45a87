// usage: node bench/golden/diff.mjs
//
// Times `tendril diff` and odiff's native binary in turn on 1080p pairs, and prints a line of JSON
// for each.

import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { demo, inScratchFolder, tendril } from '../common.mjs';
import { ODIFF_FOUND_DIFFERENCES, odiff, peer } from './peers.mjs';

const ROUNDS = 15;
const { PNG } = peer('pngjs');

/**
 * @param {string} program
 * @param {string[]} args
 * @param {number} expectedStatus
 */
function milliseconds(program, args, expectedStatus) {
  const start = performance.now();
  const { status, error } = spawnSync(program, args, { stdio: 'ignore' });
  if (status !== expectedStatus) throw error ?? new Error(`${program} exited with ${status}`);
  return performance.now() - start;
}

/** @param {number[]} times */
const median = (times) => Number([...times].sort((a, b) => a - b)[times.length >> 1].toFixed(1));

await inScratchFolder((folder) => {
  /** @type {(name: string, ...flags: string[]) => string} */
  const rendered = (name, ...flags) => {
    const file = path.join(folder, `${name}.png`);
    execFileSync(tendril, ['render', demo, '--scale', '1.5', '-o', file, ...flags]);
    return file;
  };
  // As most programs write them: RGBA, with a filter chosen for each row.
  const rewritten = (/** @type {string} */ file) => {
    fs.writeFileSync(`${file}.png`, PNG.sync.write(PNG.sync.read(fs.readFileSync(file)), { deflateLevel: 6, deflateStrategy: 0 }));
    return `${file}.png`;
  };
  const [first, next, later] = ['60', '61', '300'].map((tick) => rendered(tick, '--tick', tick));
  const sparse = ['60', '61'].map((tick) => rendered(`sparse-${tick}`, '--tick', tick, '--only', 'hero'));
  const foreign = [first, next].map(rewritten);
  const output = path.join(folder, 'difference.png');
  const pairs = [
    { pair: 'the same file', files: [first, first], differ: false },
    { pair: 'the same pixels', files: [first, foreign[0]], differ: false },
    { pair: 'a tick apart', files: [first, next], differ: true },
    { pair: 'four seconds apart', files: [first, later], differ: true },
    { pair: 'from another encoder', files: foreign, differ: true },
    { pair: 'nearly empty', files: sparse, differ: true },
    { pair: 'writing the difference', files: [first, next], differ: true, writes: true },
  ];
  for (const { pair, files, differ, writes } of pairs) {
    const ours = [];
    const theirs = [];
    for (let round = 0; round < ROUNDS; round += 1) {
      ours.push(milliseconds(tendril, ['diff', ...files, ...(writes ? ['-o', output] : [])], differ ? 1 : 0));
      theirs.push(milliseconds(odiff, [...files, ...(writes ? [output] : [])], differ ? ODIFF_FOUND_DIFFERENCES : 0));
    }
    const ratio = Number((median(ours) / median(theirs)).toFixed(2));
    console.log(JSON.stringify({ pair, tendril_ms: median(ours), odiff_ms: median(theirs), ratio }));
  }
});
