// The benchmark's workloads, and the conformance cases where there are any, give the same bytes on
// every SIMD target and thread count. EMULATOR, if set, is what runs TENDRIL.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';

import { TENDRIL } from '../browser/helpers/server.js';

// If these change on purpose, raise kRendererRevision.
const PINNED = {
  'frame-mixed': 'a015e18aee302031',
  parallax: '7a6e22e6a4036e3b',
  polygons: 'b82003278ebed409',
  'rivers-mesh': '9d0c91d2a0ad3a28',
  'ropes-clip': '8865ac2d3e95b8e4',
  'ropes-mesh': 'e112d8bb14b46754',
  sprites: '37b24e04e5ac6bdf',
  'strokes-dashed': '4c2ee20dc4c8faa7',
  'tentacles-gradient': 'f790d4ae5f84823a',
  'tentacles-solid': 'e8dfd5722218085d',
};
const CASES = '../shared/cases';
const RELEASE = ['build/release/tendril'];
const tendril = [...(process.env.EMULATOR?.split(' ') ?? []), TENDRIL].filter(Boolean);

const run = ([program, ...first], ...rest) =>
  execFileSync(program, [...first, ...rest], { maxBuffer: 2 ** 26, stdio: 'pipe' });
const hashOf = (command, file, flags = []) =>
  createHash('sha256')
    .update(run(command, 'render', file, '-o', '-', ...flags))
    .digest('hex')
    .slice(0, 16);

const THREADS = ['1', '7', '2', '3'];
const ways = JSON.parse(run(tendril, 'info')).simd.map((target, i) => [
  ...['--simd', target],
  ...['--threads', THREADS[i]],
]);
const folder = fs.mkdtempSync(join(tmpdir(), 'tendril-sameness-'));
after(() => fs.rmSync(folder, { recursive: true }));

test('the workloads give their pinned bytes', () => {
  run([process.execPath], 'bench/workloads.mjs', '--out', folder);
  for (const flags of ways) {
    const hashes = Object.keys(PINNED).map((name) => [
      name,
      hashOf(tendril, join(folder, `${name}.draw.json`), flags),
    ]);
    assert.deepEqual(Object.fromEntries(hashes), PINNED, flags.join(' '));
  }
});

test('the cases give the bytes of the release build', { skip: !fs.existsSync(CASES) }, () => {
  const file = join(folder, 'case.draw.json');
  const lines = fs
    .readdirSync(CASES)
    .filter((name) => name.endsWith('.jsonl'))
    .flatMap((name) => fs.readFileSync(join(CASES, name), 'utf8').split('\n').filter(Boolean));
  assert.ok(lines.length > 0);
  for (const { name, list } of lines.map((line) => JSON.parse(line))) {
    fs.writeFileSync(file, JSON.stringify(list));
    const expected = hashOf(RELEASE, file);
    for (const flags of ways) assert.equal(hashOf(tendril, file, flags), expected, `${name} ${flags}`);
  }
});
