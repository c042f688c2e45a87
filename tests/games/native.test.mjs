// The examples for SDL2 and LÖVE, in real windows.

import assert from 'node:assert/strict';
import { copyFileSync, cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'node:test';

import { scratchFolder } from '../browser/helpers/server.js';
import { BUILD, run } from '../shipping/helpers.mjs';
import { REACH, assertPlayedReach, buildNative, bytesFrom, pack } from './helpers.mjs';

const TICKS = 150;
const inWindow = (cwd, ...command) => run('xvfb-run', ['--auto-servernum', ...command], { cwd, env: { ...process.env, HOME: cwd, SDL_AUDIODRIVER: 'dummy' }, timeout: 300_000 });

function pixelsOfBmp(file) {
  const bmp = readFileSync(file);
  const [start, width, height] = [10, 18, 22].map((at) => bmp.readInt32LE(at));
  return Uint8Array.from({ length: 4 * width * height }, (_, i) => {
    const row = height - 1 - Math.floor(i / (4 * width));
    return bmp[start + 4 * width * row + (i % (4 * width)) + [2, 0, -2, 0][i % 4]];
  });
}

function pixelsOfPng(folder, name, size) {
  const scene = join(folder, 'shot.yaml');
  writeFileSync(scene, `size: [${size}]\nobjects: [{ kind: parallax, texture: ${name} }]`);
  return bytesFrom('render', scene, '-o', '-');
}

function loveGame(t) {
  const folder = scratchFolder(t);
  cpSync('examples/games/love', folder, { recursive: true });
  copyFileSync('runtime/love/tendril.lua', join(folder, 'tendril.lua'));
  copyFileSync('runtime/include/tendril.h', join(folder, 'tendril.h'));
  copyFileSync(join(BUILD, 'libtendril.so'), join(folder, 'libtendril.so'));
  return folder;
}

test('in SDL2 a tentacle reaches for the hero', (t) => {
  const folder = scratchFolder(t);
  const sdl = run('pkg-config', ['--cflags', '--libs', 'sdl2']).trim().split(/\s+/);
  const game = buildNative('examples/games/sdl.c', join(folder, 'sdl'), ...sdl);
  pack(REACH, join(folder, 'reach.tendril'));
  const report = inWindow(folder, game, 'reach.tendril', TICKS, 'shot.bmp');
  assertPlayedReach(t, report, TICKS, pixelsOfBmp(join(folder, 'shot.bmp')));
});

test('in LÖVE a tentacle reaches for the hero', (t) => {
  const folder = loveGame(t);
  pack(REACH, join(folder, 'reach.tendril'));
  const report = inWindow(folder, 'love', '.', TICKS, 'shot.png');
  assertPlayedReach(t, report, TICKS, pixelsOfPng(folder, 'shot.png', [640, 360]));
});

test("LÖVE's module has the rest of the runtime, and every blend", (t) => {
  const folder = loveGame(t);
  copyFileSync('tests/games/calls.lua', join(folder, 'main.lua'));
  pack('tests/games/blends.yaml', join(folder, 'blends.tendril'));
  assert.match(inWindow(folder, 'love', '.'), /^all is well$/m);
});
