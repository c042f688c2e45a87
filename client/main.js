// Joins the parts of the page: what arrives is shown, and what the person does is sent.

import { find, make, offer, onClick, remember, showText } from './dom.js';
import { Gamepads } from './input/gamepads.js';
import { Keyboard } from './input/keyboard.js';
import { Pointers } from './input/pointers.js';
import { ScreenButtons } from './input/screen_buttons.js';
import { Link } from './net/link.js';
import { PacketKind, WEBP_FLAG } from './net/messages.js';
import { Screen } from './picture/screen.js';
import { Bar } from './ui/bar.js';
import { Clock } from './ui/clock.js';
import { abandonTyping, commitTyping } from './ui/controls.js';
import { Edits } from './ui/edits.js';
import { Handles } from './ui/handles.js';
import { Meters } from './ui/meters.js';
import { showNotice } from './ui/notices.js';
import { Probe } from './ui/probe.js';
import { Recorder } from './ui/recorder.js';
import { Tuner } from './ui/tuner.js';
import { Viewpoint } from './ui/viewpoint.js';

/** @import {Handle, Packet, Pair, Send} from './net/messages.js' */

const PANEL_CSS_PX = 320;
const LEAST_CSS_PX_FOR_PANEL = 1000;

let steers = false;
let sceneName = '';
let announced = false;
let isLive = false;

const link = new Link();
const { send } = link;
const bar = new Bar();
const meters = new Meters(link);
const clock = new Clock(send);
const edits = new Edits(send);
const recorder = new Recorder(send, clock);
const probe = new Probe(send, (id) => tuner.select(id));
/** @type {Screen} */
const screen = new Screen({
  moved() {
    handles.draw();
    buttons.place();
    viewpoint.showFallback();
  },
  shown(packet) {
    clock.showTick(packet.tick);
    meters.countFrame(packet);
    buttons.paint();
    probe.pictureChanged();
  },
  gpuFailed: (cause) => viewpoint.fallBack(cause),
});
const viewpoint = new Viewpoint(send, screen, () => probe.clear());
const handles = new Handles(edits, screen);
const tuner = new Tuner(edits, (id) => {
  viewpoint.select(id);
  if (!id) handles.show([]);
});

/** @type {Send} */
function play(input) {
  if (steers) send({ ...input, stamp: meters.stamp() });
}
const pointers = new Pointers(play, screen, {
  pan: (by) => viewpoint.panBy(by),
  zoom: (factor, around) => viewpoint.zoomBy(factor, around),
  probe: (at) => probe.ask(at),
});
const keyboard = new Keyboard(play, edits);
const buttons = new ScreenButtons(play, screen);
const devices = [pointers, buttons, keyboard, new Gamepads(play)];
// The server lets go by itself for a page that is hidden, has gone or opens another scene.
const releaseAll = () => devices.forEach((device) => device.release());
addEventListener('blur', releaseAll);
document.addEventListener('visibilitychange', releaseAll);

const scenes = find('scene', HTMLSelectElement);
scenes.onchange = () => {
  commitTyping();
  send({ type: 'open', scene: scenes.value });
};
onClick('toggle-panel', () => tuner.setOpen(!tuner.isOpen));
onClick('snapshot', () => send({ type: 'snapshot' }));

link.on('status', ({ state, text }) => {
  document.body.dataset.connection = state;
  showText('connection', text);
  probe.clear();
  isLive = state === 'open';
  enableControls();
  if (isLive || state === 'silent') return;
  buttons.show([]);
  releaseAll();
});

link.on('hello', (hello) => {
  steers = hello.role === 'control';
  announced = false;
  enableControls();
  releaseAll(); // what is still held presses anew
  find('view-only', HTMLElement).hidden = steers;
  offer(scenes, hello.scenes, withoutExtension);
  screen.drawLayout = hello.draw;
});

link.on('scene', (scene) => {
  if (scene.size) viewpoint.sceneSize = scene.size;
  if (!sceneName) tuner.setOpen(hasRoomForPanel(viewpoint.sceneSize));
  bar.makeRoomFor(viewpoint.sceneSize);
  if (sceneName !== scene.name) {
    viewpoint.resetZoom();
    releaseAll();
    probe.clear();
    handles.show([]);
    abandonTyping();
  }
  probe.expire();
  keyboard.showBound(scene.keys);
  scenes.value = sceneName = scene.name;
  document.title = `${withoutExtension(scene.name)} · Tendril`;
  remember('scene', scene.name);
  tuner.showScene(scene);
  recorder.showScene(scene);
  if (!announced) viewpoint.announce();
  announced = true;
});

link.on('state', (state) => {
  if (clock.jumpsTo(state)) probe.expire();
  for (const part of [clock, edits, tuner, recorder]) part.showState(state);
  showText('error', state.error?.text);
  meters.forgetStamps();
});

link.on('fields', (object) => {
  tuner.showFields(object);
  showHandles(object);
});

link.on('handles', showHandles);
link.on('probe', (answer) => probe.show(answer));
link.on('pulse', (pulse) => clock.showPulse(pulse));
link.on('layout', (layout) => {
  if (`${layout.size}` !== `${screen.layout?.size}`) probe.expire();
  screen.expect(layout);
});
link.on('buttons', (news) => buttons.show(news.buttons));
link.on('costs', (costs) => meters.showCosts(costs));
link.on('notice', showNotice);
link.on('packet', (packet) => {
  if (packet.kind === PacketKind.SNAPSHOT) return download(packet, `-${packet.tick}`, 'png');
  if (packet.kind !== PacketKind.ANIMATION) return screen.take(packet);
  return download(packet, '', packet.flags & WEBP_FLAG ? 'webp' : 'gif');
});

const wantsVertices = new URLSearchParams(location.search).get('mode') === 'vertices';
viewpoint.choose(wantsVertices ? 'vertices' : 'frames');
link.connect();

function enableControls() {
  edits.allow(steers && isLive);
  scenes.disabled = !isLive;
  for (const control of document.querySelectorAll('.steers')) {
    control.toggleAttribute('disabled', !(steers && isLive));
  }
}

/** @param {{handles: Handle[]}} object */
function showHandles(object) {
  handles.show(steers && tuner.isOpen ? object.handles : []);
}

/**
 * The panel does not start open where that alone would shrink the picture.
 * @param {Pair} sceneSize
 */
function hasRoomForPanel([width]) {
  const spare = innerWidth - width / devicePixelRatio;
  return innerWidth >= LEAST_CSS_PX_FOR_PANEL && (spare >= PANEL_CSS_PX || spare < 0);
}

/** @param {string} name */
function withoutExtension(name) {
  return name.replace(/\.yaml$/, '');
}

/**
 * @param {Packet} packet
 * @param {string} suffix
 * @param {string} format
 */
function download({ body }, suffix, format) {
  const href = URL.createObjectURL(new Blob([body], { type: `image/${format}` }));
  make('a', { href, download: `${withoutExtension(sceneName)}${suffix}.${format}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
