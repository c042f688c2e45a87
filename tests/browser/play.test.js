// What was played is kept, the keys stay with the game, and the page tells the truth.

import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import test from 'node:test';

import { PacketKind, readPacket } from '../../client/net/messages.js';
import { readPatches } from '../../client/picture/tiles.js';
import { fingersOn, openPage, placeOf, waitForPixel, waitForText } from './helpers/page.js';
import { BALL, BLACK, FALLING, RED } from './helpers/scenes.js';
import { serve, tendril, until, writeScene } from './helpers/server.js';
import { Viewer } from './helpers/viewer.js';

const SMALL_PHONE = { viewport: { width: 360, height: 640 }, deviceScaleFactor: 2, hasTouch: true };
// The lamp is lit while `right` holds.
const LAMP = `${BALL}  - { kind: shape, at: [280, 40], radius: 20, color: "#646464", button: { action: right, light: 1 } }\n`;
const isLit = (page, lit) => waitForPixel(page, [280, 40], Array(3).fill(lit ? 200 : 100));

/** Keeps what the page sends in `window.sent`. */
function logSent() {
  const { send } = WebSocket.prototype;
  window.sent = [];
  WebSocket.prototype.send = function (text) {
    window.sent.push(JSON.parse(text));
    send.call(this, text);
  };
}

function phasesSent(page) {
  return page.evaluate(() => window.sent.splice(0).flatMap(({ phase }) => phase ?? []));
}

/** The ball has been pulled to (240, 70) by tick 60, and tick 0 is on show. */
async function playedAndRewound(t, options, file = writeScene(t, LAMP), target = file) {
  const { url } = await serve(t, [target, '--tick', '0']);
  const director = await Viewer.connect(url, { hidden: true });
  t.after(() => director.close());
  const page = await openPage(t, url, options);
  director.send({ type: 'pointer', phase: 'down', at: [80, 70] });
  director.send({ type: 'pointer', phase: 'move', at: [240, 70] });
  director.send({ type: 'step', ticks: 60 });
  await page.waitForSelector('#view[data-tick="60"]');
  await page.locator('#scrub').fill('0');
  await page.waitForSelector('#view[data-tick="0"]');
  return page;
}

async function assertPlayIsThere(page) {
  await page.locator('#scrub').fill('60');
  await page.waitForSelector('#view[data-tick="60"]');
  await waitForPixel(page, [240, 70], RED);
}

test('in the past only input that the scene uses branches, and the old play comes back', async (t) => {
  const page = await playedAndRewound(t);
  for (const key of ['KeyQ', 'Space']) await page.keyboard.press(key);
  await page.mouse.dblclick(...(await placeOf(page, [180, 20])));
  await assertPlayIsThere(page);
  assert.ok(await page.isHidden('#branches'));

  await page.locator('#scrub').fill('0');
  await page.keyboard.press('ArrowRight');
  await page.waitForSelector('#branches');
  await page.click('#step');
  await page.locator('#scrub').fill('60');
  await page.waitForSelector('#tick:text-is("60")');
  await waitForPixel(page, [240, 70], BLACK);
  await page.selectOption('#branches', { index: 1 });
  await waitForPixel(page, [240, 70], RED);

  await page.click('#restart');
  await waitForPixel(page, [240, 70], BLACK);
  await until(async () => (await page.locator('#branches option').count()) === 3);
  await page.selectOption('#branches', { index: 1 });
  await waitForPixel(page, [240, 70], RED);
});

test('a pinch in the past changes nothing, even if it begins slowly and on the hero', async (t) => {
  const page = await playedAndRewound(t, SMALL_PHONE);
  const touch = await fingersOn(page);
  await touch('touchStart', [80, 70]);
  await page.waitForSelector('#branches');
  await touch('touchStart', [80, 70], [160, 70]);
  await touch('touchMove', [40, 70], [200, 70]);
  await touch('touchEnd');
  await page.waitForSelector('#branches', { state: 'hidden' });
  await page.tap('#reset-zoom');
  await assertPlayIsThere(page);
});

test('a played scene is kept however many others are looked at', async (t) => {
  const file = writeScene(t, LAMP, 'a.yaml');
  const others = [...'bcdefg'].map((letter) => `${letter}.yaml`);
  for (const name of others) writeFileSync(join(dirname(file), name), BALL);
  const page = await playedAndRewound(t, {}, file, dirname(file));
  for (const name of [...others, 'a.yaml']) {
    await page.selectOption('#scene', name);
    await page.waitForURL(new RegExp(`scene=${name}`));
  }
  await assertPlayIsThere(page);
});

test('the keys go on reaching the game after any control, and through a restart', async (t) => {
  const page = await openPage(t, (await serve(t, [writeScene(t, LAMP)])).url);
  await page.selectOption('#object', 'hero');
  const uses = [
    () => page.click('#scrub').then(() => page.click('#pause[aria-pressed=true]')),
    () => page.focus('#scrub'),
    () => page.focus('#object'),
    () => page.focus('#speed'),
    () => page.click('#show-physics'),
    () => page.click('#mode-frames'),
    () => page.click('summary:text("Tests")'),
    () => page.click('[type=range][name="hero.opacity"]'),
    () => page.locator('[type=number][name="hero.radius"]').press('Enter'),
  ];
  for (const use of uses) {
    await use();
    await page.keyboard.down('ArrowRight');
    await isLit(page, true);
    await page.keyboard.up('ArrowRight');
    await isLit(page, false);
  }
  assert.equal(await page.inputValue('#object'), 'hero');

  await page.keyboard.down('ArrowRight');
  await page.keyboard.press('KeyP');
  await page.click('#restart');
  await page.waitForSelector('#view[data-tick="0"]');
  await isLit(page, false);
  await page.click('#step');
  await isLit(page, true);
});

test('someone who tabs to a control can work it with the keys', async (t) => {
  const page = await openPage(t, (await serve(t, [writeScene(t, FALLING), '--tick', '0'])).url);
  await page.focus('#pause');
  await page.keyboard.press('Tab');
  await page.keyboard.press('Space');
  await page.waitForSelector('#tick:text-is("1")');
  await page.keyboard.press('Tab');
  await page.keyboard.press('ArrowRight');
  await page.waitForSelector('#tick:text-is("2")');
});

test('a pinch and the end of a drag are no clicks, and a tap may slip', async (t) => {
  const { url } = await serve(t, [writeScene(t, BALL)]);
  const page = await openPage(t, url, { ...SMALL_PHONE, init: logSent });
  const devtools = await page.context().newCDPSession(page);
  const [x, y] = await placeOf(page, [160, 100]);
  let timestamp = Date.now() / 1000;
  const gesture = async (...steps) => {
    timestamp += 2;
    for (const [type, ...offsets] of steps) {
      const touchPoints = offsets.map((offset, id) => ({ x: x + offset, y, id }));
      timestamp += 0.02;
      await devtools.send('Input.dispatchTouchEvent', { type: `touch${type}`, touchPoints, timestamp });
    }
    return (await phasesSent(page)).join(' ');
  };
  const slippedTap = [['Start', 0], ['Move', 10], ['End']];
  assert.equal(await gesture(...slippedTap, ...slippedTap), 'down up down up double');
  const drag = [['Start', -60], ['Move', 0], ['End']];
  assert.equal(await gesture(...drag, ...slippedTap), 'down move up down up');
  assert.equal(await gesture(...slippedTap, ['Start', 0], ['Move', 40], ['Move', 0], ['End']), 'down up down move move up');
  const pinch = [['Start', 0], ['Start', 0, 40], ['Move', -20, 60], ['End']];
  assert.match(await gesture(...pinch, ...slippedTap), /^(down cancel )?down up$/);
});

test('with the server suspended the page says so, and shows only ticks that happened', async (t) => {
  const { url, pid } = await serve(t, [writeScene(t, BALL)]);
  const page = await openPage(t, url, { init: logSent });
  const tick = async () => Number(await page.textContent('#tick'));
  await until(async () => (await tick()) > 60);
  process.kill(pid, 'SIGSTOP');
  try {
    await page.evaluate(() => (window.sent = []));
    await waitForText(page, '#connection', 'not answering');
    // Counted in pings, half a second apart, so that a busy machine cannot fail it.
    const pings = await page.evaluate(() => window.sent.filter(({ type }) => type === 'ping').length);
    assert.ok(pings <= 9, `${pings}`);
    assert.ok(await page.isDisabled('#pause'));
    const stoppedAt = await tick();
    await page.waitForTimeout(1200);
    assert.equal(await tick(), stoppedAt);
  } finally {
    process.kill(pid, 'SIGCONT');
  }
  await page.waitForSelector('#connection', { state: 'hidden' });
  await page.click('#pause');
  await page.waitForSelector('#pause[aria-pressed=true]');
});

test('a heavy scene says so, and can be left for a light one', async (t) => {
  const rope = (i) => `  - { kind: tentacle, from: [0, ${i * 99}], angle: 0, length: 20000, links: 1000 }`;
  const ropes = Array.from({ length: 30 }, (_, i) => rope(i)).join('\n');
  const file = writeScene(t, `size: [320, 200]\nobjects:\n${ropes}`, 'heavy.yaml');
  writeFileSync(join(dirname(file), 'light.yaml'), BALL);
  const page = await openPage(t, (await serve(t, [dirname(file)])).url);
  await waitForText(page, '#slow', 'runs slowly');
  await page.selectOption('#scene', 'light.yaml');
  await waitForPixel(page, [80, 70], RED);
  await page.waitForSelector('#slow', { state: 'hidden' });
});

test('the probe names what contributes most, lists the rest, and does not go stale', async (t) => {
  const veil = '  - { kind: shape, id: veil, rect: [0, 0, 320, 200], color: "#00000020" }\n';
  const file = writeScene(t, FALLING + veil);
  const page = await openPage(t, (await serve(t, [file, '--tick', '0'])).url);
  const probe = async () => {
    await page.keyboard.down('Alt');
    await page.mouse.click(...(await placeOf(page, [80, 70])));
    await page.keyboard.up('Alt');
    await waitForText(page, '#probe-text', /^hero/);
  };
  await probe();
  await waitForText(page, '#probe-others', 'veil 13%');
  assert.equal(await page.inputValue('#object'), 'hero');
  for (const outdate of [
    () => page.click('#step'),
    () => page.mouse.wheel(0, -20),
    () => writeFileSync(file, FALLING),
  ]) {
    await outdate();
    await page.waitForSelector('#probe', { state: 'hidden' });
    await probe();
  }
  await page.click('#pause');
  await waitForText(page, '#probe-text', /^background/);
  assert.equal(await page.inputValue('#object'), 'hero');
});

function tooSmall(page) {
  return page.locator('button, select, input, summary, #targets canvas').evaluateAll((all) =>
    all
      .map((control) => [control.id || control.ariaLabel, control.getBoundingClientRect()])
      .filter(([, { width, height, left, right }]) => {
        return width > 0 && (Math.min(width, height) < 43.9 || left < 0 || right > innerWidth);
      })
      .map(([name]) => name),
  );
}

test("on a phone 360 px wide every control is 44 px, the dungeon's too", async (t) => {
  const { url } = await serve(t, ['scenes/dungeon.yaml', '--tick', '0']);
  const director = await Viewer.connect(url, { hidden: true });
  t.after(() => director.close());
  const page = await openPage(t, url, { ...SMALL_PHONE, init: logSent });
  director.send({ type: 'loop', test: 'escape' });
  director.send({ type: 'pause' });
  director.send({ type: 'seek', tick: 1180 });
  await page.waitForSelector('#targets [aria-label=again]');
  assert.deepEqual(await tooSmall(page), []);
  assert.ok((await page.locator('#scrub').boundingBox()).width > 250);

  for (const action of ['left', 'right', 'grab', 'jump', 'again']) {
    const { x, y, width, height } = await page.locator(`#targets [aria-label=${action}]`).boundingBox();
    await page.touchscreen.tap(x + 1, y + 1);
    await page.touchscreen.tap(x + width - 1, y + height - 1);
    const pressed = await page.evaluate(() => window.sent.splice(0).filter(({ value }) => value === 1));
    assert.deepEqual(pressed.map(({ name }) => name), [action, action]);
  }
  await page.tap('#toggle-panel');
  await page.tap('summary:text("Tests")');
  await page.selectOption('#object', 'arcade');
  await page.waitForSelector('[name="arcade.rim"]');
  assert.deepEqual(await tooSmall(page), []);
});

test('shortcuts are where their labels say on AZERTY and QWERTZ', async (t) => {
  const file = writeScene(t, BALL);
  const page = await openPage(t, (await serve(t, [file, '--tick', '0'])).url);
  const press = (key, code, shiftKey = false) =>
    page.evaluate((init) => {
      for (const type of ['keydown', 'keyup']) {
        document.body.dispatchEvent(new KeyboardEvent(type, { ...init, bubbles: true }));
      }
    }, { key, code, shiftKey });
  const shape = () => page.getAttribute('#second-shape', 'aria-pressed');

  await press('.', 'Comma', true); // AZERTY
  await page.waitForSelector('#tick:text-is("1")');
  await press('m', 'Semicolon');
  await page.waitForSelector('#marks button', { state: 'attached' });
  await press(',', 'KeyM');
  await page.waitForSelector('#tick:text-is("0")');
  await press('z', 'KeyY'); // QWERTZ
  assert.equal(await shape(), null);
  await press('y', 'KeyZ');
  assert.equal(await shape(), 'true');
  assert.equal(await page.getAttribute('#second-shape', 'title'), 'Second shape (Y)');

  writeFileSync(file, `${BALL}actions: { jump: KeyZ }\n`);
  await page.waitForSelector('#second-shape[title="Second shape (Z)"]');
  await press('y', 'KeyZ');
  assert.equal(await shape(), 'true');
  await press('z', 'KeyY');
  assert.equal(await shape(), 'false');
});

test('a transparent background stays transparent while the picture moves', async (t) => {
  const text = `${FALLING}background: transparent\n`;
  const page = await openPage(t, (await serve(t, [writeScene(t, text), '--tick', '0'])).url, {
    init: () => {
      window.alphas = new Set();
      new MutationObserver(() => {
        const context = document.querySelector('#view[data-tick]')?.getContext('2d');
        if (context) window.alphas.add(context.getImageData(120, 70, 1, 1).data[3]);
      }).observe(document, { subtree: true, attributeFilter: ['data-tick'] });
    },
  });
  await page.click('#pause');
  await waitForPixel(page, [80, 150], RED);
  assert.deepEqual(await page.evaluate(() => [...window.alphas]), [0]);
});

test('on loopback a busy page gets fewer pictures, and none that is coarser', async (t) => {
  const page = await openPage(t, (await serve(t, [])).url, {
    init: () => {
      const { send } = WebSocket.prototype;
      WebSocket.prototype.send = function (text) {
        setTimeout(() => send.call(this, text), 150);
      };
    },
    ready: 'body',
  });
  const patches = [];
  page.on('websocket', (socket) =>
    socket.on('framereceived', ({ payload }) => {
      const packet = typeof payload === 'string' ? undefined : readPacket(payload);
      if (packet?.kind === PacketKind.TILES) patches.push(readPatches(packet.body)[0]);
    }),
  );
  await page.reload();
  await until(() => patches.length >= 12);
  const coarse = patches.slice(2).filter(({ quality, shrink }) => shrink > 1 || (quality || 100) < 88);
  assert.equal(coarse.length, 0);
});

test('in a crowd a page shares a picture that it magnifies, and at rest gets its own', async (t) => {
  const text = FALLING.replace('[320, 200]', '[1280, 720]').replace('[0, 100]', '[0, 0]');
  const moving = `${text}  - { kind: shape, radius: 9, at: { sine: [[400, 99], [900, 99]] } }\n`;
  const { url } = await serve(t, [writeScene(t, moving)]);
  const page = await openPage(t, url);
  const own = await page.locator('#view').boundingBox();
  const rooms = Array.from({ length: 12 }, (_, i) => ({ room: [1270 - i * 9, 900] }));
  const crowd = await Promise.all(rooms.map((view) => Viewer.connect(url, view)));
  t.after(() => crowd.forEach((viewer) => viewer.close()));
  await page.waitForSelector('#frame.magnified');
  const shared = await page.locator('#view').boundingBox();
  assert.ok(Math.abs(shared.width - own.width) <= 2, `${shared.width} for ${own.width}`);
  const scale = (await page.locator('#view').evaluate((view) => view.width)) / 1280;
  await page.mouse.move(...(await placeOf(page, [80 * scale, 70 * scale])));
  await page.mouse.down();
  await page.mouse.move(...(await placeOf(page, [600 * scale, 400 * scale])));
  await waitForPixel(page, [600 * scale, 400 * scale], RED);

  await page.keyboard.press('KeyP');
  await page.waitForSelector(`#view[width="${own.width}"][data-exact=true]`);
  await until(() => crowd.every(({ last }, i) => last.layout.size[0] === rooms[i].room[0]));
});

test('the marked range downloads as the animation that `render` makes of it', async (t) => {
  const file = writeScene(t, FALLING);
  const page = await openPage(t, (await serve(t, [file, '--tick', '10'])).url);
  await page.click('summary:text("Tests")');
  await page.click('#mark');
  await page.click('#save-gif');
  await page.getByText("mark the animation's first moment and its last").waitFor();
  for (let i = 0; i < 6; i++) await page.keyboard.press('.');
  await page.waitForSelector('#tick:text-is("16")');
  await page.click('#mark');
  for (const [format, flags] of Object.entries({ gif: [], webp: ['--quality', '85'] })) {
    const [download] = await Promise.all([page.waitForEvent('download'), page.click(`#save-${format}`)]);
    assert.equal(download.suggestedFilename(), `scene.${format}`);
    const expected = join(dirname(file), `expected.${format}`);
    await tendril('render', file, '--ticks', '10..16', '--every', '2', ...flags, '-o', expected);
    assert.deepEqual(readFileSync(await download.path()), readFileSync(expected));
  }
});
