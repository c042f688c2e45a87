// Pause, step, speed, restart, the scrubber and the branches, and how the world keeps up. The tick
// on show is always one that the server has told of.

import { find, offer, onClick, onRelease, paintSlider, showText } from '../dom.js';

/** @import {Pulse, Send, State} from '../net/messages.js' */

const LEAST_SCRUB_TICKS = 600;
// A server that is behind says so every second.
const SLOW_SHOWN_MS = 3000;

export class Clock {
  /** The tick on show. */
  tick = 0;
  #scrub = find('scrub', HTMLInputElement);
  #speed = find('speed', HTMLSelectElement);
  #branches = find('branches', HTMLSelectElement);
  #pause;
  #scrubbing = false;
  #end = 0;
  #runs = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #slowTimer;

  /** @param {Send} send */
  constructor(send) {
    this.#pause = onClick('pause', () => {
      send({ type: 'pause', paused: this.#pause.ariaPressed !== 'true' });
    });
    onClick('restart', () => send({ type: 'restart' }));
    onClick('step', () => send({ type: 'step', ticks: 1 }));
    onClick('step-back', () => send({ type: 'step', ticks: -1 }));
    onClick('cancel-replay', () => send({ type: 'cancel' }));
    this.#speed.onchange = () => send({ type: 'speed', factor: Number(this.#speed.value) });
    this.#branches.onchange = () => {
      send({ type: 'branch', id: Number(this.#branches.value) });
      this.#branches.value = '';
    };
    this.#scrub.onpointerdown = () => (this.#scrubbing = true);
    onRelease(this.#scrub, () => (this.#scrubbing = false));
    this.#scrub.oninput = () => {
      paintSlider(this.#scrub);
      send({ type: 'pause', paused: true });
      send({ type: 'seek', tick: this.#scrub.valueAsNumber });
    };
  }

  /**
   * Whether that is another moment, and not by the passing of time.
   * @param {State} state
   */
  jumpsTo({ tick, paused }) {
    return paused && !this.#runs ? tick !== this.tick : tick < this.tick;
  }

  /** @param {State} state */
  showState({ tick, end, paused, speed, replayed, branches }) {
    const replaying = replayed !== undefined;
    this.#pause.ariaPressed = String(paused);
    this.#speed.value = String(speed);
    this.#end = end;
    this.#runs = !paused && !replaying;
    this.showTick(tick);
    const labels = new Map([['', 'Earlier']]);
    for (const branch of [...branches].reverse()) {
      labels.set(String(branch.id), `Go back to ticks ${branch.from} to ${branch.end}`);
    }
    offer(this.#branches, [...labels.keys()], (id) => labels.get(id) ?? '');
    this.#branches.hidden = branches.length === 0;
    find('replay', HTMLElement).hidden = !replaying;
    find('replay-text', HTMLElement).textContent = `Replaying to tick ${tick}`;
    find('replay-progress', HTMLProgressElement).value = (replayed ?? 0) / Math.max(tick, 1);
  }

  /** @param {Pulse} pulse */
  showPulse({ tick, pace }) {
    if (this.#runs) this.showTick(tick);
    const how = pace > 0 ? `, at ${Math.round(pace * 100)}% of real time` : '';
    showText('slow', pace < 1 ? `This scene is heavy, and runs slowly${how}.` : '');
    clearTimeout(this.#slowTimer);
    this.#slowTimer = setTimeout(() => showText('slow', ''), SLOW_SHOWN_MS);
  }

  /** @param {number} tick */
  showTick(tick) {
    this.tick = tick;
    find('tick', HTMLOutputElement).value = String(tick);
    if (this.#scrubbing) return;
    this.#scrub.max = String(Math.max(this.#end, tick, LEAST_SCRUB_TICKS));
    this.#scrub.valueAsNumber = tick;
    paintSlider(this.#scrub);
  }
}
