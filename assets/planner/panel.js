// The controls beside the map, which are made afresh from the planner after each change.
"use strict";

/** Mail programs cut a longer link short. */
const LONGEST_MAILTO = 2000;
const MOST_PROSPECTS = 30;
const CHOOSE = "Choose a ship, on the map or in the row above.";
const SEND = "Press Send, and send the mail that opens. Nothing counts until its receipt comes.";
const GUIDE = [CHOOSE, "Tap or drag to where it should go, and tap an enemy to target it.", SEND];
const SET_UP_GUIDE = [
  "If you bring ships of your own, mail them first. The next link or page will have them.",
  CHOOSE,
  "Tap or drag to where it should start.",
  SEND,
];
const NEEDS = {
  enemy: "an enemy ship",
  squadron: "an enemy squadron",
  friend: "a friendly ship",
  place: "a place in the shaded area, or an enemy",
};

/** @type {(names: string[]) => string} `2 × B-Battery, Pulse Torpedo`. */
const tallied = (names) =>
  [...new Set(names)]
    .map((name) => {
      const count = names.filter((other) => other === name).length;
      return count > 1 ? `${count} × ${name}` : name;
    })
    .join(", ");

class Panel {
  /**
   * @param {Planner} planner
   * @param {(change: () => void, reframes?: boolean) => void} act Makes a change, and shows it.
   */
  constructor(planner, act) {
    this.planner = planner;
    this.plan = planner.plan;
    this.act = act;
  }

  show() {
    const { planner, plan } = this;
    const focused = document.activeElement?.id;
    const scrolled = document.querySelector(".chips")?.scrollLeft ?? 0;
    part("#units").replaceChildren(...this.chips());
    part(".chips").scrollLeft = scrolled;
    document
      .getElementById(`unit-${planner.lead}`)
      ?.scrollIntoView({ block: "nearest", inline: "nearest" });
    part("#details").replaceChildren(...this.details().flatMap((it) => it || []));
    if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
    part("#hint").textContent = planner.notice || this.hint();
    part("#hint").classList.toggle("notice", Boolean(planner.notice));
    part("#undo").toggleAttribute("disabled", !planner.orders.past.length);
    const { text } = planner.orders;
    const area = /** @type {HTMLTextAreaElement} */ (part("#text"));
    area.value = text;
    const rows = text.split("\n");
    const row = rows.findIndex((it) => it.startsWith(`${planner.unit?.written}:`));
    area.scrollTop = ((row - 1) * area.scrollHeight) / rows.length;
    const mailto = (/** @type {string} */ body) =>
      `mailto:${encodeURIComponent(plan.address ?? "").replace("%40", "@")}?subject=${encodeURIComponent(plan.subject)}&body=${encodeURIComponent(body)}`;
    const whole = mailto(text.replaceAll("\n", "\r\n"));
    const isLong = whole.length > LONGEST_MAILTO;
    part("#send").setAttribute("href", isLong ? mailto("") : whole);
    part("#send").textContent = isLong ? "Copy and send" : "Send";
    part("#send").classList.toggle("copies", isLong);
  }

  hint() {
    const { offer, unit, isChoosingSeveral, orders } = this.planner;
    if (offer?.needs) return `${offer.text}…: tap ${NEEDS[offer.needs]}.`;
    if (!orders.own.length)
      return "You have no ships yet. Mail your fleet, and then ask for this page again.";
    if (isChoosingSeveral) return "Tap ships to add them. They move and target together.";
    if (!unit) return "Tap one of your ships.";
    if (this.plan.phase === "deploy") return "Tap or drag to place it in your zone.";
    if (this.plan.phase === "fire") return "Tap an enemy to target it.";
    return unit.kind === "ship"
      ? "Tap a dot to move, and an enemy to target it."
      : "Tap an enemy to attack it, or a place to fly to.";
  }

  /**
   * Its id gives it the focus back once it has been made again.
   * @param {string} id
   * @param {(Node | string)[]} content
   * @param {() => void} change
   * @param {{label?: string, isOn?: boolean, isDisabled?: boolean, reframes?: boolean}} about
   */
  button(id, content, change, { label, isOn, isDisabled, reframes } = {}) {
    const button = Object.assign(element("button", ...content), { id, type: "button" });
    if (label) Object.assign(button, { title: label, ariaLabel: label });
    if (isOn !== undefined) button.setAttribute("aria-pressed", String(isOn));
    if (isDisabled) button.setAttribute("aria-disabled", "true");
    button.addEventListener("click", () => this.act(change, reframes));
    return button;
  }

  chips() {
    const { planner } = this;
    const { own } = planner.orders;
    const chips = own.map((unit, index) => {
      const chip = this.button(`unit-${index}`, [unit.name], () => planner.choose(index), {
        isOn: planner.chosen.includes(index),
        reframes: true,
      });
      chip.classList.toggle("ordered", planner.orders.isOrdered(index));
      return chip;
    });
    const ships = own.flatMap(({ kind }, index) => (kind === "ship" ? index : []));
    const toggleSeveral = () => {
      planner.isChoosingSeveral = !planner.isChoosingSeveral;
      if (!planner.isChoosingSeveral) planner.chosen = planner.chosen.slice(-1);
    };
    const groups = [
      this.button("several", ["Several"], toggleSeveral, { isOn: planner.isChoosingSeveral }),
      this.button("all", ["All"], () => (planner.chosen = [...ships].reverse()), {
        reframes: true,
      }),
    ];
    const messages = this.button("messages", ["Messages"], () => planner.choose(planner.general), {
      isOn: !planner.unit,
    });
    return [
      element("div.fixed", ...(ships.length > 1 ? groups : [])),
      element("div.chips", ...chips, messages),
    ];
  }

  details() {
    const { planner } = this;
    const { unit, lead } = planner;
    if (!unit) {
      const guide = this.plan.phase === "deploy" ? SET_UP_GUIDE : GUIDE;
      const steps = guide.map((step) => element("li", step));
      return [
        element("ol.guide", ...steps),
        element("h2", "Messages, and orders for several ships"),
        ...this.lines(),
        this.adder("say all: Good hunting!"),
      ];
    }
    const warnings = planner.warnings(lead).map((warning) => element("p.warning", warning));
    return [
      this.helm(unit),
      this.summary(unit),
      ...warnings,
      ...this.lines(),
      this.adder("Type an order"),
      ...this.choices(unit),
    ];
  }

  /** @param {Unit} unit */
  helm({ limits, zone }) {
    const { planner, plan } = this;
    const { vector, rolls } = plan.rules;
    if (!limits && !zone) return null;
    const plot = planner.orders.plot(planner.lead);
    /** @type {[Control, number, string, string, unknown][]} */
    const controls = [
      ["turn", -1, "↶", "Turn to port", true],
      ["turn", 1, "↷", "Turn to starboard", true],
      ["speed", -1, "−", vector && limits ? "Burn less" : "Slower", true],
      ["speed", 1, "+", vector && limits ? "Burn more" : "Faster", true],
      ["push", -1, "⇠", "Push to port", vector && limits],
      ["push", 1, "⇢", "Push to starboard", vector && limits],
      ["swap", 0, "⇄", "Fly the steps the other way round", vector && limits],
      ["roll", 0, "Roll", "Roll", rolls && limits],
      ["emergency", 0, "Risk", "Emergency thrust", limits?.emergency],
    ];
    const buttons = controls
      .filter((control) => control[4])
      .map(([control, by, sign, label]) =>
        this.button(`${control}${by}`, [sign], () => planner.press(control, by), {
          label,
          isOn: control === "roll" || control === "emergency" ? plot[control] : undefined,
          isDisabled: !planner.canPress(control, by),
        }),
      );
    return element("div.helm", ...buttons);
  }

  /** @param {Unit} unit */
  summary({ name, kind, limits, fighters, about }) {
    const { planner, plan } = this;
    const { at, heading, facing, speed } = planner.flight(planner.lead);
    const others = planner.chosen.length > 1 ? ` and ${planner.chosen.length - 1} more` : "";
    if (kind !== "ship")
      return element("p.summary", element("b", name + others), ` ${about} ×${fighters}`);
    const [used] = costOf(planner.orders.plot(planner.lead), plan.rules);
    const facts = [
      `course ${clockPoint(heading)}`,
      `speed ${tenths(speed)}`,
      plan.rules.vector && `facing ${clockPoint(facing)}`,
      limits && `thrust ${used} of ${limits.usual[0]}`,
    ];
    const verb = { deploy: "starts", move: "ends", fire: "is" }[plan.phase];
    return element(
      "p.summary",
      element("b", name + others),
      ` ${verb} at `,
      element("output", placeText(at)),
      `, ${facts.filter(Boolean).join(", ")}`,
    );
  }

  lines() {
    const { orders, lead } = this.planner;
    return orders.lines[lead].flatMap((line, at) => {
      if (line.kind === "Deploy") return [];
      const remove = () =>
        orders.set(
          lead,
          orders.lines[lead].filter((other) => other !== line),
        );
      const input = Object.assign(document.createElement("input"), {
        id: `line-${at}`,
        value: line.text,
        ariaLabel: "An order",
      });
      input.addEventListener("change", () =>
        this.act(() => {
          remove();
          if (input.value.trim()) this.planner.give(lead, orders.typed(input.value, line));
        }),
      );
      return element(
        "div.line",
        input,
        this.button(`remove-${at}`, ["×"], remove, { label: `Take back ${line.text}` }),
      );
    });
  }

  /** @param {string} placeholder */
  adder(placeholder) {
    const { planner } = this;
    const offers = planner.unit?.offers ?? [];
    const options = offers.map(({ text, needs }) => new Option(needs ? `${text}…` : text));
    const menu = Object.assign(document.createElement("select"), {
      id: "menu",
      ariaLabel: "More orders",
    });
    menu.append(new Option("More orders…"), ...options);
    menu.addEventListener("change", () =>
      this.act(() => planner.accept(offers[menu.selectedIndex - 1])),
    );
    const input = Object.assign(document.createElement("input"), {
      id: "typed",
      placeholder,
      ariaLabel: "Type an order or a message",
      enterKeyHint: "done",
    });
    input.setAttribute("autocapitalize", "off");
    const indexes = planner.unit ? planner.chosen : [planner.general];
    input.addEventListener("change", () =>
      this.act(() => {
        for (const index of input.value.trim() ? indexes : [])
          planner.give(index, planner.orders.typed(input.value));
      }),
    );
    return element("div.line", offers.length > 0 && menu, input);
  }

  /**
   * What a tap on the map could choose, for the keyboard and for enemies that are off the screen.
   * @param {Unit} unit
   */
  choices(unit) {
    const { planner, plan } = this;
    /** @type {(other: Unit, ...content: (Node | string)[]) => HTMLElement} */
    const choice = (other, ...content) => {
      const id = `choice-${plan.units.indexOf(other)}`;
      const isOn = other === planner.targetOf(planner.lead);
      return this.button(
        id,
        [element("b", other.name), ...content],
        () => planner.tap(other, other.at, 1),
        { isOn },
      );
    };
    const cancel =
      planner.offer &&
      this.button("cancel", [`Cancel "${planner.offer.text}…"`], () => (planner.offer = null));
    if (planner.offer?.needs === "friend") {
      const friends = plan.units.filter(
        (it) => it !== unit && it.kind === "ship" && ["own", "friend"].includes(it.role),
      );
      return [element("div.choices", cancel, ...friends.map((friend) => choice(friend)))];
    }
    const target = planner.targetOf(planner.lead);
    const prospects = planner.prospects.sort(
      (one, other) => Number(other.enemy === target) - Number(one.enemy === target),
    );
    const rows = prospects
      .slice(0, MOST_PROSPECTS)
      .map(({ enemy, range, arc, blocker, guns, oneShots, mean }) => {
        const [usual, spare] = [guns, oneShots].map((list) =>
          tallied(list.map(({ name }) => name)),
        );
        const words = blocker
          ? `${blocker.name} is in the way`
          : usual || (unit.guns?.length ? "no gun would fire" : "");
        const lie = ` ${Math.ceil((range - EDGE) * 10) / 10 + 0} ${unit.kind === "ship" ? arc : ""}`;
        const about = [enemy.about, enemy.hull && `hull ${enemy.hull.join("/")}`]
          .filter(Boolean)
          .join(", ");
        return choice(
          enemy,
          lie,
          element("span.about", ` · ${about}`),
          element("span.mean", usual && mean.toFixed(1)),
          element("small", words, spare && `; if named, ${spare}`),
        );
      });
    const heading = plan.rules.movesFirst
      ? "Range, arc and mean damage, if each drifts"
      : "Range, arc and mean damage";
    return rows.length ? [element("h2", heading), element("div.choices", cancel, ...rows)] : [];
  }
}
