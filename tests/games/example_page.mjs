// Opens an engine's example in Chromium, from a project that has installed the npm package.

import { once } from 'node:events';
import { cpSync, existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';

import { openPage } from '../browser/helpers/page.js';
import { REACH, newProject, pack } from './helpers.mjs';

const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.mjs': 'text/javascript' };

export async function openExample(t, name) {
  const folder = newProject(t);
  cpSync('examples/games', folder, { recursive: true });
  pack(REACH, join(folder, 'reach.tendril'));
  const server = createServer(({ url }, response) => {
    const file = join(folder, url);
    response.writeHead(existsSync(file) ? 200 : 404, { 'content-type': TYPES[extname(url)] ?? '' });
    response.end(existsSync(file) ? readFileSync(file) : '');
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  t.after(() => server.close());
  const page = await openPage(t, `http://127.0.0.1:${server.address().port}/${name}.html`, { ready: 'canvas', init: addHelpers });
  await page.waitForFunction(() => globalThis.cave);
  return { page, folder };
}

function addHelpers() {
  globalThis.openPack = async (file) => (await import('tendril')).load(await (await fetch(file)).arrayBuffer());
  /** In levels, between what was just drawn and a world's pixels at [left, top], over black. */
  globalThis.meanGap = (canvas, { width, height, data }, left = 0, top = 0) => {
    const context = new OffscreenCanvas(width, height).getContext('2d');
    context.drawImage(canvas, -left, -top);
    const drawn = context.getImageData(0, 0, width, height).data;
    const gapAt = (i) => (i % 4 < 3 ? Math.abs((data[i] * data[i | 3]) / 255 - drawn[i]) : 0);
    return drawn.reduce((sum, _, i) => sum + gapAt(i), 0) / (3 * width * height);
  };
}
