// Soccer: what the page knows of a match, and what it says about it.

import { countUpTo, insertInOrder, leading, sentence } from "./dom.js";
import { Frames } from "./feed.js";
import { Labels } from "./labels.js";
import { TimedList, row, summaryPane } from "./panes.js";
import { drawAdvice } from "./soccer_advice.js";
import { AdvicePane } from "./soccer_advice_pane.js";
import { drawBeliefs, drawChoice, drawShapes } from "./soccer_beliefs.js";
import { Orders } from "./soccer_orders.js";
import { Commands, playerCard } from "./soccer_panels.js";
import { drawPitch } from "./soccer_pitch.js";
import { drawPlay, playerRadius } from "./soccer_play.js";
import { Referee } from "./soccer_referee.js";
import { Statistics } from "./soccer_statistics.js";
import { Traces } from "./soccer_trace.js";
import { tracePane } from "./soccer_trace_pane.js";

const TEAM_SIZE = 11;
const LEAD_IN = 40; // frames before a goal or a shot at which a jump to it lands
const BANNER_FRAMES = 35;
const LONGEST_STRIDE = 2;
const LONGEST_FLIGHT = 4;
const NAMES = {
  kick_off: "Kick-off",
  kick_in: "Kick-in",
  before_kick_off: "Before kick-off",
  time_over: "Full time",
  foul_charge: "Foul",
  foul_push: "Foul",
  back_pass: "Back-pass",
};
const named = (name) => NAMES[name] ?? sentence(name);

export class Soccer {
  units = ["cycle", "stopped"];
  layers = [
    ["Advice", true],
    ["Regions", true],
    ["Passes", true],
    ["Trails", false],
    ["Offside", false],
    ["Stamina", false],
  ];
  playerNames = [..."lr"].flatMap((side) => Array.from({ length: TEAM_SIZE }, (_, index) => side + (index + 1)));
  teams = ["", ""];
  waitingWords = "Waiting for the teams to join.";
  marks = [];
  flights = []; // passes and shots
  orders = new Orders();
  commands = new Commands();
  traces = new Traces();
  #news = [];
  #breaksPassed = 0;
  #hasOpenedAdvice = false;

  constructor(start, viewer) {
    this.start = start;
    this.viewer = viewer;
    this.frames = new Frames(start);
    this.framesPerSecond = 1000 / (start.server.simulator_step || 100);
    this.statistics = new Statistics(this.frames);
    this.eventList = new TimedList("Events", "Nothing has happened yet.", (event) => this.#eventRow(event));
    this.advice = new AdvicePane(this);
    this.panes = [this.eventList, this.advice, summaryPane("Statistics", (frame) => this.statistics.rows(frame))];
    if (start.live) this.panes.push((this.referee = new Referee(this)));
    this.firstSelection = start.traced?.[0];
    if (start.traced?.length) {
      this.panes.unshift(tracePane(this));
      this.layers.push(["Beliefs", true], ["Choice", true], ["Drawings", true]);
    }
  }

  receive(packet) {
    if (packet.type === "teams") this.teams = packet.names.map((name) => (name === "null" ? "No team" : name));
    else if (packet.type === "frames") this.#findBreaks();
    else if (packet.type === "events") packet.events.forEach((event) => this.#addEvent(event));
    else if (packet.type === "advice") packet.messages.forEach((message) => this.#addAdvice(message));
    else if (packet.type === "commands") this.commands.add(packet);
    else if (packet.type === "commands_end") this.commands.lastCycle = packet.cycle;
    else if (packet.type === "refusal") this.referee.hearRefusal(packet.cause);
    else if (packet.type === "rules") this.advice.rules.add(packet);
    else if (packet.type === "orders") this.orders.add(packet);
    else if (packet.type === "regions") this.orders.addRegions(packet);
    else if (packet.type === "tracing") this.traces.begin(packet, this.start.missing);
    else if (packet.type === "trace") this.traces.add(packet);
  }

  numbers = (frame) => [this.frames.get(frame, "time"), this.frames.get(frame, "stopped")];
  moment = (frame) => `Cycle ${this.frames.get(frame, "time")}`;
  mode = (frame) => this.start.modes[this.frames.get(frame, "mode")];
  has = (frame, player, bit) => (this.frames.get(frame, "state", player) & this.start.bits[bit]) !== 0;
  sideOf = (player) => Math.floor(player / TEAM_SIZE);
  shirtOf = (player) => (player % TEAM_SIZE) + 1;
  indexOf = (side, shirt) => side * TEAM_SIZE + shirt - 1;
  restAt = () => 0;
  swing = (frame) => this.frames.get(frame, "ball_x") / this.start.pitch.HALF_LENGTH;
  highlights = () => this.marks.map((mark) => mark.leadIn ?? mark.frame);
  cardSide = () => this.sideOf(this.viewer.selected);
  card = (frame) => (this.viewer.selected < 0 ? [] : playerCard(this, frame, this.viewer.selected));
  bounds = () => this.ground;
  drawGround = (pen) => drawPitch(pen, this.start);

  get isOver() {
    return this.mode(this.frames.count - 1) === "time_over";
  }

  get ground() {
    const { HALF_LENGTH, HALF_WIDTH } = this.start.pitch;
    return { x: 0, y: 0, width: 2 * HALF_LENGTH + 9, height: 2 * HALF_WIDTH + 6 };
  }

  ball(position) {
    const [x, y] = ["ball_x", "ball_y"].map((name) => this.frames.between(position, name, 0, LONGEST_FLIGHT));
    return { x, y };
  }

  /** Null for someone who is not playing. */
  place(position, player) {
    if (!this.has(Math.floor(position), player, "STANDING")) return null;
    const [x, y] = ["x", "y"].map((name) => this.frames.between(position, name, player, LONGEST_STRIDE));
    return Number.isFinite(x + y) ? { x, y } : null;
  }

  places = (position) => this.playerNames.map((_, player) => this.place(position, player));

  draw(pen, position) {
    const scene = { position, frame: Math.floor(position), places: this.places(position), ball: this.ball(position) };
    this.drawGround(pen);
    const labels = new Labels(pen);
    drawAdvice(pen, this, scene, labels);
    const { layers, selected } = this.viewer;
    const turn = this.traces.turn(selected, scene.frame);
    if (turn && layers.has("Beliefs")) drawBeliefs(pen, this, scene, turn, playerRadius(pen));
    drawPlay(pen, this, scene);
    labels.draw(this.ground, [...scene.places.filter(Boolean), scene.ball], 1.15 * playerRadius(pen));
    if (turn && layers.has("Choice")) drawChoice(pen, turn);
    if (turn && layers.has("Drawings")) drawShapes(pen, turn.shapes);
  }

  heading(frame) {
    const pair = (name) => [0, 1].map((side) => this.frames.get(frame, name, side));
    const [, mode, letter] = this.mode(frame).match(/^(.*?)(?:_([lr]))?$/);
    const seconds = Math.floor(this.frames.get(frame, "time") / this.framesPerSecond);
    const clock = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    const inShootout = [...pair("penalty_goals"), ...pair("penalty_misses")].some(Boolean);
    const [left, right] = pair("score").map((goals, side) => {
      const penalties = `(${pair("penalty_goals")[side]})`;
      return inShootout ? (side ? `${penalties} ${goals}` : `${goals} ${penalties}`) : goals;
    });
    const pause = mode === "before_kick_off" && this.start.breaks.find(({ time }) => time === this.numbers(frame)[0]);
    const name = pause?.title ?? named(mode);
    const call = letter === "l" ? `◂ ${name}` : letter === "r" ? `${name} ▸` : name;
    return { left: this.teams[0], right: this.teams[1], score: `${left} – ${right}`, state: `${clock} · ${call}` };
  }

  banner(frame) {
    const latest = this.#news[countUpTo(this.#news, frame) - 1];
    return latest && frame - latest.frame < BANNER_FRAMES ? { ...latest, words: latest.words() } : null;
  }

  /** Logs leave out the wait between halves, so a break is marked at the kick-off that ends it. */
  #findBreaks() {
    for (const { time, title } of this.start.breaks.slice(this.#breaksPassed)) {
      const isWaiting = (frame) => this.mode(frame) === "before_kick_off";
      const frame = leading(this.frames.count, (each) => this.numbers(each)[0] + isWaiting(each) <= time);
      if (frame === this.frames.count) return;
      this.#breaksPassed++;
      if (this.numbers(frame)[0] > time + 1 || !this.mode(frame).includes("kick_off")) continue;
      this.marks.push({ frame, shape: "break", label: title });
      this.eventList.add({ frame, time: time + 1, title, leadIn: frame });
      insertInOrder(this.#news, { frame, title, words: () => "" });
    }
  }

  #addEvent(event) {
    const { kind, outcome, frame, side } = event;
    const isGoal = kind === "goal" || (kind === "penalty" && outcome === "scored");
    this.statistics.add(event);
    if (kind === "pass" || kind === "shot") insertInOrder(this.flights, event);
    const title = this.#title(event);
    if (!title) return;
    const leadIn = Math.max(frame - (kind === "restart" ? 0 : LEAD_IN), 0);
    this.eventList.add({ ...event, title, leadIn, isGoal });
    if (isGoal || kind === "card") {
      const words = () => this.#author(event);
      this.marks.push({ frame, leadIn, side, shape: isGoal ? "goal" : outcome, label: `${title}, ${words()}` });
      insertInOrder(this.#news, { frame, side, title, words });
    }
  }

  #title({ kind, outcome }) {
    if (kind === "goal") return outcome ? "Own goal" : "Goal";
    if (kind === "card") return `${sentence(outcome)} card`;
    if (kind === "penalty" || (kind === "shot" && outcome !== "scored")) return `${sentence(kind)} ${outcome}`;
    return kind === "restart" || kind === "offence" ? named(outcome) : "";
  }

  #author({ side, shirt, outcome, other_side, other_shirt }) {
    if (outcome === "own_goal") return `${this.teams[other_side]} ${other_shirt}`;
    return (this.teams[side] ?? "") + (shirt ? ` ${shirt}` : "");
  }

  #eventRow(event) {
    const classes = `side-${event.side}.${event.isGoal ? "goal" : event.kind === "card" ? event.outcome : ""}`;
    return row(classes, String(event.time), event.title, this.#author(event), () => this.viewer.seek(event.leadIn));
  }

  #addAdvice(message) {
    const { frame, side, text } = message;
    const { tabs } = this.viewer;
    const isFreeform = text.startsWith("(freeform"); // a team's private code, which tells a viewer little
    const isFirst = !isFreeform && !this.#hasOpenedAdvice && this.viewer.game === this;
    if (isFirst && !tabs.isChosen && !this.start.traced?.length) tabs.open(this.advice);
    this.#hasOpenedAdvice ||= isFirst;
    this.advice.add(message);
    const excerpt = text.length > 70 ? `${text.slice(0, 70)}…` : text;
    if (!this.marks.some((mark) => mark.frame === frame && mark.shape === "advice")) {
      this.marks.push({ frame, side, shape: "advice", label: `Advice to ${this.teams[side]}` });
    }
    if (!isFreeform) insertInOrder(this.#news, { frame, side, title: "Coach", words: () => excerpt });
  }
}
