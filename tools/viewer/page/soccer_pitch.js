// The grass and its lines.

import { GRASS } from "./pen.js";

const LINES = { stroke: "#ffffff8c", width: 1.3 };
const STRIPES = 20;
const PENALTY_SPOT = 11;
const CORNER_ARC = 1;

export function drawPitch(pen, { pitch, server }) {
  const { HALF_LENGTH: length, HALF_WIDTH: width, CENTRE_RADIUS: radius } = pitch;
  pen.box(-length, -width, 2 * length, 2 * width, { fill: GRASS[0] });
  for (let stripe = 0; stripe < STRIPES; stripe += 2) {
    pen.box(length * ((2 * stripe) / STRIPES - 1), -width, (2 * length) / STRIPES, 2 * width, { fill: GRASS[1] });
  }
  pen.box(-length, -width, 2 * length, 2 * width, LINES);
  pen.line(
    [
      { x: 0, y: -width },
      { x: 0, y: width },
    ],
    LINES,
  );
  pen.circle({ x: 0, y: 0 }, radius, LINES);
  pen.circle({ x: 0, y: 0 }, 0.25, { fill: LINES.stroke });

  // One end, and then the same turned round.
  const arc = Math.acos((pitch.PENALTY_AREA_LENGTH - PENALTY_SPOT) / radius);
  const spot = { x: PENALTY_SPOT - length, y: 0 };
  for (let end = 0; end < 2; end++) {
    pen.box(
      -length,
      -pitch.PENALTY_AREA_HALF_WIDTH,
      pitch.PENALTY_AREA_LENGTH,
      2 * pitch.PENALTY_AREA_HALF_WIDTH,
      LINES,
    );
    pen.box(-length, -pitch.GOAL_AREA_HALF_WIDTH, pitch.GOAL_AREA_LENGTH, 2 * pitch.GOAL_AREA_HALF_WIDTH, LINES);
    pen.circle(spot, 0.25, { fill: LINES.stroke });
    pen.circle(spot, radius, LINES, -arc, arc);
    pen.circle({ x: -length, y: -width }, CORNER_ARC, LINES, 0, Math.PI / 2);
    pen.circle({ x: -length, y: width }, CORNER_ARC, LINES, -Math.PI / 2, 0);
    const net = { fill: "#ffffff1f", stroke: "#ffffffd9", width: 1.8 };
    pen.box(-length, -server.goal_width / 2, -pitch.GOAL_DEPTH, server.goal_width, net);
    pen.context.scale(-1, -1);
  }
}
