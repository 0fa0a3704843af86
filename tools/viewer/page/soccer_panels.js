// Soccer's side panels: the selected player with its commands, and the coaches' words.

import { element, leading, meter } from "./dom.js";
import { row } from "./panes.js";
import { describeOrder } from "./soccer_orders.js";

const COMMAND_ROWS = 3;

export class Commands {
  #byPlayer = [];
  lastCycle = Infinity; // of a command log that was cut short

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

export function adviceMessage(game, { frame, cycle, side, text }) {
  const heading = row(`side-${side}`, String(cycle), `${game.teams[side]}'s coach`, "", () => game.viewer.seek(frame));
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
  const lack = lackOfCommands(game, frame);
  const commands = lack ? element(".soft.commands", lack) : element(".code.commands", ...sent);
  const orders = game.orders.of(player, side, frame).map((order) => describeOrder(order, side));
  const advised = element(orders.length ? ".orders" : ".soft", orders.join(" · ") || "Nothing now");
  const advice = game.advice.exists ? [element("h3", "Advised, in the team's coordinates"), advised] : [];
  return [title, ...meters, element("h3", "Commands"), commands, ...advice];
}

function lackOfCommands({ commands, numbers, start }, frame) {
  if (numbers(frame)[0] > commands.lastCycle) return `The command log ends at cycle ${commands.lastCycle}.`;
  if (commands.exist) return "";
  return start.live ? "None has come. Only a viewer on the server's machine gets them." : "There is no command log.";
}
