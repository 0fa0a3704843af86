// Football: what the page knows of the plays, and what it says about them. The offence attacks to the right.

import { clamp, countUpTo, element, meter, percent, sentence } from "./dom.js";
import { Frames } from "./feed.js";
import { drawDown } from "./football_field.js";
import { TimedList, row, summaryPane } from "./panes.js";

const REST_BEFORE = 7; // frames' worth of time for which the picture holds at a snap
const REST_AFTER = 12;
const LONGEST_STRIDE = 5;
const TURNOVERS = ["interception", "fumble"];

const yardsText = (yards) => `${yards < 0 ? "−" : "+"}${Math.abs(yards).toFixed(1)} yd`;
const actionName = (name) => sentence(name).replace(/ \w+$/, (receiver) => receiver.toUpperCase());

export class Football {
  units = ["play", "step"];
  layers = [
    ["Routes", true],
    ["Coverage", true],
    ["Trails", true],
    ["Whole field", false],
  ];
  framesPerSecond = 10;
  marks = [];

  constructor(start, viewer) {
    this.start = start;
    this.viewer = viewer;
    this.frames = new Frames(start);
    this.playerNames = start.players;
    this.playList = new TimedList("Plays", "No play has begun.", (play) => this.#playRow(play));
    this.plays = this.playList.things;
    this.panes = [this.playList, summaryPane("Statistics", (frame) => this.#statistics(frame))];
  }

  receive(packet) {
    packet.snaps?.forEach((snap) => this.playList.add(snap));
    for (const { frame, outcome, yards, reward } of packet.results ?? []) {
      const play = this.playAt(frame);
      play.result = { frame, outcome: this.start.outcomes[outcome], yards, reward };
      this.playList.refresh(play);
      const shape = play.result.outcome === "touchdown" ? "goal" : TURNOVERS.includes(play.result.outcome) ? "red" : "";
      if (shape) this.marks.push({ frame, leadIn: play.frame, side: 0, shape, label: sentence(play.result.outcome) });
    }
  }

  playAt = (frame) => this.plays[Math.max(countUpTo(this.plays, frame) - 1, 0)];
  numbers = (frame) => [this.frames.get(frame, "play"), this.frames.get(frame, "step")];
  moment = (frame) => `Play ${this.frames.get(frame, "play")}`;
  sideOf = (player) => (player < this.playerNames.length / 2 ? 0 : 1);
  awaitsKickOff = () => false;
  swing = (frame) => (this.playAt(frame).result?.yards ?? 0) / 20;
  highlights = () => this.plays.map((play) => play.frame);
  cardSide = () => 0;
  draw = (pen, position) => drawDown(pen, this, position);

  restAt(frame) {
    const play = this.playAt(frame);
    return frame === play.result?.frame ? REST_AFTER : frame === play.frame ? REST_BEFORE : 0;
  }

  /** From the line of scrimmage, moved just enough to keep the ball in view. */
  bounds(position) {
    const { length, width, end_zone } = this.start.field;
    if (this.viewer.layers.has("Whole field"))
      return { x: length / 2, y: 0, width: length + 2 * end_zone + 4, height: width + 4 };
    const [ball, x] = [this.ball(position), this.playAt(Math.floor(position)).line + 12];
    return {
      x: clamp(x, ball.x - 14, ball.x + 22) || x,
      y: clamp(0, ball.y - 19, ball.y + 19) || 0,
      width: 56,
      height: 50,
    };
  }

  /** One play does not glide into the next. */
  #smooth(position, name, index) {
    const frame = Math.floor(position);
    const isLast = frame + 1 >= this.frames.count || this.playAt(frame + 1) !== this.playAt(frame);
    return this.frames.between(isLast ? frame : position, name, index, LONGEST_STRIDE);
  }

  ball(position) {
    const [x, y, height] = [0, 1, 2].map((axis) => this.#smooth(position, "ball", axis));
    return { x, y, height };
  }

  place(position, player) {
    return {
      x: this.#smooth(position, "positions", 2 * player),
      y: this.#smooth(position, "positions", 2 * player + 1),
    };
  }

  places = (position) => this.playerNames.map((_, player) => this.place(position, player));

  heading(frame) {
    const play = this.playAt(frame);
    const { length } = this.start.field;
    const line = Math.round(Math.min(play.line, length - play.line));
    const half = play.line === length / 2 ? "the" : play.line < length / 2 ? "own" : "their";
    return {
      left: this.start.offences[play.offence],
      right: this.start.defences[play.defence],
      score: `Play ${play.play}`,
      state: `Step ${this.frames.get(frame, "step")} · from ${half} ${line}`,
    };
  }

  banner(frame) {
    const { result } = this.playAt(frame);
    if (frame !== result?.frame) return null;
    const words = `${yardsText(result.yards)} · reward ${Math.round(result.reward)}`;
    return { side: result.reward > 0 ? 0 : 1, title: sentence(result.outcome), words };
  }

  card(frame) {
    const play = this.playAt(frame);
    // What the quarterback last thought stays up while the ball flies.
    let decided = frame;
    while (decided > play.frame && this.frames.get(decided, "action") < 0) decided--;
    return [this.#recognition(play, decided), ...this.#values(decided), ...this.#assignment(play)];
  }

  #recognition(play, frame) {
    const [cluster, recognised] = ["cluster", "recognised"].map((name) => this.frames.get(frame, name));
    const isRight = recognised === play.defence;
    const verdict =
      recognised < 0
        ? element("b.soft", cluster < 0 ? "No guess" : "A new kind")
        : element(isRight ? "b.good" : "b.bad", `${this.start.defences[recognised]} ${isRight ? "✓" : "✗"}`);
    return element(
      ".versus",
      element("", element("h3", "True defence"), element("b", this.start.defences[play.defence])),
      element("", element("h3", "Recognised"), verdict, cluster >= 0 && element("span.soft", `cluster ${cluster}`)),
    );
  }

  #values(frame) {
    const values = this.start.actions.map((_, action) => this.frames.get(frame, "values", action));
    const known = values.filter(Number.isFinite);
    const [least, most] = [Math.min(0, ...known), Math.max(0, ...known)];
    const chosen = this.frames.get(frame, "action");
    const meters = values.map((value, action) => {
      const isKnown = Number.isFinite(value);
      const share = known.length ? (isKnown ? Math.abs(value) / (most - least || 1) : 0) : Number(action === chosen);
      const node = meter(actionName(this.start.actions[action]), share, isKnown ? value.toFixed(1) : "–");
      node.querySelector("i").style.marginLeft = `${(100 * (Math.min(value || 0, 0) - least)) / (most - least || 1)}%`;
      node.classList.toggle("chosen", action === chosen);
      return node;
    });
    const title = `${known.length ? "Action values" : "Action"} at step ${this.frames.get(frame, "step")}`;
    return [element("h3", title), element(".options", ...meters)];
  }

  #assignment(play) {
    const { selected } = this.viewer;
    if (selected < 0) return [];
    const target = play.marks[selected] >= 0 ? `, on ${this.playerNames[play.marks[selected]]}` : "";
    return [
      element("h3", this.playerNames[selected]),
      element(".orders", sentence(this.start.tasks[play.tasks[selected]]) + target),
    ];
  }

  #playRow(play) {
    const { result } = play;
    const what = result ? `${sentence(result.outcome)}${result.yards ? ` ${yardsText(result.yards)}` : ""}` : "In play";
    const side = result?.reward ? `side-${result.reward > 0 ? 0 : 1}` : "";
    const kind = result?.outcome === "touchdown" ? "goal" : TURNOVERS.includes(result?.outcome) ? "red" : "";
    return row(`${side}.${kind}`, String(play.play), what, this.start.defences[play.defence], () =>
      this.viewer.seek(play.frame),
    );
  }

  #statistics(frame) {
    const done = this.plays.slice(0, countUpTo(this.plays, frame)).filter(({ result }) => result?.frame <= frame);
    const mean = (plays) => plays.reduce((sum, { result }) => sum + result.yards, 0) / plays.length;
    const outcomes = this.start.outcomes.slice(1).map((name) => {
      const count = done.filter(({ result }) => result.outcome === name).length;
      return meter(sentence(name), count / done.length || 0, percent(count, done.length));
    });
    const gains = this.start.defences.flatMap((name, defence) => {
      const plays = done.filter((play) => play.defence === defence);
      return plays.length
        ? [element(".stat", element("span", name), element("span"), element("b", yardsText(mean(plays))))]
        : [];
    });
    return [
      element("h3", `${done.length} plays so far`),
      element(".side-0", ...outcomes),
      element("h3", "Mean gain against"),
      ...gains,
    ];
  }
}
