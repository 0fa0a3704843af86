// When each rule of advice applied, and how often it was followed, as rule_packets.py sends it.

import { element, leading, percent } from "./dom.js";
import { row } from "./panes.js";
import { TEAM_COLOURS } from "./pen.js";

const STRIP_PIXELS = 300;
const MOST_PROBLEMS = 20;
const PLAYER_CYCLE = "player-cycle"; // An action is judged for each player, so its count can exceed its rule's.

const counted = (count, unit) => `${count.toLocaleString("en")} ${unit}${count === 1 ? "" : "s"}`;
/** A rule begins to apply at its first switch, ceases at its second, and so on. */
const switchesUpTo = ({ switches }, frame) => leading(switches.length, (index) => switches[index] <= frame);

export class RuleList {
  title = "Rules";
  node = element(".list.rules");
  #rules = [];

  constructor(game) {
    this.game = game;
    this.node.dataset.empty = game.start.live
      ? "Rules are judged on a whole match. Replay its log to see how they were followed."
      : "The rules are being judged…";
  }

  add({ rules, body, total, problems }) {
    let at = 0;
    this.#rules = rules.map((rule) => ({ ...rule, switches: body.subarray(at, (at += rule.switches)) }));
    const notes = problems.slice(0, MOST_PROBLEMS).map(([side, problem]) => `${this.game.teams[side]}: ${problem}.`);
    if (total > rules.length || problems.length > MOST_PROBLEMS) notes.push("`touchline clang report` lists the rest.");
    const key = total
      ? "The figures are for the whole match. A strip shows when its rule applied. Rules that apply now are bright."
      : "The advice has no rules.";
    this.node.replaceChildren(
      element("p.soft", key),
      ...this.#rules.map((rule) => (rule.node = this.#render(rule))),
      ...notes.map((note) => element("p.bad", note)),
    );
  }

  show(frame) {
    this.node.style.setProperty("--now", `${(100 * frame) / this.game.frames.count}%`);
    for (const rule of this.#rules) rule.node.classList.toggle("applies", switchesUpTo(rule, frame) % 2 === 1);
  }

  #render(rule) {
    const summary = rule.remark || counted(rule.cycles, "cycle");
    const heading = row(`side-${rule.side}`, "", rule.name, summary, () => this.#goToNext(rule));
    if (rule.remark) return element(".rule", Object.assign(heading, { disabled: true }));
    heading.title = `Go to the next time that ${rule.name} of ${this.game.teams[rule.side]} applies`;
    return element(".rule", heading, this.#strip(rule), ...rule.actions.map(describeAction));
  }

  #strip({ switches, side }) {
    const canvas = Object.assign(element("canvas"), { width: STRIP_PIXELS, height: 1 });
    const context = Object.assign(canvas.getContext("2d"), { fillStyle: TEAM_COLOURS[side] });
    const scale = STRIP_PIXELS / this.game.frames.count;
    for (let index = 0; index < switches.length; index += 2) {
      const start = Math.floor(switches[index] * scale);
      context.fillRect(start, 0, Math.ceil(switches[index + 1] * scale) - start, 1);
    }
    return element(".strip", canvas);
  }

  #goToNext(rule) {
    const { viewer } = this.game;
    const passed = switchesUpTo(rule, viewer.playback.frame);
    viewer.seek(rule.switches[passed + (passed % 2)] ?? rule.switches[0]);
  }
}

function describeAction({ action, unit, chances, followed, distance, overruled }) {
  const all = counted(chances, unit === "cycle" ? PLAYER_CYCLE : unit);
  const words = [chances ? `followed in ${percent(followed, chances)} of ${all}` : "no chance to judge"];
  if (distance !== null) words.push(`${distance.toFixed(1)}\u00a0m off on average`);
  if (overruled) words.push(`overruled in ${counted(overruled, PLAYER_CYCLE)}`);
  return element(".action", element("b", action), `: ${words.join(", ")}`);
}
