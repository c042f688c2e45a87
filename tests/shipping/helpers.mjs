import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { dirname, join, resolve } from 'node:path';

import { TENDRIL, scratchFolder } from '../browser/helpers/server.js';
import { Viewer } from '../browser/helpers/viewer.js';

export const BUILD = dirname(TENDRIL);

/** Throws if the command fails. */
export function run(command, args, options = {}) {
  return execFileSync(command, args, { encoding: 'latin1', stdio: 'pipe', maxBuffer: 1 << 28, ...options });
}

/** Waits for a picture from a server, and returns the last message of each type. */
export async function firstPicture(link) {
  const viewer = await Viewer.connect(link);
  await once(viewer, 'picture');
  viewer.close();
  return viewer.last;
}

/** Builds and runs a project that links both libraries, and returns its build folder. */
export function buildGame(t, settings) {
  const build = scratchFolder(t);
  const given = ['-DCMAKE_EXPORT_COMPILE_COMMANDS=ON', ...settings];
  run('cmake', ['-S', 'tests/shipping/game', '-B', build, '-G', 'Ninja', ...given]);
  assert.doesNotMatch(run('cmake', ['--build', build, '-j', availableParallelism()]), /warning/);

  assert.match(run(join(build, 'draw'), []), /^P6\s320 200\s255\s/);
  const swing = run(join(build, 'swing'), [resolve('scenes/demo.yaml'), 'swing.png'], { cwd: build });
  assert.match(swing, /^120: \d/m);

  const units = JSON.parse(readFileSync(join(build, 'compile_commands.json')));
  const own = units.filter(({ file }) => file.startsWith(resolve('examples')));
  assert.equal(own.length, 2);
  for (const { command } of own) assert.doesNotMatch(command, / -[Wwf]/);
  assert.match(run('ctest', ['--test-dir', build, '-N']), /Total Tests: 0/);
  return build;
}
