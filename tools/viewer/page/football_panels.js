// Football's side panels: what the quarterback thought, the list of plays, and the statistics so far.

import { countUpTo, element, meter, percent, sentence } from "./dom.js";
import { row } from "./panes.js";

const SHORTEST_BAR = 0.03;

export const yardsText = (yards) => `${yards < 0 ? "−" : "+"}${Math.abs(yards).toFixed(1)} yd`;
const actionName = (name) => sentence(name).replace(/ \w+$/, (receiver) => receiver.toUpperCase());

export function playCard(game, frame) {
  const play = game.playAt(frame);
  // What the quarterback last thought stays up while the ball flies.
  let decided = frame;
  while (decided > play.frame && game.frames.get(decided, "action") < 0) decided--;
  return [
    conditions(game, play),
    recognition(game, play, decided),
    element("p.soft.why", explanation(game, play, frame)),
    ...actionValues(game, decided),
    ...assignment(game, play),
  ];
}

function conditions({ start }, play) {
  const noise = Number(start.noise);
  const facts = {
    Quarterback: play.quarterback || "not named",
    Playbook: start.playbook,
    Noise: noise ? `${noise} yd` : noise === 0 ? "none" : start.noise,
  };
  const parts = Object.entries(facts).map(([name, value]) => element("span", element("span.soft", name), ` ${value}`));
  return element(".conditions", ...parts);
}

/** Why the defence has no name, or else how it got one. */
function explanation(game, play, frame) {
  const get = (name) => game.frames.get(frame, name);
  if (game.start.tasks[play.tasks[1]] === "carry") return "This is a running play, so the quarterback's choices do not count.";
  if (get("recognised") >= 0) return "The quarterback groups defences into clusters. In earlier plays, this one mostly meant that defence.";
  if (get("cluster") >= 0) return "The quarterback groups defences into clusters. No earlier play had this one, so it has no name yet.";
  const never = game.hasClusters ? "" : " It has recognised none in any play, and some quarterbacks never try.";
  if (get("receiver") >= 0) return `It threw before recognising the defence.${never}`;
  if (frame === play.result?.frame) return `The play ended before it recognised the defence.${never}`;
  return `It has not recognised the defence yet.${never}`;
}

function recognition(game, play, frame) {
  const [cluster, recognised] = ["cluster", "recognised"].map((name) => game.frames.get(frame, name));
  const isRight = recognised === play.defence;
  const verdict =
    recognised < 0
      ? element("b.soft", cluster < 0 ? "No guess" : "A new kind")
      : element(isRight ? "b.good" : "b.bad", `${game.start.defences[recognised]} ${isRight ? "✓" : "✗"}`);
  return element(
    ".versus",
    element("", element("h3", "True defence"), element("b", game.start.defences[play.defence])),
    element("", element("h3", "Recognised"), verdict, cluster >= 0 && element("span.soft", `cluster ${cluster}`)),
  );
}

function actionValues(game, frame) {
  const values = game.start.actions.map((_, action) => game.frames.get(frame, "values", action));
  const known = values.filter(Number.isFinite);
  // A longer bar is always a better action, so the bars start from the worst value if that is below zero.
  const [least, most] = [Math.min(0, ...known), Math.max(...known)];
  const length = (value) => Math.max((value - least) / (most - least || 1), SHORTEST_BAR);
  const chosen = game.frames.get(frame, "action");
  const meters = values.map((value, action) => {
    const isKnown = Number.isFinite(value);
    const share = known.length ? (isKnown ? length(value) : 0) : Number(action === chosen);
    const node = meter(actionName(game.start.actions[action]), share, isKnown ? value.toFixed(1) : "–");
    node.classList.toggle("chosen", action === chosen);
    return node;
  });
  const title = `${known.length ? "Action values" : "Action"} at step ${game.frames.get(frame, "step")}`;
  return [element("h3", title), element(".options", ...meters)];
}

function assignment(game, play) {
  const { selected } = game.viewer;
  if (selected < 0) return [];
  const target = play.marks[selected] >= 0 ? `, on ${game.playerNames[play.marks[selected]]}` : "";
  const [task, radius] = [game.start.tasks[play.tasks[selected]], play.radii[selected]];
  const zone = task !== "zone" ? "" : radius === null ? ", of a size that this log lacks" : `, radius ${radius} yd`;
  return [element("h3", game.playerNames[selected]), element(".orders", sentence(task) + target + zone)];
}

export function playRow(game, play) {
  const { result } = play;
  const what = result ? `${sentence(result.outcome)}${result.yards ? ` ${yardsText(result.yards)}` : ""}` : "In play";
  const side = result?.reward ? `side-${result.reward > 0 ? 0 : 1}` : "";
  return row(`${side}.${result?.shape ?? ""}`, String(play.play), what, game.start.defences[play.defence], () =>
    game.viewer.seek(play.frame),
  );
}

export function statistics(game, frame) {
  const done = game.plays.slice(0, countUpTo(game.plays, frame)).filter(({ result }) => result?.frame <= frame);
  const mean = (plays) => plays.reduce((sum, { result }) => sum + result.yards, 0) / plays.length;
  const outcomes = game.start.outcomes.slice(1).map((name) => {
    const count = done.filter(({ result }) => result.outcome === name).length;
    return meter(sentence(name), count / done.length || 0, percent(count, done.length));
  });
  const gains = game.start.defences.flatMap((name, defence) => {
    const plays = done.filter((play) => play.defence === defence);
    return plays.length
      ? [element(".stat", element("span", name), element("span"), element("b", yardsText(mean(plays))))]
      : [];
  });
  return [
    element("h3", `${done.length} plays so far`),
    element(".side-0", ...outcomes),
    element("h3", "Mean gain against"),
    ...gains,
  ];
}
