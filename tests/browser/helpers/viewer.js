// A viewer that speaks the protocol without a browser, and draws nothing.

import { EventEmitter, once } from 'node:events';
import WebSocket from 'ws';

import { PacketKind, readPacket } from '../../../client/net/messages.js';

/** Emits each JSON message by its type, and `picture` for a packet of tiles or vertices. */
export class Viewer extends EventEmitter {
  bytes = 0;
  /** The last message of each type. */
  last = {};

  /** `link` is one that `tendril serve` printed. */
  static async connect(link, view = {}) {
    const url = new URL(link);
    const viewer = new Viewer(new WebSocket(`ws://${url.host}${url.pathname}ws${url.search}`));
    await once(viewer.socket, 'open');
    viewer.send({ type: 'view', ...view });
    return viewer;
  }

  constructor(socket) {
    super();
    this.socket = socket;
    socket.on('error', () => {}); // `close` follows
    socket.on('message', (data, isBinary) => {
      this.bytes += data.length;
      const message = isBinary ? { type: 'picture', ...readPacket(data) } : JSON.parse(data);
      if (isBinary) this.send({ type: 'ack', serial: message.serial });
      if (isBinary && ![PacketKind.TILES, PacketKind.VERTICES].includes(message.kind)) return;
      this.last[message.type] = message;
      this.emit(message.type, message);
    });
  }

  send(command) {
    this.socket.send(JSON.stringify(command));
  }

  close() {
    this.socket.terminate();
  }
}
