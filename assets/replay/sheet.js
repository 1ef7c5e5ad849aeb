// A unit's status sheet and history.
"use strict";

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
          ...identity(parts, index),
          ...statusDisplay(unit),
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
  const about = [
    unit.bogey ? `Unidentified ${unit.bogey}` : unit.class,
    liveryOf(unit).name,
    unit.captain,
  ]
    .filter(Boolean)
    .join(" · ");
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
 * What a bogey turned out to be, or which bogey a ship was.
 * @param {(Actor | undefined)[]} parts One for each act.
 * @param {number} index
 */
function identity(parts, index) {
  const asBogey = parts.slice(0, index + 1).find((actor) => actor?.unit.bogey)?.unit;
  const known = parts.findIndex((actor) => actor && !actor.unit.bogey);
  const named = parts[known]?.unit;
  if (!asBogey || !named) return [];
  if (known <= index) return [element("p", `First seen as ${asBogey.name}.`)];
  const { anchor, number } = ACTS[known].turn;
  const link = Object.assign(element("a", named.name), { href: `#${anchor}/${named.number}` });
  return [element("p", `Identified on turn ${number} as `, link, ".")];
}

/** @param {Unit} unit */
function statusDisplay({ display }) {
  if (display === null) return [];
  const { file, words } = BATTLE.displays[display];
  return [Object.assign(element("img.display"), { src: file, alt: words })];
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
