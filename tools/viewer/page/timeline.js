// The scrub bar: how the match swung, with its highlights marked above.

import { fitToScreen } from "./camera.js";
import { clamp } from "./dom.js";
import { DARK, Pen, TEAM_COLOURS, faded } from "./pen.js";

const MARKS_Y = 8;
const BAND_TOP = 17;
const SNAP = 7; // pixels within which a click on the marks' row means a mark
const COLOURS = { yellow: "#fde047", red: "#ef4444", advice: "#c4a7ff", break: "#e8edf2" };
// The highest is drawn on top, and so takes the click.
const rank = (mark) => ["advice", "break", "yellow", "red", "goal"].indexOf(mark.shape);

export class Timeline {
  #drawn = "";

  constructor(node, viewer) {
    [this.canvas, this.played, this.tip] = node.children;
    this.node = node;
    this.viewer = viewer;
    node.onpointerdown = (event) => {
      node.setPointerCapture(event.pointerId);
      this.#point(event, true);
    };
    node.onpointermove = (event) => this.#point(event, node.hasPointerCapture(event.pointerId));
    node.onpointerleave = () => (this.tip.hidden = true);
  }

  /** The last frame that the bar has room for. */
  get #end() {
    const { game, playback } = this.viewer;
    return Math.max(playback.last, (game.start.length ?? 0) - 1, 1);
  }

  show() {
    const { game, playback } = this.viewer;
    this.played.style.width = `${(100 * playback.position) / this.#end}%`;
    this.node.ariaValueMax = playback.last;
    this.node.ariaValueNow = playback.frame;
    this.node.ariaValueText = game.moment(playback.frame);
    const { start, frames, marks } = game;
    const state = [start.match, frames.count, marks.length, this.node.clientWidth, devicePixelRatio].join();
    if (state !== this.#drawn) this.#draw();
    this.#drawn = state;
  }

  #xOf(mark, width) {
    return clamp((mark.frame / this.#end) * width, 6, width - 6);
  }

  #draw() {
    const {
      canvas,
      viewer: { game },
    } = this;
    const context = canvas.getContext("2d");
    const density = fitToScreen(canvas);
    const { clientWidth: width, clientHeight: height } = canvas;
    context.setTransform(density, 0, 0, density, 0, 0);
    context.clearRect(0, 0, width, height);
    const pen = new Pen(context, 1);
    pen.shape((path) => path.roundRect(0, BAND_TOP, width, height - BAND_TOP, 4), { fill: DARK });
    const [middle, reach] = [(height + BAND_TOP) / 2, (height - BAND_TOP) / 2 - 2];
    for (let x = 0; x < width; x += 3) {
      const frame = Math.round(((x + 1) / width) * this.#end);
      const swing = frame < game.frames.count ? clamp(game.swing(frame) || 0, -1, 1) : 0;
      pen.box(x, middle, 2, -swing * reach, { fill: faded(TEAM_COLOURS[swing > 0 ? 0 : 1], 0.6) });
    }
    for (const mark of game.marks.toSorted((one, other) => rank(one) - rank(other))) {
      const [x, y] = [this.#xOf(mark, width), MARKS_Y];
      const style = { fill: COLOURS[mark.shape] ?? TEAM_COLOURS[mark.side], stroke: "#151b23", width: 1.5 };
      if (mark.shape === "goal") {
        pen.circle({ x, y }, 6.5, style);
        pen.circle({ x, y }, 2, { fill: DARK });
      } else if (mark.shape === "break") {
        for (const left of [x - 4, x + 1]) pen.box(left, y - 5, 3, 10, { fill: COLOURS.break });
      } else if (mark.shape === "advice") {
        pen.line(
          [
            [0, -6],
            [5, 0],
            [0, 6],
            [-5, 0],
            [0, -6],
          ].map(([dx, dy]) => ({ x: x + dx, y: y + dy })),
          style,
        );
      } else {
        pen.box(x - 4, y - 6, 8, 12, style);
      }
    }
  }

  #point(event, isSeeking) {
    const { game } = this.viewer;
    if (!game?.frames.count) return;
    const box = this.node.getBoundingClientRect();
    const x = clamp(event.clientX - box.left, 0, box.width);
    const gap = (mark) => Math.abs(this.#xOf(mark, box.width) - x);
    const near = event.clientY - box.top < BAND_TOP ? game.marks.filter((mark) => gap(mark) <= SNAP) : [];
    const [mark] = near.sort((one, other) => rank(other) - rank(one) || gap(one) - gap(other));
    const frame = Math.min(mark?.frame ?? Math.round((x / box.width) * this.#end), game.frames.count - 1);
    this.tip.hidden = false;
    this.tip.textContent = game.moment(frame) + (mark ? ` · ${mark.label}` : "");
    this.tip.style.left = `${clamp(x, this.tip.offsetWidth / 2 - box.left, innerWidth - box.left - this.tip.offsetWidth / 2)}px`;
    if (isSeeking) this.viewer.seek(mark?.leadIn ?? frame);
  }
}
