// Opens the plan, and joins the map, the panel and the keys to it.
"use strict";

/** @type {PlanMap | undefined} */
let planMap;

/** @param {string} words */
function showTrouble(words) {
  part("#trouble").textContent = words;
  part("#trouble").hidden = false;
  part("#planner").hidden = true;
}

/** @param {Planner} planner */
function start(planner) {
  const { plan, orders } = planner;
  const canvas = /** @type {HTMLCanvasElement} */ (part("#map"));
  const map = (planMap = new PlanMap(canvas, planner));
  const { camera } = map;

  let [isActing, isPressed] = [false, false];
  const show = () => {
    // Taking a field away while it has the focus makes the browser report its change again.
    isActing = true;
    if (!isPressed) panel.show();
    isActing = false;
    map.draw();
  };
  /** @type {(change: () => void, reframes?: boolean, continues?: boolean) => boolean} */
  const act = (change, reframes = false, continues = false) => {
    if (isActing) return false;
    planner.notice = "";
    const hasChanged = orders.edit(change, continues);
    if (reframes) map.showChosen();
    show();
    return hasChanged;
  };
  const panel = new Panel(planner, act);

  // A field reports its change as a press on a button begins, and that button must stay until it ends.
  part("main").addEventListener(
    "mousedown",
    () => (isPressed = document.activeElement instanceof HTMLInputElement),
  );
  addEventListener("mouseup", (event) => {
    const opensField = targetOf(event, "select, input");
    if (isPressed && !opensField) setTimeout(show);
    isPressed = false;
  });

  const copy = async () => {
    const area = /** @type {HTMLTextAreaElement} */ (part("#text"));
    orders.noteSent();
    try {
      await navigator.clipboard.writeText(orders.text);
      planner.notice = "The orders are copied. Paste them into a mail to the referee.";
      show();
    } catch {
      planner.notice = "The browser would not copy the orders. They are selected for you to copy.";
      show();
      area.focus();
      area.select();
    }
  };
  part("#copy").addEventListener("click", copy);
  part("#send").addEventListener("click", () =>
    part("#send").classList.contains("copies") ? copy() : orders.noteSent(),
  );

  const undo = () => {
    orders.undo();
    planner.notice = "";
    show();
  };
  const chooseNext = (/** @type {number} */ by) =>
    act(
      () =>
        planner.choose((planner.lead + by + planner.general + 1) % (planner.general + 1), false),
      true,
    );
  const targetNext = () => {
    const enemies = planner.prospects
      .map(({ enemy }) => enemy)
      .filter(({ kind }) => kind === "ship");
    const at = enemies.findIndex((enemy) => enemy === planner.targetOf(planner.lead));
    if (enemies.length) act(() => planner.target(enemies[(at + 1) % enemies.length]));
  };
  const nudge = (/** @type {number} */ degrees) => {
    if (planner.unit?.zone)
      act(() => planner.moveTo(stepped(planner.flight(planner.lead).at, degrees, 1), 1));
  };
  /** @type {(change: () => void) => () => void} */
  const looking = (change) => () => {
    change();
    camera.following = false;
    map.draw();
  };
  const [zoomIn, zoomOut] = [1.5, 1 / 1.5].map((by) => looking(() => camera.zoom(by)));
  const fit = looking(() => map.showAll());
  for (const [id, command] of Object.entries({
    undo,
    fit,
    "zoom-in": zoomIn,
    "zoom-out": zoomOut,
  })) {
    part(`#${id}`).addEventListener("click", command);
  }

  /** @type {Record<string, () => unknown>} */
  const keys = {
    arrowleft: () => act(() => planner.press("turn", -1)),
    arrowright: () => act(() => planner.press("turn", 1)),
    arrowup: () => act(() => planner.press("speed", 1)),
    arrowdown: () => act(() => planner.press("speed", -1)),
    "shift arrowup": () => nudge(0),
    "shift arrowright": () => nudge(90),
    "shift arrowdown": () => nudge(180),
    "shift arrowleft": () => nudge(270),
    n: () => chooseNext(1),
    p: () => chooseNext(-1),
    t: targetNext,
    f: fit,
    "+": zoomIn,
    "=": zoomIn,
    "-": zoomOut,
    "control z": undo,
    escape: () =>
      act(() => (planner.offer ? (planner.offer = null) : planner.choose(planner.general))),
  };
  document.addEventListener("keydown", (event) => {
    const shifts = event.shiftKey && event.key.startsWith("Arrow");
    const held = event.ctrlKey || event.metaKey ? "control " : shifts ? "shift " : "";
    const command = keys[held + event.key.toLowerCase()];
    if (!command || event.altKey || targetOf(event, "input, select, textarea")) return;
    event.preventDefault();
    command();
  });

  watchGestures(canvas, {
    drag(from, to, by) {
      camera.drag(from, to, by);
      map.draw();
    },
    tap(spot, { shiftKey }) {
      const [tapped, before] = [map.unitAt(spot), planner.lead];
      if (shiftKey && tapped?.role === "own")
        return void act(() => planner.choose(plan.units.indexOf(tapped), true));
      act(() => planner.tap(tapped, camera.toTable(spot), camera.scale));
      const isTooSmall = camera.scale < 6 && planner.chosen.length === 1 && planner.unit?.limits;
      if (planner.lead !== before && isTooSmall) act(() => {}, true);
    },
    grab(spot) {
      const gap = (/** @type {number} */ index) =>
        distance(camera.toScreen(planner.flight(index).at), spot);
      const movable = orders.own.flatMap(({ limits, zone }, index) =>
        (limits || zone) && gap(index) < 20 ? index : [],
      );
      const index = cheapest(movable, (at) => gap(at) + (planner.chosen.includes(at) ? 0 : 20));
      if (index === undefined || planner.offer) return null;
      let hasMoved = false;
      return (to) => {
        const others = planner.chosen.includes(index) ? planner.chosen : [];
        planner.chosen = [...others.filter((other) => other !== index), index];
        hasMoved =
          act(() => planner.moveTo(camera.toTable(to), camera.scale), false, hasMoved) || hasMoved;
      };
    },
    hover: (spot) => canvas.classList.toggle("pointing", Boolean(spot && map.unitAt(spot))),
  });

  document.title = `${plan.title} · plan`;
  part("h1").textContent = plan.title;
  part("h1 + p").textContent = plan.deadline
    ? `${plan.player} · due ${plan.deadline}`
    : plan.player;
  // Anyone can make a link, so the reader is shown where Send would send to.
  part("#address").textContent = plan.address ? `to ${plan.address}` : "";
  part("#trouble").hidden = true;
  part("#planner").hidden = false;
  if (orders.own.length === 1) planner.choose(0);
  show();
  new ResizeObserver(() => map.draw()).observe(canvas);
}

async function openPlan() {
  const packed = document.body.dataset.plan || location.hash.slice(1);
  part("#trouble").textContent = "Opening the plan…";
  const plan = await unpack(packed);
  if (typeof plan === "string") return showTrouble(plan);
  try {
    // The last letters are a checksum, so a link with other filed orders starts afresh.
    start(new Planner(plan, `ftpbem ${plan.header} ${packed.slice(-8)}`));
  } catch {
    showTrouble(DAMAGED);
  }
}

addEventListener("hashchange", () => location.reload());
openPlan();
