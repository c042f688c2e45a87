import assert from 'node:assert/strict';
import { copyFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';

import { openPage } from './helpers/page.js';
import { scratchFolder, tendril } from './helpers/server.js';

function writeList(file, color) {
  const commands = [['fillStyle', color], ['fillRect', 30, 20, 1, 1]];
  writeFileSync(file, JSON.stringify({ tendril_draw: 1, width: 64, height: 48, commands }));
}

test('a report stands alone, keeps names as text and zooms to the pixel that changed', async (t) => {
  const folder = scratchFolder(t);
  const list = join(folder, '<img src=x>.draw.json');
  writeList(list, '#102030');
  await tendril('test', list, '--update');
  writeList(list, '#102031');
  await assert.rejects(tendril('test', list, '--report', join(folder, 'report')), { code: 1 });
  copyFileSync(join(folder, 'report/index.html'), join(folder, 'alone.html'));

  const page = await openPage(t, pathToFileURL(join(folder, 'alone.html')).href, { ready: '.tools' });
  assert.match(await page.textContent('h2'), /<img src=x>\/default-0/);
  await page.getByRole('button', { name: 'worst pixel' }).click();
  await page.hover('.actual .pane');
  assert.equal(await page.textContent('output'), '(30, 20) expected #102030ff, actual #102031ff');
  for (const [name, shown] of Object.entries({ wipe: 2, blink: 2, difference: 1, 'side by side': 3 })) {
    await page.getByRole('button', { name }).click();
    assert.equal(await page.locator('figure:visible').count(), shown, name);
  }
});
