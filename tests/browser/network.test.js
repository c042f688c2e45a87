// The server as a process: behind a proxy, short of descriptors, overloaded, and on the wire.

import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import test from 'node:test';

import { EXACT_FLAG, PacketKind } from '../../client/net/messages.js';
import { openPage, waitForPixel } from './helpers/page.js';
import { BALL, FALLING, RED } from './helpers/scenes.js';
import { freePort, scratchFolder, serve, tendril, until, writeScene } from './helpers/server.js';
import { Viewer } from './helpers/viewer.js';

async function watch(t, url, view) {
  const viewer = await Viewer.connect(url, view);
  t.after(() => viewer.close());
  return viewer;
}

async function startNginx(t, port, upstreamPort) {
  const folder = scratchFolder(t);
  const certificate = '-x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout key -out cert';
  execFileSync('openssl', ['req', ...certificate.split(' ')], { cwd: folder, stdio: 'ignore' });
  const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'];
  writeFileSync(
    join(folder, 'nginx.conf'),
    `daemon off; master_process off; pid pid; events {}
    http {
      access_log off; ${temporary.map((kind) => `${kind}_temp_path ${kind};`).join(' ')}
      server {
        listen 127.0.0.1:${port} ssl; ssl_certificate cert; ssl_certificate_key key;
        location /art/ {
          proxy_pass http://127.0.0.1:${upstreamPort}/;
          proxy_http_version 1.1;
          proxy_set_header Upgrade $http_upgrade;
          proxy_set_header Connection "upgrade";
        }
      }
    }`,
  );
  const nginx = spawn('nginx', ['-p', `${folder}/`, '-c', 'nginx.conf', '-e', 'errors'], {
    env: { PATH: `${process.env.PATH}:/usr/sbin` },
  });
  t.after(() => nginx.kill());
  await until(() => {
    const socket = connect(port, '127.0.0.1');
    return once(socket, 'connect').then(
      () => socket.destroy(),
      () => false,
    );
  });
}

test('the page works behind nginx, under a sub-path and TLS', async (t) => {
  const [port, upstreamPort] = [await freePort(), await freePort()];
  const address = `https://127.0.0.1:${port}/art/`;
  const args = ['--port', String(upstreamPort), '--public-url', address];
  const { url } = await serve(t, [writeScene(t, BALL), ...args], { env: { TENDRIL_TOKEN: 'key' } });
  assert.equal(url, `${address}?token=key`);
  await startNginx(t, port, upstreamPort);
  await waitForPixel(await openPage(t, url, { ignoreHTTPSErrors: true }), [80, 70], RED);
});

test('a still scene sends nothing while its clock runs', async (t) => {
  const { url } = await serve(t, [writeScene(t, BALL)]);
  const viewer = await watch(t, url);
  await until(() => viewer.last.picture?.flags === EXACT_FLAG);
  const { bytes, last } = viewer;
  await until(async () => {
    const visitor = await watch(t, url);
    return (await until(() => visitor.last.state)).tick > last.picture.tick + 70;
  });
  assert.equal(viewer.bytes, bytes);
});

// Steps, so that the figure is that of 60 frames a second however slow this machine is.
async function vertexBitsPerSecond(t, args) {
  const viewer = await watch(t, (await serve(t, [...args, '--tick', '30'])).url, {
    mode: 'vertices',
  });
  await until(() => viewer.last.picture?.tick === 30);
  let bytes = 0;
  for (let frame = 0; frame < 60; frame++) {
    viewer.send({ type: 'step' });
    const [packet] = await once(viewer, 'picture');
    assert.equal(packet.kind, PacketKind.VERTICES);
    bytes += packet.body.length + 18; // the packet's header, and the WebSocket's
  }
  t.diagnostic(`${(bytes * 8) / 1000} kbit/s`);
  return bytes * 8;
}

test('as vertices the demo takes under 8 Mbit/s', async (t) => {
  assert.ok((await vertexBitsPerSecond(t, [])) < 8e6);
});

test('as vertices a river and scrolling layers take under 100 kbit/s', async (t) => {
  assert.ok((await vertexBitsPerSecond(t, ['bench/preview/flowing.yaml'])) < 100e3);
});

test('a viewer who stops acknowledging is dropped, and the others go on', async (t) => {
  const { url } = await serve(t, [writeScene(t, FALLING)]);
  const [good, stalled] = [await watch(t, url), await watch(t, url)];
  stalled.send = () => {};
  const [code] = await once(stalled.socket, 'close');
  assert.equal(code, 1008);
  good.send({ type: 'restart' });
  await once(good, 'picture');
});

test('running out of descriptors is survived', async (t) => {
  const limit = 32;
  const launcher = ['sh', '-c', `ulimit -n ${limit} && exec "$@"`, 'sh'];
  const { url, pid } = await serve(t, [writeScene(t, BALL)], { launcher });
  const sockets = Array.from({ length: 2 * limit }, () => connect(new URL(url).port, '127.0.0.1'));
  await until(() => readdirSync(`/proc/${pid}/fd`).length >= limit);
  for (const socket of sockets) socket.destroy();
  assert.equal((await fetch(new URL('healthz', url))).status, 200);
  const viewer = await watch(t, url);
  await until(() => viewer.last.layout);
});

test('a scene too heavy for real time still answers /healthz and SIGTERM', async (t) => {
  const rope = (i) =>
    `  - { kind: tentacle, from: [0, ${i * 99}], angle: 0, length: 20000, links: 1000 }`;
  const ropes = Array.from({ length: 30 }, (_, i) => rope(i)).join('\n');
  const server = await serve(t, [writeScene(t, `size: [320, 200]\nobjects:\n${ropes}`)]);
  const viewer = await watch(t, server.url);
  await until(() => viewer.last.picture?.tick > 2);
  assert.equal((await fetch(new URL('healthz', server.url))).status, 200);
  assert.equal(await server.stop(), 0);
});

test('with no viewer the server sleeps', async (t) => {
  const { url, pid } = await serve(t, [writeScene(t, FALLING)]);
  const viewer = await watch(t, url);
  await until(() => viewer.last.picture?.tick > 2);
  viewer.close();
  const statusOf = (thread) => {
    try {
      return readFileSync(`/proc/${pid}/task/${thread}/status`, 'utf8');
    } catch (error) {
      if (!['ENOENT', 'ESRCH'].includes(error.code)) throw error;
      return 'State: running, and has just ended';
    }
  };
  const wakeUps = () =>
    readdirSync(`/proc/${pid}/task`)
      .map(statusOf)
      .map((status) => status.match(/^(State|\w*voluntary_ctxt_switches):.*/gm))
      .join();
  let quiet = { since: Date.now() };
  await until(() => {
    if (wakeUps() !== quiet.reading) quiet = { since: Date.now(), reading: wakeUps() };
    return Date.now() - quiet.since > 500 && !quiet.reading.includes('running');
  });
});

test('a scene that does not fit in memory exits 3', async (t) => {
  const file = writeScene(
    t,
    `size: [8, 8]
textures: { vast: { generate: glow, size: [11000, 11000] } }
objects: [{ kind: sprite, texture: vast, at: [4, 4] }]`,
  );
  const launcher = ['sh', '-c', 'ulimit -v 400000 && exec "$@"', 'sh'];
  await assert.rejects(
    serve(t, [file, '--threads', '2'], { launcher }),
    /exited with 3: .*out of memory/,
  );
});

test('bad input exits 2 and a port in use 3, each with its cause', async (t) => {
  const broken = writeScene(t, BALL.replace('radius', 'radios'));
  await assert.rejects(tendril('serve', broken), { code: 2, stderr: /scene\.yaml:10:.*radios/ });
  await assert.rejects(tendril('serve', 'nothing.yaml'), { code: 2, stderr: /no such file/ });
  const file = writeScene(t, BALL);
  const { port } = new URL((await serve(t, [file])).url);
  await assert.rejects(tendril('serve', file, '--port', port), { code: 3, stderr: /--port/ });
});
