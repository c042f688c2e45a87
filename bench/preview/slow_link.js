// A proxy on loopback that limits the rate and adds delay. Like a real router it has a deep buffer,
// so a server that sends too much sees delay rather than loss.

import { once } from 'node:events';
import { connect, createServer } from 'node:net';

const SEGMENT_BYTES = 1460;

function relay(from, to, { bitsPerSecond, roundTripMs }) {
  const queue = [];
  let freeAtMs = 0;
  const timer = setInterval(() => {
    while (queue.length > 0 && queue[0].dueMs <= performance.now()) to.write(queue.shift().bytes);
  }, 1);
  from.setNoDelay();
  from.on('data', (data) => {
    for (let start = 0; start < data.length; start += SEGMENT_BYTES) {
      const bytes = data.subarray(start, start + SEGMENT_BYTES);
      freeAtMs = Math.max(freeAtMs, performance.now()) + (bytes.length * 8000) / bitsPerSecond;
      queue.push({ bytes, dueMs: freeAtMs + roundTripMs / 2 });
    }
  });
  from.on('error', () => {}); // `close` follows
  from.on('close', () => {
    clearInterval(timer);
    to.destroy();
  });
}

/** Gives a link to the same server that goes through the proxy. */
export async function startSlowLink(link, limits) {
  const proxy = createServer((near) => {
    const far = connect(new URL(link).port, '127.0.0.1');
    relay(near, far, limits);
    relay(far, near, limits);
  }).listen(0, '127.0.0.1');
  await once(proxy, 'listening');
  const url = Object.assign(new URL(link), { port: proxy.address().port }).href;
  return { url, stop: () => proxy.close() };
}
