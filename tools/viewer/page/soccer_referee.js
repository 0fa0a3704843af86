// Refereeing a live match with a monitor's commands, which docs/native-protocol.md lists.

import { byId, element, setText } from "./dom.js";

const UNITS_A_METRE = 16;
const SIDE_CODES = [1, -1];
const [DROP_BALL, MOVE] = ["drop", "move"]; // The other two tools are the sides that get a free kick.
const ENDED = "Only a match that is still being played can be refereed.";
const EMPTY = "Nobody is on the pitch yet.";

/** The Referee tab, and the header's button for kick-off. */
export class Referee {
  title = "Referee";
  #tool = null; // what a click on the pitch does
  #hasActed = false;

  constructor(game) {
    this.game = game;
    this.viewer = game.viewer;
    const button = (words, action) => {
      const node = element("button", words);
      node.type = "button";
      node.onclick = () => {
        action();
        this.viewer.invalidate();
      };
      return node;
    };
    const names = { [DROP_BALL]: "Drop the ball", 0: "", 1: "", [MOVE]: "Move players" };
    this.tools = new Map([DROP_BALL, MOVE, 0, 1].map((tool) => [tool, button(names[tool], () => this.#take(tool))]));
    for (const side of [0, 1]) this.tools.get(side).classList.add("kick", `side-${side}`);
    this.cards = ["Yellow", "Red"].map((card) => button(`${card} card`, () => this.#showCard(card.toLowerCase())));
    this.hint = element("p.soft.hint");
    this.whom = element("p.soft");
    this.node = element(
      ".referee",
      element(".choices", ...this.tools.values()),
      this.hint,
      this.#placeForm(),
      element("h3", "Cards"),
      element(".choices", ...this.cards),
      this.whom,
    );
  }

  get isAiming() {
    return this.#tool !== null && this.viewer.tabs.current === this;
  }

  /** The referee always acts on the present, whatever moment is shown. */
  get #now() {
    return this.game.frames.count - 1;
  }

  /** Why nothing can be done, or "". */
  get #obstacle() {
    const { game } = this;
    if (!this.viewer.playback.isLive || game.isOver) return ENDED;
    return game.places(this.#now).some(Boolean) ? "" : EMPTY;
  }

  get #isShootout() {
    return this.game.mode(this.#now).startsWith("penalty_");
  }

  get #hasPlayer() {
    return this.viewer.selected >= 0 && this.game.has(this.#now, this.viewer.selected, "STANDING");
  }

  show() {
    const obstacle = this.#obstacle;
    for (const [tool, button] of this.tools) {
      button.disabled = Boolean(obstacle) || (tool !== MOVE && this.#isShootout);
      if (button.disabled && tool === this.#tool) this.putDown();
      button.ariaPressed = tool === this.#tool;
    }
    for (const side of [0, 1]) setText(this.tools.get(side), `Free kick to ${this.game.teams[side]}`);
    for (const button of this.cards) button.disabled = Boolean(obstacle) || !this.#hasPlayer;
    this.form.hidden = this.#tool === null;
    this.facing.hidden = this.#tool !== MOVE;
    this.apply.disabled = this.#tool === MOVE && !this.#hasPlayer;
    setText(this.hint, obstacle || this.#instruction());
    setText(this.whom, this.#hasPlayer ? `For ${this.#playerName}.` : "Select a player first.");
  }

  showKickOff() {
    const obstacle = this.#obstacle;
    const hidden = obstacle === ENDED || this.game.mode(this.#now) !== "before_kick_off";
    Object.assign(byId("kick-off"), { hidden, disabled: Boolean(obstacle), title: obstacle || "Start the half (K)" });
  }

  kickOff() {
    if (!byId("kick-off").hidden && !this.#obstacle) this.#send("dispstart");
  }

  putDown() {
    this.#tool = null;
  }

  /** Returns whether the click was the referee's. While players are being moved, a click on one selects it. */
  click(point, player) {
    if (!this.isAiming || (this.#tool === MOVE && (player >= 0 || !this.#hasPlayer))) return false;
    this.#actAt(point);
    return true;
  }

  /** Every tab hears of a refusal, also one that opens later, but it concerns only a tab that has asked. */
  hearRefusal(cause) {
    if (this.#hasActed) this.viewer.notices.show(`The server refused the referee: ${cause}.`, "referee");
  }

  get #playerName() {
    const { game, viewer } = this;
    return `${game.teams[game.sideOf(viewer.selected)]} ${game.shirtOf(viewer.selected)}`;
  }

  #instruction() {
    if (this.#tool === MOVE) {
      return this.#hasPlayer ? `Click where ${this.#playerName} is to go, or another player.` : "Click a player.";
    }
    if (this.#tool !== null) return "Click where the ball is to go.";
    return this.#isShootout ? "The ball cannot be moved in a shoot-out." : "Choose one, and then click the pitch.";
  }

  #placeForm() {
    const [x, y, facing] = ["x", "y", "Facing"].map((name) => {
      const input = Object.assign(element("input"), { type: "number", step: "any", required: name !== "Facing" });
      return element("label", element("span.soft", name), input);
    });
    x.title = y.title = "Metres from the centre spot: x to the right, and y down";
    facing.title = "Degrees clockwise from the right. The player keeps its direction if this is empty";
    [this.facing, this.apply] = [facing, element("button", "Place")];
    this.form = element("form.place", x, y, facing, this.apply);
    this.form.onsubmit = (event) => {
      event.preventDefault();
      this.#actAt({ x: x.control.valueAsNumber, y: y.control.valueAsNumber });
    };
    return this.form;
  }

  #take(tool) {
    this.#tool = tool === this.#tool ? null : tool;
    this.#catchUp();
  }

  #actAt({ x, y }) {
    const spot = [x, y].map((metres) => metres * UNITS_A_METRE);
    if (this.#tool === MOVE) {
      const typed = this.facing.control.valueAsNumber;
      const body = Number.isNaN(typed) ? this.game.frames.get(this.#now, "body", this.viewer.selected) : typed;
      this.#send("dispplayer", ...this.#seat(), ...spot, body);
    } else {
      this.#send("dispfoul", ...spot, SIDE_CODES[this.#tool] ?? 0);
      this.putDown();
    }
  }

  #showCard(card) {
    const sendsOff = card === "red" || this.game.has(this.#now, this.viewer.selected, "YELLOW_CARD");
    if (!sendsOff || confirm(`Send ${this.#playerName} off? It cannot return to this match.`)) {
      this.#send("dispcard", ...this.#seat(), card);
    }
  }

  #seat() {
    const { game, viewer } = this;
    return [SIDE_CODES[game.sideOf(viewer.selected)], game.shirtOf(viewer.selected)];
  }

  #catchUp() {
    this.viewer.link.abandon();
    this.viewer.playback.catchUp();
    this.viewer.invalidate();
  }

  async #send(...command) {
    const { notices } = this.viewer;
    this.#hasActed = true;
    this.#catchUp();
    notices.dismiss("referee");
    const response = await fetch("referee", { method: "POST", body: JSON.stringify(command) }).catch(() => null);
    if (!response?.ok) notices.show("The referee's command did not reach the server.", "referee");
  }
}
