// A whole game of football: the score, the clock, the downs and the drives. The offence still attacks to the right.

import { element, sentence } from "./dom.js";
import { Football } from "./football.js";
import { playCard } from "./football_panels.js";
import { TimedList, row } from "./panes.js";

const ORDINALS = ["1st", "2nd", "3rd", "4th"];
const ENDINGS = { downs: "Turnover on downs", "": "Under way" };

const clockText = (seconds) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
const endingText = (ending) => ENDINGS[ending] ?? sentence(ending);
const gainText = (yards) => `${yards < 0 ? "−" : "+"}${Math.abs(yards)} yd`;
const isKick = (down) => down.play < 0;

export class FootballGame extends Football {
  waitingWords = "Waiting for both teams' quarterbacks and coaches to join. They may train first.";
  #drives = new Map();

  constructor(start, viewer) {
    super(start, viewer);
    this.teams = start.teams;
    this.driveList = new TimedList("Drives", "No drive has begun.", (drive) => this.#driveRow(drive));
    this.panes.unshift(this.driveList);
  }

  receive(packet) {
    this.teams = packet.teams ?? this.teams;
    for (const snap of packet.snaps ?? []) {
      snap.downs = []; // This is the play's own down, and then any kicks before the next play.
      // A log that was cut off may lack the last play's down.
      if (snap.situation) this.#driveOf(snap.situation, snap.frame);
    }
    super.receive(packet);
    packet.downs?.forEach((down) => this.#addDown(down));
  }

  #driveOf({ drive, side, half, clock, line }, frame) {
    if (!this.#drives.has(drive)) {
      this.#drives.set(drive, { frame, side, half, clock, line, plays: 0, yards: 0, ending: "" });
      this.driveList.add(this.#drives.get(drive));
    }
    return this.#drives.get(drive);
  }

  #addDown(down) {
    const { frame, situation, ending } = down;
    this.driveList.refresh(Object.assign(this.#driveOf(situation, frame), down.drive));
    if (frame < 0) return;
    const play = this.playAt(frame);
    play.downs.push(down);
    this.playList.refresh(play);
    if (ending === "field_goal" || ending === "safety") {
      const side = ending === "safety" ? 1 - situation.side : situation.side;
      this.marks.push({ frame, leadIn: play.frame, side, shape: "goal", label: sentence(ending) });
    }
  }

  teamOf = (play, player) => this.sideOf(player) ^ (play.situation?.side ?? 0);
  swing = (frame) => ((this.playAt(frame).result?.yards ?? 0) / 20) * (this.teamOf(this.playAt(frame), 0) ? -1 : 1);

  card = (frame) => {
    const play = this.playAt(frame);
    const call = element("span", element("span.soft", "Call"), ` ${this.start.offences[play.offence]}`);
    const [conditions, ...rest] = playCard(this, frame);
    conditions.prepend(call);
    return [conditions, ...rest];
  };

  playRow = (play) => {
    const [down] = play.downs;
    const what = down ? `${sentence(down.outcome)}${down.yards ? ` ${gainText(down.yards)}` : ""}` : "In play";
    const classes = `side-${this.teamOf(play, 0)}.${play.result?.shape ?? ""}`;
    const detail = play.situation ? this.#downText(play.situation) : "";
    return row(classes, String(play.play), what, detail, () => this.viewer.seek(play.frame));
  };

  #driveRow(drive) {
    const { side, half, clock, line, plays, yards, ending, score } = drive;
    const hasScored = ["touchdown", "field_goal", "safety"].includes(ending);
    const what = endingText(ending) + (hasScored ? ` ${score.join("–")}` : "");
    const node = row(`side-${side}.${hasScored ? "goal" : ""}`, clockText(clock), what, gainText(yards), () =>
      this.viewer.seek(Math.max(drive.frame, 0)),
    );
    node.title = `${this.teams[side]}, in the ${ORDINALS[half - 1]} half, from ${this.yardLine(line)}. Plays: ${plays}`;
    return node;
  }

  #downText({ down, distance, line }) {
    return `${ORDINALS[down - 1]} & ${line + distance >= this.start.field.length ? "goal" : distance}`;
  }

  /** These are the downs that have ended by this frame of its play. */
  #downsAt(frame) {
    const play = this.playAt(frame);
    return frame === play.result?.frame ? play.downs : [];
  }

  heading(frame) {
    const [{ situation }, last] = [this.playAt(frame), this.#downsAt(frame).at(-1)];
    const [left, right] = this.teams;
    if (!situation) return { left, right, score: "", state: "The log ends here" };
    const clock = `H${situation.half} ${clockText(situation.clock)}`;
    return {
      left,
      right,
      score: (last ?? situation).score.join(" – "),
      state: last?.is_last ? "Final score" : `${clock} · ${this.#downText(situation)} · ${this.yardLine(situation.line)}`,
    };
  }

  banner(frame) {
    const downs = this.#downsAt(frame);
    if (!downs.length) return null;
    const [{ situation, outcome, yards, ending }, last] = [downs[0], downs.at(-1)];
    const words = [gainText(yards)];
    if (ending === "downs" || ending === "safety") words.push(endingText(ending).toLowerCase());
    else if (!ending && yards >= situation.distance) words.push("first down");
    for (const kick of downs.filter(isKick)) words.push(`then a ${sentence(kick.outcome).toLowerCase()} of ${kick.yards} yd`);
    const next = this.plays[this.plays.indexOf(this.playAt(frame)) + 1]?.situation;
    if (!last.is_last && (last.ending === "end_of_half" || next?.half > situation.half)) words.push("half time");
    return { side: yards > 0 ? situation.side : 1 - situation.side, title: sentence(outcome), words: words.join(" · ") };
  }
}
