// What traced players believed and chose, as trace_packets.py sends it.

import { Frames } from "./feed.js";

const TEAM_SIZE = 11;

export class Traces {
  #byPlayer = new Map();

  begin({ player, agent, words, columns, unknown }, missing) {
    this.#byPlayer.set(player, { agent, words, unknown, frames: new Frames({ columns, missing }), details: {} });
  }

  add(packet) {
    const trace = this.#byPlayer.get(packet.player);
    trace.frames.add(packet);
    Object.assign(trace.details, packet.details);
  }

  /** A player's turn in a frame, or null if it had none. Each place is on the pitch, with the team's `own` beside it. */
  turn(player, frame) {
    const trace = this.#byPlayer.get(player);
    const get = (name, index) => trace.frames.get(frame, name, index);
    if (!(frame < trace?.frames.count && get("choice") >= 0)) return null;
    const { agent, words, unknown } = trace;
    const { options = [], orders = [], shapes = [], notes = [] } = trace.details[frame] ?? {};
    const forward = get("turned") ? -1 : 1;
    const place = (x, y) => (Number.isFinite(x ?? NaN) ? { x: forward * x, y: forward * y, own: [x, y] } : null);
    const at = (prefix, index) => place(get(`${prefix}x`, index), get(`${prefix}y`, index));
    const others = Array.from({ length: 2 * TEAM_SIZE }, (_, index) => ({
      ...at("players_", index),
      age: get("players_age", index),
      player: player < TEAM_SIZE ? index : (index + TEAM_SIZE) % (2 * TEAM_SIZE), // team-mates come first
    }));
    return {
      agent,
      me: { ...at(""), body: (get("body") / 180 + get("turned")) * Math.PI },
      ball: get("ball_age") === unknown ? null : { ...at("ball_"), age: get("ball_age"), velocity: at("ball_v") },
      others: others.filter(({ age }) => age !== unknown),
      choice: words.choices[get("choice")],
      isBundled: get("bundled") > 0,
      wasPossible: get("possible") > 0,
      play: words.plays[get("play")],
      other: get("other"),
      target: at("target_"),
      dropped: get("dropped"),
      options: options.map(([x, y, odds, worth, play, receiver, isAdvised, isChosen]) => {
        return { ...place(x, y), odds, worth, play: words.plays[play], receiver, isAdvised, isChosen };
      }),
      orders: orders.map(([x, y, mask, verb, isForbidden]) => {
        return { middle: place(x, y), mask, verb: words.verbs[verb], isForbidden };
      }),
      shapes: shapes.map(([kind, colour, x, y, endX, endY, radius, label]) => ({
        ...place(x, y),
        kind: words.shapes[kind],
        colour: `#${(colour & 0xffffff).toString(16).padStart(6, "0")}`,
        end: place(endX, endY),
        radius,
        label,
      })),
      notes,
    };
  }
}
