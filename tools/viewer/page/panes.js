// The tabs beside the field, and the lists in them that keep pace with the match.

import { byId, clamp, countUpTo, element, insertInOrder, setChildren } from "./dom.js";

/** Each pane has a `title`, a `node`, and `show(frame, isPlaying)`. In a small window, the card is a tab as well. */
export class Tabs {
  #buttons = new Map();

  constructor(onChange) {
    this.onChange = onChange;
    this.cardButton = this.#button("Details", () => this.openCard());
    this.cardButton.className = "card-tab";
    new ResizeObserver(() => this.current && !this.#hasCardTab && this.open(this.current)).observe(this.cardButton);
  }

  get #hasCardTab() {
    return this.cardButton.offsetWidth > 0;
  }

  /** The tab that was open stays open, if these panes have one of its name. */
  offer(panes) {
    this.#buttons = new Map(panes.map((pane) => [pane, this.#button(pane.title, () => this.open(pane))]));
    // A pane that holds lists leaves the focus to them, since they are what scrolls.
    for (const { node } of panes) if (!node.querySelector(".list")) node.tabIndex = 0;
    byId("tabs").replaceChildren(this.cardButton, ...this.#buttons.values());
    byId("panes").replaceChildren(...panes.map((pane) => pane.node));
    this.open(panes.find((pane) => pane.title === this.current?.title) ?? panes[0]);
  }

  open(pane) {
    this.current = pane;
    for (const each of this.#buttons.keys()) each.node.hidden = each !== pane;
    this.#select(this.#buttons.get(pane));
  }

  openCard() {
    if (this.#hasCardTab) this.#select(this.cardButton);
  }

  #select(button) {
    for (const each of byId("tabs").children) each.ariaSelected = each === button;
    byId("tabs").parentNode.classList.toggle("shows-card", button === this.cardButton);
  }

  #button(title, open) {
    const button = element("button", title);
    button.role = "tab";
    button.onclick = () => {
      this.isChosen = true;
      open();
      this.onChange();
    };
    return button;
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

/**
 * Things in the order of their frames. Those still to come are dimmed, and the latest is kept in view.
 *
 * The page holds three steps' worth of rows, and a button at either end turns to those beyond.
 */
export class TimedList {
  things = [];
  #nodes = new WeakMap();
  #rows = [];
  #first = 0;
  #passed = -1;
  #isStale = true;

  constructor(title, whenEmpty, render, step = 100) {
    Object.assign(this, { title, render, step });
    this.node = element(`.list.${title.toLowerCase()}`);
    this.node.dataset.empty = whenEmpty;
    this.turners = [-1, 1].map((direction) => {
      const button = element("button.turner");
      button.onclick = () => this.#turn(direction);
      return button;
    });
    new ResizeObserver(() => this.#scrollToLatest()).observe(this.node);
  }

  add(thing) {
    insertInOrder(this.things, thing);
    this.#isStale = true;
  }

  /** For a thing that has changed. */
  refresh(thing) {
    this.#nodes.delete(thing);
    this.#isStale = true;
  }

  show(frame, isPlaying) {
    const passed = countUpTo(this.things, frame);
    const hasMoved = passed !== this.#passed;
    if (!hasMoved && !this.#isStale) return;
    // A list that is being read holds still while the match plays.
    const isInUse = this.#passed > 0 && this.node.matches(":hover, :focus-within");
    const follows = hasMoved && !(isInUse && isPlaying);
    [this.#passed, this.#isStale] = [passed, false];
    if (follows) this.#first = Math.max(Math.floor(this.#latest / this.step) - 1, 0) * this.step;
    this.#fill();
    if (follows) this.#scrollToLatest(isInUse);
  }

  /** Of several things in the latest frame, this is the index of the first. */
  get #latest() {
    return this.#passed > 0 ? countUpTo(this.things, this.things[this.#passed - 1].frame - 1) : 0;
  }

  #fill() {
    const [first, passed] = [this.#first, this.#passed];
    this.#rows = this.things.slice(first, first + 3 * this.step).map((thing, index) => {
      if (!this.#nodes.has(thing)) this.#nodes.set(thing, this.render(thing));
      const node = this.#nodes.get(thing);
      node.classList.toggle("ahead", first + index >= passed);
      node.classList.toggle("current", first + index === passed - 1);
      return node;
    });
    const [earlier, later] = [first, this.things.length - first - this.#rows.length].map((count, end) => {
      this.turners[end].textContent = `${count.toLocaleString("en")} ${end ? "later" : "earlier"}…`;
      return count > 0 ? [this.turners[end]] : [];
    });
    const [nodes, { children }] = [[...earlier, ...this.#rows, ...later], this.node];
    if (children.length === nodes.length && nodes.every((node, index) => node === children[index])) return;
    const focused = this.node.contains(document.activeElement) && document.activeElement;
    this.node.replaceChildren(...nodes);
    if (focused) (focused.isConnected ? focused : this.node).focus({ preventScroll: true });
  }

  #turn(direction) {
    const edge = this.#rows.at(direction > 0 ? -1 : 0);
    const height = edge.offsetTop - this.node.scrollTop;
    this.#first = clamp(this.#first + 2 * direction * this.step, 0, this.things.length);
    this.#fill();
    this.node.scrollTop = edge.offsetTop - height;
  }

  #scrollToLatest(onlyIfUnseen = false) {
    const [latest, { scrollTop, clientHeight }] = [this.#rows[this.#latest - this.#first], this.node];
    const isSeen = latest?.offsetTop >= scrollTop && latest.offsetTop < scrollTop + clientHeight;
    if (!latest || (onlyIfUnseen && isSeen)) return;
    this.node.scrollTop = latest.offsetTop - Math.max(clientHeight - latest.offsetHeight, 0) / 2;
  }
}

/** A pane that is drawn afresh for each frame. */
export function summaryPane(title, render) {
  const node = element(".stats");
  return { title, node, show: (frame) => setChildren(node, render(frame)) };
}
