// The DLL under Wine, beside the native library.

import assert from 'node:assert/strict';
import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'node:test';

import { scratchFolder } from '../browser/helpers/server.js';
import { run } from '../shipping/helpers.mjs';
import { C99, GALLERY, buildNative, pack } from './helpers.mjs';

test('the DLL gives the hashes that Linux gives', async (t) => {
  const env = { ...process.env, WINEDEBUG: '-all' };
  // Its server must stop writing before its folder is removed.
  t.after(() => run('wineserver', ['--wait'], { env }));
  const cwd = scratchFolder(t);
  env.WINEPREFIX = join(cwd, 'wine');
  copyFileSync('build/windows/tendril.dll', join(cwd, 'tendril.dll'));
  run('x86_64-w64-mingw32-gcc-posix', [...C99, 'tests/games/play.c', join(cwd, 'tendril.dll'), '-o', join(cwd, 'play.exe')]);
  const native = buildNative('tests/games/play.c', join(cwd, 'play'));
  const underWine = (...args) => run('wine', ['play.exe', ...args], { cwd, env }).trim();

  for (const scene of GALLERY) {
    await t.test(scene, () => {
      pack(scene, join(cwd, 'scene.tendril'));
      assert.equal(underWine('scene.tendril', 600), run(native, ['scene.tendril', 600], { cwd }).trim());
    });
  }
  assert.throws(() => underWine('play.exe', 0), { status: 1, stderr: /not a Tendril pack/ });
});
