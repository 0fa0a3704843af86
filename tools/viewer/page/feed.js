// The packets that packets.py writes, from the server or from within an exported file.

async function open() {
  const embedded = document.getElementById("feed");
  if (!embedded) return (await fetch("feed")).body;
  const response = await fetch(`data:application/gzip;base64,${embedded.textContent}`);
  return response.body.pipeThrough(new DecompressionStream("gzip"));
}

/** Calls `receive` with each packet's header, which has the packet's integers as `body`. */
export async function readFeed(receive) {
  const reader = (await open()).getReader();
  const decoder = new TextDecoder();
  let chunk = new Uint8Array(0);
  let lastRest = performance.now();
  let hasPicture = false;

  async function take(size) {
    const bytes = new Uint8Array(size);
    for (let filled = 0; filled < size;) {
      if (!chunk.length) chunk = (await reader.read()).value;
      if (!chunk) return null;
      const piece = chunk.subarray(0, size - filled);
      bytes.set(piece, filled);
      filled += piece.length;
      chunk = chunk.subarray(piece.length);
    }
    return bytes.buffer;
  }

  for (let lengths; (lengths = await take(8));) {
    const [headerSize, bodySize] = new Uint32Array(lengths);
    const header = await take(headerSize);
    const body = header && (await take(bodySize));
    if (!body) return;
    const packet = { ...JSON.parse(decoder.decode(header)), body: new Int32Array(body) };
    receive(packet);
    if (packet.type === "frames" && !hasPicture && !document.hidden) {
      hasPicture = true;
      await new Promise(requestAnimationFrame);
    } else if (performance.now() - lastRest > 25 && !document.hidden) {
      await new Promise((resume) => setTimeout(resume)); // so that the page draws while the rest loads
      lastRest = performance.now();
    }
  }
}

const BLOCK = 1024; // frames

/** A match's frames. Each has the same columns, and a column may hold a value for each player. */
export class Frames {
  count = 0;
  #blocks = [];
  #columns = {};
  #width = 0;
  #missing;

  constructor({ columns, missing }) {
    for (const [name, width, scale] of columns) {
      this.#columns[name] = { offset: this.#width, scale };
      this.#width += width;
    }
    this.#missing = missing;
  }

  add({ first, count, body }) {
    while (this.#blocks.length * BLOCK < first + count) this.#blocks.push(new Int32Array(BLOCK * this.#width));
    for (let column = 0, at = 0; column < this.#width; column++) {
      for (let frame = first, value = 0; frame < first + count; frame++) {
        value = (value + body[at++]) | 0;
        this.#blocks[Math.floor(frame / BLOCK)][(frame % BLOCK) * this.#width + column] = value;
      }
    }
    this.count = first + count;
  }

  /** NaN if the log does not say. */
  get(frame, name, index = 0) {
    const { offset, scale } = this.#columns[name];
    const value = this.#blocks[Math.floor(frame / BLOCK)][(frame % BLOCK) * this.#width + offset + index];
    return value === this.#missing ? NaN : value / scale;
  }

  /** A value between two frames. One that changes by more than `leap` has jumped, and is not smoothed. */
  between(position, name, index, leap) {
    const frame = Math.floor(position);
    const value = this.get(frame, name, index);
    const change = frame + 1 < this.count ? this.get(frame + 1, name, index) - value : 0;
    return Math.abs(change) <= leap ? value + change * (position - frame) : value;
  }
}
