// How a frame's cost grows, its serial share and memory, and the speed of whole commands.
//
//   node bench/scaling.mjs        (needs GNU time)

import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { join } from 'node:path';

import { demo, inScratchFolder, tendril } from './common.mjs';

const SUFFIX = '.draw.json';
const FAR_PX = 50_000;
const ROUNDS = 8;

/** @typedef {[string, ...any[]]} Command */

/** @type {(file: string, ...flags: string[]) => Record<string, number>} */
const bench = (file, ...flags) =>
  JSON.parse(execFileSync(tendril, ['bench', file, ...flags], { encoding: 'utf8' }));

/** @param {string[]} command */
function usageOf(...command) {
  const start = performance.now();
  const { stderr, status } = spawnSync('/usr/bin/time', ['-f', '%M %P', tendril, ...command]);
  if (status !== 0) throw new Error(`${command.join(' ')} failed: ${stderr}`);
  const [kilobytes, cpu] = `${stderr}`.trim().split(' ');
  return { ms: performance.now() - start, megabytes: Number(kilobytes) / 1024, cpu };
}

/** @param {Command[]} commands @returns {Command[]} */
const outOfView = (commands) => [
  ['translate', FAR_PX, 0],
  ...commands.map((command) => {
    if (command[0] === 'resetTransform') return ['setTransform', 1, 0, 0, 1, FAR_PX, 0];
    return command[0] === 'setTransform' ? [...command.slice(0, 5), FAR_PX, command[6]] : command;
  }),
];

/** @type {(commands: Command[], times: number) => Command[]} */
const repeated = (commands, times) =>
  Array.from({ length: times }, () => /** @type {Command[]} */ ([['save'], ...commands, ['restore']])).flat();

/** @param {string} file */
function scalingOf(file) {
  const list = JSON.parse(fs.readFileSync(file, 'utf8'));
  // All but the backdrop, which would hide the copies before it.
  const objects = list.commands.slice(2);
  /** @type {(name: string, settings: object) => string} */
  const variant = (name, settings) => {
    fs.writeFileSync(`${file}.${name}${SUFFIX}`, JSON.stringify({ ...list, ...settings }));
    return `${file}.${name}${SUFFIX}`;
  };
  const more = variant('more', { commands: [...list.commands, ...repeated(objects, 9)] });
  // On a picture too small to take any time of its own.
  const far = variant('far', { width: 8, height: 8, commands: repeated(outOfView(objects), 10) });
  const one = ['--threads', '1', '--frames'];
  const rounds = Array.from({ length: ROUNDS }, () => [
    bench(file, ...one, '20'),
    bench(more, ...one, '3'),
    bench(file, ...one, '3', '--scale', `${Math.sqrt(10)}`),
    bench(far, ...one, '10'),
  ]);
  const best = (/** @type {number} */ run) => Math.min(...rounds.map((runs) => runs[run].ms_min));
  const [base] = rounds[0];
  return [
    best(1) / best(0),
    best(2) / best(0),
    (10 * best(3)) / best(0),
    (100 * base.record_ms_median) / base.ms_median,
  ];
}

await inScratchFolder((folder) => {
  execFileSync(process.execPath, ['bench/workloads.mjs', '--out', folder]);
  console.log('| workload | 10 x objects | 10 x pixels | out of view, % | serial, % |');
  console.log('| --- | ---: | ---: | ---: | ---: |');
  for (const name of fs.readdirSync(folder).filter((file) => file.endsWith(SUFFIX))) {
    const figures = scalingOf(join(folder, name)).map((figure) => figure.toFixed(1));
    console.log(`| \`${name.slice(0, -SUFFIX.length)}\` | ${figures.join(' | ')} |`);
  }

  const png = join(folder, 'out.png');
  const mixed = usageOf('render', join(folder, `frame-mixed${SUFFIX}`), '-o', png);
  console.log(`\nframe-mixed to PNG: ${mixed.megabytes.toFixed(0)} MB resident`);
  const times = Array.from({ length: 9 }, () => usageOf('render', demo, '-o', png).ms);
  console.log(`the demo to PNG: median ${times.sort((a, b) => a - b)[4].toFixed(0)} ms`);
  const ticks = usageOf('render', demo, '--ticks', '0..119', '-o', join(folder, '%03d.png'));
  console.log(`120 ticks to PNGs: ${ticks.ms.toFixed(0)} ms at ${ticks.cpu} CPU`);
  const frame = bench(demo, '--threads', '2', '--frames', '600');
  console.log(`a frame of the demo on two threads: median ${frame.ms_median} ms`);
});
