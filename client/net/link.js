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
 * @property {M.Layout} layout
 * @property {{buttons: M.ButtonArea[]}} buttons
 * @property {M.Probe} probe
 * @property {M.Costs} costs
 * @property {M.Notice} notice
 * @property {M.Packet} packet
 * @property {{state: 'open' | 'reconnecting' | 'refused', text: string}} status
 */

const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 3000;

export class Link {
  receivedBytes = 0;
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {Map<string, ((event: never) => unknown)[]>} */
  #listeners = new Map();
  #backlog = Promise.resolve();
  #retryMs = FIRST_RETRY_MS;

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
    const socket = new WebSocket(url);
    socket.binaryType = 'arraybuffer';
    socket.onmessage = ({ data }) => {
      this.receivedBytes += data.byteLength ?? data.length;
      this.#backlog = this.#backlog.then(() => this.#take(socket, data)).catch(reportError);
    };
    socket.onclose = () => this.#retry();
    this.#socket = socket;
  }

  /**
   * @param {WebSocket} socket
   * @param {string | ArrayBuffer} data
   */
  async #take(socket, data) {
    if (socket.readyState !== WebSocket.OPEN) return;
    if (typeof data === 'string') {
      const message = JSON.parse(data);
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
    await this.#emit('status', { state: 'open', text: 'Connected' });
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
