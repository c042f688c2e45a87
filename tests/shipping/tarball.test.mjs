import assert from 'node:assert/strict';
import { cpSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import test from 'node:test';

import { scratchFolder, serve } from '../browser/helpers/server.js';
import { BUILD, run } from './helpers.mjs';

function unpack(t) {
  const packages = join(BUILD, 'packages');
  const root = scratchFolder(t);
  const tarball = readdirSync(packages).find((file) => file.endsWith('.tar.gz'));
  run('tar', ['-xf', join(packages, tarball), '-C', root]);
  symlinkSync(join(readdirSync(root)[0], 'tendril'), join(root, 'tendril'));
  return { root, enter: ['unshare', '--map-root-user', `--root=${root}`] };
}

test("in an empty root, the tarball's program gives the gallery's golden bytes", (t) => {
  const { root, enter } = unpack(t);
  cpSync('scenes', join(root, 'scenes'), { recursive: true });
  const tendril = (...args) => run(enter[0], [...enter.slice(1), '/tendril', ...args]);
  tendril('test', 'scenes');
  tendril('new', 'cave');
  tendril('render', 'cave/scene.yaml', '--ticks', '0..2', '-o', 'cave.gif');
  assert.equal(readFileSync(join(root, 'cave.gif'), 'latin1').slice(0, 3), 'GIF');
});

test('and serves the gallery there', async (t) => {
  const { url } = await serve(t, [], { launcher: unpack(t).enter, binary: '/tendril' });
  assert.equal((await fetch(url)).status, 200);
});
