// Drives the page in the Chromium on PATH, or the one that CHROMIUM names.

import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { after } from 'node:test';
import { chromium } from 'playwright-core';

import { PATIENCE_MS, scratchFolder, tendril } from './server.js';

export const PHONE = {
  viewport: { width: 390, height: 780 },
  deviceScaleFactor: 2,
  hasTouch: true,
};

let launched;
after(async () => (await launched)?.close());

function launch() {
  const candidates = process.env.PATH.split(delimiter).map((folder) => join(folder, 'chromium'));
  const executablePath = process.env.CHROMIUM ?? candidates.find(existsSync);
  return chromium.launch({
    executablePath,
    args: ['--disable-quic', '--force-color-profile=srgb'],
  });
}

/** Waits for the first picture. A script error fails the test `t`. */
export async function openPage(t, url, { init, ready = '#view[data-tick]', ...options } = {}) {
  const browser = await (launched ??= launch());
  const context = await browser.newContext({ viewport: { width: 1000, height: 700 }, ...options });
  context.setDefaultTimeout(PATIENCE_MS);
  const page = await context.newPage();
  const errors = [];
  page.on('pageerror', (error) => errors.push(error));
  t.after(async () => {
    await context.close();
    assert.deepEqual(errors, []);
  });
  if (init) await page.addInitScript(init);
  await page.goto(url);
  await page.waitForSelector(ready);
  return page;
}

export function withQuery(url, query) {
  const changed = new URL(url);
  for (const [name, value] of Object.entries(query)) changed.searchParams.set(name, value);
  return changed.href;
}

/** Where a pixel of the picture is in the window. */
export async function placeOf(page, [x, y]) {
  const box = await page.locator('#view').boundingBox();
  const scale = box.width / (await page.locator('#view').evaluate((view) => view.width));
  return [box.x + x * scale, box.y + y * scale];
}

/**
 * Gives a function that takes a type of touch event and each finger's pixel of the picture, as
 * [x, y] or [x, y, id].
 */
export async function fingersOn(page) {
  const devtools = await page.context().newCDPSession(page);
  return async (type, ...points) => {
    const places = await Promise.all(points.map((point) => placeOf(page, point)));
    const touchPoints = places.map(([x, y], i) => ({ x, y, id: points[i][2] ?? i }));
    await devtools.send('Input.dispatchTouchEvent', { type, touchPoints });
  };
}

export function setHidden(page, hidden) {
  return page.evaluate((value) => {
    Object.defineProperty(document, 'hidden', { value, configurable: true });
    document.dispatchEvent(new Event('visibilitychange'));
  }, hidden);
}

/** Waits until a pixel of the picture is within `levels` of [r, g, b]. */
export function waitForPixel(page, at, color, levels = 24) {
  return page.waitForFunction(
    ([[x, y], wanted, within]) => {
      const context = new OffscreenCanvas(1, 1).getContext('2d');
      context.drawImage(document.querySelector('#view'), -x, -y);
      const { data } = context.getImageData(0, 0, 1, 1);
      return wanted.every((channel, i) => Math.abs(data[i] - channel) <= within);
    },
    [at, color, levels],
    { polling: 50 },
  );
}

export function waitForText(page, selector, text) {
  return page.locator(selector, { hasText: text }).waitFor();
}

/** The PNG that `tendril render` gives. */
export async function rendered(t, ...args) {
  const file = join(scratchFolder(t), 'picture.png');
  await tendril('render', ...args, '-o', file);
  return readFileSync(file);
}

/** The share of the PNG's pixels that are within `levels` of `other`: a PNG, or else #view. */
export async function likeness(page, png, levels, other) {
  return (await compared(page, png, levels, other)).share;
}

/** That share, and the mean difference of the colour channels in levels. */
export function compared(page, png, levels, other) {
  const files = [png, other].map((file) => file?.toString('base64'));
  return page.evaluate(
    async ([encoded, within]) => {
      const pixelsOf = async (text) => {
        const bytes = Uint8Array.from(atob(text ?? ''), (letter) => letter.charCodeAt(0));
        const view = document.querySelector('#view');
        const image = text ? await createImageBitmap(new Blob([bytes])) : view;
        const context = new OffscreenCanvas(image.width, image.height).getContext('2d');
        context.drawImage(image, 0, 0);
        return context.getImageData(0, 0, image.width, image.height);
      };
      const [a, b] = await Promise.all(encoded.map(pixelsOf));
      if (a.width !== b.width || a.height !== b.height) return { share: 0, mean: 255 };
      const far = (i) => Math.abs(a.data[i] - b.data[i]) > within;
      let alike = 0;
      let sum = 0;
      for (let i = 0; i < a.data.length; i += 4) {
        if (!far(i) && !far(i + 1) && !far(i + 2) && !far(i + 3)) alike += 1;
        for (let c = i; c < i + 3; c++) sum += Math.abs(a.data[c] - b.data[c]);
      }
      const count = a.width * a.height;
      return { share: alike / count, mean: sum / 3 / count };
    },
    [files, levels],
  );
}
