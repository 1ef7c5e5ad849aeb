// A unit's status sheet and history. Names and notes only ever go into the page as text.
"use strict";

/**
 * An element, whose strings become text.
 * @param {string} selector Such as `li.lost`.
 * @param {...(Node | string | null | undefined | false)} children
 */
function element(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const made = document.createElement(tag);
  made.classList.add(...classes);
  made.append(...children.flatMap((child) => child || []));
  return made;
}

/**
 * @param {HTMLElement} panel
 * @param {number} number Of the unit.
 * @param {number} index Of the act.
 * @param {HTMLElement[]} articles One for each act.
 */
function showSheet(panel, number, index, articles) {
  const parts = ACTS.map((act) => act.actors.get(number));
  const known = parts.slice(0, index + 1).findLast(Boolean);
  const actor = known ?? parts.find(Boolean);
  if (!actor) return;
  const { unit } = actor;
  const wasOpen = panel.querySelector("details")?.open ?? false;
  const report = element("details", element("summary", "Full report"), element("pre", unit.sheet));
  panel.className = `side-${unit.side ?? "none"}`;
  panel.replaceChildren(
    masthead(unit),
    ...(known
      ? [
          vitals(unit),
          ...damageTrack(actor),
          ...systems(unit),
          Object.assign(report, { open: wasOpen }),
          ...serviceRecord(number, articles.slice(0, index + 1)),
          ...earlierBattles(unit),
        ]
      : [element("p", "Not yet on the table.")]),
  );
}

/** @param {Unit} unit */
function masthead(unit) {
  const picture = Object.assign(new Image(), { src: BATTLE.sprites[unit.sprite].file, alt: "" });
  const close = Object.assign(element("button.close", "×"), { title: "Close (Esc)" });
  close.setAttribute("aria-label", "Close");
  const about = [unit.class, liveryOf(unit).name, unit.captain].filter(Boolean).join(" · ");
  const fate = unit.status !== "active" && element("span.fate", unit.status);
  const words = element("div", element("h2", unit.name), element("p", about, " ", fate));
  return element("header", picture, words, close);
}

/** @param {Unit} unit */
function vitals(unit) {
  const figures = {
    Place: unit.at.map((axis) => axis.toFixed(1)).join(", "),
    Course: Number(unit.course.toFixed(1)),
    Speed: Number(unit.speed.toFixed(1)),
    Thrust: unit.ship?.thrust,
    Mass: unit.ship?.mass,
    Fighters: unit.fighters,
  };
  const entries = Object.entries(figures).flatMap(([name, value]) =>
    (value ?? null) === null ? [] : element("div", element("dt", name), element("dd", `${value}`)),
  );
  return element("dl.vitals", ...entries);
}

/**
 * Armour and hull boxes as a player would cross them off, with this turn's losses in red.
 * @param {Actor} actor
 */
function damageTrack({ unit: { ship }, before }) {
  /** A larger track is given only in figures. */
  const MOST_BOXES = 600;
  if (!ship?.hull) return [];
  /** @type {(kind: string, rows: number[], now: Boxes, was?: Boxes | null) => HTMLElement[]} */
  const track = (kind, rows, now, was) => {
    const [lost, lostBefore] = [now, was ?? now].map(({ max, left }) => max - left);
    let count = 0;
    const box = () => element(count++ >= lost ? "i" : count > lostBefore ? "i.fresh" : "i.lost");
    const drawn = now.max > MOST_BOXES ? [] : rows;
    return [
      element("h3.label", kind, element("b", `${now.left} of ${now.max}`)),
      ...drawn.map((length) => element(`div.boxes.${kind}`, ...Array.from({ length }, box))),
    ];
  };
  return [
    ...(ship.armour.max
      ? track("armour", [ship.armour.max], ship.armour, before?.ship?.armour)
      : []),
    ...track("hull", ship.hull.rows, ship.hull, before?.ship?.hull),
  ];
}

/** @param {Unit} unit */
function systems({ ship }) {
  if (!ship?.systems.length) return [];
  const chips = ship.systems.map(({ name, arcs, state }) => {
    const note = [arcs, state !== "working" && state].filter(Boolean).join(", ");
    return element(`li.${state}`, element("span", name), note && element("small", note));
  });
  return [element("h3.label", "Systems"), element("ul.systems", ...chips)];
}

/**
 * The unit's lines from each turn so far, latest first, as the page already has them.
 * @param {number} number
 * @param {HTMLElement[]} articles
 */
function serviceRecord(number, articles) {
  const entries = articles.flatMap((article, index) => {
    const lines = article.querySelector(`[data-story="${number}"] ul`);
    const { heading, anchor } = ACTS[index].turn;
    const link = Object.assign(element("a", heading), { href: `#${anchor}/${number}` });
    return lines ? element("section.story", element("h4", link), lines.cloneNode(true)) : [];
  });
  return entries.length ? [element("h3.label", "History"), ...entries.reverse()] : [];
}

/** @param {Unit} unit */
function earlierBattles({ ship }) {
  const battles = (ship?.battles ?? []).map(
    ({ game, turns, result, damage_dealt, damage_taken }) =>
      `${game}: ${result} on turn ${turns}, with ${damage_dealt} damage dealt and ${damage_taken} taken`,
  );
  const lines = [...battles, ...(ship?.log ?? [])].map((line) => element("li", line));
  const heading = element("h3.label", "Before this battle");
  return lines.length ? [heading, element("section.story", element("ul", ...lines))] : [];
}
