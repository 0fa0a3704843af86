// The selected player's trace on the pitch: its beliefs beside the truth, its options, its choice and its drawings.

import { TEAM_COLOURS, distance, faded, towards } from "./pen.js";

const CHOSEN = "#7dffb3";
const OPTION = "#e8edf2";
const STALE = 20; // cycles, after which a belief is as faint as it gets
const ROLL = 5; // the believed ball's arrow is this many cycles of its velocity

/** These go under the players, so that the truth is never hidden. */
export function drawBeliefs(pen, game, { places, ball }, turn, radius) {
  const { selected } = game.viewer;
  for (const belief of [...turn.others, { ...turn.me, age: 0, player: selected }]) {
    const colour = faded(TEAM_COLOURS[game.sideOf(belief.player)], 1 - 0.6 * Math.min(belief.age / STALE, 1));
    const truth = places[belief.player];
    drawGhost(pen, belief, truth, radius, colour);
    if (truth && distance(belief, truth) < radius) continue;
    pen.text(String(game.shirtOf(belief.player)), belief, radius / pen.pixel, colour);
    if (belief.age) pen.text(`+${belief.age}`, { x: belief.x, y: belief.y + radius + 7 * pen.pixel }, 9, colour);
  }
  pen.line([turn.me, towards(turn.me, turn.me.body, 2.2 * radius)], { stroke: "#ffffffb3", dash: [2, 3] });
  if (!turn.ball) return;
  const { x, y, velocity } = turn.ball;
  drawGhost(pen, turn.ball, ball, 0.65 * radius, "#ffffff");
  if (velocity) pen.arrow([turn.ball, { x: x + ROLL * velocity.x, y: y + ROLL * velocity.y }], { stroke: "#ffffff99" });
}

function drawGhost(pen, belief, truth, radius, colour) {
  if (truth && distance(belief, truth) > radius) {
    const edge = towards(belief, Math.atan2(truth.y - belief.y, truth.x - belief.x), radius);
    pen.line([edge, truth], { stroke: colour, dash: [1, 4] });
  }
  pen.circle(belief, radius, { stroke: colour, width: 1.4, dash: [4, 3] });
}

export function drawChoice(pen, { me, ball, options, target, play, wasPossible }) {
  for (const [rank, option] of options.entries()) {
    if (!option.isChosen) pen.arrow([ball ?? me, option], { stroke: faded(OPTION, 0.5), dash: [4, 4] });
    const beyond = towards(option, Math.atan2(option.y - me.y, option.x - me.x), 11 * pen.pixel);
    pen.text(rankName(rank), beyond, 11, option.isChosen ? CHOSEN : OPTION);
  }
  if (!target) return;
  const style = { stroke: wasPossible ? CHOSEN : "#ff6b6b", width: 2 };
  pen.arrow([(play && ball) || me, target], style);
  pen.circle(target, 3 * pen.pixel, style);
}

/** Options go by letters, since numbers are shirts. */
export const rankName = (rank) => String.fromCharCode(65 + rank);

export function drawShapes(pen, shapes) {
  for (const shape of shapes) {
    const { kind, colour, end, radius, label } = shape;
    if (kind === "point") pen.circle(shape, 4 * pen.pixel, { fill: colour });
    else if (kind === "circle") pen.circle(shape, radius, { stroke: colour, width: 1.6 });
    else if (kind === "text") pen.text(label, shape, 12, colour);
    else if (end) pen.line([shape, end], { stroke: colour, width: 1.6 });
  }
}
