// The view of the field: zooming, panning and picking, and a canvas that is drawn on in the field's own units.

import { clamp } from "./dom.js";

const MOST_ZOOM = 14;
const TOOLBAR = 36; // pixels at the top that the buttons cover
const CLICK_SLACK = 5;
const SURROUND = "#153827";

export class Camera {
  zoom = 1;
  following = false;
  #shift = { x: 0, y: 0 };
  #bounds = { x: 0, y: 0, width: 1, height: 1 };
  #pointers = new Map();
  #dragged = 0;

  constructor(canvas, { onChange, onClick, cursorAt }) {
    this.canvas = canvas;
    this.context = canvas.getContext("2d", { alpha: false });
    this.onChange = onChange;
    new ResizeObserver(onChange).observe(canvas);
    canvas.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.zoomBy(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : event.ctrlKey ? 0.01 : 0.0015)), event);
    });
    canvas.onpointerdown = (event) => {
      canvas.setPointerCapture(event.pointerId);
      this.#pointers.set(event.pointerId, event);
      this.#dragged = this.#pointers.size > 1 ? Infinity : 0;
    };
    canvas.onpointermove = (event) => {
      if (this.#pointers.has(event.pointerId)) this.#drag(event);
      else canvas.style.cursor = cursorAt(this.#toField(event)) || (this.zoom > 1 ? "grab" : "");
    };
    canvas.onpointercancel = (event) => this.#pointers.delete(event.pointerId);
    canvas.onpointerup = (event) => {
      if (this.#pointers.delete(event.pointerId) && this.#dragged < CLICK_SLACK) onClick(this.#toField(event));
    };
  }

  /** Pixels to a unit of the field. */
  get scale() {
    const { clientWidth, clientHeight } = this.canvas;
    const fitting = Math.min(clientWidth / this.#bounds.width, (clientHeight - TOOLBAR) / this.#bounds.height);
    return this.zoom * Math.max(fitting, 0.1);
  }

  fit() {
    this.zoom = 1;
    this.following = false;
    this.#shift = { x: 0, y: 0 };
  }

  toggleFollowing() {
    this.following = !this.following;
    if (this.following) this.zoom = Math.max(this.zoom, 2.2);
  }

  /** The point under the pointer, if there is one, stays under it. */
  zoomBy(factor, pointer) {
    const before = pointer && this.#toField(pointer);
    this.zoom = clamp(this.zoom * factor, 1, MOST_ZOOM);
    const after = pointer && this.#toField(pointer);
    this.#pan(pointer ? before.x - after.x : 0, pointer ? before.y - after.y : 0);
    this.onChange();
  }

  /** Clears the canvas and aims it at `bounds`, a centre and a size. Returns the size of a pixel. */
  begin(bounds, target) {
    const { canvas, context } = this;
    this.#bounds = bounds;
    if (this.following && Number.isFinite(target.x + target.y)) {
      this.#shift = { x: target.x - bounds.x, y: target.y - bounds.y };
      this.#pan(0, 0);
    }
    const density = fitToScreen(canvas);
    context.resetTransform();
    context.fillStyle = SURROUND;
    context.fillRect(0, 0, canvas.width, canvas.height);
    context.translate(canvas.width / 2, (canvas.height + TOOLBAR * density) / 2);
    context.scale(this.scale * density, this.scale * density);
    context.translate(-bounds.x - this.#shift.x, -bounds.y - this.#shift.y);
    context.lineJoin = context.lineCap = "round";
    return 1 / this.scale;
  }

  #toField({ clientX, clientY }) {
    const box = this.canvas.getBoundingClientRect();
    return {
      x: (clientX - box.left - box.width / 2) / this.scale + this.#bounds.x + this.#shift.x,
      y: (clientY - box.top - (box.height + TOOLBAR) / 2) / this.scale + this.#bounds.y + this.#shift.y,
      pixel: 1 / this.scale,
    };
  }

  #pan(dx, dy) {
    const slack = this.zoom > 1 ? (1 - 1 / this.zoom) / 2 : 0;
    const { width, height } = this.#bounds;
    this.#shift.x = clamp(this.#shift.x + dx, -slack * width, slack * width);
    this.#shift.y = clamp(this.#shift.y + dy, -slack * height, slack * height);
  }

  #drag(event) {
    const last = this.#pointers.get(event.pointerId);
    const other = [...this.#pointers.values()].find((pointer) => pointer !== last);
    const apart = (one, two) => Math.hypot(one.clientX - two.clientX, one.clientY - two.clientY);
    this.#pointers.set(event.pointerId, event);
    this.#dragged += apart(event, last);
    if (other) return this.zoomBy((apart(event, other) || 1) / (apart(last, other) || 1), other);
    if (this.#dragged < CLICK_SLACK) return;
    this.following = false;
    this.#pan((last.clientX - event.clientX) / this.scale, (last.clientY - event.clientY) / this.scale);
    this.onChange();
  }
}

/** Gives a canvas one pixel for each of the screen's, and returns how many of those make a CSS pixel. */
export function fitToScreen(canvas) {
  const density = devicePixelRatio;
  const [width, height] = [Math.round(canvas.clientWidth * density), Math.round(canvas.clientHeight * density)];
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  return density;
}
