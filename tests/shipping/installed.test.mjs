import assert from 'node:assert/strict';
import { readFileSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import test from 'node:test';

import { scratchFolder, serve } from '../browser/helpers/server.js';
import { BUILD, buildGame, firstPicture, run } from './helpers.mjs';

// It is moved afterwards, so that nothing can rest on where it was put.
function install(t) {
  const folder = scratchFolder(t);
  run('cmake', ['--install', BUILD, '--prefix', join(folder, 'staged')]);
  renameSync(join(folder, 'staged'), join(folder, 'moved'));
  return join(folder, 'moved');
}

test('the installed command serves the gallery and tests a new scene, outside the checkout', async (t) => {
  const prefix = install(t);
  const cwd = scratchFolder(t);
  const binary = join(prefix, 'bin/tendril');
  const tendril = (...args) => run(binary, args, { cwd, env: {} });

  const { url } = await serve(t, [], { binary, cwd });
  assert.match(await (await fetch(url)).text(), /id="view"/);
  const gallery = readdirSync('scenes', { recursive: true }).filter((name) => name.endsWith('.yaml'));
  const { hello, state } = await firstPicture(url);
  assert.deepEqual(hello.scenes.sort(), gallery.sort());
  assert.equal(state.error, undefined);

  tendril('new', 'cave');
  rmSync(join(cwd, 'cave/golden'), { recursive: true });
  assert.throws(() => tendril('test'), { status: 1 });
  tendril('test', '--update');
  assert.match(tendril('test'), /passed/);
  assert.match(readFileSync(join(prefix, 'share/doc/tendril/copyright'), 'utf8'), /Bitstream/);
});

test('a project links the installed libraries through find_package', (t) => {
  buildGame(t, [`-DCMAKE_PREFIX_PATH=${install(t)}`]);
});

test('a game in C links the installed runtime, and plays a pack', (t) => {
  const build = scratchFolder(t);
  run('cmake', ['-S', 'tests/shipping/runtime', '-B', build, '-G', 'Ninja', `-DCMAKE_PREFIX_PATH=${install(t)}`]);
  run('cmake', ['--build', build]);
  assert.match(run(join(build, 'play'), ['tests/frozen/pack-1/scene.tendril', '9']), /^[0-9a-f]{8} [0-9a-f]{8}$/m);
});
