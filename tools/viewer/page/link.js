// The link in the address bar, which names a moment and a player.

import { leading } from "./dom.js";

const SETTLING = 200; // milliseconds for which a pause must last before the address follows it

export class Link {
  #wanted = null; // a moment that the link asks for, until its frame has come
  #timer = 0;
  #wasFollowing = true;

  constructor(viewer) {
    this.viewer = viewer;
    onhashchange = () => viewer.game && this.read();
  }

  read() {
    const { viewer } = this;
    const link = new URLSearchParams(location.hash.slice(1));
    const match = parseInt(link.get("match"));
    if (match && viewer.game.start.live && !viewer.matches.choose(match)) {
      viewer.notices.show(`The link is to match ${match}, which this tab does not have.`);
      return;
    }
    const [major, minor] = viewer.game.units.map((unit) => parseInt(link.get(unit)));
    viewer.selected = viewer.game.playerNames.indexOf(link.get("player"));
    if (major >= 0) this.goTo(major, minor || 0);
    viewer.invalidate();
  }

  /** A moment is two numbers: a cycle and its stoppage, or a play and its step. */
  goTo(major, minor) {
    this.#wanted = [major, minor];
    this.pursue();
  }

  /** Gets as near to the wanted moment as the frames so far allow. */
  pursue() {
    if (!this.#wanted) return;
    const [major, minor] = this.#wanted;
    const { game, playback } = this.viewer;
    const frame = leading(game.frames.count, (index) => {
      const [first, second] = game.numbers(index);
      return first < major || (first === major && second < minor);
    });
    playback.playing = false;
    playback.seek(frame);
    if (frame < game.frames.count || playback.isFinished) this.abandon();
  }

  abandon() {
    this.#wanted = null;
  }

  write() {
    const { game, playback, selected } = this.viewer;
    if (!game.frames.count || this.#wanted) return;
    const [major, minor] = game.numbers(playback.frame);
    const link = new URLSearchParams({ [game.units[0]]: major });
    if (minor) link.set(game.units[1], minor);
    if (selected >= 0) link.set("player", game.playerNames[selected]);
    if (game.start.live) link.set("match", game.start.match);
    history.replaceState(null, "", `#${link}`);
  }

  /** A paused page's address names its moment. A page that has caught up names none, so that a reload stays live. */
  keepUp() {
    const { playing, following } = this.viewer.playback;
    clearTimeout(this.#timer);
    if (!playing) this.#timer = setTimeout(() => this.write(), SETTLING);
    if (following && !this.#wasFollowing) history.replaceState(null, "", location.pathname);
    this.#wasFollowing = following;
  }
}

/** The numbers of a moment that was typed, such as "1,234" or "1234+5", or null if it is not one. */
export function parseMoment(text) {
  const found = text.trim().match(/^(\d+|\d{1,3}(?:[,.'\s]\d{3})+)(?:\s*\+\s*(\d+))?$/);
  return found && [Number(found[1].replace(/\D/g, "")), Number(found[2] ?? 0)];
}
