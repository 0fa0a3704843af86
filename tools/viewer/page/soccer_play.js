// The players and the ball, and what is drawn about them.

import { clamp, countUpTo } from "./dom.js";
import { DARK, TEAM_COLOURS, TURN, distance, faded, towards } from "./pen.js";

const RADIANS = Math.PI / 180;
const GOALIE_COLOURS = ["#ff8f5c", "#9df0ee"];
const CONE_LENGTH = 45;
const TRAIL_FRAMES = 30;
const BALL_TRAIL_FRAMES = 7;
const FLIGHT_LINGERS = 20; // frames

/** Players are far larger than life at a distance, and come down towards their reach as the view closes in. */
export const playerRadius = (pen) => Math.max(clamp(1.2 / pen.pixel, 6.5, 15) * pen.pixel, 0.42);

export function drawPlay(pen, game, scene) {
  const { layers, selected } = game.viewer;
  const radius = playerRadius(pen);
  if (layers.has("Offside")) drawOffsideLines(pen, game, scene);
  if (layers.has("Passes")) drawFlights(pen, game, scene);
  scene.places.forEach((place, player) => {
    if (!place || !(layers.has("Trails") || player === selected)) return;
    pen.trail(
      pathOf((position) => game.place(position, player), scene.position, TRAIL_FRAMES),
      TEAM_COLOURS[game.sideOf(player)],
      2.5,
    );
  });
  if (scene.places[selected]) drawSenses(pen, game, scene, selected);
  pen.trail(
    pathOf((position) => game.ball(position), scene.position, BALL_TRAIL_FRAMES),
    "#ffffff",
    4,
  );
  scene.places.forEach((place, player) => place && drawPlayer(pen, game, scene, player, radius));
  const size = Math.max(0.42 * radius, 3.5 * pen.pixel);
  pen.circle(scene.ball, size * 2.1, { fill: "#ffffff26" });
  pen.circle(scene.ball, size, { fill: "#ffffff", stroke: DARK, width: 1.2 });
}

/** Where something has been, back to when it last jumped. */
function pathOf(placeAt, position, frames) {
  const points = [placeAt(position)];
  for (let frame = Math.floor(position); frame >= Math.max(position - frames, 0); frame--) {
    const place = placeAt(frame);
    if (!place || !(distance(place, points[0]) < 3.5)) break;
    points.unshift(place);
  }
  return points;
}

function bearings({ frames }, { frame }, player) {
  const body = frames.get(frame, "body", player) * RADIANS;
  return { body, face: body + (frames.get(frame, "neck", player) || 0) * RADIANS };
}

function drawPlayer(pen, game, scene, player, radius) {
  const { frame } = scene;
  const place = scene.places[player];
  const has = (bit) => game.has(frame, player, bit);
  const colour = (has("GOALIE") ? GOALIE_COLOURS : TEAM_COLOURS)[game.sideOf(player)];
  const isDown = has("TACKLE") || has("TACKLE_FAULT") || has("CHARGED");
  const { body } = bearings(game, scene, player);
  if (player === game.viewer.selected) pen.circle(place, radius + 5 * pen.pixel, { stroke: "#ffffff", width: 2 });
  if ((has("KICK") && !has("KICK_FAULT")) || (has("CATCH") && !has("CATCH_FAULT"))) {
    pen.circle(place, radius * 1.65, { fill: "#ffffff40" });
  }
  pen.context.globalAlpha = isDown ? 0.55 : 1;
  const nose = [
    towards(place, body - 0.6, radius),
    towards(place, body, 1.55 * radius),
    towards(place, body + 0.6, radius),
  ];
  pen.line(nose, { fill: colour, stroke: DARK, width: 1 });
  pen.token(place, radius, colour, String(game.shirtOf(player)), (1.08 * radius) / pen.pixel);
  pen.context.globalAlpha = 1;
  if (has("YELLOW_CARD")) {
    pen.box(place.x + 0.65 * radius, place.y - 1.45 * radius, 0.55 * radius, 0.8 * radius, {
      fill: "#fde047",
      stroke: DARK,
    });
  }
  const stamina = game.frames.get(frame, "stamina", player) / game.start.server.stamina_max;
  if (game.viewer.layers.has("Stamina") && stamina >= 0) {
    const [x, y, height] = [place.x - radius, place.y + radius + 4 * pen.pixel, 3.5 * pen.pixel];
    pen.box(x, y, 2 * radius, height, { fill: DARK, stroke: DARK });
    pen.box(x, y, 2 * radius * Math.min(stamina, 1), height, { fill: `hsl(${140 * stamina * stamina} 80% 60%)` });
  }
}

/** The view cone, the reach, the point of focus, and where the arm points. */
function drawSenses(pen, game, scene, player) {
  const place = scene.places[player];
  const get = (name) => game.frames.get(scene.frame, name, player);
  const { face } = bearings(game, scene, player);
  const half = (get("view_angle") * RADIANS) / 2;
  if (half > 0) {
    const fill = pen.context.createRadialGradient(place.x, place.y, 0, place.x, place.y, CONE_LENGTH);
    fill.addColorStop(0, "#ffffff4d");
    fill.addColorStop(1, "#ffffff00");
    const trace = (path) => {
      path.moveTo(place.x, place.y);
      path.arc(place.x, place.y, CONE_LENGTH, face - half, face + Math.min(half, TURN / 2));
    };
    pen.shape(trace, { fill });
    pen.circle(place, game.start.server.visible_distance, { fill: "#ffffff14" });
  }
  pen.circle(place, game.start.reaches[get("type")] ?? 0, { stroke: "#ffffffb3", dash: [3, 3] });
  if (get("focus_distance") > 0) {
    pen.circle(towards(place, face + get("focus_direction") * RADIANS, get("focus_distance")), 5 * pen.pixel, {
      stroke: "#ffffff",
    });
  }
  if (Number.isFinite(get("arm_x"))) {
    pen.arrow([place, { x: get("arm_x"), y: get("arm_y") }], { stroke: "#ffffff99", dash: [1, 4] });
  }
}

/** Passes and shots, drawn as far as the ball has got. */
function drawFlights(pen, game, { frame, position, ball }) {
  const begun = countUpTo(game.flights, frame);
  for (const flight of game.flights.slice(Math.max(begun - 4, 0), begun)) {
    const age = position - flight.end_frame;
    if (age > FLIGHT_LINGERS) continue;
    const colour = flight.kind === "shot" ? "#ffffff" : TEAM_COLOURS[flight.side];
    const stroke = faded(colour, 0.85 * (1 - Math.max(age, 0) / FLIGHT_LINGERS));
    const isLost = age >= 0 && !["complete", "scored"].includes(flight.outcome);
    if (age < 0) pen.line([flight, ball], { stroke, width: 2 });
    else pen.arrow([flight, { x: flight.end_x, y: flight.end_y }], { stroke, width: 2, dash: isLost ? [4, 6] : [] });
  }
}

function drawOffsideLines(pen, game, { places, ball }) {
  const { HALF_WIDTH } = game.start.pitch;
  [-1, 1].forEach((end, side) => {
    const depths = places.filter((place, player) => place && game.sideOf(player) === side).map(({ x }) => end * x);
    const x = end * Math.max(depths.sort((one, other) => other - one)[1] ?? 0, end * ball.x, 0);
    pen.line(
      [
        { x, y: -HALF_WIDTH },
        { x, y: HALF_WIDTH },
      ],
      { stroke: faded(TEAM_COLOURS[side], 0.7), dash: [8, 6] },
    );
  });
}
