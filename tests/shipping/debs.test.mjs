import assert from 'node:assert/strict';
import { readdirSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import test from 'node:test';

import { scratchFolder } from '../browser/helpers/server.js';
import { BUILD, buildGame, run } from './helpers.mjs';

function unpack(t, name) {
  const folder = join(BUILD, 'packages');
  const deb = join(folder, readdirSync(folder).find((file) => file.startsWith(`${name}_`)));
  const root = scratchFolder(t);
  run('dpkg-deb', ['--extract', deb, root]);
  const depends = run('dpkg-deb', ['--field', deb, 'Depends']).split(',');
  return { root, depends: depends.map((entry) => entry.trim().split(' ')[0]) };
}

// dpkg knows some libraries by /lib and others by /usr/lib.
const ownerOf = (file) =>
  run('dpkg', ['--search', realpathSync(file).replace(/^\/usr/, '*')]).split(':')[0];

test('tendril depends on the package of each library that it loads, and on no other', (t) => {
  const { root, depends } = unpack(t, 'tendril');
  const binary = join(root, 'usr/bin/tendril');
  const needed = [...run('objdump', ['-p', binary]).matchAll(/NEEDED +(\S+)/g)];
  const owners = needed.map(([, name]) => ownerOf(run('c++', [`-print-file-name=${name}`]).trim()));
  assert.deepEqual(depends.sort(), [...new Set(owners)].sort());
  assert.equal(JSON.parse(run(binary, ['info'])).portable_physics, true);
});

test('libtendril-dev depends on each library that a project is linked with', (t) => {
  const { root, depends } = unpack(t, 'libtendril-dev');
  const build = buildGame(t, [`-DCMAKE_PREFIX_PATH=${root}/usr`]);
  const provided = run('apt-cache', ['depends', '--important', '--recurse', ...depends]).split('\n');
  const libraries = run('ninja', ['-C', build, '-t', 'commands', 'swing']).match(/\S+\.so\S*/g);
  assert.ok(libraries.length > 5);
  for (const library of libraries) {
    const link = library.replace(/\.so.*/, '.so');
    assert.ok(provided.includes(run('dpkg', ['--search', link]).split(':')[0]), link);
  }
});
