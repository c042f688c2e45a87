import assert from 'node:assert/strict';
import { readFileSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

import { TENDRIL, scratchFolder } from '../browser/helpers/server.js';
import { BUILD, run } from '../shipping/helpers.mjs';

export const GALLERY = readdirSync('scenes').filter((name) => name.endsWith('.yaml')).map((name) => `scenes/${name}`);
export const REACH = 'examples/games/reach.yaml';
export const C99 = ['-std=c99', '-pedantic', '-Wall', '-Wextra', '-Werror', '-O2', '-Iruntime/include'];

export const bytesFrom = (...args) => run(TENDRIL, args, { encoding: 'buffer' });

export function pack(scene, file, ...flags) {
  bytesFrom('pack', scene, ...flags, '-o', file);
  return readFileSync(file);
}

/** Builds a C program against the native runtime. */
export function buildNative(source, program, ...flags) {
  run('gcc', [...C99, source, `-L${BUILD}`, '-ltendril', `-Wl,-rpath,${BUILD}`, ...flags, '-o', program]);
  return program;
}

/** An empty project, into which the packed tarball has been installed. */
export function newProject(t) {
  const folder = scratchFolder(t);
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
  run('npm', ['install', '--offline', '--no-audit', '--no-fund', tarball()], { cwd: folder });
  for (const name of ['pixi.js', 'phaser']) symlinkSync(resolve('node_modules', name), join(folder, 'node_modules', name));
  return folder;
}

export const tarball = () => resolve('build/npm', readdirSync('build/npm').find((name) => name.endsWith('.tgz')));

/** Checks a native example's report of its last frame against a replay of the same moves. */
export function assertPlayedReach(t, report, ticks, picture) {
  const [hero, tip] = ['hero', 'tip'].map((name) => report.match(new RegExp(`${name}\\s(\\S+)\\s(\\S+)`)).slice(1).map(Number));
  assert.ok(Math.hypot(hero[0] - tip[0], hero[1] - tip[1]) < 40, report);
  const input = Array.from({ length: ticks }, (_, tick) => {
    const turn = (tick + 1) / 70;
    return { tick, set: { 'hero.at': [320 + 140 * Math.cos(turn), 200 + 50 * Math.sin(turn)] } };
  });
  const scene = join(scratchFolder(t), 'replay.yaml');
  writeFileSync(scene, `${readFileSync(REACH)}tests: ${JSON.stringify([{ name: 'play', input }])}`);
  const wanted = bytesFrom('render', scene, '--test', 'play', '--tick', ticks, '-o', '-');
  assert.equal(picture.length, wanted.length);
  const mean = wanted.reduce((sum, level, i) => sum + (i % 4 < 3 ? Math.abs(level - picture[i]) : 0), 0) / (0.75 * wanted.length);
  t.diagnostic(`off by a mean of ${mean.toFixed(2)} levels`);
  assert.ok(mean < 1, `${mean}`);
}
