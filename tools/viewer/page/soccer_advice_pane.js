// The Advice tab: the coaches' messages, or the rules in them.

import { element } from "./dom.js";
import { TimedList } from "./panes.js";
import { adviceMessage } from "./soccer_panels.js";
import { RuleList } from "./soccer_rules.js";

const MESSAGES_A_STEP = 15; // A message may be pages long, so the list holds few at once.

export class AdvicePane {
  title = "Advice";

  constructor(game) {
    this.game = game;
    const render = (message) => adviceMessage(game, message);
    this.messages = new TimedList("Messages", "No coach has given advice.", render, MESSAGES_A_STEP);
    this.rules = new RuleList(game);
    this.lists = new Map([this.messages, this.rules].map((list) => [list, this.#button(list)]));
    this.chooser = element(".choices", ...this.lists.values());
    this.chooser.hidden = true;
    this.node = element(".advice-pane", this.chooser, this.messages.node, this.rules.node);
    this.#open(this.messages);
  }

  get exists() {
    return this.messages.things.length > 0;
  }

  add(message) {
    this.messages.add(message);
    this.chooser.hidden = false;
  }

  show(frame, isPlaying) {
    this.#dateMessages();
    this.current.show(frame, isPlaying);
  }

  #button(list) {
    const button = element("button", list.title);
    button.onclick = () => {
      this.#open(list);
      this.game.viewer.invalidate();
    };
    return button;
  }

  #open(list) {
    this.current = list;
    for (const [each, button] of this.lists) {
      Object.assign(each.node, { hidden: each !== list, tabIndex: 0 });
      button.ariaPressed = each === list;
    }
  }

  /** A message has the cycle of the first frame that it affects. In a live match, that frame comes after it. */
  #dateMessages() {
    const { frames } = this.game;
    for (const message of this.messages.things) {
      const cycle = frames.get(Math.min(message.frame, frames.count - 1), "time");
      if (cycle !== message.cycle) this.messages.refresh(Object.assign(message, { cycle }));
    }
  }
}
