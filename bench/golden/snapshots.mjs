// usage: node bench/golden/snapshots.mjs [COUNT]
//
// Times `tendril test` on passing snapshots of the demo at consecutive ticks, and prints JSON.

import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { demo, inScratchFolder, tendril } from '../common.mjs';

const RUNS = 3;
const count = Number(process.argv[2] ?? 1000);

/**
 * The most memory that a running process has held so far; 0 once it has ended.
 * @param {number | undefined} pid
 */
function peakMegabytes(pid) {
  try {
    return Number(fs.readFileSync(`/proc/${pid}/status`, 'utf8').match(/VmHWM:\s*(\d+)/)?.[1] ?? 0) / 1024;
  } catch {
    return 0;
  }
}

/** @param {string} scene */
async function measure(scene) {
  const start = performance.now();
  const child = spawn(tendril, ['test', scene], { stdio: ['ignore', 'ignore', 'inherit'] });
  let megabytes = 0;
  const watch = setInterval(() => (megabytes = Math.max(megabytes, peakMegabytes(child.pid))), 20);
  const [status] = await once(child, 'exit');
  clearInterval(watch);
  if (status !== 0) throw new Error(`tendril test exited with ${status}`);
  return { seconds: (performance.now() - start) / 1000, megabytes };
}

await inScratchFolder(async (folder) => {
  fs.cpSync(path.dirname(demo), folder, { recursive: true, filter: (file) => path.basename(file) !== 'golden' });
  const scene = path.join(folder, path.basename(demo));
  const withoutTests = fs.readFileSync(demo, 'utf8').replace(/^tests:.*\n(?:[ #-].*\n|\n)*/m, '');
  const ticks = Array.from({ length: count }, (_, tick) => tick);
  fs.writeFileSync(scene, `${withoutTests}\ntests: [{ name: all, snapshots: [${ticks.join(', ')}] }]\n`);
  execFileSync(tendril, ['test', scene, '--update'], { stdio: ['ignore', 'ignore', 'inherit'] });

  const runs = [];
  for (let run = 0; run < RUNS; run += 1) runs.push(await measure(scene));
  const seconds = runs.map((run) => Number(run.seconds.toFixed(2)));
  const peak = Math.round(Math.max(...runs.map((run) => run.megabytes)));
  console.log(JSON.stringify({ snapshots: count, seconds, peak_mb: peak }));
});
