// Football: what the page knows of the plays, and what it says about them. The offence attacks to the right.

import { clamp, countUpTo, sentence } from "./dom.js";
import { Frames } from "./feed.js";
import { drawDown, drawField } from "./football_field.js";
import { playCard, playRow, statistics, yardsText } from "./football_panels.js";
import { TimedList, summaryPane } from "./panes.js";

const REST_BEFORE = 7; // frames' worth of time for which the picture holds at a snap
const REST_AFTER = 12;
const LONGEST_STRIDE = 5;
const SHAPES = { touchdown: "goal", interception: "red", fumble: "red" }; // of the marks for these outcomes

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
  waitingWords = "Waiting for a quarterback to join. One that trains first may take a while.";
  hasClusters = false; // whether the quarterback has recognised the defence in any play

  constructor(start, viewer) {
    this.start = start;
    this.viewer = viewer;
    this.frames = new Frames(start);
    this.playerNames = start.players;
    this.playList = new TimedList("Plays", "No play has begun.", (play) => this.playRow(play));
    this.plays = this.playList.things;
    this.panes = [this.playList, summaryPane("Statistics", (frame) => statistics(this, frame))];
  }

  receive(packet) {
    packet.snaps?.forEach((snap) => this.playList.add(snap));
    for (const { frame, outcome, yards, reward } of packet.results ?? []) {
      const play = this.playAt(frame);
      const name = this.start.outcomes[outcome];
      const shape = SHAPES[name];
      play.result = { frame, outcome: name, shape, yards, reward };
      this.playList.refresh(play);
      this.hasClusters ||= this.frames.get(frame, "cluster") >= 0;
      if (shape) this.marks.push({ frame, leadIn: play.frame, side: this.teamOf(play, 0), shape, label: sentence(name) });
    }
  }

  playAt = (frame) => this.plays[Math.max(countUpTo(this.plays, frame) - 1, 0)];
  numbers = (frame) => [this.frames.get(frame, "play"), this.frames.get(frame, "step")];
  moment = (frame) => `Play ${this.frames.get(frame, "play")}`;
  sideOf = (player) => (player < this.playerNames.length / 2 ? 0 : 1);
  teamOf = (play, player) => this.sideOf(player); // whose colour the player wears
  playRow = (play) => playRow(this, play);
  swing = (frame) => (this.playAt(frame).result?.yards ?? 0) / 20;
  highlights = () => this.plays.map((play) => play.frame);
  cardSide = (frame) => this.teamOf(this.playAt(frame), 0);
  card = (frame) => playCard(this, frame);
  draw = (pen, position) => drawDown(pen, this, position);
  drawGround = (pen) => drawField(pen, this.start.field);

  restAt(frame) {
    const play = this.playAt(frame);
    return frame === play.result?.frame ? REST_AFTER : frame === play.frame ? REST_BEFORE : 0;
  }

  get ground() {
    const { length, width, end_zone } = this.start.field;
    return { x: length / 2, y: 0, width: length + 2 * end_zone + 4, height: width + 4 };
  }

  /** From the line of scrimmage, moved just enough to keep the ball in view. */
  bounds(position) {
    if (this.viewer.layers.has("Whole field")) return this.ground;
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

  /** A yard line as the offence would name it. */
  yardLine(line) {
    const { length } = this.start.field;
    const half = line === length / 2 ? "the" : line < length / 2 ? "own" : "their";
    return `${half} ${Math.round(Math.min(line, length - line))}`;
  }

  heading(frame) {
    const play = this.playAt(frame);
    return {
      left: this.start.offences[play.offence],
      right: this.start.defences[play.defence],
      score: `Play ${play.play}`,
      state: `Step ${this.frames.get(frame, "step")} · from ${this.yardLine(play.line)}`,
    };
  }

  banner(frame) {
    const { result } = this.playAt(frame);
    if (frame !== result?.frame) return null;
    const words = `${yardsText(result.yards)} · reward ${Math.round(result.reward)}`;
    return { side: result.reward > 0 ? 0 : 1, title: sentence(result.outcome), words };
  }
}
