// Drawing in the field's units, with line widths and text in pixels. A point is {x, y}.

export const TEAM_COLOURS = ["#ffc233", "#4db5ff"];
export const DARK = "#0d1117";
export const GRASS = ["#1f5a3c", "#226141"]; // its stripes
export const TURN = 2 * Math.PI;

/** A "#rrggbb" colour, made partly transparent. */
export const faded = (colour, alpha) =>
  colour +
  Math.round(255 * alpha)
    .toString(16)
    .padStart(2, "0");
export const towards = (from, angle, length) => ({
  x: from.x + length * Math.cos(angle),
  y: from.y + length * Math.sin(angle),
});
export const distance = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);

const font = (size, weight = 600) => `${weight} ${Math.round(size * 2) / 2}px Inter, system-ui, sans-serif`;

/** Each shape takes a style of `fill`, `stroke`, `width` and `dash`. */
export class Pen {
  constructor(context, pixel) {
    this.context = context;
    this.pixel = pixel;
  }

  shape(trace, { fill, stroke, width = 1, dash = [] }) {
    const { context, pixel } = this;
    context.beginPath();
    trace(context);
    if (fill) {
      context.fillStyle = fill;
      context.fill();
    }
    if (stroke) {
      context.strokeStyle = stroke;
      context.lineWidth = width * pixel;
      context.setLineDash(dash.map((length) => length * pixel));
      context.stroke();
    }
  }

  circle({ x, y }, radius, style, from = 0, to = TURN) {
    this.shape((path) => path.arc(x, y, Math.abs(radius), from, to), style);
  }

  box(x, y, width, height, style) {
    this.shape((path) => path.rect(x, y, width, height), style);
  }

  line(points, style) {
    this.shape((path) => points.forEach(({ x, y }) => path.lineTo(x, y)), style);
  }

  /** A line whose last point has an arrow's head. */
  arrow(points, style) {
    const tip = points.at(-1);
    const from = points.findLast((point) => distance(point, tip) > this.pixel);
    if (!from) return;
    const back = Math.atan2(from.y - tip.y, from.x - tip.x);
    const barbs = [-0.45, 0.45].map((turn) => towards(tip, back + turn, 9 * this.pixel));
    this.line(points, style);
    this.line([barbs[0], tip, barbs[1]], { ...style, dash: [] });
  }

  /** A line that fades towards its start. */
  trail(points, colour, width) {
    this.context.lineCap = "butt"; // round ends would overlap, as beads
    for (let index = 1; index < points.length; index++) {
      const share = index / points.length;
      this.line(points.slice(index - 1, index + 1), {
        stroke: faded(colour, 0.6 * share),
        width: width * (0.4 + 0.6 * share),
      });
    }
    this.context.lineCap = "round";
  }

  text(words, { x, y }, size, colour, { weight, align = "center", turn = 0 } = {}) {
    const { context } = this;
    context.save();
    context.translate(x, y);
    context.rotate(turn);
    context.scale(this.pixel, this.pixel);
    context.font = font(size, weight);
    context.textAlign = align;
    context.fillStyle = colour;
    context.fillText(words, 0, 0.36 * size);
    context.restore();
  }

  /** The width of some words, in pixels. */
  measure(words, size) {
    this.context.font = font(size);
    return this.context.measureText(words).width;
  }

  /** A player's disc, with a shadow and a label. */
  token(place, radius, colour, label, size) {
    this.circle({ x: place.x + this.pixel, y: place.y + 2 * this.pixel }, radius, { fill: "#00000045" });
    this.circle(place, radius, { fill: colour, stroke: DARK, width: 1 });
    if (size >= 6) this.text(label, place, size, DARK, { weight: 700 });
  }
}

/** The index of the point that a click means, or -1. */
export function pickNearest(points, click) {
  const distances = points.map((point) => (point ? distance(point, click) : Infinity));
  const least = Math.min(...distances.filter(Number.isFinite));
  return least < Math.max(1.3, 16 * click.pixel) ? distances.indexOf(least) : -1;
}
