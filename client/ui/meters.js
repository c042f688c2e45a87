// Frame rate, latency, bytes and the server's times.

import { find, make } from '../dom.js';

/** @import {Costs, Packet} from '../net/messages.js' */

const MOST_WAITING_STAMPS = 600;

export class Meters {
  #link;
  #frames = 0;
  #since = { ms: performance.now(), bytes: 0 };
  #lastStamp = 0;
  /** @type {Map<number, number>} when each input that has yet to show was sent */
  #waiting = new Map();
  /** @type {number | undefined} */
  #latencyMs;
  /** @type {Costs | undefined} */
  #costs;

  /** @param {{receivedBytes: number}} link */
  constructor(link) {
    this.#link = link;
    this.#show();
    setInterval(() => this.#show(), 1000);
  }

  /** A number for an input, which comes back on the first picture that shows it. */
  stamp() {
    this.#waiting.set(++this.#lastStamp, performance.now());
    this.#waiting.delete(this.#lastStamp - MOST_WAITING_STAMPS);
    return this.#lastStamp;
  }

  /** Input that waited for a paused scene says nothing of the link. */
  forgetStamps() {
    this.#waiting.clear();
  }

  /** @param {Packet} packet */
  countFrame({ stamp }) {
    this.#frames += 1;
    const sentMs = this.#waiting.get(stamp);
    if (sentMs !== undefined) this.#latencyMs = performance.now() - sentMs;
    this.#waiting.delete(stamp);
  }

  /** @param {Costs} costs */
  showCosts(costs) {
    this.#costs = costs;
  }

  #show() {
    const now = { ms: performance.now(), bytes: this.#link.receivedBytes };
    const seconds = Math.max(now.ms - this.#since.ms, 1) / 1000;
    /** @type {[string, number | undefined, number][]} name, value and decimals */
    const readings = [
      ['frames/s', this.#frames / seconds, 0],
      ['kbit/s', ((now.bytes - this.#since.bytes) * 8) / 1000 / seconds, 0],
      ['input ms', this.#latencyMs, 0],
      ['ping ms', this.#costs?.round_trip_ms, 0],
      ['step ms', this.#costs?.step_ms, 1],
      ['draw ms', this.#costs?.draw_ms, 1],
      ['render ms', this.#costs?.render_ms, 1],
      ['encode ms', this.#costs?.encode_ms, 1],
    ];
    const cells = readings.map(([name, value, decimals]) =>
      make('div', {}, make('dt', {}, name), make('dd', {}, value?.toFixed(decimals) ?? '–')),
    );
    find('meters', HTMLElement).replaceChildren(...cells);
    this.#frames = 0;
    this.#since = now;
  }
}
