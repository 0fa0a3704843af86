// The page's shell, which both games share. soccer.js and football.js each give it the same small interface.

import { Camera } from "./camera.js";
import { connectControls } from "./controls.js";
import { byId, element, leading, setText } from "./dom.js";
import { readFeed } from "./feed.js";
import { Football } from "./football.js";
import { Tabs } from "./panes.js";
import { Pen, pickNearest } from "./pen.js";
import { Playback } from "./playback.js";
import { Soccer } from "./soccer.js";
import { Timeline } from "./timeline.js";

const GAMES = { soccer: Soccer, football: Football };
const SKIP_SLACK = 8; // frames, so that skipping back while playing gets past the highlight just begun

class Viewer {
  game = null;
  selected = -1;
  layers = new Set();
  #wanted = null; // a moment that a link asks for, until its frame has come
  #request = 0;
  #lastTick = 0;
  #lastPanels = "";
  #news = 0;
  #linkTimer = 0;

  constructor() {
    const pick = (point) =>
      this.game?.frames.count ? pickNearest(this.game.places(this.playback.position), point) : -1;
    this.camera = new Camera(byId("field"), {
      onChange: () => this.invalidate(),
      isPickable: (point) => pick(point) >= 0,
      onClick: (point) => {
        this.selected = pick(point);
        this.invalidate();
      },
    });
    this.timeline = new Timeline(byId("timeline"), this);
    connectControls(this);
    onhashchange = () => this.game && this.#readLink();
  }

  receive(packet) {
    if (packet.type === "start") this.#begin(packet);
    else if (packet.type === "frames") this.game.frames.add(packet);
    else if (packet.type === "notice") this.notify(packet.text);
    else if (packet.type === "end") this.playback.finish();
    else this.game.receive(packet);
    document.body.dataset.feed = packet.type === "end" ? "ended" : "open";
    this.#followLink();
    this.invalidate();
  }

  notify(text) {
    Object.assign(byId("notice"), { textContent: text, hidden: false });
  }

  /** Draws again, once, before the screen is next refreshed. */
  invalidate() {
    this.#news++;
    this.#request ||= requestAnimationFrame((now) => this.#tick(now));
  }

  seek(frame) {
    this.playback.seek(frame);
    this.invalidate();
  }

  /** A moment is two numbers: a cycle and its stoppage, or a play and its step. */
  goTo(major, minor = 0) {
    this.#wanted = [major, minor];
    this.#followLink();
  }

  skip(direction) {
    const { frame, playing } = this.playback;
    const stops = this.game.highlights().sort((one, other) => one - other);
    const stop =
      direction > 0
        ? stops.find((each) => each > frame)
        : stops.findLast((each) => each < frame - SKIP_SLACK * playing);
    this.playback.seek(stop ?? (direction > 0 ? Infinity : 0));
  }

  selectNext(direction) {
    const count = this.game.playerNames.length;
    this.selected = (Math.max(this.selected, direction > 0 ? -1 : 0) + direction + count) % count;
  }

  kickOff() {
    if (!byId("kick-off").hidden) fetch("kick-off", { method: "POST" });
  }

  async copyLink() {
    this.#writeLink();
    const isCopied = await navigator.clipboard?.writeText(location.href).then(
      () => true,
      () => false,
    );
    setText(byId("link"), isCopied ? "Copied" : "See the address bar");
    setTimeout(() => setText(byId("link"), "Copy link"), 1500);
  }

  #begin(start) {
    const isFirst = !this.game;
    this.game = new GAMES[start.game](start, this);
    this.playback = new Playback(this.game);
    this.tabs = new Tabs(this.game.panes, () => this.invalidate());
    setText(byId("title"), start.title);
    setText(byId("unit"), this.game.units[0]);
    if (!isFirst) return;
    byId("layers").append(...this.game.layers.map((layer, index) => this.#layerButton(layer, index)));
    this.playback.playing = start.live || !matchMedia("(prefers-reduced-motion)").matches;
    if (!start.live) this.#readLink();
    if (this.selected < 0) this.selected = this.game.firstSelection ?? -1;
  }

  #layerButton([name, isOn], index) {
    const button = element("button", name);
    button.title = `Show or hide (${index + 1})`;
    button.onclick = () => {
      if (!this.layers.delete(name)) this.layers.add(name);
      button.ariaPressed = this.layers.has(name);
      this.invalidate();
    };
    if (isOn) this.layers.add(name);
    button.ariaPressed = isOn;
    return button;
  }

  #readLink() {
    const link = new URLSearchParams(location.hash.slice(1));
    const [major, minor] = this.game.units.map((unit) => parseInt(link.get(unit)));
    this.selected = this.game.playerNames.indexOf(link.get("player"));
    if (major >= 0) this.goTo(major, minor || 0);
    this.invalidate();
  }

  #followLink() {
    if (!this.#wanted) return;
    const [major, minor] = this.#wanted;
    const { game, playback } = this;
    const frame = leading(game.frames.count, (index) => {
      const [first, second] = game.numbers(index);
      return first < major || (first === major && second < minor);
    });
    playback.playing = false;
    playback.seek(frame);
    if (frame < game.frames.count || playback.isFinished || playback.isLive) this.#wanted = null;
  }

  #writeLink() {
    const { game, playback } = this;
    if (!game.frames.count || this.#wanted) return;
    const [major, minor] = game.numbers(playback.frame);
    const link = new URLSearchParams({ [game.units[0]]: major });
    if (minor) link.set(game.units[1], minor);
    if (this.selected >= 0) link.set("player", game.playerNames[this.selected]);
    history.replaceState(null, "", `#${link}`);
  }

  #tick(now) {
    const { game, playback } = this;
    this.#request = 0;
    if (!game) return;
    byId("waiting").hidden = game.frames.count > 0;
    if (!game.frames.count) return this.#showEmptyGround();
    playback.advance(this.#lastTick ? Math.min((now - this.#lastTick) / 1000, 0.25) : 0);
    this.#lastTick = playback.playing ? now : 0;
    const { position, frame } = playback;
    const target = game.places(position)[this.selected] ?? game.ball(position);
    const pixel = this.camera.begin(game.bounds(position), target);
    game.draw(new Pen(this.camera.context, pixel), position);
    this.timeline.show();
    const panels = `${frame} ${this.#news} ${playback.playing}`;
    if (panels !== this.#lastPanels) this.#showPanels(frame);
    this.#lastPanels = panels;
    if (playback.playing) this.#request = requestAnimationFrame((next) => this.#tick(next));
  }

  #showEmptyGround() {
    const { game, playback, camera } = this;
    game.drawGround(new Pen(camera.context, camera.begin(game.ground, game.ground)));
    const words = playback.isLive ? game.waitingWords : "Loading…";
    setText(byId("waiting"), playback.isFinished ? "Nothing was played." : words);
  }

  #showPanels(frame) {
    const { game, playback } = this;
    const heading = game.heading(frame);
    for (const [id, text] of Object.entries(heading)) setText(byId(id), text);
    document.title = `${heading.left} v ${heading.right} · Touchline`;
    byId("card").replaceChildren(...game.card(frame));
    byId("card").className = `side-${game.cardSide()}`;
    this.tabs.current.show(frame);
    const news = game.banner(frame);
    byId("banner").hidden = !news;
    if (news) {
      byId("banner").className = `side-${news.side}`;
      byId("banner").replaceChildren(element("b", news.title), news.words);
    }
    const [major, minor] = game.numbers(frame);
    if (document.activeElement !== byId("clock")) byId("clock").value = minor ? `${major}+${minor}` : major;
    byId("speed").value = playback.speed;
    byId("play").ariaPressed = playback.playing;
    byId("follow").ariaPressed = this.camera.following;
    byId("live").ariaPressed = playback.following;
    byId("live").hidden = !playback.isLive;
    byId("kick-off").hidden = !(playback.following && game.awaitsKickOff?.(playback.last));
    clearTimeout(this.#linkTimer);
    if (!playback.playing) this.#linkTimer = setTimeout(() => this.#writeLink(), 200);
  }
}

const viewer = new Viewer();
await readFeed((packet) => viewer.receive(packet)).catch((error) => {
  if (!(error instanceof TypeError && /fetch|network|load failed|input stream/i.test(error.message))) throw error;
});
if (!viewer.playback?.isFinished) {
  viewer.notify("The viewer has stopped. What it had sent can still be replayed.");
  if (viewer.game) viewer.receive({ type: "end" });
}
