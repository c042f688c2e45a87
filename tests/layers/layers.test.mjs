import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import test from 'node:test';

import { scratchFolder } from '../browser/helpers/server.js';

function check(t, files) {
  const root = scratchFolder(t);
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), text);
  }
  return spawnSync('node', ['scripts/layers.mjs', root], { encoding: 'utf8' });
}

const using = (from, to) => ({ [from]: `#include "${to}"\n`, [to]: '' });

test('an include that points down is allowed', (t) => {
  assert.equal(check(t, using('sim/src/kinds/a.cpp', 'sim/src/model/b.h')).status, 0);
});

test('one that points up, goes round or breaks a rule is named', (t) => {
  for (const [files, cause] of [
    [using('raster/src/a.cpp', 'sim/src/model/b.h'), /sim does not come before raster/],
    [using('sim/src/fields/a.cpp', 'sim/src/model/b.h'), /model does not come before fields/],
    [using('sim/src/kinds/a.cpp', 'sim/src/world/b.h'), /does not see the stepping/],
    [using('cli/src/a.cpp', 'sim/src/kinds/hydra/b.h'), /only the list of kinds/],
    [{ ...using('server/src/x/a.cpp', 'server/src/y/b.h'), ...using('server/src/y/b.cpp', 'server/src/x/a.h') }, /a circle/],
    [{ 'client/x/a.js': "import { b } from '../y/b.js';\n", 'client/y/b.js': "import { a } from '../x/a.js';\n" }, /a circle/],
  ]) {
    const { status, stderr } = check(t, files);
    assert.match(stderr, cause);
    assert.equal(status, 1);
  }
});
