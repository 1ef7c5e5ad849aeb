// Names beside units. A label keeps its side of a unit while it can, and glides when it cannot.
"use strict";

/** @typedef {{x: number, y: number, width: number, height: number}} Box */

/**
 * A unit's name, and what it needs to be placed.
 * @typedef {object} Tag
 * @property {number} key
 * @property {string} text
 * @property {Place} spot
 * @property {number} size The unit's radius in pixels.
 * @property {Colour} colour
 * @property {Place[] | null} marker
 * @property {{was: number, left: number} | null} gauge Shares of its hull.
 * @property {number} opacity
 * @property {number} rank Lower ones choose first, and one of 0 is shown even without room.
 * @property {boolean} isTerrain Other labels may cover it.
 * @property {boolean} isCentred It would rather be on its unit than beside it.
 */

/** The ways from a unit in which its label is tried, best first: right, left, below, above... */
const LABEL_WAYS = [0, 4, 2, 6, 1, 7, 3, 5].map((eighth) => (eighth * TAU) / 8);
/** How far each ring of places is from the unit's edge. */
const LABEL_GAPS = [5, 26, 50];

/** @type {(one: Box, other: Box) => boolean} */
const overlaps = (one, other) =>
  one.x < other.x + other.width &&
  other.x < one.x + one.width &&
  one.y < other.y + other.height &&
  other.y < one.y + one.height;

/** @type {(centre: Place, width: number, height: number) => Box} */
const boxAround = ([x, y], width, height) => ({
  x: x - width / 2,
  y: y - height / 2,
  width,
  height,
});

/** @type {(box: Box, spot: Place) => Place} */
const nearestIn = (box, [x, y]) => [
  clamp(x, box.x, box.x + box.width),
  clamp(y, box.y, box.y + box.height),
];

class Labels {
  /** @type {Map<number, {berth: number, offset: Place}>} */
  last = new Map();
  /** @type {{key: number, box: Box, hasLeader: boolean}[]} Those of the last frame. */
  shown = [];

  /**
   * Says whether any label is still gliding.
   * @param {Pen} pen
   * @param {Camera} camera
   * @param {Tag[]} tags
   * @param {number} share How much of the way to its place a label goes in this frame.
   * @param {Box[]} keptClear
   */
  draw(pen, camera, tags, share, keptClear = []) {
    const named = tags
      .filter(({ spot }) => camera.sees(spot, 0))
      .sort((one, other) => one.rank - other.rank);
    const solid = named.filter(({ isTerrain }) => !isTerrain);
    const taken = [
      ...keptClear,
      ...solid.map(({ spot, size }) => boxAround(spot, 1.4 * size, 1.4 * size)),
    ];
    const isFree = (/** @type {Box} */ box) =>
      box.x > 0 &&
      box.y > 0 &&
      box.x + box.width < camera.width &&
      box.y + box.height < camera.height &&
      !taken.some((at) => overlaps(at, box));
    pen.font = `500 ${camera.width < 600 ? 11 : 12}px ${FONT}`;
    this.shown = [];
    let isGliding = false;
    for (const tag of named) {
      const width = pen.measureText(tag.text).width + (tag.marker ? 17 : 5);
      const last = this.last.get(tag.key);
      const boxAt = (/** @type {number} */ berth) => berthBox(tag, width, berth);
      // Berths past the first ring are further out, and are given up as soon as may be.
      const berths = [...Array(LABEL_GAPS.length * LABEL_WAYS.length).keys()];
      if (last) berths.splice(last.berth - (last.berth % LABEL_WAYS.length), 0, last.berth);
      const berth = berths.find((at) => isFree(boxAt(at))) ?? (tag.rank ? undefined : 0);
      if (berth === undefined) continue;
      const goal = boxAt(berth);
      taken.push(goal);
      /** @type {Place} */
      const wanted = [goal.x - tag.spot[0], goal.y - tag.spot[1]];
      const offset = between(last?.offset ?? wanted, wanted, share);
      isGliding ||= distance(offset, wanted) > 0.3;
      this.last.set(tag.key, { berth, offset });
      const box = { ...goal, x: tag.spot[0] + offset[0], y: tag.spot[1] + offset[1] };
      const gap = (/** @type {Tag} */ { spot }) => distance(spot, nearestIn(box, spot));
      const hasRival =
        !tag.isTerrain && solid.some((other) => other !== tag && gap(other) < gap(tag) + 8);
      const hasLeader = berth >= LABEL_WAYS.length || hasRival;
      if (!tag.isTerrain) this.shown.push({ key: tag.key, box, hasLeader });
      drawLabel(pen, tag, box, hasLeader);
    }
    return isGliding;
  }

  /**
   * The key of the unit whose name is at a spot.
   * @param {Place} spot
   */
  at(spot) {
    const gap = (/** @type {{box: Box}} */ { box }) => distance(spot, nearestIn(box, spot));
    return cheapest(
      this.shown.filter((label) => gap(label) < 2),
      gap,
    )?.key;
  }
}

/** @type {(tag: Tag, width: number, berth: number) => Box} */
const berthBox = ({ spot, size, gauge, isCentred }, width, berth) => {
  const height = gauge ? 22 : 16;
  if (isCentred && berth === 0) return boxAround(spot, width, height);
  const way = LABEL_WAYS[berth % LABEL_WAYS.length];
  const [x, y] = outward(spot, way, size + LABEL_GAPS[Math.floor(berth / LABEL_WAYS.length)]);
  const [across, down] = [Math.cos(way), Math.sin(way)].map(Math.round);
  return boxAround([x + (across * width) / 2, y + (down * height) / 2], width, height);
};

/**
 * @param {Pen} pen
 * @param {Tag} tag
 * @param {Box} box
 * @param {boolean} hasLeader
 */
function drawLabel(pen, { text, spot, size, colour, marker, gauge, opacity }, box, hasLeader) {
  const [left, middle] = [box.x + (marker ? 14 : 2), box.y + 8.5];
  pen.globalAlpha = opacity;
  if (hasLeader) {
    const end = nearestIn(box, spot);
    streak(pen, [between(spot, end, (0.6 * size) / distance(spot, end)), end], 1, colour, 0.75);
  }
  // The plate keeps the marker from being taken for a unit.
  pen.fillStyle = "rgba(7,10,20,0.62)";
  pen.fillRect(box.x, box.y, box.width, box.height);
  pen.lineWidth = 1;
  pen.strokeStyle = css(colour, 0.22);
  pen.strokeRect(box.x, box.y, box.width, box.height);
  pen.fillStyle = css(lighter(colour, 0.55));
  pen.fillText(text, left, middle);
  if (marker) {
    pen.fillStyle = css(colour);
    trace(
      pen,
      marker.map(([x, y]) => [box.x + 7 + 3.2 * x, middle - 0.5 + 3.2 * y]),
    );
    pen.fill();
  }
  if (gauge) {
    /** @type {(share: number, fill: string) => void} */
    const bar = (share, fill) => {
      pen.fillStyle = fill;
      pen.fillRect(left, box.y + 16, Math.min(34, box.width - 18) * share, 3);
    };
    bar(1, "rgba(150,165,195,0.28)");
    if (gauge.was > gauge.left) bar(gauge.was, "#ff5c6c");
    bar(gauge.left, css(colour));
  }
  pen.globalAlpha = 1;
}
