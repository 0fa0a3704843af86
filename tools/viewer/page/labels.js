// Words on the field that keep clear of each other and of the players.

import { clamp } from "./dom.js";

const SIZE = 11; // pixels, as are the next two
const HEIGHT = 15;
const PADDING = 3;
const MOST_LABELS = 150;
const REACHES = [0, 15, 30, 48, 70]; // pixels from its own place at which a label looks for room
const BEARINGS = [2, 6, 0, 4, 1, 3, 5, 7].map((eighths) => (eighths * Math.PI) / 4);

const overlap = (one, other) =>
  2 * Math.abs(one.x - other.x) < one.width + other.width && 2 * Math.abs(one.y - other.y) < one.height + other.height;

export class Labels {
  #wanted = new Map();

  constructor(pen) {
    this.pen = pen;
  }

  /** The label is to be at `place`, or to start there if it `isLeft`. Those that are urgent get their room first. */
  add(words, place, colour, { isLeft = false, isUrgent = false } = {}) {
    const key = [words, Math.round(place.x), Math.round(place.y), colour].join();
    this.#wanted.set(key, { words, place, colour, isLeft, isUrgent });
  }

  /** Each stays within `bounds` and off the `discs` of this radius. One that finds no room is left out. */
  draw(bounds, discs, radius) {
    const { pen } = this;
    const taken = discs.map(({ x, y }) => ({ x, y, width: 2 * radius, height: 2 * radius }));
    const isFree = (box) =>
      overlap(box, { ...bounds, width: bounds.width - 2 * box.width, height: bounds.height - 2 * box.height }) &&
      !taken.some((other) => overlap(box, other));
    const labels = [...this.#wanted.values()].sort((one, other) => other.isUrgent - one.isUrgent);
    for (const label of labels.slice(0, MOST_LABELS)) {
      const box = this.#boxes(label).find(isFree);
      if (!box) continue;
      taken.push(box);
      if (box.reach > REACHES[1]) pen.line([label.place, nearestIn(box, label.place)], { stroke: label.colour });
      pen.box(box.x - box.width / 2, box.y - box.height / 2, box.width, box.height, { fill: "#0d111773" });
      pen.text(label.words, box, SIZE, label.colour);
    }
  }

  /** The places that a label could have, the nearest first. */
  #boxes({ words, place, isLeft }) {
    const { pixel } = this.pen;
    const [width, height] = [(this.pen.measure(words, SIZE) + 2 * PADDING) * pixel, HEIGHT * pixel];
    return REACHES.flatMap((reach) =>
      (reach ? BEARINGS : [0]).map((bearing) => ({
        x: place.x + (isLeft * width) / 2 + (reach && (reach * pixel + width / 3) * Math.cos(bearing)),
        y: place.y + reach * pixel * Math.sin(bearing),
        width,
        height,
        reach,
      })),
    );
  }
}

const nearestIn = ({ x, y, width, height }, point) => ({
  x: clamp(point.x, x - width / 2, x + width / 2),
  y: clamp(point.y, y - height / 2, y + height / 2),
});
