// What the page shows, and what a hand does to it.

import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import test from 'node:test';

import { PHONE, compared, fingersOn, likeness, openPage, placeOf, rendered } from './helpers/page.js';
import { waitForPixel, waitForText, withQuery } from './helpers/page.js';
import { BALL, BLACK, FALLING, RED } from './helpers/scenes.js';
import { serve, tendril, until, writeScene } from './helpers/server.js';

const ROOMY = { viewport: { width: 1400, height: 900 } };

test("dragging the demo's hero changes the picture", async (t) => {
  const { url } = await serve(t, ['--tick', '0']);
  const page = await openPage(t, url, ROOMY);
  const { at } = JSON.parse(await tendril('inspect', 'scenes/demo.yaml')).objects.hero;
  const target = [at[0] + 120, at[1] - 60];
  await page.mouse.move(...(await placeOf(page, at)));
  await page.mouse.down();
  await page.mouse.move(...(await placeOf(page, target)));
  for (let tick = 0; tick < 30; tick++) await page.keyboard.press('.');
  await page.waitForSelector('#view[data-tick="30"][data-exact=true]');
  assert.ok(
    (await likeness(page, await rendered(t, 'scenes/demo.yaml', '--tick', '30'), 8)) < 0.998,
  );

  await page.mouse.up();
  await page.click('#probe-tool');
  await page.mouse.click(...(await placeOf(page, target)));
  await waitForText(page, '#probe', 'hero');
});

for (const mode of ['frames', 'vertices']) {
  test(`a body follows the mouse in a running scene, as ${mode}`, async (t) => {
    const { url } = await serve(t, [writeScene(t, BALL)]);
    const page = await openPage(t, withQuery(url, { mode }));
    await page.mouse.move(...(await placeOf(page, [80, 70])));
    await page.mouse.down();
    await page.mouse.move(...(await placeOf(page, [240, 70])), { steps: 4 });
    await waitForPixel(page, [240, 70], RED);
    await waitForPixel(page, [80, 70], BLACK);
    assert.equal(await page.getAttribute('#view', 'data-mode'), mode);
  });
}

test('losing the focus drops what the mouse holds', async (t) => {
  const { url } = await serve(t, [writeScene(t, FALLING), '--tick', '0']);
  const page = await openPage(t, url);
  await page.mouse.move(...(await placeOf(page, [80, 70])));
  await page.mouse.down();
  await page.mouse.move(...(await placeOf(page, [240, 70])));
  await page.keyboard.press('KeyP');
  await waitForPixel(page, [240, 70], RED);
  // While it is still arriving, letting go would throw it aside.
  await page.waitForFunction(() => Number(document.querySelector('#tick').textContent) > 120);
  await waitForPixel(page, [240, 195], BLACK);
  await page.evaluate(() => dispatchEvent(new Event('blur')));
  await waitForPixel(page, [240, 195], RED);
});

test('at rest the screen has exactly the bytes of `tendril render`, on a dense one too', async (t) => {
  const { url } = await serve(t, ['--tick', '120']);
  const page = await openPage(t, url, {
    viewport: { width: 800, height: 500 },
    deviceScaleFactor: 2,
  });
  await page.waitForSelector('#view[data-tick="120"][data-exact=true]');
  const expected = await rendered(t, 'scenes/demo.yaml', '--tick', '120');
  assert.equal(await likeness(page, expected, 0, await page.locator('#view').screenshot()), 1);

  const [download] = await Promise.all([page.waitForEvent('download'), page.click('#snapshot')]);
  assert.equal(download.suggestedFilename(), 'demo-120.png');
  assert.deepEqual(readFileSync(await download.path()), expected);
});

test('as vertices, 97% of every gallery scene is within 8 levels of the CPU', async (t) => {
  const { url } = await serve(t, ['--tick', '30']);
  const page = await openPage(t, withQuery(url, { mode: 'vertices' }), ROOMY);
  const names = await page.locator('#scene option').evaluateAll((all) => all.map((o) => o.value));
  const files = readdirSync('scenes').filter((name) => name.endsWith('.yaml'));
  assert.deepEqual(
    files.filter((name) => !names.includes(name)),
    [],
  );
  for (const [index, name] of names.entries()) {
    if (index > 0) {
      await page.locator('#view').evaluate((view) => delete view.dataset.tick);
      await page.selectOption('#scene', name);
    }
    await page.waitForSelector('#view[data-tick="30"]');
    assert.equal(await page.getAttribute('#view', 'data-mode'), 'vertices', name);
    const window = await page.locator('#view').evaluate((view) => `${view.width}x${view.height}`);
    const expected = await rendered(t, `scenes/${name}`, '--tick', '30', '--window', window);
    const { share, mean } = await compared(page, expected, 8);
    t.diagnostic(`${name}: ${(share * 100).toFixed(2)}%, a mean of ${mean.toFixed(2)}`);
    assert.ok(share >= 0.97 && mean < 3, name);
  }
});

test('vertices draw clips, layers and blending as the CPU does, frame after frame', async (t) => {
  const file = 'tests/browser/helpers/blending.yaml';
  const page = await openPage(t, (await serve(t, [file, '--tick', '0'])).url);
  await page.check('#mode-vertices');
  await page.waitForSelector('#view[data-mode=vertices]');
  for (let tick = 1; tick <= 8; tick++) {
    await page.click('#step');
    await page.waitForSelector(`#view[data-mode=vertices][data-tick="${tick}"]`);
  }
  const share = await likeness(page, await rendered(t, file, '--tick', '8'), 8);
  assert.ok(share >= 0.97, `${share}`);
});

test('vertices draw light, shadows, bloom, blur, particles and ripples as the CPU does', async (t) => {
  const file = 'tests/browser/helpers/atmosphere.yaml';
  const { url } = await serve(t, [file, '--tick', '20']);
  const page = await openPage(t, withQuery(url, { mode: 'vertices' }));
  await page.waitForSelector('#view[data-mode=vertices][data-tick="20"]');
  const { share, mean } = await compared(page, await rendered(t, file, '--tick', '20'), 8);
  t.diagnostic(`${(share * 100).toFixed(2)}%, a mean of ${mean.toFixed(2)}`);
  assert.ok(share >= 0.97 && mean < 1.5);
});

test('without WebGL2, or once it is lost, the page falls back to frames and says so', async (t) => {
  const url = withQuery((await serve(t, [writeScene(t, BALL)])).url, { mode: 'vertices' });
  const init = () => {
    const { getContext } = HTMLCanvasElement.prototype;
    delete window.WebGL2RenderingContext;
    HTMLCanvasElement.prototype.getContext = function (kind, options) {
      return kind === 'webgl2' ? null : getContext.call(this, kind, options);
    };
  };
  const without = await openPage(t, url, { init });
  await waitForText(without, '#fallback', 'no WebGL2');
  await waitForPixel(without, [80, 70], RED);

  const page = await openPage(t, url);
  await page
    .locator('#view')
    .evaluate((view) => view.getContext('webgl2').getExtension('WEBGL_lose_context').loseContext());
  await waitForText(page, '#fallback', 'context was lost');
  await page.waitForSelector('#view[data-mode=frames]');
  await waitForPixel(page, [80, 70], RED);
  await page.check('#mode-vertices');
  await page.waitForSelector('#view[data-mode=vertices]');
  await waitForPixel(page, [80, 70], RED);
});

test('an area that was sent shrunken has no dark edge', async (t) => {
  const scene = 'size: [16, 8]\nobjects: [{ kind: shape, rect: [0, 0, 8, 8], color: white }]';
  const file = writeScene(t, scene);
  const png = await rendered(t, file);
  const page = await openPage(t, (await serve(t, [file])).url);
  // The white half, at twice its size.
  const header = Buffer.from(Uint16Array.of(2 << 8, 0, 0, 1, png.length, 0, 0, 0, 16, 16).buffer);
  const darkest = await page.evaluate(
    async (body) => {
      const painter = new (await import('./picture/tiles.js')).TilePainter();
      await painter.paint(Uint8Array.from(body), [32, 16]);
      return Math.min(...painter.canvas.getContext('2d').getImageData(0, 0, 16, 16).data);
    },
    [...header, ...png],
  );
  assert.equal(darkest, 255);
});

test('a frame that WebGL cannot draw comes as pixels', async (t) => {
  const colors = Array(40).fill('red').join(', ');
  const scene = `size: [64, 64]\nobjects: [{ kind: sky, gradient: [${colors}] }]`;
  const { url } = await serve(t, [writeScene(t, scene)]);
  const page = await openPage(t, withQuery(url, { mode: 'vertices' }));
  await waitForText(page, '#fallback', 'WebGL cannot draw');
  await waitForPixel(page, [32, 32], RED);
});

test("the clock is shared, but zoom and overlays are each viewer's own", async (t) => {
  const file = writeScene(t, FALLING);
  const { url, viewUrl } = await serve(t, [file, '--tick', '0']);
  const [page, other] = [await openPage(t, url), await openPage(t, viewUrl)];
  assert.ok(await other.isDisabled('#pause'));
  await page.locator('#scrub').fill('50');
  await page.click('#step-back');
  const expected = await rendered(t, file, '--tick', '49');
  await page.waitForSelector('#view[data-tick="49"][data-exact=true]');

  for (const overlay of ['#show-physics', '#show-wireframe']) {
    await page.check(overlay);
    await until(async () => (await likeness(page, expected, 40)) < 1);
    await page.uncheck(overlay);
    await until(async () => (await likeness(page, expected, 0)) === 1);
  }
  // The hero, at about (80, 104), doubles in size and stays under the mouse.
  await page.mouse.move(...(await placeOf(page, [80, 104])));
  await page.mouse.wheel(0, -400);
  await waitForText(page, '#reset-zoom', '200%');
  await waitForPixel(page, [30, 104], RED);
  await waitForPixel(page, [130, 104], RED);
  await page.mouse.down({ button: 'right' });
  await page.mouse.move(...(await placeOf(page, [200, 104])));
  await waitForPixel(page, [250, 104], RED);

  await other.waitForSelector('#view[data-tick="49"][data-exact=true]');
  assert.equal(await likeness(other, expected, 0), 1);
  await page.mouse.up({ button: 'right' });
  await page.click('#restart');
  await other.waitForSelector('#view[data-tick="0"]');
});

test('the clip overlay outlines a clip', async (t) => {
  const clipped = BALL.replace('radius: 30', 'radius: 30, clip: M 10.5 10 H 200 V 120 H 10.5 Z');
  const page = await openPage(t, (await serve(t, [writeScene(t, clipped)])).url);
  await waitForPixel(page, [10, 60], [0, 0, 0]);
  await page.check('#show-clips');
  await waitForPixel(page, [10, 60], [230, 99, 198]);
});

test("the bar's controls do not overlap on a phone, whichever way it is held", async (t) => {
  const page = await openPage(t, (await serve(t, [writeScene(t, BALL)])).url, PHONE);
  for (const width of [360, 667, 721, 780, 961]) {
    await page.setViewportSize({ width, height: 400 });
    const overflow = await page.evaluate(() =>
      ['#bar', '#transport', '#tools'].filter((selector) => {
        const { scrollWidth, clientWidth } = document.querySelector(selector);
        return scrollWidth > clientWidth;
      }),
    );
    assert.deepEqual(overflow, [], `${width}`);
  }
});

test('on a phone the page fits, a finger drags and two zoom', async (t) => {
  const page = await openPage(t, (await serve(t, [writeScene(t, BALL)])).url, PHONE);
  const overflow = await page.evaluate(() =>
    [...document.querySelectorAll('#bar *')].filter(
      (element) => element.getBoundingClientRect().right > innerWidth,
    ),
  );
  assert.deepEqual(overflow, []);
  const touch = await fingersOn(page);
  await touch('touchStart', [80, 70]);
  await touch('touchMove', [240, 70]);
  await waitForPixel(page, [240, 70], RED);
  await touch('touchEnd');

  await touch('touchStart', [120, 120], [200, 120]);
  await touch('touchMove', [40, 120], [280, 120]);
  await waitForText(page, '#reset-zoom', '300%');
});
