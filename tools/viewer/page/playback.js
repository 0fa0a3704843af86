// Where in the match the page is. A position is a frame's index, with a fraction while it plays.

import { clamp } from "./dom.js";

export const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 8, 16];
const LIVE_LAG = 4; // frames that the picture may trail a live match by

export class Playback {
  position = 0;
  speed = 1;
  playing = false;
  #rested = 0;

  constructor(game) {
    this.game = game;
    this.isLive = game.start.live;
    this.following = this.isLive;
    this.playing = this.isLive;
  }

  get frame() {
    return Math.floor(this.position);
  }

  get last() {
    return Math.max(this.game.frames.count - 1, 0);
  }

  seek(frame) {
    this.position = clamp(Math.round(frame), 0, this.last);
    this.following = false;
    this.#rested = 0;
  }

  step(frames) {
    this.playing = false;
    this.seek(this.frame + frames);
  }

  toggle() {
    if (this.playing) return this.step(0);
    if (this.position >= this.last && !this.isLive) this.seek(0);
    this.playing = true;
  }

  changeSpeed(steps) {
    this.speed = SPEEDS[clamp(SPEEDS.indexOf(this.speed) + steps, 0, SPEEDS.length - 1)];
  }

  catchUp() {
    this.seek(this.last);
    this.following = this.playing = this.isLive;
  }

  /** No more frames will come. `cut` says why, if the match was not over. */
  finish(cut) {
    this.cut = cut;
    if (this.following) this.position = this.last;
    this.isLive = this.following = false;
    this.isFinished = true;
  }

  advance(seconds) {
    if (!this.playing) return;
    const frames = seconds * this.game.framesPerSecond * (this.following ? 1 : this.speed);
    if (!this.following && this.position < this.last && this.#rested < this.game.restAt(this.frame)) {
      this.#rested += frames;
      return;
    }
    const before = this.frame;
    this.position = Math.min(this.position + frames, this.last);
    for (let frame = before + 1; frame <= this.frame; frame++) {
      this.#rested = 0;
      if (!this.following && this.game.restAt(frame)) this.position = frame;
    }
    if (this.following && this.position < this.last - LIVE_LAG) this.position = this.last - 1;
    if (this.position === this.last) {
      this.following = this.isLive;
      this.playing = !this.isFinished;
    }
  }
}
