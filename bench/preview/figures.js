// The live preview's figures, from viewers that speak the protocol but decode no picture.
//
//   node bench/preview/figures.js [--seconds N] [--churn-seconds N] [NAME...]

import { once } from 'node:events';
import { cpSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';

import { PacketKind } from '../../client/net/messages.js';
import { readPatches } from '../../client/picture/tiles.js';
import { startServer, tendril, until } from '../../tests/browser/helpers/server.js';
import { Viewer } from '../../tests/browser/helpers/viewer.js';
import { startSlowLink } from './slow_link.js';

const WARM_UP_MS = 2000;
const { values: flags, positionals: chosen } = parseArgs({
  allowPositionals: true,
  options: {
    seconds: { type: 'string', default: '20' },
    'churn-seconds': { type: 'string', default: '600' },
  },
});
const seconds = Number(flags.seconds);

function percentile(values, share) {
  const sorted = [...values].sort((a, b) => a - b);
  return sorted[Math.min(Math.floor(sorted.length * share), sorted.length - 1)];
}

function megabytes(pid, name = 'VmRSS') {
  return (
    Number(new RegExp(`${name}:\\s*(\\d+)`).exec(readFileSync(`/proc/${pid}/status`))[1]) / 1000
  );
}

/** The pictures that a viewer gets from now on: one entry for each new tick. */
function logPictures(viewer) {
  const log = [];
  viewer.on('picture', ({ kind, tick, body }) => {
    if (tick === log.at(-1)?.tick) return;
    const quality = kind === PacketKind.TILES ? readPatches(body)[0].quality || 100 : undefined;
    log.push({ tick, quality, atMs: performance.now() });
  });
  return log;
}

/** Swings the demo's hero about, and logs how long each move takes to show. */
async function dragHero(viewer) {
  const [x, y] = JSON.parse(await tendril('inspect', 'scenes/demo.yaml')).objects.hero.at;
  viewer.send({ type: 'restart' });
  viewer.send({ type: 'pointer', phase: 'down', at: [x, y] });
  const latencies = [];
  const waiting = [];
  viewer.on('picture', ({ stamp }) => {
    while (waiting[0]?.stamp <= stamp) latencies.push(performance.now() - waiting.shift().atMs);
  });
  let stamp = 0;
  // Out of step with the ticks, so that moves land at every point between two.
  const timer = setInterval(() => {
    waiting.push({ stamp: ++stamp, atMs: performance.now() });
    const at = [x + 150 * Math.sin(stamp / 20), y + 60 * Math.sin(stamp / 13)];
    viewer.send({ type: 'pointer', phase: 'move', at, stamp });
  }, 23);
  viewer.socket.on('close', () => clearInterval(timer));
  return latencies;
}

async function oneViewer({ url, pid }, mode, drags = true) {
  const viewer = await Viewer.connect(url, { mode });
  const latencies = drags ? await dragHero(viewer) : [];
  await sleep(WARM_UP_MS);
  latencies.length = viewer.bytes = 0;
  const log = logPictures(viewer);
  await sleep(seconds * 1000);
  viewer.close();
  return {
    frames_per_second: log.length / seconds,
    input_to_frame_ms_median: percentile(latencies, 0.5),
    kbit_per_second: (viewer.bytes * 8) / 1000 / seconds,
    peak_memory_mb: megabytes(pid, 'VmHWM'),
  };
}

async function crowd({ url }) {
  const viewers = await Promise.all(Array.from({ length: 101 }, () => Viewer.connect(url)));
  await sleep(WARM_UP_MS);
  const stalled = viewers.pop();
  stalled.socket.pause();
  const logs = viewers.map(logPictures);
  await sleep(seconds * 1000);
  for (const viewer of viewers) viewer.close();
  stalled.send = () => {};
  stalled.socket.resume();
  const closed = stalled.socket.readyState === stalled.socket.CLOSED;
  const dropped = closed || (await Promise.race([once(stalled.socket, 'close'), sleep(1000)]));
  stalled.close();
  const rates = logs.map((log) => log.filter(({ quality }) => quality >= 75).length / seconds);
  return {
    good_pictures_per_second_least: Math.min(...rates),
    good_pictures_per_second_median: percentile(rates, 0.5),
    stalled_viewer_dropped: Boolean(dropped),
  };
}

// A second viewer, on a fast link and with a tiny picture, tells when each tick happened.
async function slowLink({ url }) {
  const link = await startSlowLink(url, { bitsPerSecond: 2e6, roundTripMs: 100 });
  const [near, far] = [
    await Viewer.connect(url, { room: [64, 36] }),
    await Viewer.connect(link.url),
  ];
  const truth = logPictures(near);
  await sleep(WARM_UP_MS);
  const log = logPictures(far);
  await sleep(seconds * 1000);
  near.close();
  far.close();
  link.stop();
  const bornMs = ({ tick }) => truth.findLast((picture) => picture.tick <= tick).atMs;
  return {
    frames_per_second: log.length / seconds,
    age_on_arrival_ms_p95: percentile(
      log.map((it) => it.atMs - bornMs(it)),
      0.95,
    ),
    age_when_replaced_ms_p95: percentile(
      log.slice(1).map((it, i) => it.atMs - bornMs(log[i])),
      0.95,
    ),
    quality_median: percentile(
      log.map(({ quality }) => quality),
      0.5,
    ),
  };
}

function picturesPerSecond(log) {
  return log.length / seconds;
}

async function beside({ url }, heavyScene, heavyView) {
  const light = await Viewer.connect(url);
  const heavy = await Viewer.connect(`${url}&scene=${heavyScene}`, heavyView);
  const pinging = setInterval(() => heavy.send({ type: 'ping' }), 500);
  const paces = [];
  heavy.on('pulse', ({ pace }) => paces.push(pace));
  const [log, heavyLog] = [light, heavy].map(logPictures);
  await sleep(seconds * 1000);
  clearInterval(pinging);
  for (const viewer of [light, heavy]) viewer.close();
  const bySecond = Array.from({ length: seconds - 1 }, (_, second) => {
    return log.filter(({ atMs }) => Math.floor((atMs - log[0].atMs) / 1000) === second).length;
  });
  return {
    light_frames_per_second: picturesPerSecond(log),
    light_frames_in_worst_second: Math.min(...bySecond),
    heavy_frames_per_second: picturesPerSecond(heavyLog),
    heavy_percent_of_real_time_least: Math.min(...paces, 1) * 100,
  };
}

async function windows({ url }, mode) {
  const rooms = Array.from({ length: 50 }, (_, i) => [640 + i * 26, 360 + ((i * 37) % 50) * 15]);
  const viewers = await Promise.all(rooms.map((room) => Viewer.connect(url, { room, mode })));
  await sleep(WARM_UP_MS);
  const logs = viewers.map(logPictures);
  await sleep(seconds * 1000);
  for (const viewer of viewers) viewer.close();
  const [first, last] = [logs[0][0], logs[0].at(-1)];
  return {
    frames_per_second_least: Math.min(...logs.map(picturesPerSecond)),
    frames_per_second_median: percentile(logs.map(picturesPerSecond), 0.5),
    ticks_per_second: ((last.tick - first.tick) * 1000) / (last.atMs - first.atMs),
  };
}

// It is as late with each picture as a browser on a busy machine.
async function busyViewer({ url }) {
  const viewer = await Viewer.connect(url);
  const send = viewer.send.bind(viewer);
  let isBusy = false;
  viewer.send = (ack) => (isBusy ? setTimeout(send, 300, ack) : send(ack));
  await sleep(WARM_UP_MS);
  isBusy = true;
  const log = logPictures(viewer);
  await sleep(seconds * 1000);
  viewer.close();
  return {
    frames_per_second: picturesPerSecond(log),
    quality_least: Math.min(...log.map(({ quality }) => quality)),
  };
}

function writeBalls(name, places, radius, others = []) {
  const balls = places.map((at) => ({ kind: 'body', at, radius }));
  writeFileSync(join(copy, name), JSON.stringify({ size: [1280, 720], objects: [...others, ...balls] }));
}

async function churn({ url, pid }) {
  const readings = [];
  const deadline = Date.now() + Number(flags['churn-seconds']) * 1000;
  for (let round = 0; Date.now() < deadline; round++) {
    const view = (i) => ({ mode: i % 2 ? 'vertices' : 'frames', zoom: 1 + ((round + i) % 3) });
    const viewers = await Promise.all([0, 1, 2, 3].map((i) => Viewer.connect(url, view(i))));
    await sleep(500);
    readings.push(megabytes(pid));
    for (const viewer of viewers) viewer.close();
  }
  const fifth = (i) => readings.slice((i * readings.length) / 5, ((i + 1) * readings.length) / 5);
  return { memory_mb_by_fifth_of_run: [0, 1, 2, 3, 4].map((i) => percentile(fifth(i), 0.5)) };
}

/** `edited` gives the file's contents for each round. */
async function reload({ url }, file, edited) {
  const viewer = await Viewer.connect(url);
  const delays = [];
  for (let round = 0; round < 20; round++) {
    await sleep(300 + round);
    await until(() => viewer.last.layout);
    writeFileSync(`${file}.tmp`, edited(round));
    const start = performance.now();
    renameSync(`${file}.tmp`, file);
    await once(viewer, 'scene');
    await once(viewer, 'picture');
    delays.push(performance.now() - start);
  }
  viewer.close();
  return { save_to_frame_ms_median: percentile(delays, 0.5), worst_ms: Math.max(...delays) };
}

const copy = mkdtempSync(join(tmpdir(), 'tendril-'));
cpSync('scenes', copy, { recursive: true });
const demo = join(copy, 'demo.yaml');
const demoText = readFileSync(demo, 'utf8');
const sheet = join(copy, 'dungeon/buttons.png');
const sheets = [join(copy, 'dungeon/outside.png'), sheet].map((file) => readFileSync(file));
writeBalls(
  'pile.json',
  Array.from({ length: 2000 }, (_, i) => [20 + (i % 60) * 20 + (i % 7) / 7, 680 - Math.floor(i / 60) * 20]),
  9,
  [{ kind: 'body', static: true, path: 'M -40 -3000 H 0 V 700 H 1280 V -3000 H 1320 V 760 H -40 Z' }],
);
writeBalls('overlap.json', Array(900).fill([640, 300]), 10);
writeFileSync(
  join(copy, 'transparent.yaml'),
  `${readFileSync('bench/preview/flowing.yaml', 'utf8').replace(/.*kind: sky.*\n/, '')}background: transparent\n`,
);
const benchmarks = {
  frames: [demo, (server) => oneViewer(server, 'frames')],
  vertices: [demo, (server) => oneViewer(server, 'vertices')],
  flowing: ['bench/preview/flowing.yaml', (server) => oneViewer(server, 'vertices', false)],
  crowd: [demo, crowd],
  windows: [demo, (server) => windows(server, 'frames')],
  'windows-vertices': [demo, (server) => windows(server, 'vertices')],
  'beside-pile': [copy, (server) => beside(server, 'pile.json')],
  'beside-overlap': [copy, (server) => beside(server, 'overlap.json')],
  'beside-4k': [demo, (server) => beside(server, 'demo.yaml', { room: [3840, 2160], fill: true })],
  transparent: [join(copy, 'transparent.yaml'), (server) => oneViewer(server, 'frames', false)],
  busy: [demo, busyViewer],
  'slow-link': [demo, slowLink],
  reload: [demo, (server) => reload(server, demo, (round) => `${demoText}# ${round}\n`)],
  texture: [join(copy, 'dungeon.yaml'), (server) => reload(server, sheet, (round) => sheets[round % 2])],
  churn: [demo, churn],
};
try {
  for (const name of chosen.length > 0 ? chosen : Object.keys(benchmarks)) {
    if (!benchmarks[name]) throw new Error(`choose among ${Object.keys(benchmarks).join(', ')}`);
    const [scene, measure] = benchmarks[name];
    const server = await startServer([scene]);
    const figures = await measure(server).finally(server.stop);
    const rounded = (_, value) => (typeof value === 'number' ? Number(value.toFixed(1)) : value);
    console.log(JSON.stringify({ name, ...figures }, rounded));
  }
} finally {
  rmSync(copy, { recursive: true });
}
