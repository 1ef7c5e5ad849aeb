// Joins the controls, the address bar, the map and the words beside it.
"use strict";

/** @type {(selector: string) => HTMLElement} */
const part = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

const canvas = /** @type {HTMLCanvasElement} */ (part("#map"));
const slider = /** @type {HTMLInputElement} */ (part("#slider"));
const articles = ACTS.map(({ turn }) => part(`#${turn.anchor}`));
const prefersStill = matchMedia("(prefers-reduced-motion: reduce)");
const scene = new Scene(canvas);
const playback = new Playback();

/** The act and unit that the words are about. */
let told = "";
let addressTimer = 0;
/** @type {number | null} When the last frame was drawn, while frames are being drawn. */
let lastFrame = null;
let isFrameDue = false;

function redraw() {
  if (!isFrameDue) requestAnimationFrame(drawFrame);
  isFrameDue = true;
}

/** @param {number} now */
function drawFrame(now) {
  // A tab that was hidden carries on from where it was.
  const seconds = Math.min(0.1, (now - (lastFrame ?? now - 16)) / 1000);
  playback.advance(seconds);
  const share = prefersStill.matches ? 1 : 1 - Math.exp(-9 * seconds);
  const isSettling = scene.draw(playback.index, playback.time, share);
  showControls();
  showWords();
  isFrameDue = false;
  lastFrame = isSettling || playback.isMoving ? now : null;
  if (lastFrame !== null) redraw();
}

function showControls() {
  const { position, index, time, isMoving } = playback;
  const { turn, moveStart, moveEnd, shots } = ACTS[index];
  slider.value = String(position);
  slider.setAttribute("aria-valuetext", turn.heading);
  for (const gauge of [slider, part("#strength .now")]) {
    gauge.style.setProperty("--now", String(position / Math.max(1, LAST)));
  }
  const isFiring = time < moveStart || (time > moveEnd && shots.some((shot) => !shot.early));
  const resting = turn.number ? `of ${ACTS[LAST].turn.number}` : "";
  part("#clock b").textContent = turn.number ? `Turn ${turn.number}` : "Start";
  part("#clock small").textContent = position < index ? (isFiring ? "fire" : "move") : resting;
  part("#play").setAttribute("aria-label", isMoving ? "Pause" : "Play");
  part("#speed").textContent = `${playback.speed}×`;
  part("#follow").setAttribute("aria-pressed", String(scene.camera.following));
  const isUntouched = position === 0 && scene.selected === null && scene.camera.following;
  document.querySelector("#begin")?.toggleAttribute("hidden", !isUntouched);
  document.querySelector("#verdict")?.toggleAttribute("hidden", position < LAST);
}

function showWords() {
  const { index } = playback;
  const { selected } = scene;
  const link = `#${ACTS[index].turn.anchor}${selected === null ? "" : `/${selected}`}`;
  if (link === told) return;
  // Safari fails a page that changes its address too often, as a sweep of the slider would.
  clearTimeout(addressTimer);
  if (told) addressTimer = setTimeout(() => history.replaceState(null, "", link), 250);
  told = link;
  articles.forEach((article, at) => {
    article.classList.toggle("current", at === index && selected === null);
  });
  part("#sheet").hidden = selected === null;
  if (selected !== null) showSheet(part("#sheet"), selected, index, articles);
  part("#reading").scrollTop = part("main").scrollTop = 0;
  for (const total of document.querySelectorAll("[data-values]")) {
    total.textContent = total.getAttribute("data-values")?.split(" ")[index] ?? "";
  }
  document.querySelectorAll("#strength nav a").forEach((turn, at) => {
    turn.setAttribute("aria-current", String(at === index));
  });
}

/** `#turn-3` is a turn, and `#turn-3/7` is unit 7's sheet in it. */
function followLink() {
  const [anchor, unit] = location.hash.slice(1).split("/");
  const index = ACTS.findIndex(({ turn }) => turn.anchor === anchor);
  playback.seek(Math.max(0, index));
  scene.selected = ACTS.some(({ actors }) => actors.has(Number(unit))) ? Number(unit) : null;
  redraw();
}

/** @param {number} by */
function zoom(by) {
  /** @type {Place} */
  const middle = [scene.camera.width / 2, scene.camera.height / 2];
  scene.camera.drag(middle, middle, by);
}

/** @type {Record<string, () => void>} By the id of the button, where there is one. */
const COMMANDS = {
  play: () => playback.toggle(),
  begin: () => playback.toggle(),
  next: () => playback.next(prefersStill.matches),
  back: () => playback.back(),
  first: () => playback.seek(0),
  last: () => playback.seek(LAST),
  speed: () => playback.changeSpeed(),
  follow: () => (scene.camera.following = !scene.camera.following),
  "zoom-in": () => zoom(1.5),
  "zoom-out": () => zoom(1 / 1.5),
  close: () => (scene.selected = null),
};

/** @type {Record<string, string>} */
const KEYS = {
  " ": "play",
  ArrowRight: "next",
  ArrowLeft: "back",
  Home: "first",
  End: "last",
  f: "follow",
  F: "follow",
  "+": "zoom-in",
  "=": "zoom-in",
  "-": "zoom-out",
  Escape: "close",
};

/** @type {(event: Event, selector: string) => HTMLElement | null} */
const targetOf = ({ target }, selector) =>
  target instanceof Element ? target.closest(selector) : null;

document.addEventListener("click", (event) => {
  const button = targetOf(event, "button");
  if (!button) return;
  if (button.dataset.unit) scene.selected = Number(button.dataset.unit);
  else COMMANDS[button.id || button.className]?.();
  // After a click with the mouse, the space bar should play, and not press the button again.
  if (event.detail > 0) button.blur();
  redraw();
});

document.addEventListener("keydown", (event) => {
  const isTheBrowsers = event.ctrlKey || event.metaKey || event.altKey;
  const pressesButton = event.key === " " && targetOf(event, "button, summary");
  if (isTheBrowsers || pressesButton || !KEYS[event.key]) return;
  event.preventDefault();
  COMMANDS[KEYS[event.key]]();
  redraw();
});

part("main").addEventListener("pointerover", (event) => {
  const unit = targetOf(event, "[data-unit]")?.dataset.unit;
  const hovered = unit && event.pointerType === "mouse" ? Number(unit) : null;
  if (hovered !== scene.hovered) redraw();
  scene.hovered = hovered;
});

slider.addEventListener("input", () => {
  // The end of a turn is what a reader most often wants, so the thumb is drawn to it.
  const turn = Math.round(slider.valueAsNumber);
  const pixels = (Math.abs(slider.valueAsNumber - turn) * slider.clientWidth) / LAST;
  playback.seek(pixels < 9 ? turn : slider.valueAsNumber);
  redraw();
});

watchGestures(canvas, {
  drag(from, to, by) {
    scene.camera.drag(from, to, by);
    redraw();
  },
  tap(spot) {
    scene.selected = scene.unitAt(spot);
    redraw();
  },
  hover(spot) {
    const hovered = spot && scene.unitAt(spot);
    if (hovered !== scene.hovered) redraw();
    scene.hovered = hovered;
    canvas.classList.toggle("pointing", hovered !== null);
  },
});

// With their ids the browser would scroll to the articles, which the links now only choose among.
for (const article of articles) article.removeAttribute("id");
for (const image of IMAGES) image.addEventListener("load", redraw);
new ResizeObserver(redraw).observe(canvas);
addEventListener("hashchange", followLink);
followLink();
