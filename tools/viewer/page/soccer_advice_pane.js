// The Advice tab: the coaches' messages.

import { TimedList } from "./panes.js";
import { adviceMessage } from "./soccer_panels.js";

const MESSAGES_A_STEP = 15; // A message may be pages long, so the list holds few at once.

export class AdvicePane {
  title = "Advice";

  constructor(game) {
    this.game = game;
    const render = (message) => adviceMessage(game, message);
    this.messages = new TimedList(this.title, "No coach has given advice.", render, MESSAGES_A_STEP);
    this.node = this.messages.node;
  }

  get exists() {
    return this.messages.things.length > 0;
  }

  add(message) {
    this.messages.add(message);
  }

  show(frame, isPlaying) {
    this.#dateMessages();
    this.messages.show(frame, isPlaying);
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
