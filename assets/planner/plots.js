// Plots: their notation, which are legal, and where they lead. The referee's are in
// src/rules/movement.rs, and tests/browser/rules.test.js holds the two together.
"use strict";

/** @typedef {["MD" | "T" | "PP" | "PS" | "PR", number]} Step A turn is to starboard if positive. */

/**
 * @typedef {object} Plot
 * @property {number} turn
 * @property {number} second A turn the other way at the midpoint.
 * @property {number} speed The change of speed.
 * @property {Step[]} steps Under vector movement, these take the place of the three above.
 * @property {boolean} roll
 * @property {boolean} emergency
 */

/** @typedef {{path: Place[], at: Place, facing: number, heading: number, speed: number}} Flight */

/** The slack at the edge of a range or an arc. */
const EDGE = 1e-6;
/** A ship with more thrust is offered the plots that this much gives. */
const MOST_THRUST = 16;
/** @type {Plot} */
const STEADY = { turn: 0, second: 0, speed: 0, steps: [], roll: false, emergency: false };
const OFF_THE_BOW = { MD: 0, PS: 90, PR: 180, PP: 270 };

/** @type {(degrees: number) => number} */
const wrapped = (degrees) => ((degrees % 360) + 360) % 360;

/** @type {(from: Place, degrees: number, length: number) => Place} */
const stepped = ([x, y], degrees, length) => [
  x + Math.sin((degrees * TAU) / 360) * length,
  y + Math.cos((degrees * TAU) / 360) * length,
];

/** @type {(low: number, high: number) => number[]} */
const span = (low, high) =>
  Array.from({ length: Math.max(0, high - low + 1) }, (_, at) => low + at);

/** @type {(points: number) => string} */
const turnText = (points) => `${points < 0 ? "P" : "S"}${Math.abs(points)}`;

/** @param {Plot} plot */
function writePlot({ turn, second, speed, steps, roll, emergency }) {
  const turns = [turn, second].filter(Boolean).map(turnText).join(" ");
  const change = speed ? `${speed > 0 ? "+" : ""}${speed}` : "";
  const moves = steps.map(([code, amount]) => code + (code === "T" ? turnText(amount) : amount));
  const parts = [turns + change, ...moves, roll && "roll", emergency && "emergency"];
  return parts.filter(Boolean).join(" ") || "steady";
}

/**
 * Null for anything but the plain notation, which is left for the referee to read.
 * @type {(text: string, rules: Rules) => Plot | null}
 */
function readPlot(text, { vector }) {
  const letters = text.toUpperCase().replace(/\s/g, "");
  if (letters === "STEADY") return STEADY;
  const [, moves, roll, emergency] = /^(.*?)(ROLL)?(EMERGENCY)?$/.exec(letters) ?? [];
  const flags = { ...STEADY, roll: Boolean(roll), emergency: Boolean(emergency) };
  const points = (turn = "S0") => (turn[0] === "P" ? -1 : 1) * Number(turn.slice(1));
  if (vector) {
    const found = [...moves.matchAll(/(MD|PP|PS|PR|T)((?<=T)[PS]\d\d?|(?<!T)\d\d?)/g)];
    if (!letters || found.map(([all]) => all).join("") !== moves) return null;
    const steps = found.map(([, code, amount]) => [
      code,
      code === "T" ? points(amount) : Number(amount),
    ]);
    return { ...flags, steps: /** @type {Step[]} */ (steps) };
  }
  const helm = letters && /^([PS]\d\d?)?([PS]\d\d?)?([+-]\d\d?)?$/.exec(moves);
  if (!helm || points(helm[1]) * points(helm[2]) > 0) return null;
  return { ...flags, turn: points(helm[1]), second: points(helm[2]), speed: Number(helm[3] ?? 0) };
}

/** @type {(plot: Plot, rules: Rules) => Allowance} What it asks of the ship's allowance. */
const costOf = ({ turn, second, speed, steps, roll }, { vector }) => {
  const turning = Math.abs(turn) + Math.abs(second) + Number(roll);
  if (!vector) return [turning + Math.abs(speed), turning];
  /** @type {(weigh: (step: Step) => number) => number} */
  const sum = (weigh) => steps.reduce((total, step) => total + weigh(step), 0);
  return [
    sum(([code, amount]) => (code === "MD" ? amount : 0)),
    turning + sum(([code, amount]) => (code === "MD" ? 0 : code === "T" ? 1 : amount)),
  ];
};

/** @type {(unit: Unit, plot: Plot, rules: Rules) => boolean} */
function isLegal({ limits, speed }, plot, rules) {
  const [needs, turning] = costOf(plot, rules);
  const allowance = plot.emergency ? limits?.emergency : (limits?.usual ?? [0, 0]);
  if (!allowance || (plot.roll && !rules.rolls) || (plot.second && !rules.turnsTwice)) return false;
  if (rules.vector) {
    const once = plot.steps.filter(([code]) => code !== "MD").map(([code]) => code[0]);
    return new Set(once).size === once.length && needs <= allowance[0] && turning <= allowance[1];
  }
  if (speed + plot.speed < 0 || turning > 12) return false;
  const spins = limits?.spins && !plot.speed && !plot.roll;
  return spins || (needs <= allowance[0] && turning <= allowance[1]);
}

/**
 * A legal plot for every place and facing that a ship can reach, the simplest first.
 * @param {Unit} unit
 * @param {Rules} rules
 * @param {Plot} like They roll, and use emergency thrust, if this does.
 */
function legalPlots(unit, rules, { roll, emergency } = STEADY) {
  const allowance = (emergency ? unit.limits?.emergency : unit.limits?.usual) ?? [0, 0];
  const [thrust, turning] = allowance.map((most) => Math.min(most, MOST_THRUST));
  const parts = rules.vector
    ? vectorPlots(thrust, turning)
    : cinematicPlots(thrust, turning, rules);
  const plots = parts.map((part) => ({ ...STEADY, ...part, roll, emergency }));
  const effort = (/** @type {Plot} */ plot) => 100 * complexity(plot) + costOf(plot, rules)[0];
  return plots
    .filter((plot) => isLegal(unit, plot, rules))
    .sort((one, other) => effort(one) - effort(other));
}

/** @type {(plot: Plot) => number} How much more there is to it than one turn and one burn. */
const complexity = ({ second, steps }) =>
  Number(second !== 0) +
  Math.max(0, steps.length - 2) +
  steps.filter(([code]) => code[0] === "P").length;

/** @type {(thrust: number, turning: number, rules: Rules) => Partial<Plot>[]} */
const cinematicPlots = (thrust, turning, { turnsTwice }) => {
  const most = clamp(turning, 6, 12);
  return span(-most, most).flatMap((turn) => {
    const seconds = span(0, turnsTwice && turn ? turning - Math.abs(turn) : 0);
    return seconds.flatMap((points) =>
      span(-thrust, thrust).map((speed) => ({
        turn,
        second: points && -Math.sign(turn) * points,
        speed,
      })),
    );
  });
};

/** @type {(thrust: number, thrusters: number) => Partial<Plot>[]} */
const vectorPlots = (thrust, thrusters) => {
  const ways = /** @type {const} */ (["PP", "PS", "PR"]);
  /** @type {Step[]} */
  const pushes = ways.flatMap((way) =>
    span(1, thrusters).map((push) => /** @type {Step} */ ([way, push])),
  );
  /** @type {Step[][]} */
  const plots = [];
  for (const turn of span(-5, 6)) {
    for (const before of span(0, turn ? thrust : 0)) {
      for (const after of span(0, thrust - before)) {
        /** @type {Step[]} */
        const steps = [
          ["MD", before],
          ["T", turn],
          ["MD", after],
        ];
        plots.push(steps, ...pushes.map((push) => [...steps, push]));
        if (turn) plots.push(...pushes.map((push) => [push, ...steps]));
      }
    }
  }
  return plots.map((steps) => ({ steps: steps.filter(([, amount]) => amount) }));
};

/** @type {(unit: Unit, plot: Plot, rules: Rules) => Flight} */
function fly({ at, heading, facing, speed, drift, limits }, plot, rules) {
  if (!limits) return { path: [at, drift], at: drift, facing, heading, speed };
  if (rules.vector) {
    let end = drift;
    for (const [code, amount] of plot.steps) {
      if (code === "T") facing = wrapped(facing + 30 * amount);
      else end = stepped(end, facing + OFF_THE_BOW[code], amount);
    }
    const gone = distance(at, end);
    if (distance(drift, end) > EDGE) {
      speed = Math.round(gone + EDGE);
      if (gone > EDGE) heading = wrapped(bearing(at, end));
    }
    return { path: [at, end], at: end, facing, heading, speed };
  }
  const course = 30 * Math.round(heading / 30);
  speed = Math.max(0, speed + plot.speed);
  const firstLeg = rules.wholeMu ? Math.floor(speed / 2) : speed / 2;
  const firstTurn = plot.second ? plot.turn : Math.trunc(plot.turn / 2);
  const middle = stepped(at, course + 30 * firstTurn, firstLeg);
  facing = wrapped(course + 30 * (plot.turn + plot.second));
  const end = stepped(middle, facing, speed - firstLeg);
  return { path: [at, middle, end], at: end, facing, heading: facing, speed };
}

/** @typedef {"turn" | "speed" | "push" | "roll" | "emergency" | "swap"} Control */

/**
 * The plot after one press of a control, legal or not.
 * @type {(plot: Plot, control: Control, by: number, rules: Rules) => Plot}
 */
function adjusted(plot, control, by, { vector }) {
  if (control === "roll" || control === "emergency") return { ...plot, [control]: !plot[control] };
  if (control === "swap") return { ...plot, steps: [...plot.steps].reverse() };
  if (!vector) {
    return control === "turn"
      ? { ...plot, turn: plot.turn + plot.second + by, second: 0 }
      : { ...plot, speed: plot.speed + by };
  }
  const letter = { turn: "T", speed: "M", push: "P" }[control];
  const steps = [...plot.steps];
  const at = steps.findLastIndex(([code]) => code[0] === letter);
  const [code, amount] = steps[at] ?? ["MD", 0];
  const total = (code === "PP" ? -amount : code === "PR" ? 0 : amount) + by;
  /** @type {Step} */
  const step =
    control === "turn"
      ? ["T", ((total + 17) % 12) - 5]
      : control === "speed"
        ? ["MD", Math.max(0, total)]
        : [total < 0 ? "PP" : "PS", Math.abs(total)];
  if (at >= 0) steps[at] = step;
  else steps.splice(control === "turn" ? 0 : steps.length, 0, step);
  return { ...plot, steps: steps.filter(([, amount]) => amount) };
}
