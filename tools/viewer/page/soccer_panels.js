// Soccer's side panels: the selected player, the coaches' words, and the statistics so far.

import { bar, countUpTo, element, insertInOrder, leading, meter, percent, sentence } from "./dom.js";
import { row } from "./panes.js";
import { describeOrder } from "./soccer_advice.js";

const COMMAND_ROWS = 3;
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

export class Commands {
  #byPlayer = [];

  get exist() {
    return this.#byPlayer.length > 0;
  }

  add({ body, texts }) {
    const count = body.length / 2;
    let frame = 0;
    texts.split("\n").forEach((text, line) => {
      frame += body[line];
      const sent = (this.#byPlayer[body[count + line]] ??= { frames: [], texts: [] });
      if (sent.frames.at(-1) === frame) sent.texts[sent.texts.length - 1] += text;
      else if (text) {
        sent.frames.push(frame);
        sent.texts.push(text);
      }
    });
  }

  /** The latest first, as pairs of a frame and a text. */
  upTo(player, frame) {
    const { frames = [], texts } = this.#byPlayer[player] ?? {};
    const end = leading(frames.length, (index) => frames[index] <= frame);
    return frames
      .slice(Math.max(end - COMMAND_ROWS, 0), end)
      .reverse()
      .map((each, back) => [each, texts[end - 1 - back]]);
  }
}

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

/** Code with its commands' names and its strings picked out. */
function highlighted(code) {
  const parts = code.split(/("[^"]*"|(?<=\()[a-z_]+)/);
  return parts.map((part, index) => (index % 2 ? element(part[0] === '"' ? "em" : "b", part) : part));
}

/** Commands with spaces between them, and their numbers cut to two decimals. What was said stays as it is. */
function tidied(commands) {
  const shorten = (token) =>
    token[0] === '"' ? token : token === ")(" ? ") (" : String(Number(Number(token).toFixed(2)));
  return commands.replace(/"[^"]*"|\)\(|-?\d+\.\d{3,}(?=[ )])/g, shorten);
}

/** A message of CLang, with a line for each of its items. */
function lines(text) {
  const starts = [0];
  let depth = 0;
  for (const { 0: token, index } of text.matchAll(/"[^"]*"|[()]/g)) {
    if (token === "(" && ++depth === 2 && text.length > 40) starts.push(index);
    if (token === ")") depth--;
  }
  return starts.map((start, index) => element("", ...highlighted(text.slice(start, starts[index + 1]))));
}

export function adviceMessage(game, { frame, time, side, text }) {
  const heading = row(`side-${side}`, String(time), `${game.teams[side]}'s coach`, "", () => game.viewer.seek(frame));
  return element(".message", heading, element(".code", ...lines(text)));
}

export function playerCard(game, frame, player) {
  const get = (name) => game.frames.get(frame, name, player);
  const has = (bit) => game.has(frame, player, bit);
  const { server } = game.start;
  const side = game.sideOf(player);
  const role = [has("GOALIE") && "goalie", `type ${get("type")}`, has("YELLOW_CARD") && "booked"]
    .filter(Boolean)
    .join(" · ");
  const status = has("STANDING") ? role : has("RED_CARD") ? "sent off" : "not playing";
  const title = element(
    "h2",
    element("span.shirt", String(game.shirtOf(player))),
    game.teams[side],
    element("span.soft", status),
  );
  if (!has("STANDING")) return [title];
  const gauges = [
    ["Stamina", get("stamina"), server.stamina_max, 0],
    ["Capacity", get("capacity"), server.stamina_capacity, 0],
    ["Effort", get("effort"), 1, 2],
    ["Recovery", get("recovery"), 1, 2],
    ["Speed", Math.hypot(get("vx"), get("vy")), 0.6, 2],
    ["View angle", get("view_angle"), 180, 0],
  ];
  const meters = gauges
    .filter(([, value]) => value >= 0)
    .map(([name, value, most, decimals]) => meter(name, value / most, value.toFixed(decimals)));
  const sent = game.commands.upTo(player, frame).map(([when, text]) => {
    const cycle = element("span.soft", `${game.numbers(when)[0]} `);
    return element(when === frame ? "" : ".ahead", cycle, ...highlighted(tidied(text)));
  });
  const commands = game.commands.exist
    ? element(".code.commands", ...sent)
    : element(".soft", "This match has no command log.");
  const orders = game.orders.of(player, side, frame).map(describeOrder).join(" · ");
  const advice = game.adviceList.things.length
    ? [element("h3", "Advised"), element(orders ? ".orders" : ".soft", orders || "Nothing now")]
    : [];
  return [title, ...meters, element("h3", "Commands"), commands, ...advice];
}
