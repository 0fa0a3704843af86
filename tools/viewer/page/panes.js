// The tabs beside the field, and the lists in them that keep pace with the match.

import { byId, countUpTo, element, insertInOrder } from "./dom.js";

const MOST_ROWS = 300; // on the page at once

/** Each pane has a `title`, a `node`, and `show(frame)`. */
export class Tabs {
  constructor(panes, onChange) {
    this.panes = panes;
    this.buttons = panes.map((pane) => {
      const button = element("button", pane.title);
      button.role = "tab";
      button.onclick = () => {
        this.isChosen = true;
        this.open(pane);
        onChange();
      };
      return button;
    });
    byId("tabs").replaceChildren(...this.buttons);
    byId("panes").replaceChildren(...panes.map((pane) => pane.node));
    this.open(panes[0]);
  }

  open(pane) {
    this.current = pane;
    this.panes.forEach((each, index) => {
      each.node.hidden = each !== pane;
      this.buttons[index].ariaSelected = each === pane;
    });
  }
}

export function row(classes, when, what, detail, onClick) {
  const parts = [
    element("span.when", when),
    element("span.dot"),
    element("span.what", what),
    element("span.soft", detail),
  ];
  const button = element(`button.row.${classes}`, ...parts);
  button.onclick = onClick;
  return button;
}

/** Things in the order of their frames. Those still to come are dimmed, and the latest is kept in view. */
export class TimedList {
  things = [];
  #nodes = new WeakMap();
  #shown = "";

  constructor(title, whenEmpty, render) {
    this.title = title;
    this.render = render;
    this.node = element(`.${title.toLowerCase()}`);
    this.node.dataset.empty = whenEmpty;
  }

  add(thing) {
    insertInOrder(this.things, thing);
  }

  /** For a thing that has changed. */
  refresh(thing) {
    this.#nodes.delete(thing);
    this.#shown = "";
  }

  show(frame) {
    const passed = countUpTo(this.things, frame);
    const state = `${passed} ${this.things.length}`;
    if (state === this.#shown) return;
    this.#shown = state;
    const first = Math.max(Math.floor(passed / (MOST_ROWS / 3)) - 1, 0) * (MOST_ROWS / 3);
    const nodes = this.things.slice(first, first + MOST_ROWS).map((thing, index) => {
      if (!this.#nodes.has(thing)) this.#nodes.set(thing, this.render(thing));
      const node = this.#nodes.get(thing);
      node.classList.toggle("ahead", first + index >= passed);
      node.classList.toggle("current", first + index === passed - 1);
      return node;
    });
    const { children } = this.node;
    if (children.length !== nodes.length || nodes.some((node, index) => node !== children[index])) {
      this.node.replaceChildren(...nodes);
    }
    const firstOfLatest = passed && countUpTo(this.things, this.things[passed - 1].frame - 1);
    const current = nodes[Math.max(firstOfLatest - first, 0)];
    if (current && !this.node.matches(":hover")) {
      this.node.scrollTop = current.offsetTop - Math.max(this.node.clientHeight - current.offsetHeight, 0) / 2;
    }
  }
}

/** A pane that is drawn afresh for each frame. */
export function summaryPane(title, render) {
  const node = element(".stats");
  return { title, node, show: (frame) => node.replaceChildren(...render(frame)) };
}
