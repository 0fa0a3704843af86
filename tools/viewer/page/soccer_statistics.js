// Soccer's statistics, up to any frame.

import { bar, countUpTo, element, insertInOrder, percent, sentence } from "./dom.js";

const STATISTICS = [
  ["shots"],
  ["shots_on_target", "On target"],
  ["passes"],
  ["passes_completed", "Pass success"],
  ["interceptions"],
  ["tackles"],
  ["corner_kick", "Corners"],
  ["fouls"],
  ["offsides"],
  ["yellow_cards"],
  ["red_cards"],
];

export class Statistics {
  #events = new Map(); // by a count's name and a side
  #possession = [[0, 0]]; // frames of it for each side, before each frame

  constructor(frames) {
    this.frames = frames;
  }

  add({ tallies, side, frame, end_frame }) {
    for (const key of tallies.map((name) => name + side)) {
      if (!this.#events.has(key)) this.#events.set(key, []);
      insertInOrder(this.#events.get(key), { frame: Math.max(frame, end_frame) });
    }
  }

  rows(frame) {
    for (let next = this.#possession.length; next <= frame; next++) {
      const holder = this.frames.get(next - 1, "possessor");
      this.#possession.push(this.#possession[next - 1].map((count, side) => count + (side === holder)));
    }
    const counts = (name) => [0, 1].map((side) => countUpTo(this.#events.get(name + side) ?? [], frame));
    const held = this.#possession[frame];
    const rows = STATISTICS.map(([name, title = sentence(name)]) => {
      if (name !== "passes_completed") return comparison(title, counts(name));
      const shares = counts(name).map((count, side) => count / (counts("passes")[side] || 1));
      return comparison(
        title,
        shares,
        counts(name).map((count, side) => percent(count, counts("passes")[side])),
      );
    });
    return [
      comparison(
        "Possession",
        held,
        held.map((count) => percent(count, held[0] + held[1])),
      ),
      ...rows,
    ];
  }
}

function comparison(title, amounts, figures = amounts.map(String)) {
  const total = amounts[0] + amounts[1];
  const shares = amounts.map((amount, side) => {
    const share = bar(total ? amount / total : 0).firstChild;
    share.className = `side-${side}`;
    return share;
  });
  return element(
    ".stat",
    element("b", figures[0]),
    element("span.soft", title),
    element("b", figures[1]),
    element(".bar", ...shares),
  );
}
