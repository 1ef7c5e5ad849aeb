// Which guns bear, and what they would do. The tables come from the referee.
"use strict";

/**
 * How a ship stands when its guns fire.
 * @typedef {{at: Place, facing: number, rolled: boolean, burns: boolean}} Stance
 */

/** @type {(unit: Unit, plot: Plot, rules: Rules) => Stance} */
function stanceOf(unit, plot, rules) {
  const { at, facing } = rules.movesFirst ? fly(unit, plot, rules) : unit;
  const burns = rules.turningBurns
    ? costOf(plot, rules).some(Boolean)
    : plot.speed !== 0 || plot.steps.some(([code]) => code === "MD");
  return { at, facing, rolled: Boolean(unit.rolled) !== (rules.movesFirst && plot.roll), burns };
}

/** @type {(target: Unit, rules: Rules) => Place} Where it will be then, if it drifts. */
const placeWhenFired = (target, rules) => (rules.movesFirst ? target.drift : target.at);

/**
 * From -180 to 180 degrees, as the ship's record has it: a rolled ship's sides are swapped.
 * @type {(stance: Pick<Stance, "at" | "facing" | "rolled">, place: Place) => number}
 */
const offTheBow = ({ at, facing, rolled }, place) => {
  if (distance(at, place) <= EDGE) return 0;
  const degrees = 180 - wrapped(180 - bearing(at, place) + facing);
  return rolled ? -degrees : degrees;
};

/** @type {(sectors: Sectors, degrees: number) => boolean} An edge belongs to the sector nearer the bow. */
const covers = (sectors, degrees) => {
  const fromBow = Math.max(0, Math.ceil((Math.abs(degrees) - EDGE) / 15) - 1);
  return Boolean((sectors >> (degrees < -EDGE ? 11 - fromBow : 12 + fromBow)) & 1);
};

/** @type {(unit: Unit, degrees: number, rules: Rules) => string} */
const arcAt = ({ beta }, degrees, { arcs }) => {
  const turned = beta ? 180 - wrapped(210 - degrees) : degrees;
  const width = 360 / arcs.length;
  const steps = Math.max(0, Math.ceil((Math.abs(turned) - EDGE - width / 2) / width));
  return arcs[(arcs.length + Math.sign(turned) * steps) % arcs.length];
};

/** @type {(path: Place[], body: Unit) => boolean} */
const crosses = (path, { at, radius = 0 }) =>
  path.slice(1).some((end, leg) => distanceToLeg(at, path[leg], end) < radius - EDGE);

/**
 * How a target lies, and the guns that could fire at it. One-shot weapons fire only when an order
 * names them, so they are listed apart.
 * @param {Plan} plan
 * @param {Unit} unit
 * @param {Plot} plot
 * @param {Unit} target
 */
function forecast({ rules, weapons, profiles, units }, unit, plot, target) {
  const stance = stanceOf(unit, plot, rules);
  const place = placeWhenFired(target, rules);
  const [range, degrees] = [distance(stance.at, place), offTheBow(stance, place)];
  const blocker = units.find((body) => body.kind === "rock" && crosses([stance.at, place], body));
  const width = 360 / rules.arcs.length;
  const offCentre = Math.abs(degrees - width * Math.round(degrees / width));
  const isSeen = !blocker && range <= (unit.sight ?? Infinity) + EDGE;
  const bearing = (isSeen ? (unit.guns ?? []) : []).flatMap(({ name, weapon, sectors }) => {
    const { once, cone } = weapons[weapon];
    const band = profiles[target.profile ?? -1]?.[weapon].find(([to]) => range <= to + EDGE);
    const bears =
      covers(sectors[Number(stance.burns)], degrees) && offCentre <= (cone ?? 360) / 2 + EDGE;
    return band && bears ? { name, once, mean: band[1] ?? 0 } : [];
  });
  const guns = bearing.filter(({ once }) => !once);
  return {
    range,
    arc: arcAt(unit, degrees, rules),
    blocker,
    guns,
    oneShots: bearing.filter(({ once }) => once),
    mean: guns.reduce((sum, { mean }) => sum + mean, 0),
  };
}
