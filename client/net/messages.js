// What the server says. docs/protocol.md describes each message.

export const PROTOCOL_VERSION = 1;

/** @typedef {[number, number]} Pair */
/** @typedef {'frames' | 'vertices'} Mode */
/** @typedef {(command: {type: string} & Record<string, unknown>) => void} Send */

/**
 * @typedef {object} Hello
 * @property {number} protocol
 * @property {'control' | 'view'} role
 * @property {string} instance
 * @property {string[]} scenes
 * @property {DrawPart[]} draw
 */

/** @typedef {{name: string, type: 'integer' | 'float' | 'array', count: number}} DrawPart */
/** @typedef {{path: string, value: unknown, problem?: string, shared?: boolean}} Edit */
/** @typedef {{id: number, from: number, end: number}} Branch */
/** @typedef {{tick: number, pace: number}} Pulse */

/**
 * @typedef {object} SceneNews
 * @property {string} name
 * @property {Pair} [size]
 * @property {string[]} objects
 * @property {Record<string, string[]>} [groups] the ids that are directly in each
 * @property {string[]} tests
 * @property {string[]} keys
 * @property {string[]} warnings
 */

/**
 * @typedef {object} State
 * @property {number} tick
 * @property {number} end
 * @property {boolean} paused
 * @property {number} speed
 * @property {string} loop
 * @property {number[]} marks
 * @property {number} [replayed]
 * @property {Branch[]} branches
 * @property {Edit[]} edits
 * @property {boolean} conflict
 * @property {string} [unkept]
 * @property {string[]} overrides
 * @property {boolean} undo
 * @property {boolean} redo
 * @property {boolean} recording
 * @property {{text: string}} [error]
 */

/**
 * @typedef {object} Field
 * @property {string} path
 * @property {string} type
 * @property {unknown} value
 * @property {string} [text]
 * @property {string} help
 * @property {string} [unit]
 * @property {number} [min]
 * @property {number} [max]
 * @property {string[]} [choices]
 * @property {boolean} motion
 */

/**
 * @typedef {object} Handle
 * @property {string} path
 * @property {number} index
 * @property {Pair} at
 * @property {boolean} control
 * @property {Pair} [edge]
 * @property {Pair} [away]
 * @property {number} [clearance]
 */

/**
 * @typedef {object} Layout
 * @property {Pair} size
 * @property {number[]} world_to_picture
 * @property {Mode} mode
 * @property {string} [obstacle]
 * @property {number} [magnify]
 */

/** @typedef {{id: string, kind: string, fields: Field[], handles: Handle[]}} Fields */
/** @typedef {{action: string, area: [number, number, number, number]}} ButtonArea */
/** @typedef {{at: Pair, color: number[], object: string, objects: {id: string, share: number}[]}} Probe */
/** @typedef {{kind: 'done' | 'refused' | 'conflict', text: string}} Notice */
/** @typedef {Record<'step_ms' | 'draw_ms' | 'render_ms' | 'encode_ms' | 'round_trip_ms', number>} Costs */

/**
 * @typedef {object} Packet
 * @property {number} kind
 * @property {number} flags
 * @property {number} serial
 * @property {number} tick
 * @property {number} stamp
 * @property {Uint8Array<ArrayBuffer>} body
 */

export const PacketKind = {
  ECHO: 0,
  TILES: 1,
  VERTICES: 2,
  TEXTURES: 3,
  SNAPSHOT: 4,
  ANIMATION: 5,
};
export const WEBP_FLAG = 1;
export const EXACT_FLAG = 1;
export const FORGET_FLAG = 1;

/** Reads little-endian numbers, one after another. */
export class Reader {
  #bytes;
  #position = 0;

  /** @param {Uint8Array<ArrayBuffer>} bytes */
  constructor(bytes) {
    this.#bytes = bytes;
  }

  get done() {
    return this.#position >= this.#bytes.length;
  }

  u8() {
    return this.#bytes[this.#position++];
  }

  u16() {
    return this.u8() | (this.u8() << 8);
  }

  u32() {
    return this.u16() + this.u16() * 0x10000;
  }

  varint() {
    let value = 0;
    for (let shift = 0; ; shift += 7) {
      const byte = this.u8();
      value |= (byte & 0x7f) << shift;
      if (!(byte & 0x80)) return value >>> 0;
    }
  }

  signedVarint() {
    const folded = this.varint();
    return (folded >>> 1) ^ -(folded & 1);
  }

  bytes(count = this.#bytes.length - this.#position) {
    return this.#bytes.subarray(this.#position, (this.#position += count));
  }
}

/**
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @returns {Packet}
 */
export function readPacket(bytes) {
  const reader = new Reader(bytes);
  return {
    kind: reader.u8(),
    flags: reader.u8(),
    serial: reader.u32(),
    tick: reader.u32(),
    stamp: reader.u32(),
    body: reader.bytes(),
  };
}
