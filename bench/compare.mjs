// Times Tendril beside every peer that is installed, and prints a Markdown table of best times and
// ratios. Rounds are interleaved, so that a noisy spell cannot spoil one cell.
//
//   ./dev bench [--seed N] [--rounds N] [--simd NAME] [--only TEXT]

import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';

/** @typedef {{name: string, threads: number, command: string[]}} Entrant */

const TENDRIL = 'build/release/tendril';
const PEERS = 'build/release/bench/peers/peers';
const SUFFIX = '.draw.json';
const UNSUPPORTED = 3;
const OUT_OF_THE_RACE = 1.8;
const OURS = 'Tendril';

const { values: options } = parseArgs({
  options: {
    seed: { type: 'string', default: '1' },
    rounds: { type: 'string', default: '10' },
    simd: { type: 'string' },
    only: { type: 'string', default: '' },
  },
});

function hasSkia() {
  try {
    return Boolean(createRequire(import.meta.url).resolve('@napi-rs/canvas'));
  } catch {
    return false;
  }
}

/** @returns {Entrant[]} */
function entrants() {
  const simd = options.simd ? ['--simd', options.simd] : [];
  /** @type {(name: string, threads: number, frames: number, ...command: string[]) => Entrant} */
  const entrant = (name, threads, frames, ...command) => ({
    name,
    threads,
    command: [...command, '--threads', `${threads}`, '--frames', `${frames}`],
  });
  const skia = [process.execPath, 'bench/peers/skia.mjs', '--frames', '5'];
  return [
    ...[1, 2].flatMap((threads) => [
      entrant(OURS, threads, 8, TENDRIL, 'bench', ...simd),
      entrant('Blend2D', threads, 8, PEERS, '--backend', 'blend2d'),
      entrant('llvmpipe', threads, 8, PEERS, '--backend', 'llvmpipe'),
    ]),
    entrant('Blend2D', 1, 8, PEERS, '--backend', 'blend2d', '--variant', 'queued'),
    entrant('Cairo', 1, 3, PEERS, '--backend', 'cairo'),
    ...(hasSkia() ? [{ name: 'Skia', threads: 1, command: skia }] : []),
  ];
}

/**
 * The least time of each entrant that can draw the file, by thread count and then by name.
 * @param {string} file
 * @param {Record<string, number>[]} best what earlier rounds found
 */
function race(file, best) {
  for (const { name, threads, command } of entrants()) {
    // Rounds are better spent on those who might win.
    if (name !== OURS && best[threads][name] > OUT_OF_THE_RACE * fastestPeer(best[threads])) continue;
    const run = spawnSync(command[0], [...command.slice(1), file], { encoding: 'utf8' });
    if (name !== OURS && run.status === UNSUPPORTED) continue;
    if (run.status !== 0) throw new Error(`${name} failed on ${file}: ${run.error ?? run.stderr}`);
    best[threads][name] = Math.min(best[threads][name] ?? Infinity, JSON.parse(run.stdout).ms_min);
  }
}

/** @param {Record<string, number>} times */
const fastestPeer = (times) =>
  Math.min(...Object.entries(times).flatMap(([name, ms]) => (name === OURS ? [] : [ms])));

/** @param {number[]} ratios */
const geometricMean = (ratios) =>
  Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length);

/** @param {Map<string, Record<string, number>[]>} results */
function printTable(results) {
  const rows = [...results.values()];
  const names = [...new Set(rows.flatMap(([, one]) => Object.keys(one)))];
  const show = (/** @type {number} */ value) => (Number.isFinite(value) ? value.toFixed(2) : '');
  const print = (/** @type {string[]} */ cells) => console.log(`| ${cells.join(' | ')} |`);
  const ratios = rows.map(([, one, two]) => [
    fastestPeer(one) / one[OURS],
    Math.min(fastestPeer(two), fastestPeer(one)) / two[OURS],
    one[OURS] / two[OURS],
  ]);
  const heads = [...names, `${OURS}, 2 threads`, 'ratio', 'ratio, 2 threads', 'gain from 2 threads'];
  print(['workload', ...heads]);
  print(['---', ...heads.map(() => '---:')]);
  [...results].forEach(([workload, [, one, two]], i) => {
    print([`\`${workload}\``, ...[...names.map((name) => one[name]), two[OURS], ...ratios[i]].map(show)]);
  });
  const means = [0, 1, 2].map((column) => geometricMean(ratios.map((row) => row[column])));
  print(['geometric mean', ...names.map(() => ''), '', ...means.map(show)]);
  console.log(`\nBest times in ms on ${cpus()[0].model}. A ratio is the fastest peer's time over ours.`);
}

const folder = mkdtempSync(join(tmpdir(), 'tendril-bench-'));
try {
  execFileSync(process.execPath, ['bench/workloads.mjs', '--seed', options.seed, '--out', folder]);
  const files = readdirSync(folder).filter((f) => f.endsWith(SUFFIX) && f.includes(options.only));
  if (files.length === 0) throw new Error(`no workload's name has "${options.only}"`);
  const results = new Map(files.map((file) => [file.slice(0, -SUFFIX.length), [{}, {}, {}]]));
  for (let round = 1; round <= Number(options.rounds); round++) {
    console.error(`round ${round} of ${options.rounds}`);
    for (const [workload, best] of results) race(join(folder, workload + SUFFIX), best);
  }
  printTable(results);
} finally {
  rmSync(folder, { recursive: true });
}
