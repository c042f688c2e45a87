// Pause, step, speed, restart and the scrubber, and the progress of a replay.

import { find, onClick, paintSlider } from './dom.js';

/** @import {Send, State} from '../net/messages.js' */

const TICKS_PER_SECOND = 60;
const LEAST_SCRUB_TICKS = 600;
// A scene that stands still sends nothing, so after this long the page counts its ticks.
const SILENCE_MS = 1000;

export class Clock {
  /** The tick on show. */
  tick = 0;
  #scrub = find('scrub', HTMLInputElement);
  #speed = find('speed', HTMLSelectElement);
  #pause;
  #scrubbing = false;
  #end = 0;
  #ticksPerMs = 0;
  #heard = { tick: 0, atMs: 0 };

  /** @param {Send} send */
  constructor(send) {
    this.#pause = onClick('pause', () => {
      send({ type: 'pause', paused: this.#pause.ariaPressed !== 'true' });
    });
    onClick('restart', () => send({ type: 'restart' }));
    onClick('step', () => send({ type: 'step', ticks: 1 }));
    onClick('step-back', () => send({ type: 'step', ticks: -1 }));
    onClick('cancel-replay', () => send({ type: 'cancel' }));
    this.#speed.onchange = () => {
      send({ type: 'speed', factor: Number(this.#speed.value) });
      this.#speed.blur(); // so that the arrow keys go on reaching the scene
    };
    this.#scrub.onpointerdown = () => (this.#scrubbing = true);
    this.#scrub.onpointerup = this.#scrub.onpointercancel = () => (this.#scrubbing = false);
    this.#scrub.oninput = () => {
      paintSlider(this.#scrub);
      send({ type: 'pause', paused: true });
      send({ type: 'seek', tick: this.#scrub.valueAsNumber });
    };
    setInterval(() => this.#count(), 100);
  }

  /** @param {State} state */
  showState({ tick, end, paused, speed, replayed }) {
    const replaying = replayed !== undefined;
    this.#pause.ariaPressed = String(paused);
    this.#speed.value = String(speed);
    this.#end = end;
    this.#ticksPerMs = paused || replaying ? 0 : (speed * TICKS_PER_SECOND) / 1000;
    this.showTick(tick);
    find('replay', HTMLElement).hidden = !replaying;
    find('replay-text', HTMLElement).textContent = `Replaying to tick ${tick}`;
    find('replay-progress', HTMLProgressElement).value = (replayed ?? 0) / Math.max(tick, 1);
  }

  /** @param {number} tick */
  showTick(tick) {
    this.#heard = { tick, atMs: performance.now() };
    this.#show(tick);
  }

  stop() {
    this.#ticksPerMs = 0;
  }

  #count() {
    const silenceMs = performance.now() - this.#heard.atMs;
    if (silenceMs < SILENCE_MS || this.#ticksPerMs === 0 || document.hidden) return;
    this.#show(this.#heard.tick + Math.floor(silenceMs * this.#ticksPerMs));
  }

  /** @param {number} tick */
  #show(tick) {
    this.tick = tick;
    find('tick', HTMLOutputElement).value = String(tick);
    if (this.#scrubbing) return;
    this.#scrub.max = String(Math.max(this.#end, tick, LEAST_SCRUB_TICKS));
    this.#scrub.valueAsNumber = tick;
    paintSlider(this.#scrub);
  }
}
