import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { resolve } from 'node:path';
import test from 'node:test';
import { pathToFileURL } from 'node:url';

import { buildGame, run } from './helpers.mjs';

test('a project links the last commit through FetchContent, and builds nothing else of it', (t) => {
  const build = buildGame(t, [
    `-DTENDRIL_URL=${pathToFileURL(resolve('.'))}`,
    `-DTENDRIL_COMMIT=${run('git', ['rev-parse', 'HEAD']).trim()}`,
  ]);
  const built = readdirSync(build, { recursive: true }).filter((name) => name.endsWith('.a'));
  assert.deepEqual(built.map((name) => name.split('/').at(-1)).sort(), [
    'libtendril_box2d.a',
    'libtendril_canvas.a',
    'libtendril_clipper.a',
    'libtendril_codecs.a',
    'libtendril_physics.a',
    'libtendril_renderer.a',
    'libtendril_sim.a',
    'libtendril_sim_core.a',
    'libtendril_support.a',
    'libtendril_system.a',
  ]);
});
