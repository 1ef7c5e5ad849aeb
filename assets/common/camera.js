// What part of the table is on the screen. The camera follows the battle until the reader moves it.
"use strict";

/** @typedef {{centre: Place, scale: number}} Framing The scale is in pixels to an MU. */

class Camera {
  /** @type {Place} */
  centre = [0, 0];
  scale = 1;
  width = 1;
  height = 1;
  following = true;

  /** @type {(place: Place) => Place} */
  toScreen = ([x, y]) => [
    this.width / 2 + (x - this.centre[0]) * this.scale,
    this.height / 2 - (y - this.centre[1]) * this.scale,
  ];

  /** @type {(spot: Place) => Place} */
  toTable = ([x, y]) => [
    this.centre[0] + (x - this.width / 2) / this.scale,
    this.centre[1] - (y - this.height / 2) / this.scale,
  ];

  /** Ships are not to scale: they grow more slowly than the table, and stay in sight far out. */
  get spriteZoom() {
    return clamp(1.1 * (this.scale / 10) ** 0.55, 0.55, 3);
  }

  /** @type {(spot: Place, margin: number) => boolean} */
  sees = ([x, y], margin) =>
    x > -margin && y > -margin && x < this.width + margin && y < this.height + margin;

  /**
   * Takes the place that is under `from` to `to`, and zooms about it.
   * @param {Place} from
   * @param {Place} to
   * @param {number} zoom
   */
  drag(from, to, zoom) {
    const held = this.toTable(from);
    this.scale = clamp(this.scale * zoom, Math.min(0.2, this.scale), 160);
    const under = this.toTable(to);
    this.centre = [this.centre[0] + held[0] - under[0], this.centre[1] + held[1] - under[1]];
    this.following = false;
  }

  /** @param {number} by */
  zoom(by) {
    /** @type {Place} */
    const middle = [this.width / 2, this.height / 2];
    this.drag(middle, middle, by);
  }

  /**
   * Moves `share` of the way to a framing, and says whether there is further to go.
   * @param {Framing} goal
   * @param {number} share
   */
  approach(goal, share) {
    const gap = distance(this.centre, goal.centre) * this.scale;
    const isNear = gap < 0.3 && Math.abs(goal.scale / this.scale - 1) < 0.001;
    Object.assign(this, blend(this, goal, isNear ? 1 : share));
    return !isNear;
  }

  /**
   * Holds some places, with room for their labels and the title.
   * @param {Place[]} places
   * @returns {Framing}
   */
  framing(places) {
    const [across, up] = [0, 1].map((axis) => {
      const low = places.reduce((least, place) => Math.min(least, place[axis]), Infinity);
      const high = places.reduce((most, place) => Math.max(most, place[axis]), -Infinity);
      return { middle: (low + high) / 2, span: Math.max(high - low, 22) };
    });
    const room = (/** @type {number} */ side) => Math.max(1, side - Math.min(240, side * 0.27));
    return {
      centre: [across.middle, up.middle],
      scale: Math.min(room(this.width) / across.span, room(this.height) / up.span),
    };
  }

  /**
   * Takes the canvas's size and clears it. Says whether the size has changed.
   * @param {Pen} pen
   */
  startFrame(pen) {
    const { canvas } = pen;
    const density = Math.min(window.devicePixelRatio, 2);
    [this.width, this.height] = [canvas.clientWidth || 1, canvas.clientHeight || 1];
    const [width, height] = [this.width, this.height].map((side) => Math.round(side * density));
    const isResized = canvas.width !== width || canvas.height !== height;
    if (isResized) Object.assign(canvas, { width, height });
    pen.setTransform(density, 0, 0, density, 0, 0);
    pen.clearRect(0, 0, this.width, this.height);
    pen.lineCap = pen.lineJoin = "round";
    pen.textBaseline = "middle";
    return isResized;
  }
}

/** @type {(from: Framing, to: Framing, share: number) => Framing} */
const blend = (from, to, share) => ({
  centre: between(from.centre, to.centre, share),
  scale: from.scale * (to.scale / from.scale) ** share,
});
