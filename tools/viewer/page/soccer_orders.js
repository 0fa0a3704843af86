// What the coaches' advice asks of each player, as advice_overlay.py works it out.

import { countUpTo, sentence } from "./dom.js";
import { distance, towards } from "./pen.js";

const [BOX, POLYGON, ARC] = [0, 1, 2];
const WORDS = { pos: "position", oline: "offside line", markl: "mark lane", bto: "ball to" };

const forwardOf = (side) => (side ? -1 : 1);

export const verbWords = (verb) => WORDS[verb] ?? verb;
export const shirtsIn = (mask) => [...Array(12).keys()].filter((shirt) => (mask >> shirt) & 1);

export class Orders {
  #changes = []; // by player: the frames in which its orders changed, and where the new ones' rows are
  #regions = [];

  add({ body, width, scale, verbs }) {
    Object.assign(this, { width, scale, verbs });
    let change;
    for (let at = 0; at < body.length; at += width) {
      if (body[at + 2] < 0)
        (this.#changes[body[at + 1]] ??= []).push((change = { frame: body[at], body, at, rows: 0 }));
      else change.rows++;
    }
  }

  addRegions({ frame, side, regions }) {
    for (const [name, figures] of regions) {
      this.#regions.push({
        frame,
        side,
        name,
        figures: figures.map(([kind, ...numbers]) => figure(kind, numbers, side)),
      });
    }
  }

  regionsAt(frame) {
    const defined = this.#regions.slice(0, countUpTo(this.#regions, frame));
    return [...new Map(defined.map((region) => [`${region.side} ${region.name}`, region])).values()];
  }

  /** Each has a `verb`, `isForbidden`, `shirts` and `figures`. */
  of(player, side, frame) {
    const changes = this.#changes[player] ?? [];
    const { body, at, rows } = changes[countUpTo(changes, frame) - 1] ?? { rows: 0 };
    const orders = new Map();
    for (let index = 1; index <= rows; index++) {
      const [, , slot, mask, kind, ...numbers] = body.subarray(at + index * this.width, at + (index + 1) * this.width);
      if (!orders.has(slot)) {
        const shirts = shirtsIn(mask);
        orders.set(slot, {
          verb: this.verbs[slot % this.verbs.length],
          isForbidden: slot >= this.verbs.length,
          shirts,
          figures: [],
        });
      }
      if (kind >= 0)
        orders.get(slot).figures.push(
          figure(
            kind,
            numbers.map((number) => number / this.scale),
            side,
          ),
        );
    }
    return [...orders.values()];
  }
}

/** A figure of the rule base, in the pitch's coordinates: how to `trace` it, its `middle`, and a `corner` to label. */
function figure(kind, numbers, side) {
  const forward = forwardOf(side);
  const points = [0, 2, 4, 6].map((at) => ({ x: forward * numbers[at], y: forward * numbers[at + 1] }));
  if (kind === ARC) {
    const [centre, [inner, outer]] = [points[0], numbers.slice(6).map((radius) => Math.max(radius, 0))];
    const [heading, half] = [Math.atan2(points[1].y, points[1].x), Math.abs(Math.atan2(numbers[5], numbers[4]))];
    const isWhole = half > Math.PI - 0.01;
    const trace = (path) => {
      path.arc(centre.x, centre.y, outer, heading - half, heading + half);
      if (isWhole) path.moveTo(...Object.values(towards(centre, heading + half, inner)));
      path.arc(centre.x, centre.y, inner, heading + half, heading - half, true);
      path.closePath();
    };
    const middle = isWhole && !inner ? centre : towards(centre, heading, (inner + outer) / 2);
    return { trace, middle, isPoint: outer < 0.3 };
  }
  const [first, second] = points;
  const corners = kind === BOX ? [first, { x: second.x, y: first.y }, second, { x: first.x, y: second.y }] : points;
  const distinct = kind === POLYGON && distance(points[2], points[3]) === 0 ? corners.slice(0, 3) : corners;
  const mean = (axis) => distinct.reduce((sum, point) => sum + point[axis], 0) / distinct.length;
  const trace = (path) => {
    corners.forEach(({ x, y }) => path.lineTo(x, y));
    path.closePath();
  };
  const corner = kind === BOX ? { x: Math.min(first.x, second.x), y: Math.min(first.y, second.y) } : undefined;
  return { trace, middle: { x: mean("x"), y: mean("y") }, corner, isPoint: distance(first, corners[2]) < 0.3 };
}

/** The place is in the side's own coordinates, as its advice has it. */
export function describeOrder({ verb, isForbidden, shirts, figures }, side) {
  const own = (axis) => Math.round(forwardOf(side) * figures[0].middle[axis]);
  const where = figures.length ? `(${own("x")}, ${own("y")})` : "";
  const more = figures.length > 1 ? `and ${figures.length - 1} more` : "";
  const words = [isForbidden ? "don't" : "", verbWords(verb), shirts.join(", "), where, more];
  return sentence(words.filter(Boolean).join(" "));
}
