// Changing a scene from the page and on disk, and recording a test.

import assert from 'node:assert/strict';
import { execSync } from 'node:child_process';
import { existsSync, readFileSync, readdirSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import test from 'node:test';

import { likeness, openPage, placeOf, setHidden } from './helpers/page.js';
import { waitForPixel, waitForText } from './helpers/page.js';
import { BALL, BLACK, BLUE, RED } from './helpers/scenes.js';
import { TENDRIL, freePort, serve, tendril, until, writeScene } from './helpers/server.js';

async function openBall(t, ...args) {
  const file = writeScene(t, BALL);
  const server = await serve(t, [file, ...args]);
  return { file, server, page: await openPage(t, server.url) };
}

async function setRadius(page, radius) {
  await page.selectOption('#object', 'hero');
  await page.locator('[type=number][name="hero.radius"]').fill(String(radius));
  await page.keyboard.press('Enter');
}

test('a slider, a picker and a handle change the scene, and Save writes only them', async (t) => {
  const { file, page } = await openBall(t);
  await page.selectOption('#object', 'hero');
  await page.locator('[type=range][name="hero.radius"]').fill('50');
  await waitForPixel(page, [122, 70], RED);
  await page.locator('[type=color][name="hero.color"]').fill('#0000ff');
  await waitForPixel(page, [122, 70], BLUE);
  await page.click('#undo');
  await waitForPixel(page, [122, 70], RED);

  await page.selectOption('#object', 'stream');
  await page.locator('#handles .control .reach').hover();
  await page.mouse.down();
  await page.mouse.move(...(await placeOf(page, [160, 90])), { steps: 3 });
  await page.mouse.up();
  await waitForPixel(page, [160, 130], BLUE);
  const path = 'M 20 170 Q 160 90 300 170';
  const flags = `--set hero.radius=50 --set 'stream.path="${path}"'`;
  await until(async () => (await page.inputValue('#flags')) === flags);

  await page.click('#save');
  await waitForText(page, '#notice', 'Saved');
  const saved = BALL.replace('radius: 30', 'radius: 50').replace('160 170', '160 90');
  assert.equal(readFileSync(file, 'utf8'), saved);
});

test('Copy gives flags that draw the edited picture when pasted into a shell', async (t) => {
  const { file, page } = await openBall(t, '--tick', '0');
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  assert.ok(await page.isDisabled('#copy-flags'));
  await setRadius(page, 50);
  await page.locator('[type=color][name="hero.color"]').fill('#0000ff');
  await until(async () => (await page.inputValue('#flags')).includes('#0000ff'));
  await page.click('#copy-flags');
  await waitForText(page, '#notice', 'Copied');
  const flags = await page.evaluate(() => navigator.clipboard.readText());
  assert.equal(flags, `--set hero.radius=50 --set 'hero.color="#0000ff"'`);

  execSync(`'${TENDRIL}' render '${file}' ${flags} -o '${file}.png'`);
  await until(async () => (await likeness(page, readFileSync(`${file}.png`), 0)) === 1);
  await waitForPixel(page, [122, 70], BLUE);
});

test('the speed selector slows the clock for every viewer', async (t) => {
  const { server, page } = await openBall(t, '--tick', '0');
  const other = await openPage(t, server.viewUrl);
  await page.selectOption('#speed', '0.1');
  await until(async () => (await other.inputValue('#speed')) === '0.1');

  // A busy machine can only make it slower still.
  const startMs = Date.now();
  await page.click('#pause');
  await until(async () => Number(await page.textContent('#tick')) >= 6);
  await page.click('#pause');
  await page.waitForSelector('#pause[aria-pressed=true]');
  const ticks = Number(await page.textContent('#tick'));
  assert.ok(ticks > 0 && ticks <= 1 + (6 * (Date.now() - startMs)) / 1000, `${ticks}`);
});

test('Save refuses a file that has changed meanwhile', async (t) => {
  const { file, page } = await openBall(t);
  await setRadius(page, 50);
  await waitForPixel(page, [122, 70], RED);
  const theirs = `${BALL}# theirs\n`;
  writeFileSync(file, theirs);
  await page.click('#save');
  await waitForText(page, '#notice', 'has changed');
  assert.equal(readFileSync(file, 'utf8'), theirs);
});

test('on a full disk Save says so, and keeps the file and the edits', async (t) => {
  const file = writeScene(t, BALL);
  const launcher = ['sh', '-c', 'ulimit -f 0 && exec "$@"', 'sh'];
  const page = await openPage(t, (await serve(t, [file], { launcher })).url);
  await setRadius(page, 50);
  await page.click('#save');
  await waitForText(page, '#notice', 'cannot write the file');
  assert.equal(readFileSync(file, 'utf8'), BALL);
  assert.deepEqual(readdirSync(dirname(file)), ['scene.yaml']);
  assert.equal(await page.inputValue('#flags'), '--set hero.radius=50');
});

test("the meters show the frame rate, the bytes, the latency and the server's times", async (t) => {
  const { page } = await openBall(t);
  await page.mouse.move(...(await placeOf(page, [80, 70])));
  await page.mouse.down();
  let moves = 0;
  await until(async () => {
    await page.mouse.move(...(await placeOf(page, [80 + (++moves % 100), 70])));
    const readings = (await page.locator('#meters dd').allTextContents()).map(Number);
    const [frameRate, kilobits, latency] = readings;
    return readings.filter(Number.isFinite).length === 8 && frameRate * kilobits * latency > 0;
  });
});

test('the page reconnects by itself, and unsaved edits outlast even the server', async (t) => {
  const port = ['--port', String(await freePort())];
  const { file, server, page } = await openBall(t, ...port);
  await setRadius(page, 50);
  await page.waitForSelector('#flags');
  await page.reload();
  await page.waitForSelector('#view[data-tick]');
  await waitForPixel(page, [122, 70], RED);
  await page.waitForSelector('#flags');

  await server.stop();
  await waitForText(page, '#connection', 'Reconnecting');
  writeFileSync(file, BALL.replace('#ff0000', '#0000ff'));
  await serve(t, [file, ...port]);
  await page.waitForSelector('#connection', { state: 'hidden' });
  await waitForPixel(page, [122, 70], BLUE);
});

test('a save by renaming shows, and a broken one keeps the picture and stays text', async (t) => {
  const { file, page } = await openBall(t);
  writeFileSync(`${file}.tmp`, BALL.replace('#ff0000', '#0000ff'));
  renameSync(`${file}.tmp`, file);
  await waitForPixel(page, [80, 70], BLUE);

  writeFileSync(file, BALL.replace('radius:', '"<img src=x>":'));
  await waitForText(page, '#error', /scene\.yaml:10:.*<img src=x>/);
  assert.equal(await page.locator('#error *').count(), 0);
  await waitForPixel(page, [80, 70], BLUE);
  writeFileSync(file, BALL);
  await page.waitForSelector('#error', { state: 'hidden' });
  await waitForPixel(page, [80, 70], RED);
});

test('a long replay shows its progress and can be cancelled', async (t) => {
  const rope = '  - { kind: tentacle, from: [0, 0], length: 900, links: 90, sway: 20 }\n';
  const { url } = await serve(t, [writeScene(t, BALL + rope), '--tick', '216000']);
  const page = await openPage(t, url);
  await page.waitForFunction(() => document.querySelector('#replay-progress').value > 0);
  await page.click('#cancel-replay');
  await page.waitForSelector('#replay', { state: 'hidden' });
  const tick = Number(await page.textContent('#tick'));
  assert.ok(tick > 0 && tick < 216000, `${tick}`);
  await page.waitForSelector(`#view[data-tick="${tick}"]`);
});

test('a hidden tab is sent nothing, and catches up when it is shown', async (t) => {
  const { page, server } = await openBall(t);
  await setHidden(page, true);
  await setRadius(page, 50);
  await page.waitForSelector('#flags');
  const other = await openPage(t, server.viewUrl);
  await waitForPixel(other, [122, 70], RED);
  await other.waitForSelector('#view[data-exact=true]');
  await waitForPixel(page, [122, 70], BLACK);
  await setHidden(page, false);
  await waitForPixel(page, [122, 70], RED);
});

test('play that is recorded in the page passes as a test without it', async (t) => {
  const { file, page } = await openBall(t);
  await page.click('summary:text("Tests")');
  await page.click('#restart');
  await page.mouse.move(...(await placeOf(page, [80, 70])));
  await page.mouse.down();
  await page.mouse.move(...(await placeOf(page, [240, 70])), { steps: 4 });
  await page.keyboard.press('KeyA');
  await waitForPixel(page, [240, 70], RED);
  await page.keyboard.press('KeyP');
  await page.waitForSelector('#pause[aria-pressed=true]');
  await page.keyboard.press('KeyM');
  const tick = parseInt(await page.textContent('#marks button'));
  await page.mouse.up();
  await page.fill('#test-name', 'pull');
  await page.click('#record');
  await waitForText(page, '#notice', 'Added the test "pull"');

  assert.ok(readFileSync(file, 'utf8').startsWith(BALL));
  assert.match(readFileSync(file, 'utf8'), /key: down, code: KeyA/);
  assert.ok(existsSync(join(dirname(file), `golden/scene/pull-${tick}.png`)));
  await tendril('test', file);
  const replayed = await tendril('inspect', file, '--test', 'pull', '--tick', String(tick));
  assert.ok(JSON.parse(replayed).objects.hero.at[0] > 200);

  await page.selectOption('#loop', 'pull');
  await waitForPixel(page, [80, 70], RED);
  await waitForPixel(page, [240, 70], RED);
});
