// Keys, gamepads and on-screen buttons, and the view's shape.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import test from 'node:test';

import { setPad, withoutPads } from './helpers/gamepad.js';
import { PHONE, fingersOn, likeness, openPage, placeOf, rendered } from './helpers/page.js';
import { setHidden, waitForPixel, waitForText, withQuery } from './helpers/page.js';
import { serve, tendril, until, writeScene } from './helpers/server.js';

// Each button doubles in brightness while its action holds.
const BUTTONS = `size: [400, 200]
actions:
  dash: { keys: [KeyX], pad: [y, right_stick_up] }
define:
  - &button { kind: shape, radius: 30, color: "#646464" }
objects:
  - { <<: *button, ui: bottom_left, at: [50, -50], button: { action: left, light: 1 } }
  - { <<: *button, ui: bottom_left, at: [130, -50], button: { action: right, light: 1 } }
  - { <<: *button, ui: bottom_right, at: [-50, -50], button: { action: jump, light: 1 } }
  - { <<: *button, ui: top_right, at: [-50, 50], button: { action: dash, light: 1 } }
`;
const AT = { left: [50, 150], right: [130, 150], jump: [350, 150], dash: [350, 50] };
const WIDE = 'size: [1280, 720]\nview: { slack: 0.1 }\nobjects: [{ kind: sky }]\n';
const BAR_CSS_PX = 48;

/** Waits until these actions hold, and no others. */
async function holding(page, ...actions) {
  for (const action of actions) await waitForPixel(page, AT[action], [200, 200, 200]);
  for (const action of Object.keys(AT).filter((other) => !actions.includes(other))) {
    await waitForPixel(page, AT[action], [100, 100, 100]);
  }
}

async function openButtons(t, options) {
  const file = writeScene(t, BUTTONS);
  const server = await serve(t, [file]);
  return { file, server, page: await openPage(t, server.url, { init: withoutPads, ...options }) };
}

function waitForSize(page, width, height) {
  return page.waitForSelector(`#view[width="${width}"][height="${height}"]`);
}

test('keys press their actions, and one holds while any of its keys does', async (t) => {
  const { page } = await openButtons(t);
  for (const key of ['ArrowLeft', 'KeyA', 'Space']) await page.keyboard.down(key);
  await holding(page, 'left', 'jump');
  for (const key of ['ArrowLeft', 'Space']) await page.keyboard.up(key);
  await page.keyboard.down('KeyX');
  await holding(page, 'left', 'dash');
  await page.keyboard.up('KeyA');
  await holding(page, 'dash');
});

test('gamepads of both profiles are plugged in, played and unplugged', async (t) => {
  const { page } = await openButtons(t);
  await setPad(page, 0, { axes: [-0.15, 0, 0, -1], pressed: [0] });
  await holding(page, 'jump', 'dash');
  await setPad(page, 0, { pressed: [14] });
  await holding(page, 'left');

  // Its axis 3 is a trigger at rest, which the standard layout would read as the right stick.
  await setPad(page, 1, { mapping: '', axes: [0.7, 0, -1, -1], pressed: [0] });
  await holding(page, 'left', 'right', 'jump');
  await page.evaluate(() => (window.pads[0] = null));
  await holding(page, 'right', 'jump');
  await setPad(page, 1, { mapping: '', axes: [0, 0, -1, 0, 0, -1, -1, 0] });
  await holding(page, 'left');
  await page.evaluate(() => (window.pads[1] = null));
  await holding(page);
});

for (const mode of ['frames', 'vertices']) {
  test(`the mouse holds a button, as ${mode}`, async (t) => {
    const { url } = await serve(t, [writeScene(t, BUTTONS)]);
    const page = await openPage(t, withQuery(url, { mode }));
    await page.mouse.move(...(await placeOf(page, AT.jump)));
    await page.mouse.down();
    await holding(page, 'jump');
    await page.mouse.up();
    await holding(page);
    assert.equal(await page.getAttribute('#view', 'data-mode'), mode);
  });
}

test('two fingers hold two buttons and slide between them, without zooming', async (t) => {
  const { page } = await openButtons(t, PHONE);
  const touch = await fingersOn(page);
  await touch('touchStart', AT.right, AT.jump);
  await holding(page, 'right', 'jump');
  await touch('touchMove', AT.left, AT.jump);
  await holding(page, 'left', 'jump');
  await touch('touchMove', AT.left, [250, 100]);
  await holding(page, 'left');
  await touch('touchEnd');
  await holding(page);
  assert.ok(await page.isHidden('#reset-zoom'));
});

test('losing the focus, hiding the tab or leaving lets go of everything', async (t) => {
  const { page, server } = await openButtons(t);
  const watcher = await openPage(t, server.viewUrl);
  const pressAll = async () => {
    await page.keyboard.up('KeyA');
    await page.mouse.up();
    await page.keyboard.down('KeyA');
    await page.mouse.move(...(await placeOf(page, AT.jump)));
    await page.mouse.down();
    await holding(watcher, 'left', 'right', 'jump');
  };
  await setPad(page, 0, { axes: [1, 0, 0, 0] });
  await pressAll();
  await page.evaluate(() => dispatchEvent(new Event('blur')));
  await holding(watcher);
  await page.evaluate(() => dispatchEvent(new Event('focus')));
  await holding(watcher, 'right');

  await pressAll();
  await setHidden(page, true);
  await holding(watcher);
  await setHidden(page, false);

  await pressAll();
  await page.close();
  await holding(watcher);
});

test('a lost connection lets go, and a stick that is still held presses anew', async (t) => {
  const { page, server } = await openButtons(t);
  await page.addInitScript(() => {
    window.WebSocket = class extends WebSocket {
      constructor(url) {
        super(url);
        window.socket = this;
      }
    };
  });
  await page.reload();
  await page.waitForSelector('#view[data-tick]');
  const watcher = await openPage(t, server.viewUrl);
  await page.keyboard.down('Space');
  await setPad(page, 0, { axes: [1, 0, 0, 0] });
  await holding(watcher, 'right', 'jump');
  await page.evaluate(() => window.socket.close());
  await waitForPixel(watcher, AT.jump, [100, 100, 100]);
  await page.waitForSelector('body[data-connection=open]');
  await holding(page, 'right');
});

test('keys, a stick and a button that are recorded replay as a test', async (t) => {
  const { file, page } = await openButtons(t);
  await page.click('summary:text("Tests")');
  await page.click('#restart');
  await page.keyboard.down('KeyX');
  await setPad(page, 0, { axes: [0.6, 0, 0, 0] });
  await page.mouse.move(...(await placeOf(page, AT.jump)));
  await page.mouse.down();
  await holding(page, 'dash', 'right', 'jump');
  await page.keyboard.press('KeyP');
  await page.waitForSelector('#pause[aria-pressed=true]');
  await page.mouse.up();
  await page.fill('#test-name', 'run');
  await page.click('#record');
  await waitForText(page, '#notice', 'Added the test "run"');

  const text = readFileSync(file, 'utf8');
  for (const event of ['code: KeyX', 'action: right, value: 0.5 ', 'action: jump, value: 1']) {
    assert.ok(text.includes(event), text);
  }
  await tendril('test', file);
  const tick = await page.textContent('#tick');
  const replayed = await rendered(t, file, '--test', 'run', '--tick', tick);
  await until(async () => (await likeness(page, replayed, 0)) === 1);
});

test('the view widens by its slack, has bars beyond it, and Y switches its shape', async (t) => {
  const file = writeScene(t, WIDE);
  const { url } = await serve(t, [file, '--tick', '0']);
  const page = await openPage(t, url, { viewport: { width: 2560, height: 1080 + BAR_CSS_PX } });
  await page.click('#toggle-panel');
  await waitForSize(page, 1408, 720);
  await page.click('#fill');
  await waitForSize(page, 2112, 1080);
  const box = await page.locator('#view').boundingBox();
  assert.deepEqual(box, { x: 224, y: 0, width: 2112, height: 1080 });

  await page.setViewportSize({ width: 1024, height: 768 + BAR_CSS_PX });
  await waitForSize(page, 1024, 640);
  const other = await openPage(t, url, { viewport: page.viewportSize() });
  await page.keyboard.press('KeyY');
  await waitForSize(page, 1024, 768);
  const expected = await rendered(t, file, '--window', '1024x768', '--second-shape');
  await until(async () => (await likeness(page, expected, 0)) === 1);
  assert.equal(await other.locator('#view').evaluate((v) => v.width / v.height), 1.6);
  await page.keyboard.press('KeyY');
  await waitForSize(page, 1024, 640);
});

test('the bar floats over a picture that fits the window only without it', async (t) => {
  const { url } = await serve(t, [writeScene(t, WIDE), '--tick', '0']);
  const page = await openPage(t, url, { viewport: { width: 1280, height: 720 } });
  const box = await page.locator('#view').boundingBox();
  assert.deepEqual(box, { x: 0, y: 0, width: 1280, height: 720 });
  const opacity = () => page.locator('#bar').evaluate((bar) => getComputedStyle(bar).opacity);
  await until(async () => (await opacity()) === '0');
  await page.click('#step');
  await waitForText(page, '#tick', /^1$/);
  await until(async () => (await opacity()) === '1');

  await page.setViewportSize({ width: 1280, height: 360 + BAR_CSS_PX });
  await waitForSize(page, 704, 360);
});

test('full screen fills the screen, and its buttons still work', async (t) => {
  const size = { width: 1000, height: 700 };
  const { page } = await openButtons(t, { viewport: size, screen: size });
  await page.click('#full-screen');
  await waitForSize(page, 1000, 500);
  assert.equal(await page.evaluate(() => document.fullscreenElement.id), 'stage');
  const jump = AT.jump.map((pixels) => pixels * 2.5);
  await page.mouse.move(...(await placeOf(page, jump)));
  await page.mouse.down();
  await waitForPixel(page, jump, [200, 200, 200]);
  await page.evaluate(() => document.exitFullscreen());
  await waitForSize(page, 400, 200);
});
