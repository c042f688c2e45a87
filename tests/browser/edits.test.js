// Unsaved edits: nothing that a person made is lost, and nothing else is saved.

import assert from 'node:assert/strict';
import { chmodSync, readFileSync, writeFileSync } from 'node:fs';
import test from 'node:test';

import { openPage, placeOf, waitForPixel, waitForText } from './helpers/page.js';
import { BALL, BLACK, BLUE, RED } from './helpers/scenes.js';
import { freePort, serve, tendril, until, writeScene } from './helpers/server.js';

const RIVER = `size: [320, 200]
objects:
  - kind: river
    id: stream
    path: >   # three lines
      M 20 100
      Q 160 100
        300 100
    width: [40, 30, 20]
    color: "#0000ff"
    glow: { color: orange, spread: 4.5 }
`;

async function open(t, text, object, ...args) {
  const file = writeScene(t, text);
  const server = await serve(t, [file, ...args]);
  const page = await openPage(t, server.url);
  await page.selectOption('#object', object);
  return { file, server, page, read: () => readFileSync(file, 'utf8') };
}

const box = (page, name, index = 0) => page.locator(`[type=number][name="${name}"]`).nth(index);
const shows = (locator, value) => until(async () => (await locator.inputValue()) === value);
const hasFlags = (page, flags) => shows(page.locator('#flags'), flags);

async function type(locator, text) {
  await locator.click({ clickCount: 3 });
  await locator.page().keyboard.type(text);
}

async function enter(locator, text) {
  await type(locator, text);
  await locator.page().keyboard.press('Enter');
}

async function save(page) {
  await page.locator('#notice').evaluate((notice) => (notice.hidden = true));
  await page.keyboard.press('Control+s');
  await waitForText(page, '#notice', 'Saved');
}

async function saveAnyway(page) {
  await page.click('#save');
  await page.click('#save-anyway');
  await waitForText(page, '#notice', 'Saved');
}

async function dragBy(page, [x, y], [right, down]) {
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + right, y + down, { steps: 4 });
  await page.mouse.up();
}

/** Where each handle's dot is in the picture. */
function dots(page) {
  return page
    .locator('#handles .dot')
    .evaluateAll((all) => all.map((dot) => [dot.cx, dot.cy].map((c) => Math.round(c.baseVal.value))));
}

test('unticking and ticking a group brings its settings back, even across a Save', async (t) => {
  const { page, read } = await open(t, RIVER, 'stream');
  const glow = page.locator('[name="stream.glow"]');
  await glow.uncheck();
  await hasFlags(page, '--set stream.glow=false');
  await glow.check();
  await hasFlags(page, '');
  await enter(box(page, 'stream.glow.spread'), '12');
  await hasFlags(page, '--set stream.glow.spread=12');
  await glow.uncheck();
  await hasFlags(page, '--set stream.glow=false');
  await glow.check();
  await hasFlags(page, '--set stream.glow.spread=12');
  await save(page);
  assert.equal(read(), RIVER.replace('4.5', '12'));

  await glow.uncheck();
  await save(page);
  await glow.check();
  await shows(box(page, 'stream.glow.spread'), '12');
  await save(page);
  assert.match(read(), /glow: { color: "#ffa500", spread: 12 }/);
});

test('what is saved is what the boxes show', async (t) => {
  const { page, read } = await open(t, BALL, 'hero');
  const radius = box(page, 'hero.radius');
  await enter(radius, '40');
  await enter(radius, '99');
  await hasFlags(page, '--set hero.radius=99');
  await radius.focus();
  await page.keyboard.press('Control+z');
  await shows(radius, '40');
  await save(page);
  assert.match(read(), /radius: 40,/);

  await type(radius, '120');
  await save(page);
  assert.match(read(), /radius: 120,/);
  await type(radius, '60');
  await page.click('#save');
  await until(() => read().includes('radius: 60,'));

  for (const giveUp of ['Escape', 'Control+z']) {
    await type(radius, '77');
    await page.keyboard.press(giveUp);
    await shows(radius, '60');
  }
  await radius.fill('');
  await page.keyboard.press('Enter');
  await shows(radius, '60');
  await type(radius, '-5');
  await page.keyboard.press('Control+s');
  await waitForText(page, '#notice', 'past its limits');
  await shows(radius, '60');
  assert.equal(read(), BALL.replace('radius: 30', 'radius: 60'));
});

test('an animation is edited as it is written, whatever its keys', async (t) => {
  const text = BALL.replace('width: 20', 'width: { keys: { 0: 10, 0.5: 30, 2: 10 } }');
  const { page, read } = await open(t, text, 'stream');
  const width = page.locator('[name="stream.width"]');
  await width.fill((await width.inputValue()).replace('30', '35'));
  await save(page);
  assert.equal(read(), text.replace('0.5: 30', '0.5: 35'));
});

test('one item of a list in the page and another in an editor are both kept', async (t) => {
  const { page, file, read } = await open(t, RIVER, 'stream');
  await enter(box(page, 'stream.width', 2), '9');
  await hasFlags(page, '--set stream.width.2=9');
  writeFileSync(file, RIVER.replace('[40,', '[50,'));
  await shows(box(page, 'stream.width', 0), '50');
  await shows(box(page, 'stream.width', 2), '9');
  await saveAnyway(page);
  assert.equal(read(), RIVER.replace('[40, 30, 20]', '[50, 30, 9]'));
});

test('an edit stays with an object without an id when another is inserted above', async (t) => {
  const dot = (x) => `  - { kind: shape, at: [${x}, 100], radius: 10, color: red }\n`;
  const scene = (...objects) => `size: [320, 200]\nobjects:\n${objects.join('')}`;
  const { page, file, read } = await open(t, scene(dot(60), dot(160)), 'shape-2');
  await enter(box(page, 'shape-2.radius'), '40');
  await waitForPixel(page, [190, 100], RED);
  writeFileSync(file, scene(dot(260), dot(60), dot(160)));
  await hasFlags(page, '--set shape-3.radius=40');
  await saveAnyway(page);
  assert.equal(read(), scene(dot(260), dot(60), dot(160).replace('10,', '40,')));
});

test('an edit that no longer applies freezes nothing, and is dropped alone', async (t) => {
  const port = ['--port', String(await freePort())];
  const { page, file, server } = await open(t, BALL, 'hero', ...port);
  await enter(box(page, 'hero.radius'), '50');
  await page.selectOption('#object', 'stream');
  await enter(box(page, 'stream.width'), '44');
  await hasFlags(page, '--set hero.radius=50 --set stream.width=44');
  writeFileSync(file, BALL.replace('id: hero', 'id: heroine').replace('#ff0000', '#0000ff'));
  await waitForPixel(page, [80, 70], BLUE);
  await waitForText(page, '#stale', 'hero.radius no longer applies');
  assert.ok(await page.isHidden('#error'));

  await server.stop();
  await waitForText(page, '#connection', 'Reconnecting');
  await serve(t, [file, ...port]);
  await page.click('[aria-label="Drop hero.radius"]');
  await page.waitForSelector('#stale', { state: 'hidden' });
  await hasFlags(page, '--set stream.width=44');
});

test('edits and their undo outlast a killed server, and a page that comes back adds nothing', async (t) => {
  const port = ['--port', String(await freePort())];
  const { page, file, server, read } = await open(t, BALL, 'hero', ...port);
  await enter(box(page, 'hero.radius'), '40');
  await enter(box(page, 'hero.radius'), '50');
  await hasFlags(page, '--set hero.radius=50');
  await type(box(page, 'hero.radius'), '7');
  process.kill(server.pid, 'SIGKILL');
  await waitForText(page, '#connection', 'Reconnecting');
  for (const control of [box(page, 'hero.radius'), page.locator('#save'), page.locator('#undo')]) {
    assert.ok(await control.isDisabled());
  }

  // Meanwhile the file changes, and someone else carries on, on another port.
  writeFileSync(file, `${BALL}# theirs\n`);
  const elsewhere = await serve(t, [file]);
  const other = await openPage(t, elsewhere.url);
  await hasFlags(other, '--set hero.radius=50');
  await other.waitForSelector('#conflict');
  await other.selectOption('#object', 'hero');
  await enter(box(other, 'hero.radius'), '60');
  await hasFlags(other, '--set hero.radius=60');
  await elsewhere.stop();

  await serve(t, [file, ...port]);
  await shows(box(page, 'hero.radius'), '60');
  await page.click('[aria-label="Drop hero.radius"]');
  await shows(box(page, 'hero.radius'), '30');
  await page.click('#undo');
  await shows(box(page, 'hero.radius'), '60');
  assert.equal(read(), `${BALL}# theirs\n`);
});

for (const token of [[], ['--token', 'same']]) {
  test(`a page puts nothing into another project on its port ${token}`, async (t) => {
    const args = ['--port', String(await freePort()), ...token];
    const { page, server } = await open(t, BALL, 'hero', ...args);
    await enter(box(page, 'hero.radius'), '50');
    await hasFlags(page, '--set hero.radius=50');
    await server.stop();
    const { url } = await serve(t, [writeScene(t, BALL), ...args]);
    if (token.length > 0) await shows(box(page, 'hero.radius'), '30');
    else await waitForText(page, '#connection', "not this project's");
    const other = await openPage(t, url);
    await other.selectOption('#object', 'hero');
    await shows(box(other, 'hero.radius'), '30');
  });
}

test("undo takes back one whole gesture of one's own, also after a reload", async (t) => {
  const { page, server } = await open(t, BALL, 'hero');
  const other = await openPage(t, server.url);
  await other.selectOption('#object', 'stream');
  const sliderOf = async (person, name) => {
    const slider = person.locator(`[type=range][name="${name}"]`);
    // Clear of the list of edits, which opens at the panel's foot.
    await slider.evaluate((element) => element.scrollIntoView({ block: 'center' }));
    const { x, y, width, height } = await slider.boundingBox();
    return (share) => person.mouse.move(x + width * share, y + height / 2);
  };
  const slides = [await sliderOf(page, 'hero.radius'), await sliderOf(other, 'stream.width')];
  for (const share of [0.3, 0.4, 0.5]) {
    for (const [i, person] of [page, other].entries()) {
      const before = await page.inputValue('#flags');
      await slides[i](share);
      if (share === 0.3) await person.mouse.down();
      await until(async () => (await page.inputValue('#flags')) !== before);
    }
  }
  for (const person of [page, other]) await person.mouse.up();
  const theirs = `--set stream.width=${await box(other, 'stream.width').inputValue()}`;
  await page.reload();
  await page.click('#undo');
  await hasFlags(page, theirs);
  await page.waitForSelector('#undo:disabled');
  assert.ok(await other.isDisabled('#redo'));
  await other.keyboard.press('Control+z');
  await hasFlags(page, '');
  await other.keyboard.press('Control+Shift+z');
  await hasFlags(page, theirs);
});

test('a dragged path stays on its lines when it is saved', async (t) => {
  const { page, read } = await open(t, RIVER, 'stream');
  await page.waitForSelector('#handles .control');
  await dragBy(page, await placeOf(page, [160, 100]), [10, -50]);
  await save(page);
  assert.equal(read(), RIVER.replace('160 100', '170 50'));
});

test('handles follow angle, scale and depth, and do not jump when grabbed', async (t) => {
  const text = `size: [320, 200]
camera: { at: [200, 100] }
objects:
  - { kind: shape, id: fin, at: [100, 60], angle: 90, scale: 2, depth: 0.5, color: red,
      path: M 10 0 L 40 0 L 40 -30 Z }
`;
  const { page, read } = await open(t, text, 'fin');
  const corners = '80,80,80,140,140,140,80,60';
  await until(async () => `${await dots(page)}` === corners);
  await waitForPixel(page, [84, 136], RED);
  await dragBy(page, await placeOf(page, [147, 145]), [0, 0]);
  await dragBy(page, await placeOf(page, [147, 145]), [20, 10]);
  await save(page);
  assert.equal(read(), text.replace('40 -30', '45 -40'));
  await dragBy(page, await placeOf(page, [75, 55]), [30, 0]);
  await hasFlags(page, '--set fin.at.0=130');
});

test('no handle steals a drag of the hero, whose own can still be dragged', async (t) => {
  const text = BALL.replace('M 20 170', 'M 240 70');
  const { page } = await open(t, text, 'hero');
  await until(async () => `${await dots(page)}` === '80,20');
  await page.mouse.move(...(await placeOf(page, [80, 70])));
  await page.mouse.down();
  await page.mouse.move(...(await placeOf(page, [240, 70])), { steps: 4 });
  await waitForPixel(page, [80, 70], BLACK);
  await page.selectOption('#object', 'stream');
  await page.waitForSelector('#handles .covered');
  await page.keyboard.press('KeyP');
  await page.waitForSelector('#pause[aria-pressed=true]');
  await page.mouse.up();
  await dragBy(page, await placeOf(page, [240, 70]), [-40, 0]);
  await page.selectOption('#object', 'hero');
  await until(async () => `${await dots(page)}` === '80,20');
  await dragBy(page, await placeOf(page, [80, 20]), [-20, 0]);
  await hasFlags(page, '--set hero.at.0=60');
});

test('a test recorded in the second shape has that shape', async (t) => {
  const { page, file, read } = await open(t, BALL, 'hero', '--tick', '0');
  await page.click('#second-shape');
  await page.click('summary:text("Tests")');
  await page.fill('#test-name', 'square');
  await page.click('#record');
  await waitForText(page, '#notice', 'Added the test');
  assert.match(read(), /second_shape: true/);
  const golden = readFileSync(file.replace('scene.yaml', 'golden/scene/square-0.png'));
  assert.deepEqual([golden.readUInt32BE(16), golden.readUInt32BE(20)], [267, 200]);
  await tendril('test', file);
});

test('Save says that a scene is read-only, and keeps the file and the edits', async (t) => {
  const { page, file, read } = await open(t, BALL, 'hero');
  chmodSync(file, 0o444);
  await enter(box(page, 'hero.radius'), '50');
  await page.click('#save');
  await waitForText(page, '#notice', 'read-only');
  assert.equal(read(), BALL);
  chmodSync(file, 0o644);
  await save(page);
  assert.match(read(), /radius: 50/);
});
