// The WebSocket. It reconnects by itself, hands on messages one at a time and in order, and
// acknowledges a packet only once it has been drawn, which paces the server to this browser.

import { PROTOCOL_VERSION, readPacket } from './messages.js';

/** @import * as M from './messages.js' */

/**
 * @typedef {object} Events
 * @property {M.Hello} hello
 * @property {M.SceneNews} scene
 * @property {M.State} state
 * @property {M.Fields} fields
 * @property {{id: string, handles: M.Handle[]}} handles
 * @property {M.Pulse} pulse
 * @property {M.Layout} layout
 * @property {{buttons: M.ButtonArea[]}} buttons
 * @property {M.Probe} probe
 * @property {M.Costs} costs
 * @property {M.Notice} notice
 * @property {M.Packet} packet
 * @property {{state: 'open' | 'silent' | 'reconnecting' | 'refused', text: string}} status
 */

const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 3000;
// A still scene sends nothing, so a quiet server is asked whether it is there.
const PING_MS = 500;
const PINGS_BEFORE_WARNING = 5;
const PINGS_BEFORE_GIVING_UP = 120;

const CONNECTED = { state: 'open', text: 'Connected' };

export class Link {
  receivedBytes = 0;
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {Map<string, ((event: never) => unknown)[]>} */
  #listeners = new Map();
  #backlog = Promise.resolve();
  #retryMs = FIRST_RETRY_MS;
  #person = person();
  #wasHeard = false;
  #unansweredPings = 0;

  constructor() {
    setInterval(() => this.#watch(), PING_MS);
  }

  /**
   * The next message waits for a listener's promise.
   * @template {keyof Events} Type
   * @param {Type} type
   * @param {(event: Events[Type]) => unknown} listener
   */
  on(type, listener) {
    this.#listeners.set(type, [...(this.#listeners.get(type) ?? []), listener]);
  }

  /** @type {M.Send} */
  send = (command) => {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(command));
  };

  connect() {
    // Relative to the page, and with its token and scene, so that it works behind any proxy.
    const url = new URL(`ws${location.search}`, location.href);
    url.protocol = url.protocol.replace('http', 'ws');
    url.searchParams.set('person', this.#person);
    const socket = new WebSocket(url);
    socket.binaryType = 'arraybuffer';
    socket.onmessage = ({ data }) => {
      this.receivedBytes += data.byteLength ?? data.length;
      if (this.#unansweredPings >= PINGS_BEFORE_WARNING) this.#emit('status', CONNECTED);
      this.#unansweredPings = 0;
      this.#backlog = this.#backlog.then(() => this.#take(socket, data)).catch(reportError);
    };
    socket.onclose = () => this.#retry();
    this.#socket = socket;
    this.#unansweredPings = 0;
  }

  // It counts pings, and not time, as the page itself may have been asleep.
  #watch() {
    const socket = this.#socket;
    const wasHeard = this.#wasHeard;
    this.#wasHeard = false;
    if (wasHeard || document.hidden || socket?.readyState !== WebSocket.OPEN) return;
    this.send({ type: 'ping' });
    this.#unansweredPings += 1;
    if (this.#unansweredPings === PINGS_BEFORE_WARNING) {
      this.#emit('status', { state: 'silent', text: 'The server is not answering. Waiting…' });
    } else if (this.#unansweredPings === PINGS_BEFORE_GIVING_UP) {
      socket.onclose = socket.onmessage = null; // closing would wait for the server, too
      socket.close();
      this.#retry();
    }
  }

  /**
   * @param {WebSocket} socket
   * @param {string | ArrayBuffer} data
   */
  async #take(socket, data) {
    if (socket.readyState !== WebSocket.OPEN) return;
    const message = typeof data === 'string' ? JSON.parse(data) : undefined;
    if (message?.type !== 'pulse') this.#wasHeard = true;
    if (typeof data === 'string') {
      if (message.type === 'hello') await this.#greet(message);
      return this.#emit(message.type, message);
    }
    const packet = readPacket(new Uint8Array(data));
    try {
      await this.#emit('packet', packet);
    } finally {
      if (socket === this.#socket) this.send({ type: 'ack', serial: packet.serial });
    }
  }

  /** @param {M.Hello} hello */
  async #greet(hello) {
    // The server was upgraded while this page was open, and has a page to match.
    if (hello.protocol !== PROTOCOL_VERSION) location.reload();
    this.#retryMs = FIRST_RETRY_MS;
    await this.#emit('status', CONNECTED);
  }

  // A WebSocket does not tell why it was refused, but the page's own address does.
  async #retry() {
    await this.#emit('status', { state: 'reconnecting', text: 'Connection lost. Reconnecting…' });
    const signal = AbortSignal.timeout(LAST_RETRY_MS);
    const response = await fetch(location.href, { signal }).catch(() => undefined);
    if (response?.status === 403) {
      await this.#emit('status', { state: 'refused', text: await response.text().catch(String) });
    }
    setTimeout(() => this.connect(), this.#retryMs);
    this.#retryMs = Math.min(this.#retryMs * 2, LAST_RETRY_MS);
  }

  /**
   * @param {string} type
   * @param {unknown} event
   */
  async #emit(type, event) {
    for (const listener of this.#listeners.get(type) ?? []) {
      await listener(/** @type {never} */ (event));
    }
  }
}

/** Names this tab to the server, which keeps an undo history for each. It outlasts a reload. */
function person() {
  const fresh = crypto.getRandomValues(new Uint32Array(3)).join('-');
  try {
    return (sessionStorage.person ??= fresh);
  } catch {
    return fresh; // storage is turned off
  }
}
