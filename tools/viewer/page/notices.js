// Warnings and news, which lie over the field until they are dismissed.

import { element } from "./dom.js";

export class Notices {
  #byTopic = new Map();

  constructor(node) {
    this.node = node;
  }

  /** A notice replaces the last one on its topic. */
  show(text, topic = text) {
    const button = element("button", text);
    button.title = "Dismiss";
    button.onclick = () => this.dismiss(topic);
    this.dismiss(topic);
    this.#byTopic.set(topic, button);
    this.node.append(button);
  }

  dismiss(topic) {
    this.#byTopic.get(topic)?.remove();
    this.#byTopic.delete(topic);
  }

  clear() {
    this.#byTopic.clear();
    this.node.replaceChildren();
  }
}
