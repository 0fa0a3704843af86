// Advice on the pitch: named regions, and the shapes and lines of each player's orders.

import { TEAM_COLOURS, distance, faded } from "./pen.js";
import { verbWords } from "./soccer_orders.js";

const PLACES = ["home", "pos", "oline"];
const WITH_BALL = ["pass", "bto", "dribble", "clear", "shoot", "hold"];
const FORBIDDEN = "#ff6b6b";
const SMALLEST_SCALE = 4.5; // pixels to a metre, below which there is no room for labels

/** The shapes are drawn at once. Their words go to `labels`, which are drawn last. */
export function drawAdvice(pen, game, scene, labels) {
  const { layers, selected } = game.viewer;
  const { context } = pen;
  const { HALF_LENGTH, HALF_WIDTH, MARGIN } = game.start.pitch;
  context.save();
  context.beginPath();
  context.rect(-HALF_LENGTH - MARGIN, -HALF_WIDTH - MARGIN, 2 * (HALF_LENGTH + MARGIN), 2 * (HALF_WIDTH + MARGIN));
  context.clip();
  for (const { name, side, figures } of layers.has("Regions") ? game.orders.regionsAt(scene.frame) : []) {
    const colour = TEAM_COLOURS[side];
    for (const shape of figures)
      drawFigure(pen, shape, { stroke: faded(colour, 0.8), fill: faded(colour, 0.06), dash: [1, 4] });
    if (figures.length) label(labels, figures[0], name, colour, { isAbove: true });
  }
  const toucher = game.frames.get(scene.frame, "toucher");
  scene.places.forEach((place, player) => {
    if (!place || !layers.has("Advice")) return;
    context.globalAlpha = selected < 0 || player === selected ? 1 : 0.45;
    const hasBall = player === toucher && distance(place, scene.ball) < 3;
    for (const order of game.orders.of(player, game.sideOf(player), scene.frame)) {
      if (player === selected || hasBall || !WITH_BALL.includes(order.verb))
        drawOrder(labels, game, scene, player, order);
    }
  });
  context.restore();
}

function drawOrder(labels, game, { places, ball }, player, { verb, isForbidden, shirts, figures }) {
  const { pen } = labels;
  const [side, place, isSelected] = [game.sideOf(player), places[player], player === game.viewer.selected];
  const colour = isForbidden ? FORBIDDEN : TEAM_COLOURS[side];
  const line = { stroke: faded(colour, 0.8), width: isSelected ? 2 : 1.3 };
  for (const shape of figures) {
    drawFigure(pen, shape, {
      ...line,
      fill: faded(colour, isSelected ? 0.2 : 0.08),
      dash: verb === "home" ? [6, 5] : [],
    });
    const name = verb === "home" && !isForbidden ? "" : ` ${isForbidden ? "don't " : ""}${verbWords(verb)}`;
    const ink = faded(colour, isSelected || game.viewer.selected < 0 ? 1 : 0.75);
    label(labels, shape, game.shirtOf(player) + name, ink, { isUrgent: isSelected });
    if (isForbidden) continue;
    if (!PLACES.includes(verb)) pen.arrow([ball, shape.middle], { ...line, dash: [2, 5] });
    else if (isSelected || shape.isPoint) pen.line([place, shape.middle], { stroke: faded(colour, 0.5), dash: [2, 5] });
  }
  for (const shirt of shirts.length < 11 ? shirts : []) {
    const other = places[game.indexOf(WITH_BALL.includes(verb) ? side : 1 - side, shirt)];
    if (!other) continue;
    if (verb === "markl") pen.line([ball, other], { stroke: faded(colour, 0.22), width: 9 });
    else pen.line([place, other], { ...line, dash: verb === "mark" ? [] : [2, 5] });
    pen.circle(other, Math.max(2, 13 * pen.pixel), line);
  }
}

function drawFigure(pen, shape, style) {
  if (shape.isPoint) pen.circle(shape.middle, 4 * pen.pixel, { ...style, dash: [] });
  else pen.shape(shape.trace, style);
}

/** An order's label goes in a box's corner, and a region's name just above it. */
function label(labels, { corner, middle, isPoint }, words, colour, { isAbove, isUrgent }) {
  const { pixel } = labels.pen;
  if (pixel > 1 / SMALLEST_SCALE) return;
  const lift = (isAbove ? -9 : 10) * pixel;
  const isLeft = Boolean(corner && !isPoint);
  const place = isLeft ? { x: corner.x + 2 * pixel, y: corner.y + lift } : { x: middle.x, y: middle.y + 1.3 * lift };
  labels.add(words, place, colour, { isLeft, isUrgent });
}
