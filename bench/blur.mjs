// Times a blur of a whole 1080p frame at each radius, on one thread, beside Skia. That is the npm package
// @napi-rs/canvas, which NODE_PATH may lead to.
//
//   node bench/blur.mjs

import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

import { inScratchFolder, root, tendril } from './common.mjs';

const RADII_PX = [2, 3.4, 4, 4.8, 8, 16, 32, 64, 1000];
const ROUNDS = 2;

/** @type {(program: string, ...flags: string[]) => number} */
const bestMs = (program, ...flags) =>
  JSON.parse(execFileSync(program, flags, { encoding: 'utf8', stdio: 'pipe' })).ms_min;

await inScratchFolder((folder) => {
  execFileSync(process.execPath, [path.join(root, 'bench/workloads.mjs'), '--out', folder]);
  execFileSync(tendril, ['render', path.join(folder, 'frame-mixed.draw.json'), '-o', path.join(folder, 'frame.png')]);
  const file = path.join(folder, 'blur.draw.json');
  console.log('| radius, px | Tendril | Skia | ratio |\n| ---: | ---: | ---: | ---: |');
  for (const radius of RADII_PX) {
    const commands = [['filter', `blur(${radius}px)`], ['drawImage', 'frame', 0, 0]];
    const list = { tendril_draw: 1, width: 1920, height: 1080, images: { frame: 'frame.png' }, commands };
    fs.writeFileSync(file, JSON.stringify(list));
    let [ours, skia] = [Infinity, Infinity];
    for (let round = 0; round < ROUNDS; round++) {
      ours = Math.min(ours, bestMs(tendril, 'bench', file, '--threads', '1', '--frames', '10'));
      skia = Math.min(skia, bestMs(process.execPath, path.join(root, 'bench/peers/skia.mjs'), '--frames', '3', file));
    }
    console.log(`| ${radius} | ${ours.toFixed(2)} | ${skia.toFixed(2)} | ${(skia / ours).toFixed(1)} |`);
  }
});
