// The buttons and keys. Each action is written once, with the button and the keys that ask for it.

import { byId, element } from "./dom.js";
import { parseMoment } from "./link.js";
import { SPEEDS } from "./playback.js";

const LEAP = 50; // frames
const SCROLLING_KEYS = ["ArrowUp", "ArrowDown", "PageUp", "PageDown", "Home", "End"];

function actions(viewer) {
  const { camera } = viewer;
  const playback = () => viewer.playback;
  const step = (direction) => (event) => playback().step(direction * (event.shiftKey ? LEAP : 1));
  return [
    { button: "play", keys: [" "], help: ["Space", "Play or pause"], run: () => playback().toggle() },
    { button: "back", keys: ["ArrowLeft"], help: ["← →", `Step; with Shift, ${LEAP} steps`], run: step(-1) },
    { button: "forward", keys: ["ArrowRight"], run: step(1) },
    { keys: ["ArrowUp"], help: ["↑ ↓", "Faster or slower"], run: () => playback().changeSpeed(1) },
    { keys: ["ArrowDown"], run: () => playback().changeSpeed(-1) },
    {
      button: "previous",
      keys: ["[", "PageUp"],
      help: ["[ ]", "Previous or next highlight"],
      run: () => viewer.skip(-1),
    },
    { button: "next", keys: ["]", "PageDown"], run: () => viewer.skip(1) },
    { keys: ["Home"], help: ["Home End", "Start or end"], run: () => playback().seek(0) },
    { button: "live", keys: ["End", "l"], help: ["L", "Catch up with a live match"], run: () => playback().catchUp() },
    { keys: ["g"], help: ["G", "Go to a cycle or a play"], run: () => byId("clock").select() },
    { button: "link", keys: ["c"], help: ["C", "Copy a link to this moment"], run: () => viewer.copyLink() },
    { button: "zoom-in", keys: ["+", "="], help: ["+ - 0", "Zoom in, out or to fit"], run: () => camera.zoomBy(1.4) },
    { button: "zoom-out", keys: ["-"], run: () => camera.zoomBy(1 / 1.4) },
    { button: "fit", keys: ["0"], run: () => camera.fit() },
    {
      button: "follow",
      keys: ["f"],
      help: ["F", "Follow the player or the ball"],
      run: () => camera.toggleFollowing(),
    },
    { keys: ["n"], help: ["N P", "Select the next or previous player"], run: () => viewer.selectNext(1) },
    { keys: ["p"], run: () => viewer.selectNext(-1) },
    { keys: ["Escape"], help: ["Esc", "Select nobody, or put down the referee's tool"], run: () => viewer.cancel() },
    {
      keys: [..."123456789"],
      help: ["1 2 3 …", "Show or hide a layer"],
      run: ({ key }) => byId("layers").children[key - 1]?.click(),
    },
    {
      button: "kick-off",
      keys: ["k"],
      help: ["K", "Kick off a live match"],
      run: () => viewer.game.referee?.kickOff(),
    },
    { button: "help", keys: ["?"], help: ["?", "These keys"], run: () => byId("keys").showModal() },
  ];
}

/** Whether the element that has the focus needs this key for itself. */
function isTaken({ key, target }) {
  if (target.matches("input, select") || byId("keys").open) return true;
  return key === " " ? target.matches("button") : SCROLLING_KEYS.includes(key) && target.closest("aside");
}

export function connectControls(viewer) {
  const all = actions(viewer);
  const perform = (run) => (event) => {
    viewer.link.abandon();
    if (viewer.game) run(event);
    viewer.invalidate();
  };
  for (const { button, run, help } of all) {
    if (button) byId(button).onclick = perform(run);
    if (help) document.querySelector("#keys dl").append(element("dt", help[0]), element("dd", help[1]));
  }
  document.onkeydown = (event) => {
    const { key } = event;
    const action = all.find(({ keys }) => keys.includes(key) || keys.includes(key.toLowerCase()));
    if (!action || isTaken(event) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    perform(action.run)(event);
  };
  // A button that was clicked must not keep the space bar for itself.
  document.addEventListener("click", (event) => event.detail && event.target.closest("button")?.blur());

  const [speed, clock] = [byId("speed"), byId("clock")];
  speed.append(...SPEEDS.map((value) => new Option(`${value}×`, value, false, value === 1)));
  speed.onchange = perform(() => {
    viewer.playback.speed = Number(speed.value);
    speed.blur();
  });
  clock.onfocus = () => clock.select();
  clock.onblur = () => viewer.invalidate();
  clock.oninput = () => clock.setCustomValidity("");
  clock.onkeydown = perform(({ key }) => {
    const moment = parseMoment(clock.value);
    if (key === "Enter" && !moment) {
      clock.setCustomValidity("Type a whole number, such as 1234.");
      return clock.reportValidity();
    }
    if (key === "Enter") viewer.link.goTo(...moment);
    if (key === "Enter" || key === "Escape") clock.blur();
  });
  byId("keys").onclick = () => byId("keys").close();
  byId("layer-menu").onclick = ({ target }) => (target.ariaExpanded = target.ariaExpanded !== "true");
}
