// The orders being written: each unit's lines, their history, and the text that they make.
"use strict";

/** A new line of these kinds always takes the old one's place, with no need to clear the unit. */
const REPLACED = ["Move", "Deploy", "Mission", "Fire"];
/** Mail programs wrap longer lines. */
const WIDEST_LINE = 68;

class Orders {
  /** @type {Line[][][]} */
  past = [];

  /**
   * @param {Plan} plan
   * @param {string} storageKey
   */
  constructor(plan, storageKey) {
    this.plan = plan;
    this.storageKey = storageKey;
    this.own = plan.units.filter(({ role }) => role === "own");
    /** For each of the player's units, and last for the mail as a whole. */
    this.lines = [...this.own.map(({ lines }) => lines ?? []), []];
    /** Every line that the referee has, or may have been sent. */
    this.filed = this.lines;
    try {
      const saved = JSON.parse(localStorage.getItem(storageKey) ?? "null");
      if (saved?.lines.length === this.lines.length)
        Object.assign(this, { lines: saved.lines, filed: saved.filed, past: saved.past });
    } catch {
      // Without storage the page still works, until it is closed.
    }
  }

  save() {
    const { lines, filed, past } = this;
    try {
      localStorage.setItem(
        this.storageKey,
        JSON.stringify({ lines, filed, past: past.slice(-20) }),
      );
    } catch {
      // As above.
    }
  }

  /**
   * Makes some changes as one step that can be undone.
   * @param {() => void} change
   * @param {boolean} continues It is part of the last step, as in a drag.
   */
  edit(change, continues = false) {
    const before = this.lines;
    change();
    const hasChanged = JSON.stringify(before) !== JSON.stringify(this.lines);
    if (hasChanged && !continues) this.past.push(before);
    this.save();
    return hasChanged;
  }

  undo() {
    this.lines = this.past.pop() ?? this.lines;
    this.save();
  }

  noteSent() {
    this.filed = this.filed.map((filed, index) => [
      ...filed,
      ...this.lines[index].filter((line) => !filed.some(({ text }) => text === line.text)),
    ]);
    this.save();
  }

  /** @type {(index: number, lines: Line[]) => void} */
  set = (index, lines) => {
    this.lines = this.lines.map((old, at) => (at === index ? lines : old));
  };

  /**
   * Gives a unit a line in place of those that it rules out. Gives any of another kind that went.
   * @param {number} index
   * @param {Line} line
   */
  give(index, line) {
    const steers = (/** @type {Line} */ { kind, text, plot }) =>
      kind === "Move" && !plot && text !== "steady";
    const clashes = (/** @type {Line} */ old) =>
      (line.steady && steers(old)) || (old.steady && steers(line));
    const isReplaced = (/** @type {Line} */ old) =>
      old.kind === line.kind && (!line.many || (old.text === line.text && !line.repeats));
    const before = this.lines[index];
    const kept = before.filter((old) => !isReplaced(old) && !clashes(old));
    this.set(index, line.kind === "Move" ? [line, ...kept] : [...kept, line]);
    return before.filter(clashes);
  }

  /**
   * A line that the player has typed. It stays of its `old` kind while it has the same verb.
   * @param {string} typed
   * @param {Line} [old]
   * @returns {Line}
   */
  typed(typed, old) {
    const text = typed.trim().replace(/\s+/g, " ");
    const plot = readPlot(text, this.plan.rules);
    if (plot) return { text: writePlot(plot), kind: "Move" };
    const verb = (/** @type {string} */ words) => words.split(" ")[0].toLowerCase();
    if (old && old.kind !== "Move" && verb(old.text) === verb(text)) return { ...old, text };
    return { text, kind: "Typed", many: true };
  }

  /** @param {number} index */
  plot(index) {
    const move = this.lines[index]?.find(({ kind }) => kind === "Move");
    const isHeld = this.lines[index]?.some(({ steady }) => steady);
    return (
      (move && !(move.plot && isHeld) && readPlot(move.plot ?? move.text, this.plan.rules)) ||
      STEADY
    );
  }

  /** @param {number} index */
  isOrdered(index) {
    const kind = this.plan.phase === "fire" ? "Fire" : "Move";
    return this.lines[index].some(
      (line) => line.steady || [kind, "Mission", "Typed"].includes(line.kind),
    );
  }

  /**
   * Every line starts with the unit's name, so that the referee cannot take it for a form that
   * came back unchanged.
   * @param {Unit} unit
   * @param {number} index
   */
  unitText(unit, index) {
    const lines = this.lines[index];
    const isWithdrawn = (/** @type {Line} */ old) =>
      old.kind !== "Move" &&
      !lines.some(
        ({ text, kind }) => text === old.text || (kind === old.kind && REPLACED.includes(kind)),
      );
    const isUnplotted =
      this.plan.phase === "move" &&
      unit.kind === "ship" &&
      !lines.some(({ kind }) => kind === "Move");
    const hasTyped = lines.some(({ kind }) => kind === "Typed");
    const hadMove = this.filed[index].some(({ kind }) => kind === "Move");
    const clears =
      this.plan.phase !== "deploy" &&
      (this.filed[index].some(isWithdrawn) || (isUnplotted && hasTyped && hadMove));
    const known = lines.filter(({ kind }) => kind !== "Typed").map(({ text }) => text);
    /** @type {string[]} */
    const rows = [];
    for (const text of [
      ...(clears ? ["clear"] : []),
      ...(isUnplotted && !hasTyped ? ["steady"] : []),
      ...known,
    ]) {
      const joined = `${rows.at(-1)}; ${text}`;
      if (rows.length && joined.length <= WIDEST_LINE) rows[rows.length - 1] = joined;
      else rows.push(`${unit.written}: ${text}`);
    }
    const typed = lines.filter(({ kind }) => kind === "Typed");
    return [...rows, ...typed.map(({ text }) => `${unit.written}: ${text}`)];
  }

  get text() {
    const rows = this.own.flatMap((unit, index) => this.unitText(unit, index));
    // A message runs on until a blank line. A mail without an order would not count as an answer.
    const others = this.lines[this.own.length].flatMap(({ text }) => ["", text]);
    const body = [...(rows.length ? rows : ["ready"]), ...others, ...(others.length ? [""] : [])];
    return [this.plan.header, ...body, "END", ""].join("\n");
  }
}
