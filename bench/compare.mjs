// Times Tendril beside every peer that is installed, and prints Markdown tables of best times and
// ratios. Rounds are interleaved, so that a noisy spell cannot spoil one cell.
//
//   ./dev bench [--set frames|shapes] [--seed N] [--rounds N] [--simd NAME] [--only TEXT]

import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';

/** @typedef {{name: string, threads: number, command: string[]}} Entrant */
/** @typedef {Record<string, number>[]} Times the least in ms, by thread count and then by name */

const TENDRIL = 'build/release/tendril';
const PEERS = 'build/release/bench/peers/peers';
const SUFFIX = '.draw.json';
const UNSUPPORTED = 3;
const OUT_OF_THE_RACE = 1.8;
const MS_FOR_EACH_RUN = 60;
const OURS = 'Tendril';

const { values: options } = parseArgs({
  options: {
    set: { type: 'string' },
    seed: { type: 'string', default: '1' },
    rounds: { type: 'string', default: '5' },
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
function allEntrants() {
  const simd = options.simd ? ['--simd', options.simd] : [];
  /** @type {(name: string, threads: number, ...command: string[]) => Entrant} */
  const entrant = (name, threads, ...command) => ({ name, threads, command: [...command, '--threads', `${threads}`] });
  return [
    ...[1, 2].flatMap((threads) => [
      entrant(OURS, threads, TENDRIL, 'bench', ...simd),
      entrant('Blend2D', threads, PEERS, '--backend', 'blend2d'),
      entrant('llvmpipe', threads, PEERS, '--backend', 'llvmpipe'),
    ]),
    entrant('Blend2D', 1, PEERS, '--backend', 'blend2d', '--variant', 'queued'),
    ...(hasSkia() ? [{ name: 'Skia', threads: 1, command: [process.execPath, 'bench/peers/skia.mjs'] }] : []),
    entrant('Cairo', 1, PEERS, '--backend', 'cairo'),
  ];
}

/** @param {string} workload */
const crossesItself = (workload) => workload.includes('scribble');

/**
 * Shapes that cross themselves are held against the peers that get crossings right.
 * @param {string} workload
 */
function entrantsForShape(workload) {
  const names = [OURS, ...(crossesItself(workload) ? ['Skia', 'Cairo'] : ['Blend2D'])];
  return allEntrants().filter(({ name, threads }) => threads === 1 && names.includes(name));
}

/**
 * @param {string} file
 * @param {Entrant[]} entrants
 * @param {Times} best what earlier rounds found
 */
function race(file, entrants, best) {
  for (const { name, threads, command } of entrants) {
    const known = best[threads][name] ?? Infinity;
    // Rounds are better spent on those who might win.
    if (name !== OURS && name in best[threads] && known > OUT_OF_THE_RACE * fastestPeer(best[threads])) continue;
    const frames = Math.min(Math.max(Math.round(MS_FOR_EACH_RUN / known), 2), 40);
    const run = spawnSync(command[0], [...command.slice(1), '--frames', `${frames}`, file], { encoding: 'utf8' });
    if (name !== OURS && run.status === UNSUPPORTED) continue;
    if (run.status !== 0) throw new Error(`${name} failed on ${file}: ${run.error ?? run.stderr}`);
    best[threads][name] = Math.min(known, JSON.parse(run.stdout).ms_min);
  }
}

/** @param {Record<string, number>} times */
const fastestPeer = (times) =>
  Math.min(...Object.entries(times).flatMap(([name, ms]) => (name === OURS ? [] : [ms])));

/** @param {number[]} ratios */
const geometricMean = (ratios) =>
  Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length);

/** @param {[string, Times][]} results */
function printTable(results) {
  if (results.length === 0) return;
  const rows = results.map(([, times]) => times);
  const names = [...new Set(allEntrants().map(({ name }) => name))].filter((name) => rows.some(([, one]) => name in one));
  const show = (/** @type {number} */ value) => (Number.isFinite(value) ? value.toFixed(2) : '');
  const print = (/** @type {string[]} */ cells) => console.log(`| ${cells.join(' | ')} |`);
  /** @type {{head: string, isRatio: boolean, of: (times: Times) => number}[]} */
  const columns = [
    ...names.map((name) => ({ head: name, isRatio: false, of: (/** @type {Times} */ [, one]) => one[name] })),
    { head: 'ratio', isRatio: true, of: ([, one]) => fastestPeer(one) / one[OURS] },
  ];
  if (OURS in rows[0][2]) {
    columns.push(
      { head: `${OURS}, 2 threads`, isRatio: false, of: ([, , two]) => two[OURS] },
      { head: 'ratio, 2 threads', isRatio: true, of: ([, one, two]) => Math.min(fastestPeer(two), fastestPeer(one)) / two[OURS] },
      { head: 'gain from 2 threads', isRatio: true, of: ([, one, two]) => one[OURS] / two[OURS] },
    );
  }
  print(['workload', ...columns.map(({ head }) => head)]);
  print(['---', ...columns.map(() => '---:')]);
  for (const [workload, times] of results) print([`\`${workload}\``, ...columns.map(({ of }) => show(of(times)))]);
  print(['geometric mean', ...columns.map(({ isRatio, of }) => (isRatio ? show(geometricMean(rows.map(of))) : ''))]);
  console.log();
}

/**
 * @param {string} generator
 * @param {(workload: string) => Entrant[]} entrantsFor
 */
function measure(generator, entrantsFor) {
  const folder = mkdtempSync(join(tmpdir(), 'tendril-bench-'));
  try {
    execFileSync(process.execPath, [generator, '--seed', options.seed, '--out', folder]);
    /** @type {[string, Times][]} */
    const results = readdirSync(folder)
      .filter((file) => file.endsWith(SUFFIX) && file.includes(options.only))
      .map((file) => [file.slice(0, -SUFFIX.length), [{}, {}, {}]]);
    results.sort(([a], [b]) => a.localeCompare(b, 'en', { numeric: true }));
    for (let round = 1; round <= Number(options.rounds) && results.length > 0; round++) {
      console.error(`${generator}: round ${round} of ${options.rounds}`);
      for (const [workload, best] of results) race(join(folder, workload + SUFFIX), entrantsFor(workload), best);
    }
    return results;
  } finally {
    rmSync(folder, { recursive: true });
  }
}

if (![undefined, 'frames', 'shapes'].includes(options.set)) throw new Error('--set is frames or shapes');
const frames = options.set === 'shapes' ? [] : measure('bench/workloads.mjs', allEntrants);
const shapes = options.set === 'frames' ? [] : measure('bench/shapes.mjs', entrantsForShape);
if (frames.length + shapes.length === 0) throw new Error(`no workload's name has "${options.only}"`);
printTable(frames);
printTable(shapes.filter(([workload]) => !crossesItself(workload)));
printTable(shapes.filter(([workload]) => crossesItself(workload)));
console.log(`Best times in ms on ${cpus()[0].model}. A ratio is the fastest peer's time over ours.`);
