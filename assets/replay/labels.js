// Names beside units. A label keeps its side of a unit while it can, and glides when it cannot.
"use strict";

/** @typedef {{x: number, y: number, width: number, height: number}} Box */

/** The ways from a unit in which its label is tried, best first: right, left, below, above... */
const LABEL_WAYS = [0, 4, 2, 6, 1, 7, 3, 5].map((eighth) => (eighth * TAU) / 8);
/** Past this many units in sight, only the chosen ones are named. */
const MOST_LABELS = 150;

/** @type {(one: Box, other: Box) => boolean} */
const overlaps = (one, other) =>
  one.x < other.x + other.width &&
  other.x < one.x + one.width &&
  one.y < other.y + other.height &&
  other.y < one.y + one.height;

class Labels {
  /** @type {Map<number, {berth: number, offset: Place}>} */
  last = new Map();

  /**
   * Says whether any label is still gliding.
   * @param {Pen} pen
   * @param {Camera} camera
   * @param {Figure[]} figures
   * @param {(number | null)[]} chosen The units whose names must show.
   * @param {number} share How much of the way to its place a label goes in this frame.
   */
  draw(pen, camera, figures, chosen, share) {
    const rank = (/** @type {Figure} */ { look }) =>
      chosen.includes(look.number) ? 0 : look.kind === "ship" ? 1 : look.radius === null ? 2 : 3;
    const named = figures
      .filter((figure) => camera.sees(figure.spot, 0))
      .filter((figure) => !rank(figure) || (figures.length <= MOST_LABELS && hasLabel(figure)))
      .sort((one, other) => rank(one) - rank(other));
    const taken = named
      .filter(({ look }) => look.radius === null)
      .map(({ spot, size }) => boxAround(spot, 1.4 * size, 1.4 * size));
    const small = camera.width < 600;
    pen.font = `500 ${small ? 10.5 : 12}px ${FONT}`;
    let isGliding = false;
    for (const figure of named) {
      const label = wording(pen, figure);
      const last = this.last.get(figure.look.number);
      const boxAt = (/** @type {number} */ berth) => berthBox(figure, label, berth);
      const isFree = (/** @type {Box} */ box) =>
        box.x > 0 && box.x + box.width < camera.width && !taken.some((at) => overlaps(at, box));
      // Berths past the first ring are further out, and are given up as soon as may be.
      const berths = [...Array((small ? 1 : 2) * LABEL_WAYS.length).keys()];
      if (last)
        berths.splice(last.berth < LABEL_WAYS.length ? 0 : LABEL_WAYS.length, 0, last.berth);
      const berth = berths.find((at) => isFree(boxAt(at))) ?? (rank(figure) ? undefined : 0);
      if (berth === undefined) continue;
      const box = boxAt(berth);
      taken.push(box);
      /** @type {Place} */
      const goal = [box.x - figure.spot[0], box.y - figure.spot[1]];
      const offset = between(last?.offset ?? goal, goal, share);
      isGliding ||= distance(offset, goal) > 0.3;
      this.last.set(figure.look.number, { berth, offset });
      const shown = { ...box, x: figure.spot[0] + offset[0], y: figure.spot[1] + offset[1] };
      drawLabel(pen, figure, label, shown, berth >= LABEL_WAYS.length);
    }
    return isGliding;
  }
}

/** @type {(figure: Figure) => boolean} */
const hasLabel = (figure) =>
  presence(figure) > 0.25 && !["mine", "salvo", "missile"].includes(figure.look.kind);

/** @type {(centre: Place, width: number, height: number) => Box} */
const boxAround = ([x, y], width, height) => ({
  x: x - width / 2,
  y: y - height / 2,
  width,
  height,
});

/** @typedef {ReturnType<typeof wording>} Label */

/**
 * @param {Pen} pen
 * @param {Figure} figure
 */
function wording(pen, { look, actor: { unit, before }, since, struck }) {
  const now = (/** @type {number | null | undefined} */ from, /** @type {number} */ to) =>
    mix(from ?? to, to, struck);
  const hull = since < 0 ? look.ship?.hull && unit.ship?.hull : null;
  const was = before?.ship?.hull?.left ?? hull?.left ?? 0;
  let text = look.name;
  if (unit.fighters !== null) text += ` ×${Math.round(now(before?.fighters, unit.fighters))}`;
  if (since >= 0 && unit.kind === "ship") text += ` · ${unit.status}`;
  return {
    text,
    width: pen.measureText(text).width + (look.side === null ? 4 : 15),
    height: hull ? 21 : 15,
    gauge: hull && { was: was / hull.max, left: now(was, hull.left) / hull.max },
  };
}

/** @type {(figure: Figure, label: Label, berth: number) => Box} */
const berthBox = ({ spot, size, look }, { width, height }, berth) => {
  if (look.kind === "cloud" && berth === 0) return boxAround(spot, width, height);
  const way = LABEL_WAYS[berth % LABEL_WAYS.length];
  const [x, y] = outward(spot, way, size + (berth < LABEL_WAYS.length ? 5 : 30));
  const [across, down] = [Math.cos(way), Math.sin(way)].map(Math.round);
  return boxAround([x + (across * width) / 2, y + (down * height) / 2], width, height);
};

/**
 * @param {Pen} pen
 * @param {Figure} figure
 * @param {Label} label
 * @param {Box} box
 * @param {boolean} hasLeader
 */
function drawLabel(pen, figure, { text, gauge }, box, hasLeader) {
  const { look, colour, spot } = figure;
  const [left, middle] = [box.x + (look.side === null ? 2 : 13), box.y + 8];
  pen.globalAlpha = figure.opacity * (look.kind === "ship" && figure.since < 0 ? 1 : 0.72);
  if (hasLeader) {
    /** @type {Place} */
    const end = [
      clamp(spot[0], box.x, box.x + box.width),
      clamp(spot[1], box.y, box.y + box.height),
    ];
    streak(pen, [between(spot, end, figure.size / distance(spot, end)), end], 1, colour, 0.4);
  }
  pen.lineWidth = 3;
  pen.strokeStyle = "rgba(7,10,20,0.8)";
  pen.strokeText(text, left, middle);
  pen.fillStyle = css(lighter(colour, 0.55));
  pen.fillText(text, left, middle);
  if (look.side !== null) {
    pen.fillStyle = css(colour);
    trace(
      pen,
      liveryOf(look).marker.map(([x, y]) => [box.x + 6 + 3.5 * x, middle - 0.5 + 3.5 * y]),
    );
    pen.fill();
  }
  if (gauge) {
    /** @type {(share: number, fill: string) => void} */
    const bar = (share, fill) => {
      pen.fillStyle = fill;
      pen.fillRect(left, box.y + 16, 34 * share, 3);
    };
    bar(1, "rgba(150,165,195,0.28)");
    if (gauge.was > gauge.left) bar(gauge.was, "#ff5c6c");
    bar(gauge.left, css(colour));
  }
  pen.globalAlpha = 1;
}
