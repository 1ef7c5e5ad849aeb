// What the player has chosen, and what each tap, drag and press does to the orders.
"use strict";

/** @typedef {{plot: Plot, flight: Flight}} Option */

/** A simpler plot is taken if its place is no more than this many pixels further from a tap. */
const SIMPLER = 7;

/** @type {(value: number) => number} */
const tenths = (value) => Math.round(value * 10) / 10 + 0;
/** @type {(place: Place) => string} */
const placeText = (place) => place.map(tenths).join(",");
/** @type {(degrees: number) => number} */
const clockPoint = (degrees) => tenths(wrapped(degrees) / 30) || 12;

class Planner {
  /** @type {number[]} Indexes of the player's units. The last one leads. */
  chosen = [];
  /** A tap adds a ship to those chosen. */
  isChoosingSeveral = false;
  /** @type {Offer | null} An order that waits for a tap. */
  offer = null;
  /** What the last action has to tell. */
  notice = "";
  /** @type {Map<string, Option[]>} */
  knownOptions = new Map();

  /**
   * @param {Plan} plan
   * @param {string} storageKey
   */
  constructor(plan, storageKey) {
    this.plan = plan;
    this.units = plan.units;
    this.orders = new Orders(plan, storageKey);
    /** The index of the lines that are for no unit. */
    this.general = this.orders.own.length;
  }

  /** The index whose lines are shown. */
  get lead() {
    return this.chosen.at(-1) ?? this.general;
  }

  /** @type {Unit | undefined} */
  get unit() {
    return this.orders.own[this.lead];
  }

  /** @type {(index: number, adds?: boolean) => void} */
  choose = (index, adds = this.isChoosingSeveral) => {
    const others = adds ? this.chosen.filter((other) => other !== index) : [];
    this.chosen =
      index === this.general
        ? []
        : adds && this.chosen.includes(index)
          ? others
          : [...others, index];
    this.offer = null;
  };

  /**
   * Every move that a unit can make. An enemy's are as far as its thrust is known.
   * @param {number} index
   */
  options(index) {
    const { rules } = this.plan;
    const unit = this.units[index];
    const like = unit.role === "own" ? this.orders.plot(index) : STEADY;
    const key = `${index} ${like.roll} ${like.emergency}`;
    const options =
      this.knownOptions.get(key) ??
      (unit.limits ? legalPlots(unit, rules, like) : []).map((plot) => ({
        plot,
        flight: fly(unit, plot, rules),
      }));
    this.knownOptions.set(key, options);
    return options;
  }

  /**
   * Where one of the player's units ends its move, or in the set-up round where it starts.
   * @param {number} index
   * @returns {Flight}
   */
  flight(index) {
    const unit = this.units[index];
    const line = this.orders.lines[index].find(({ kind }) => kind === "Deploy");
    const [, x, y, course, speed] =
      /(-?[\d.]+),(-?[\d.]+) course (\d+) speed (\d+)/.exec(line?.text ?? "")?.map(Number) ?? [];
    if (x === undefined) return fly(unit, this.orders.plot(index), this.plan.rules);
    return { path: [], at: [x, y], facing: 30 * course, heading: 30 * course, speed };
  }

  /**
   * The enemy that a unit's fire order or mission names first.
   * @param {number} index
   */
  targetOf(index) {
    const line = this.orders.lines[index].find(({ kind }) => kind === "Fire" || kind === "Mission");
    return line && namedIn(line, this.units)[0];
  }

  /** The enemies with how each would lie from the leading unit, the nearest first. */
  get prospects() {
    const { unit, plan } = this;
    if (!unit) return [];
    const enemies = this.units.filter(({ role }) => role === "enemy");
    const plot = this.orders.plot(this.lead);
    return enemies
      .map((enemy) => ({
        enemy,
        ...forecast(plan, unit, plot, enemy, this.orders.lines[this.lead]),
      }))
      .sort((one, other) => one.range - other.range);
  }

  /**
   * @param {number} index
   * @param {Line} line
   */
  give(index, line) {
    const gone = this.orders.give(index, line).map(({ text }) => `"${text}"`);
    if (gone.length)
      this.notice = `${this.units[index].name} cannot also do ${gone.join(", ")}, so that is taken back.`;
  }

  /** @type {(index: number, plot: Plot) => void} */
  givePlot = (index, plot) => this.give(index, { text: writePlot(plot), kind: "Move" });

  /**
   * Places a ship as near as its zone allows.
   * @param {number} index
   * @param {Partial<Flight>} change
   */
  deploy(index, change) {
    const { zone, name } = this.units[index];
    if (!zone) return void (this.notice = `${name} starts where the scenario puts it.`);
    const { at, facing, speed } = { ...this.flight(index), ...change };
    const [low, high] = zone.area;
    const inside = (/** @type {number} */ axis) =>
      clamp(tenths(at[axis]), Math.ceil(low[axis] * 10) / 10, Math.floor(high[axis] * 10) / 10);
    /** @type {Place} */
    const place = [inside(0), inside(1)];
    const rock = this.units.find((body) => body.kind === "rock" && crosses([place, place], body));
    if (rock) return void (this.notice = `${name} cannot start inside ${rock.name}.`);
    const way = `course ${clockPoint(facing)} speed ${clamp(speed, 0, zone.fastest)}`;
    this.give(index, { text: `deploy at ${placeText(place)} ${way}`, kind: "Deploy" });
  }

  /**
   * Sends the leading unit as near to a place as it can get, and the others the same way.
   * @param {Place} place
   * @param {number} scale Pixels to an MU.
   */
  moveTo(place, scale) {
    const { phase } = this.plan;
    if (phase === "fire") return;
    const from = (/** @type {number} */ index) =>
      phase === "deploy" ? this.flight(index).at : this.units[index].at;
    /** @type {(options: Option[], goal: Place, facing?: number) => Option | undefined} */
    const nearest = (options, goal, facing) =>
      cheapest(options, ({ plot, flight }) => {
        const askew =
          facing === undefined ? 0 : Math.abs(swing(facing, flight.facing, 1) - facing) / 30;
        return distance(flight.at, goal) + askew + (SIMPLER / scale) * complexity(plot);
      });
    const led = nearest(this.options(this.lead), place)?.flight;
    const [start, end] = [from(this.lead), led?.at ?? place];
    for (const index of this.chosen) {
      const unit = this.units[index];
      /** @type {Place} */
      const goal = [from(index)[0] + end[0] - start[0], from(index)[1] + end[1] - start[1]];
      const option =
        index === this.lead
          ? nearest(this.options(index), place)
          : nearest(this.options(index), goal, led?.facing);
      if (phase === "deploy") this.deploy(index, { at: goal });
      else if (unit.kind === "squadron") this.giveMission(index, `move to ${placeText(goal)}`);
      else if (option) this.givePlot(index, option.plot);
      else this.notice = `${unit.name} cannot be steered this turn.`;
    }
  }

  /**
   * @param {number} index
   * @param {string} text
   */
  giveMission(index, text) {
    this.give(index, { text, kind: "Mission" });
  }

  /**
   * The plot that a control would give a ship, if it is a new one and legal.
   * @type {(index: number, control: Control, by: number) => Plot | null}
   */
  afterPress = (index, control, by) => {
    const [{ rules }, before] = [this.plan, this.orders.plot(index)];
    const plot = adjusted(before, control, by, rules);
    return writePlot(plot) !== writePlot(before) && isLegal(this.units[index], plot, rules)
      ? plot
      : null;
  };

  /** @type {(control: Control, by: number) => boolean} */
  canPress = (control, by) =>
    this.chosen.some(
      (index) =>
        this.units[index].zone || (this.units[index].limits && this.afterPress(index, control, by)),
    );

  /** @type {(control: Control, by: number) => void} */
  press = (control, by) => {
    for (const index of this.chosen) {
      const { facing, speed } = this.flight(index);
      const plot = this.units[index].limits && this.afterPress(index, control, by);
      if (this.plan.phase === "deploy")
        this.deploy(
          index,
          control === "turn" ? { facing: facing + 30 * by } : { speed: speed + by },
        );
      else if (plot) this.givePlot(index, plot);
      else this.notice = `${this.units[index].name} cannot do that with the thrust that it has.`;
    }
  };

  /**
   * Gives an order from the menu to each chosen unit that has it on its own.
   * @param {Offer} offer
   * @param {string} ending The name or the place that finishes it.
   */
  accept(offer, ending = "") {
    this.offer = offer.needs && !ending ? offer : null;
    const { text, kind, many, repeats, steady } = offer;
    for (const index of this.offer ? [] : this.chosen) {
      if (this.units[index].offers?.some((own) => own.text === text))
        this.give(index, { text: text + ending, kind, many, repeats, steady });
    }
  }

  /** @param {Unit} enemy */
  target(enemy) {
    for (const index of this.chosen) {
      const { kind, offers, name, guns } = this.units[index];
      const needs = kind === "squadron" && enemy.kind === "squadron" ? "squadron" : "enemy";
      const offer = offers?.find(
        (it) => it.needs === needs && ["Fire", "Mission"].includes(it.kind),
      );
      const canHit =
        kind === "squadron" ||
        enemy.kind === "ship" ||
        guns?.some(({ weapon }) => this.plan.profiles[enemy.profiles?.[0] ?? -1][weapon].length);
      // A gun that cannot reach the target should not stay silent.
      const ending = enemy.written + (kind === "ship" ? ", nearest" : "");
      if (offer && canHit) this.give(index, { text: offer.text + ending, kind: offer.kind });
      else this.notice = `${name} cannot attack ${enemy.name}.`;
    }
  }

  /**
   * Finishes the waiting order with a unit, or with a place that its launcher reaches.
   * @param {Offer} offer
   * @param {Unit | undefined} tapped
   * @param {Place} place
   */
  finish(offer, tapped, place) {
    const { unit } = this;
    const isEnemy = tapped?.role === "enemy";
    const suits = {
      enemy: isEnemy && tapped.kind === "ship",
      squadron: isEnemy && tapped.kind === "squadron",
      friend: tapped?.kind === "ship" && tapped !== unit && ["own", "friend"].includes(tapped.role),
      place: isEnemy && tapped.kind === "ship",
    }[offer.needs ?? "enemy"];
    const aim = suits && tapped ? tapped.drift : /** @type {Place} */ (place.map(tenths));
    if (offer.area && unit) {
      const degrees = offTheBow({ ...unit, rolled: false }, aim);
      const isReached =
        covers(offer.area.sectors, degrees) && distance(unit.at, aim) <= offer.area.reach + EDGE;
      if (!isReached) return void (this.notice = "That is outside the shaded area. Tap inside it.");
    }
    if (suits && tapped) this.accept(offer, tapped.written);
    else if (offer.needs === "place") this.accept(offer, placeText(aim));
  }

  /**
   * @param {Unit | undefined} tapped
   * @param {Place} place
   * @param {number} scale
   */
  tap(tapped, place, scale) {
    const index = tapped ? this.units.indexOf(tapped) : -1;
    if (this.offer) this.finish(this.offer, tapped, place);
    else if (tapped?.role === "own" && (index !== this.lead || this.isChoosingSeveral))
      this.choose(index);
    else if (!this.unit)
      this.notice = tapped ? `${tapped.name}: ${tapped.about}. Choose a ship of yours first.` : "";
    else if (tapped?.role === "enemy") this.target(tapped);
    else this.moveTo(place, scale);
  }

  /** @param {number} index */
  warnings(index) {
    const { rules, table, edged, phase } = this.plan;
    const [unit, { path, at }, lines] = [
      this.units[index],
      this.flight(index),
      this.orders.lines[index],
    ];
    const isOutside = [0, 1].some(
      (axis) => at[axis] < table[0][axis] - EDGE || at[axis] > table[1][axis] + EDGE,
    );
    const flies = phase === "move" && unit.kind === "ship";
    const crossed = this.units.filter((body) => flies && crosses(path, body));
    const isUnworked = lines.some(
      ({ kind, text, plot }) =>
        kind === "Typed" || (kind === "Move" && !readPlot(plot ?? text, rules)),
    );
    const isLaunched = () =>
      this.orders.lines.flat().some(({ text }) => text === `launch ${unit.written}`);
    return [
      ...crossed.map(({ name }) => `This move crosses ${name}.`),
      flies && isOutside && edged && "This move leaves the table, and so the battle.",
      flies && !isLegal(unit, this.orders.plot(index), rules) && "The ship cannot fly this plot.",
      flies &&
        this.orders.plot(index).emergency &&
        "Emergency thrust may fail, and may damage the drive.",
      unit.aboard && !isLaunched() && "It stays aboard until its ship is told to launch it.",
      isUnworked &&
        "The map does not show what a typed order or a new helm order will do. The receipt will.",
    ].flatMap((warning) => warning || []);
  }
}
