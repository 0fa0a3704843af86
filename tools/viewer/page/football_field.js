// The football field, and a play on it.

import { clamp } from "./dom.js";
import { DARK, GRASS, TEAM_COLOURS, TURN, distance, faded, towards } from "./pen.js";

const LINES = { stroke: "#ffffff59", width: 1.2 };
const HASH_Y = 9;
const LIFT = 0.55; // yards up the screen for each yard of the ball's height

export function drawDown(pen, game, position) {
  const { layers, selected } = game.viewer;
  const frame = Math.floor(position);
  const [play, places] = [game.playAt(frame), game.places(position)];
  const past = [...Array(Math.max(frame - play.frame + 1, 0)).keys()].map((step) => play.frame + step).concat(position);
  const radius = clamp(0.95 / pen.pixel, 7, 17) * pen.pixel;
  const carrier = game.frames.get(frame, "carrier");
  drawField(pen, game.start.field, play.line, play.situation && play.line + play.situation.distance);
  places.forEach((place, player) => {
    const [side, colour] = [game.sideOf(player), TEAM_COLOURS[game.teamOf(play, player)]];
    pen.context.globalAlpha = selected < 0 || player === selected ? 1 : 0.4;
    if (layers.has(side ? "Coverage" : "Routes")) drawAssignment(pen, game, play, player);
    // Once a pass is caught, nobody covers a man any more.
    if (layers.has("Coverage") && play.marks[player] >= 0 && carrier <= 0) {
      pen.line([place, places[play.marks[player]]], {
        stroke: faded(colour, 0.9),
        width: 1.6,
        dash: [1, 5],
      });
    }
    if (layers.has("Trails")) {
      pen.line(
        past.map((each) => game.place(each, player)),
        { stroke: faded(colour, 0.35), width: 5 },
      );
    }
  });
  pen.context.globalAlpha = 1;
  places.forEach((place, player) => {
    if (player === carrier) pen.circle(place, radius * 1.6, { fill: "#ffffff40" });
    if (player === selected) pen.circle(place, radius + 5 * pen.pixel, { stroke: "#ffffff", width: 2 });
    pen.token(place, radius, TEAM_COLOURS[game.teamOf(play, player)], game.playerNames[player], (0.74 * radius) / pen.pixel);
  });
  drawBall(pen, game, past, carrier < 0 ? null : towards(places[carrier], 0.6, 1.1 * radius), radius);
}

export function drawField(pen, { length, width, end_zone }, line = NaN, lineToGain = null) {
  const edge = width / 2;
  const across = (x, style, from = -edge, to = edge) =>
    pen.line(
      [
        { x, y: from },
        { x, y: to },
      ],
      style,
    );
  pen.box(-end_zone, -edge, length + 2 * end_zone, width, { fill: "#1a4a32" });
  for (let x = 0; x < length; x += 5) pen.box(x, -edge, 5, width, { fill: GRASS[x % 10 ? 0 : 1] });
  for (let x = 0; x <= length; x++) {
    if (x % 5 === 0) across(x, x % length ? LINES : { stroke: "#ffffffcc", width: 2.5 });
    else for (const y of [-edge + 0.5, -HASH_Y, HASH_Y, edge - 0.5]) across(x, LINES, y - 0.35, y + 0.35);
    if (x % 10 === 0 && x % length) {
      for (const y of [-edge + 10, edge - 10])
        pen.text([...String(Math.min(x, length - x))].join(" "), { x, y }, 2.4 / pen.pixel, "#ffffff47");
    }
  }
  pen.box(-end_zone, -edge, length + 2 * end_zone, width, { stroke: "#ffffffcc", width: 2 });
  across(line, { stroke: "#ffffffd9", width: 2.5, dash: [10, 6] });
  if (lineToGain) across(lineToGain, { stroke: "#fde047", width: 3 });
}

/** A player's route, which ends in an arrow, a block or a zone. */
function drawAssignment(pen, game, play, player) {
  const colour = TEAM_COLOURS[game.teamOf(play, player)];
  const route = play.routes[player].map(([x, y]) => ({ x, y }));
  const [end, task] = [route.at(-1), game.start.tasks[play.tasks[player]]];
  const style = { stroke: faded(colour, 0.85), width: 1.6, dash: game.sideOf(player) ? [5, 5] : [] };
  const before = route.findLast((point) => distance(point, end) > 0.01);
  if (task === "block" && before) {
    const heading = Math.atan2(end.y - before.y, end.x - before.x);
    pen.line(route, style);
    pen.line(
      [-1, 1].map((turn) => towards(end, heading + (turn * TURN) / 4, 7 * pen.pixel)),
      style,
    );
  } else {
    pen.arrow(route, style);
  }
  const radius = play.radii[player]; // null in a log that does not record it
  if (task === "zone" && radius) pen.circle(end, radius, { fill: faded(colour, 0.13), stroke: faded(colour, 0.4) });
  else if (task === "zone") pen.text("zone", { x: end.x, y: end.y + 1.8 }, 11, colour);
}

/** In flight it rises above its shadow, on an arc towards where it is aimed. */
function drawBall(pen, game, past, held, radius) {
  const frame = Math.floor(past.at(-1));
  const lifted = ({ x, y, height }) => ({ x, y: y - LIFT * height });
  const ball = game.ball(past.at(-1));
  if (game.frames.get(frame, "receiver") >= 0) {
    const isFlying = (position) => game.frames.get(Math.floor(position), "carrier") < 0;
    const aloft = past.filter((_, index) => past.slice(Math.max(index - 1, 0), index + 2).some(isFlying));
    const flight = aloft.map((position) => game.ball(position));
    const aim = { x: game.frames.get(frame, "aim", 0), y: game.frames.get(frame, "aim", 1) };
    pen.line([...flight.slice(0, 1), aim], { stroke: "#00000059", width: 2, dash: [4, 5] });
    pen.line(flight.map(lifted), { stroke: "#ffffffe6", width: 2 });
    pen.circle(aim, 1.1, { stroke: "#ffffff", width: 1.5, dash: [3, 4] });
  }
  if (!held) pen.circle(ball, 0.4 * radius, { fill: "#00000059" });
  const { x, y } = held ?? lifted(ball);
  const size = 0.55 * radius * (held ? 1 : 1 + 0.06 * Math.max(ball.height, 0));
  pen.shape((path) => path.ellipse(x, y, size, 0.62 * size, 0, 0, TURN), {
    fill: "#b4602e",
    stroke: held ? DARK : "#ffffff",
    width: 1.2,
  });
  pen.line(
    [
      { x: x - size / 2.5, y },
      { x: x + size / 2.5, y },
    ],
    { stroke: "#ffffff", width: 1.2 },
  );
}
