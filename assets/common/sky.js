// The backdrop: stars, the grid with its numbers, and the edge of the table.
"use strict";

/** @typedef {CanvasRenderingContext2D} Pen */

const FONT = "system-ui, -apple-system, 'Segoe UI', Roboto, sans-serif";
const STAR_TILE = 760;

/** Far stars are many and faint. Near ones slide further as the camera moves. */
const STAR_LAYERS = [
  { count: 260, size: 0.6, drift: 0.5 },
  { count: 70, size: 0.9, drift: 1.1 },
  { count: 14, size: 1.3, drift: 2 },
].map(({ count, size, drift }, layer) => {
  const tile = document.createElement("canvas");
  tile.width = tile.height = 2 * STAR_TILE;
  const pen = /** @type {Pen} */ (tile.getContext("2d"));
  pen.scale(2, 2);
  for (let star = 0; star < count; star++) {
    const [x, y, light, hue] = [1, 2, 3, 4].map((draw) => chance(layer * 7 + draw, star));
    const colour = hue < 0.2 ? [255, 222, 190] : [190, 210, 255];
    pen.fillStyle = css(colour, 0.12 + 0.4 * light + 0.1 * layer);
    disc(pen, [2 + x * (STAR_TILE - 4), 2 + y * (STAR_TILE - 4)], size);
    pen.fill();
  }
  return { tile, drift };
});

/**
 * Starts a path that is a circle.
 * @param {Pen} pen
 * @param {Place} centre
 * @param {number} radius
 */
function disc(pen, [x, y], radius) {
  pen.beginPath();
  pen.arc(x, y, Math.max(0, radius), 0, TAU);
}

/**
 * Starts a path through some spots.
 * @param {Pen} pen
 * @param {Place[]} spots
 */
function trace(pen, spots) {
  pen.beginPath();
  for (const [x, y] of spots) pen.lineTo(x, y);
}

/** @type {(pen: Pen, spots: Place[], width: number, colour: Colour, opacity: number) => void} */
const streak = (pen, spots, width, colour, opacity) => {
  pen.lineWidth = width;
  pen.strokeStyle = css(colour, opacity);
  trace(pen, spots);
  pen.stroke();
};

/**
 * The canvas is clear beneath the stars, and the page's CSS gives the sky its colour.
 * @param {Pen} pen
 * @param {Camera} camera
 */
function drawStars(pen, { centre, width, height }) {
  const first = (/** @type {number} */ offset) => ((offset % STAR_TILE) - STAR_TILE) % STAR_TILE;
  for (const { tile, drift } of STAR_LAYERS) {
    for (let x = first(-centre[0] * drift); x < width; x += STAR_TILE) {
      for (let y = first(centre[1] * drift); y < height; y += STAR_TILE) {
        pen.drawImage(tile, x, y, STAR_TILE, STAR_TILE);
      }
    }
  }
}

/**
 * @param {Pen} pen
 * @param {Camera} camera
 */
function drawGrid(pen, camera) {
  const { width, height, scale } = camera;
  const decade = 10 ** Math.floor(Math.log10(70 / scale));
  const step = decade * ([1, 2, 5].find((by) => by * decade * scale >= 70) ?? 10);
  const [left, bottom] = camera.toTable([0, height]).map((edge) => Math.ceil(edge / step));
  const number = (/** @type {number} */ line) => String(Number((line * step).toFixed(2)));
  pen.font = `10px ${FONT}`;
  for (let line = 0; line * step * scale < Math.max(width, height); line++) {
    const spot = camera.toScreen([(left + line) * step, (bottom + line) * step]);
    const [x, y] = spot.map(Math.round);
    pen.fillStyle = "rgba(130,160,220,0.075)";
    pen.fillRect(x, 0, 1, height);
    pen.fillRect(0, y, width, 1);
    pen.fillStyle = "rgba(150,170,205,0.6)";
    if (x > 30) pen.fillText(number(left + line), x + 4, height - 8);
    if (y > 90 && y < height - 24) pen.fillText(number(bottom + line), 6, y - 7);
  }
}

/**
 * The line that a ship retreats by crossing.
 * @param {Pen} pen
 * @param {Camera} camera
 * @param {Place[]} table
 */
function drawEdge(pen, camera, table) {
  const [[left, bottom], [right, top]] = table.map(camera.toScreen);
  pen.save();
  pen.strokeStyle = "rgba(235,190,70,0.45)";
  pen.lineWidth = 1.5;
  pen.setLineDash([9, 7]);
  pen.strokeRect(left, top, right - left, bottom - top);
  pen.restore();
}

/**
 * @param {Pen} pen
 * @param {Camera} camera
 * @param {Zone[]} zones
 */
function drawZones(pen, camera, zones) {
  pen.save();
  pen.setLineDash([6, 4]);
  pen.lineWidth = 1;
  pen.font = "12px system-ui, sans-serif";
  pen.textAlign = "right";
  pen.textBaseline = "top";
  zones.forEach(({ colour, label, area }, index) => {
    const [[left, bottom], [right, top]] = area.map(camera.toScreen);
    const alike = zones.slice(0, index).filter((other) => `${other.area}` === `${area}`).length;

    pen.fillStyle = css(colour, 0.07);
    pen.fillRect(left, top, right - left, bottom - top);
    pen.strokeStyle = pen.fillStyle = css(colour, 0.7);
    pen.strokeRect(left, top, right - left, bottom - top);
    // The label of a narrow zone at the screen's left edge is moved into view.
    const end = Math.max(right - 4, Math.min(left, 4) + pen.measureText(label).width);
    pen.fillText(label, end, top + 4 + 14 * alike);
  });
  pen.restore();
}
