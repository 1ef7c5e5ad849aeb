// Small sums that the other scripts share. Places are [x, y]; angles are degrees clockwise from up.
"use strict";

const TAU = 2 * Math.PI;

/** @type {(value: number, low: number, high: number) => number} */
const clamp = (value, low, high) => Math.min(high, Math.max(low, value));

/** @type {(from: number, to: number, share: number) => number} */
const mix = (from, to, share) => from + (to - from) * share;

/**
 * How far `value` is from `start` to `end`, from 0 to 1.
 * @type {(start: number, end: number, value: number) => number}
 */
const progress = (start, end, value) =>
  value >= end ? 1 : clamp((value - start) / (end - start), 0, 1);

/** @type {(share: number) => number} */
const ease = (share) => share * share * (3 - 2 * share);

/** @type {(share: number) => number} */
const easeOut = (share) => 1 - (1 - share) ** 3;

/** @type {(from: Place, to: Place, share: number) => Place} */
const between = (from, to, share) => [mix(from[0], to[0], share), mix(from[1], to[1], share)];

/** @type {(from: Place, to: Place) => number} */
const distance = (from, to) => Math.hypot(to[0] - from[0], to[1] - from[1]);

/**
 * How near the straight line from `from` to `to` comes to a place.
 * @type {(place: Place, from: Place, to: Place) => number}
 */
const distanceToLeg = (place, from, to) => {
  const [across, up] = [to[0] - from[0], to[1] - from[1]];
  const along = (place[0] - from[0]) * across + (place[1] - from[1]) * up;
  return distance(place, between(from, to, clamp(along / (across ** 2 + up ** 2 || 1), 0, 1)));
};

/**
 * The first of the items that cost least.
 * @type {<T>(items: T[], cost: (item: T) => number) => T | undefined}
 */
const cheapest = (items, cost) => {
  const costs = items.map(cost);
  return items[costs.indexOf(costs.reduce((least, next) => Math.min(least, next), Infinity))];
};

/**
 * On the table, where y grows upward.
 * @type {(from: Place, to: Place) => number}
 */
const bearing = (from, to) => (Math.atan2(to[0] - from[0], to[1] - from[1]) * 360) / TAU;

/**
 * Turns the shorter way round.
 * @type {(from: number, to: number, share: number) => number}
 */
const swing = (from, to, share) => from + (((((to - from) % 360) + 540) % 360) - 180) * share;

/**
 * On the screen, `length` pixels from `from` at `radians`.
 * @type {(from: Place, radians: number, length: number) => Place}
 */
const outward = (from, radians, length) => [
  from[0] + Math.cos(radians) * length,
  from[1] + Math.sin(radians) * length,
];

/**
 * A number from 0 to 1 that looks random but depends only on its arguments, so that a moment of
 * the battle is drawn the same way each time.
 * @type {(seed: number, index: number) => number}
 */
const chance = (seed, index) => {
  const wave = Math.sin(seed * 127.1 + index * 311.7) * 43758.5453;
  return wave - Math.floor(wave);
};

/** @type {(colour: Colour, opacity?: number) => string} */
const css = (colour, opacity = 1) => `rgba(${colour.join(",")},${clamp(opacity, 0, 1)})`;

/** @type {(colour: Colour, share: number) => Colour} */
const lighter = (colour, share) => colour.map((level) => Math.round(mix(level, 255, share)));
