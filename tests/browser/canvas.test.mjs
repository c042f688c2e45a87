// Chromium's canvas as an independent check of the rasterizer.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { chromium } from 'playwright-core';

import { randomList } from './canvas/random_list.mjs';
import { differenceFromCanvas } from './canvas/replay.mjs';
import { TENDRIL } from './helpers/server.js';

const RANDOM_LISTS = Number(process.env.RANDOM_LISTS ?? 100);
const FAILURES = 'build/canvas-failures';
const WORKLOADS = `tentacles-solid tentacles-gradient polygons strokes-dashed ropes-clip sprites
  parallax frame-mixed`.split(/\s+/);

const folder = mkdtempSync(join(tmpdir(), 'tendril-canvas-'));
let browser, page;

before(async () => {
  execFileSync(process.execPath, ['bench/workloads.mjs', '--out', folder]);
  browser = await chromium.launch({ executablePath: '/usr/bin/chromium' });
  page = await browser.newPage();
});

after(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true });
});

const dataUrl = (file) => `data:image/png;base64,${readFileSync(join(folder, file), 'base64')}`;

// Returns the figures, with `fault` if they are past `most`; both pictures are then kept.
async function compare(name, most) {
  const file = join(folder, `${name}.draw.json`);
  execFileSync(TENDRIL, ['render', file, '-o', join(folder, 'ours.png')]);
  const list = JSON.parse(readFileSync(file, 'utf8'));
  for (const key of Object.keys(list.images)) list.images[key] = dataUrl(list.images[key]);
  const { meanLevels, farShare, theirs } = await page.evaluate(differenceFromCanvas, {
    list,
    ours: dataUrl('ours.png'),
  });
  const figures = `${name}: mean ${meanLevels.toFixed(2)}, ${(100 * farShare).toFixed(3)}% over 64`;
  const fault = meanLevels > most.meanLevels || farShare > most.farShare;
  if (fault) {
    mkdirSync(FAILURES, { recursive: true });
    writeFileSync(join(FAILURES, `${name}.draw.json`), JSON.stringify(list));
    writeFileSync(join(FAILURES, `${name}-chromium.png`), theirs, 'base64');
    writeFileSync(join(FAILURES, `${name}-tendril.png`), readFileSync(join(folder, 'ours.png')));
  }
  return { figures, fault };
}

for (const name of WORKLOADS) {
  test(`the workload ${name} looks as in Chromium`, async (context) => {
    const { figures, fault } = await compare(name, { meanLevels: 1.5, farShare: 0.001 });
    context.diagnostic(figures);
    assert.ok(!fault, `${figures}; see ${FAILURES}`);
  });
}

test('random draw lists look as in Chromium', async () => {
  const faults = [];
  for (let seed = 1; seed <= RANDOM_LISTS; seed++) {
    const list = randomList(seed, ['rope', 'orb', 'star']);
    writeFileSync(join(folder, `random-${seed}.draw.json`), JSON.stringify(list));
    const { figures, fault } = await compare(`random-${seed}`, { meanLevels: 1.5, farShare: 0.002 });
    if (fault) faults.push(figures);
  }
  assert.deepEqual(faults, [], `see ${FAILURES}`);
});
