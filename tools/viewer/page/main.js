// The page's shell, which both games share. soccer.js and football.js each give it the same small interface.

import { Camera } from "./camera.js";
import { connectControls } from "./controls.js";
import { byId, element, setChildren, setText } from "./dom.js";
import { readFeed } from "./feed.js";
import { Football } from "./football.js";
import { FootballGame } from "./football_game.js";
import { Link } from "./link.js";
import { Matches } from "./matches.js";
import { Notices } from "./notices.js";
import { Tabs } from "./panes.js";
import { Pen, pickNearest } from "./pen.js";
import { Playback } from "./playback.js";
import { Soccer } from "./soccer.js";
import { Timeline } from "./timeline.js";

const GAMES = { soccer: Soccer, football: Football, "football game": FootballGame };
const SKIP_SLACK = 8; // frames, so that skipping back while playing gets past the highlight just begun
const LONGEST_SILENCE = 4000; // milliseconds without a frame, after which a live page says that it is waiting
const SILENCE = { title: "Waiting", words: "The server sends nothing. It may be waiting for a client." };

class Viewer {
  game = null;
  selected = -1;
  layers = new Set();
  notices = new Notices(byId("notice"));
  link = new Link(this);
  matches = new Matches(byId("match"), (match) => this.#showMatch(match));
  tabs = new Tabs(() => this.invalidate());
  #request = 0;
  #lastTick = 0;
  #lastPanels = "";
  #news = 0;
  #isSilent = false;
  #silenceTimer = 0;

  constructor() {
    this.camera = new Camera(byId("field"), {
      onChange: () => this.invalidate(),
      cursorAt: (point) => (this.game?.referee?.isAiming ? "crosshair" : this.#playerAt(point) >= 0 ? "pointer" : ""),
      onClick: (point) => this.#click(point),
    });
    this.timeline = new Timeline(byId("timeline"), this);
    connectControls(this);
  }

  receive(packet) {
    const { game, playback } = this.matches.latest ?? {};
    if (packet.type === "start") this.#begin(packet);
    else if (packet.type === "notice") this.notices.show(packet.text);
    else if (packet.type === "end") playback.finish(packet.cut);
    else {
      if (packet.type === "frames") this.#addFrames(game, packet);
      game.receive(packet);
    }
    document.body.dataset.feed = packet.type === "end" ? "ended" : "open";
    this.link.pursue();
    this.invalidate();
  }

  /** Draws again, once, before the screen is next refreshed. */
  invalidate() {
    this.#news++;
    this.#request ||= requestAnimationFrame((now) => this.#tick(now));
  }

  seek(frame) {
    this.link.abandon();
    this.playback.seek(frame);
    this.invalidate();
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

  /** Puts down the referee's tool if one is in hand, and otherwise selects nobody. */
  cancel() {
    if (this.game.referee?.isAiming) this.game.referee.putDown();
    else this.selected = -1;
  }

  async copyLink() {
    this.link.write();
    const isCopied = await navigator.clipboard?.writeText(location.href).then(
      () => true,
      () => false,
    );
    setText(byId("link"), isCopied ? "Copied" : "See the address bar");
    setTimeout(() => setText(byId("link"), "Copy link"), 1500);
  }

  #playerAt(point) {
    return this.game?.frames.count ? pickNearest(this.game.places(this.playback.position), point) : -1;
  }

  #click(point) {
    const player = this.#playerAt(point);
    if (!this.game?.referee?.click(point, player)) this.selected = player;
    if (player >= 0 && this.tabs.current !== this.game.referee) this.tabs.openCard();
    this.invalidate();
  }

  #begin(start) {
    const isFirst = !this.game;
    const game = new GAMES[start.game](start, this);
    const news = this.matches.add({ game, playback: new Playback(game) });
    this.notices.clear();
    if (news) this.notices.show(news);
    if (!isFirst) return;
    byId("layers").append(...game.layers.map((layer, index) => this.#layerButton(layer, index)));
    this.playback.playing = start.live || !matchMedia("(prefers-reduced-motion)").matches;
    this.link.read();
    if (this.selected < 0) this.selected = game.firstSelection ?? -1;
  }

  #showMatch({ game, playback }) {
    Object.assign(this, { game, playback });
    this.link.abandon();
    this.tabs.offer(game.panes);
    setText(byId("title"), game.start.title);
    setText(byId("unit"), game.units[0]);
    this.invalidate();
  }

  #addFrames(game, packet) {
    game.frames.add(packet);
    this.#isSilent = false;
    clearTimeout(this.#silenceTimer);
    this.#silenceTimer = setTimeout(() => {
      this.#isSilent = !game.isOver;
      this.invalidate();
    }, LONGEST_SILENCE);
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

  #tick(now) {
    const { game, playback } = this;
    this.#request = 0;
    if (!game) return;
    byId("waiting").hidden = game.frames.count > 0;
    document.body.classList.toggle("empty", !game.frames.count);
    if (!game.frames.count) return this.#showEmptyGround();
    playback.advance(this.#lastTick ? Math.min((now - this.#lastTick) / 1000, 0.25) : 0);
    const isMoving = playback.playing && playback.position < playback.last; // A new frame wakes a page at the edge.
    this.#lastTick = isMoving ? now : 0;
    const { position, frame } = playback;
    const target = game.places(position)[this.selected] ?? game.ball(position);
    const pixel = this.camera.begin(game.bounds(position), target);
    game.draw(new Pen(this.camera.context, pixel), position);
    this.timeline.show();
    const panels = `${frame} ${this.#news} ${playback.playing}`;
    if (panels !== this.#lastPanels) this.#showPanels(frame);
    this.#lastPanels = panels;
    if (isMoving) this.#request = requestAnimationFrame((next) => this.#tick(next));
  }

  #showEmptyGround() {
    const { game, playback, camera } = this;
    game.drawGround(new Pen(camera.context, camera.begin(game.ground, game.ground)));
    byId("kick-off").hidden = true;
    const words = playback.isLive ? game.waitingWords : "Loading…";
    setText(byId("waiting"), playback.isFinished ? "Nothing was played." : words);
  }

  #showPanels(frame) {
    const { game, playback } = this;
    const heading = game.heading(frame);
    if (playback.cut && frame === playback.last) heading.state = playback.cut;
    for (const [id, text] of Object.entries(heading)) setText(byId(id), text);
    document.title = `${heading.left} v ${heading.right} · Touchline`;
    setChildren(byId("card"), game.card(frame));
    byId("card").className = `side-${game.cardSide(frame)}`;
    this.tabs.current.show(frame, playback.playing);
    const news = this.#isSilent && playback.following ? SILENCE : game.banner(frame);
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
    game.referee?.showKickOff();
    this.link.keepUp();
  }
}

const viewer = new Viewer();
await readFeed((packet) => viewer.receive(packet)).catch((error) => {
  if (!(error instanceof TypeError && /fetch|network|load failed|input stream/i.test(error.message))) throw error;
});
if (!viewer.matches.latest?.playback.isFinished) {
  viewer.notices.show("The viewer has stopped. What it had sent can still be replayed.");
  if (viewer.game) viewer.receive({ type: "end", cut: "The viewer has stopped" });
  else byId("waiting").hidden = true;
}
