// usage: npm install --no-save --prefix build/odiff odiff-bin && node bench/golden/diff.mjs
//
// Times `tendril diff` and odiff's native binary in turn on differing 1080p pairs, with and without
// writing a difference image, and prints a line of JSON for each.

import { execFileSync, spawnSync } from 'node:child_process';
import path from 'node:path';
import { demo, inScratchFolder, root, tendril } from '../common.mjs';

const ROUNDS = 15;
const ODIFF_FOUND_DIFFERENCES = 22;
const odiff = process.env.ODIFF ?? path.join(root, `build/odiff/node_modules/@odiff/${process.platform}-${process.arch}/odiff`);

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
  const [first, next, later] = [60, 61, 300].map((tick) => {
    const file = path.join(folder, `${tick}.png`);
    execFileSync(tendril, ['render', demo, '--tick', String(tick), '--scale', '1.5', '-o', file]);
    return file;
  });
  const output = path.join(folder, 'difference.png');
  for (const [pair, second] of Object.entries({ 'a tick apart': next, 'four seconds apart': later })) {
    for (const writes of [false, true]) {
      const ours = [];
      const theirs = [];
      for (let round = 0; round < ROUNDS; round += 1) {
        ours.push(milliseconds(tendril, ['diff', first, second, ...(writes ? ['-o', output] : [])], 1));
        theirs.push(milliseconds(odiff, [first, second, ...(writes ? [output] : [])], ODIFF_FOUND_DIFFERENCES));
      }
      const ratio = Number((median(ours) / median(theirs)).toFixed(2));
      console.log(JSON.stringify({ pair, writes, tendril_ms: median(ours), odiff_ms: median(theirs), ratio }));
    }
  }
});
