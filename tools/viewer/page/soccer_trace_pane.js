// The tab that says what the selected player chose, and why.

import { bar, element, percent, sentence } from "./dom.js";
import { distance } from "./pen.js";
import { rankName } from "./soccer_beliefs.js";
import { describeOrder, shirtsIn } from "./soccer_orders.js";

const ownPlace = (place) => (place?.own ? `(${place.own.map((metres) => metres?.toFixed(1)).join(", ")})` : "");
const playWords = (play, receiver) => (receiver ? `${play} to ${receiver}` : play);
const section = (title, rows) => (rows.length ? [element("h3", title), ...rows] : []);

export function tracePane(game) {
  const node = element(".trace");
  const { viewer } = game;
  // The buttons are made once, since a click is lost if its button is replaced while the match plays.
  const buttons = game.start.traced.map((player) => {
    const button = element(`button.shirt.side-${game.sideOf(player)}`, game.playerNames[player]);
    button.onclick = () => {
      viewer.selected = player;
      viewer.invalidate();
    };
    return button;
  });
  const chooser = element("", element("h3", "Select a traced player"), element(".traced", ...buttons));
  const account = element("");
  node.append(chooser, account);
  function show(frame) {
    chooser.hidden = game.start.traced.includes(viewer.selected);
    const turn = game.traces.turn(viewer.selected, frame);
    const nothing = chooser.hidden ? [element("p.soft", "The trace has nothing for this cycle.")] : [];
    account.replaceChildren(...(turn ? describeTurn(game, frame, turn) : nothing));
  }
  return { title: "Trace", node, show };
}

function describeTurn(game, frame, turn) {
  const notes = turn.notes.map((note) => element(".note", note));
  if (turn.dropped) notes.push(element(".soft", `${turn.dropped} notes and shapes were beyond the limits.`));
  const orders = turn.orders.map(({ verb, isForbidden, mask, middle }) => {
    const words = describeOrder({ verb, isForbidden, shirts: shirtsIn(mask), figures: [] });
    return element(".order", `${words} ${ownPlace(middle)}`);
  });
  return [
    ...section(`Choice of ${turn.isBundled ? "the bundled player" : turn.agent.split(":").at(-1)}`, choiceRows(turn)),
    ...section("Notes", notes),
    ...section("Options: odds and worth", turn.options.map(optionRow)),
    ...section("Orders", orders),
    ...section("Beliefs", beliefRows(game, frame, turn)),
  ];
}

function choiceRows({ choice, play, other, target, wasPossible }) {
  const detail = play ? playWords(play, other) : other ? String(other) : "";
  const words = [play && choice.toLowerCase() !== play ? `${sentence(choice)}:` : sentence(choice)];
  words.push(choice.toLowerCase() === play ? detail.slice(play.length) : detail);
  const rows = [element(".choice", element("b", words.join(" ")), " ", element("span.soft", ownPlace(target)))];
  return wasPossible ? rows : [...rows, element(".bad", "That was impossible, so the player waited.")];
}

function optionRow({ play, receiver, odds, worth, isAdvised, isChosen }, rank) {
  const name = element("span", sentence(playWords(play, receiver)), isAdvised ? element("em", " advised") : null);
  const figures = [percent(odds, 1), worth?.toFixed(3) ?? ""].map((figure) => element("span", figure));
  return element(`.option.${isChosen ? "chosen" : ""}`, element("span", rankName(rank)), name, bar(odds), ...figures);
}

function beliefRows(game, frame, { me, ball, others }) {
  const error = (belief, truth) => (truth ? `, ${distance(belief, truth).toFixed(1)} m off` : "");
  const row = (name, words) => element(".belief", element("span.soft", name), words);
  return [
    row("Itself", ownPlace(me) + error(me, game.place(frame, game.viewer.selected))),
    row("Ball", ball ? `${ownPlace(ball)}${error(ball, game.ball(frame))}, age ${ball.age}` : "lost"),
    row("Others", `${others.length} known, ${others.filter(({ age }) => !age).length} of age 0`),
  ];
}
