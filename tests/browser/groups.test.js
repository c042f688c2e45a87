// Parts in the page: their tree, their files, and where their edits go.

import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import test from 'node:test';

import { openPage, placeOf, waitForPixel, waitForText } from './helpers/page.js';
import { BLUE, RED } from './helpers/scenes.js';
import { scratchFolder, serve, until, writeScene } from './helpers/server.js';

const PART = `size: [100, 100]
objects:
  - &dot { kind: shape, id: dot, at: [20, 20], radius: 10, color: red } # the first
  - { <<: *dot, id: twin, at: [20, 60] }
`;
const SCENE = `size: [320, 200]
objects:
  - { kind: group, id: big, file: parts/dots.yaml, scale: 2 }
  - { kind: group, id: row, file: parts/dots.yaml, at: [200, 0], copies: { count: 2, step: [50, 0] } }
  - { kind: group, id: plain, at: [100, 150], mirror: true, objects: [{ kind: shape, id: own, radius: 5 }] }
`;

async function open(t, text = SCENE) {
  const file = writeScene(t, text);
  const part = join(dirname(file), 'parts/dots.yaml');
  mkdirSync(dirname(part));
  writeFileSync(part, PART);
  const page = await openPage(t, (await serve(t, [file])).url);
  return { page, part, read: () => [readFileSync(file, 'utf8'), readFileSync(part, 'utf8')] };
}

async function enter(page, path, text) {
  await page.selectOption('#object', path.split('.')[0]);
  await page.locator(`[type=number][name="${path}"]`).first().click({ clickCount: 3 });
  await page.keyboard.type(text);
  await page.keyboard.press('Enter');
  await waitForText(page, '#edits', path);
}

async function save(page) {
  await page.click('#save');
  await waitForText(page, '#notice', 'Saved');
}

test('the tree opens groups, and picks what is in them', async (t) => {
  const { page } = await open(t);
  const names = () => page.locator('#tree .name').allTextContents();
  await until(async () => (await names()).join() === 'big,row,plain');
  await page.click('#tree .twisty[value="row"]');
  await page.click('#tree .twisty[value="row/1"]');
  assert.deepEqual(await names(), ['big', 'row', '0', '1', 'dot', 'twin', 'plain']);
  await page.click('#tree .name[value="row/1/twin"]');
  await page.locator('[type=number][name="row/1/twin.radius"]').waitFor();
  await page.selectOption('#object', 'big/dot');
  await waitForText(page, '#tree [aria-current]', 'dot');
});

test('saving a part reloads the scene that uses it', async (t) => {
  const { page, part } = await open(t);
  await waitForPixel(page, [40, 40], RED);
  writeFileSync(part, PART.replace('red', 'blue'));
  await waitForPixel(page, [40, 40], BLUE);
});

test('an edit is saved to this use of a part', async (t) => {
  const { page, read } = await open(t);
  await enter(page, 'big/dot.radius', '15');
  await enter(page, 'row/1/dot.at', '30');
  await enter(page, 'plain/own.radius', '7');
  await save(page);
  const expected = SCENE.replace('scale: 2', 'scale: 2, set: { dot.radius: 15 }')
    .replace('[50, 0] }', '[50, 0] }, set: { "1/dot.at.0": 30 }')
    .replace('radius: 5', 'radius: 7');
  assert.deepEqual(read(), [expected, PART]);
});

test('or to the part itself, if the person chooses that', async (t) => {
  const { page, read } = await open(t);
  assert.equal(await page.locator('#to-parts').isVisible(), false);
  await enter(page, 'row/1/dot.radius', '18');
  await page.check('#to-parts');
  await save(page);
  const expected = PART.replace('radius: 10', 'radius: 18').replace('60] }', '60], radius: 10 }');
  assert.deepEqual(read(), [SCENE, expected]);
  await waitForPixel(page, [70, 40], RED);
});

test("a handle in a group moves in the group's coordinates", async (t) => {
  const { page } = await open(t);
  await page.selectOption('#object', 'big/dot');
  await page.locator('#handles > *').first().waitFor();
  await page.mouse.move(...(await placeOf(page, [40, 40])));
  await page.mouse.down();
  await page.mouse.move(...(await placeOf(page, [100, 40])));
  await page.mouse.up();
  await waitForPixel(page, [115, 40], RED);
  await waitForText(page, '#edits', /big\/dot\.at\S* \[?50/);
});

test('a part outside the root is not read', async (t) => {
  const secret = join(scratchFolder(t), 'secret.yaml');
  writeFileSync(secret, PART);
  const file = writeScene(t, `size: [9, 9]\nobjects: [{ kind: group, file: "${secret}" }]`);
  await assert.rejects(serve(t, [file, '--root', dirname(file)]), /secret\.yaml: this is outside/);
});
