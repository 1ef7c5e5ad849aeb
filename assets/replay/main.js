// Joins the controls, the address bar, the map and the words beside it.
"use strict";

const canvas = /** @type {HTMLCanvasElement} */ (part("#map"));
const slider = /** @type {HTMLInputElement} */ (part("#slider"));
const reading = new Reading();
const prefersStill = matchMedia("(prefers-reduced-motion: reduce)");
const scene = new Scene(canvas);
const playback = new Playback();

/** The link to what is shown. */
let address = "";
let addressTimer = 0;
/** Whether the last entry in the history to be shown was a sheet's own. */
let wasOwnEntry = false;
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
  reading.show(playback.told, scene.selected);
  showAddress();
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

/** `#turn-3` is a turn, and `#turn-3/7` is unit 7's sheet in it. */
function link() {
  const { selected } = scene;
  return `#${ACTS[playback.told].turn.anchor}${selected === null ? "" : `/${selected}`}`;
}

function showAddress() {
  if (link() === address) return;
  // Safari fails a page that changes its address too often, as a sweep of the slider would.
  clearTimeout(addressTimer);
  if (address)
    addressTimer = setTimeout(() => history.replaceState(history.state, "", link()), 250);
  address = link();
}

/** An open sheet has an entry of its own in the history, so that Back closes it. */
const hasOwnEntry = () => history.state?.isSheet === true;

/** @param {number | null} unit */
function select(unit) {
  const [wasOpen, before] = [scene.selected !== null, link()];
  scene.selected = unit;
  if (unit !== null && !wasOpen) {
    history.replaceState({ isBehindSheet: true }, "", before);
    history.pushState({ isSheet: true }, "", link());
  }
  if (unit === null && wasOpen && hasOwnEntry()) history.back();
  wasOwnEntry = hasOwnEntry();
  reading.show(playback.told, unit);
  redraw();
}

/** @param {string} hash */
function parseLink(hash) {
  const [anchor, number] = hash.slice(1).split("/");
  const index = ACTS.findIndex(({ turn }) => turn.anchor === anchor);
  const isKnown = ACTS.some(({ actors }) => actors.has(Number(number)));
  return { index: Math.max(0, index), unit: isKnown ? Number(number) : null };
}

function followHistory() {
  const { index, unit } = parseLink(location.hash);
  const closesSheet = wasOwnEntry && !hasOwnEntry() && history.state?.isBehindSheet;
  wasOwnEntry = hasOwnEntry();
  if (closesSheet) history.replaceState(history.state, "", `#${ACTS[playback.told].turn.anchor}`);
  else playback.seek(index);
  scene.selected = unit;
  redraw();
}

function play() {
  if (playback.position === LAST) scene.camera.following = true;
  playback.toggle();
}

/** @type {Record<string, () => void>} By the id of the button, where there is one. */
const COMMANDS = {
  play,
  begin: play,
  next: () => playback.next(prefersStill.matches),
  back: () => playback.back(),
  first: () => playback.seek(0),
  last: () => playback.seek(LAST),
  speed: () => playback.changeSpeed(),
  follow: () => (scene.camera.following = !scene.camera.following),
  "zoom-in": () => scene.camera.zoom(1.5),
  "zoom-out": () => scene.camera.zoom(1 / 1.5),
  close: () => select(null),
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

document.addEventListener("click", (event) => {
  // In mid-turn the address may be the link's already, and the browser would then do nothing.
  const hash = targetOf(event, 'a[href^="#"]')?.getAttribute("href");
  if (hash && !event.ctrlKey && !event.metaKey && !event.shiftKey) {
    event.preventDefault();
    const { index, unit } = parseLink(hash);
    playback.seek(index);
    select(unit);
  }
  const button = targetOf(event, "button");
  if (!button) return;
  // After a click with the mouse, the space bar should play, and not press the button again.
  if (event.detail > 0) button.blur();
  if (button.dataset.unit) select(Number(button.dataset.unit));
  else COMMANDS[button.id || button.className]?.();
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
    const unit = scene.unitAt(spot);
    const shot = unit === null && scene.shotAt(spot, ACTS[playback.index], playback.time);
    if (shot) playback.seek(playback.index);
    select(unit);
    if (shot) reading.showDice(shot);
  },
  hover(spot) {
    const hovered = spot && scene.unitAt(spot);
    if (hovered !== scene.hovered) redraw();
    scene.hovered = hovered;
    const shot = spot && scene.shotAt(spot, ACTS[playback.index], playback.time);
    canvas.classList.toggle("pointing", hovered !== null || Boolean(shot));
  },
});

// With their ids the browser would scroll to the articles, which the links now only choose among.
for (const article of reading.articles) article.removeAttribute("id");
addEventListener("error", () => {
  reading.articles.forEach((article, index) => (article.id = ACTS[index].turn.anchor));
  reading.sheet.hidden = true;
});
history.scrollRestoration = "manual";
for (const image of IMAGES) image.addEventListener("load", redraw);
new ResizeObserver(redraw).observe(canvas);
addEventListener("popstate", followHistory);
followHistory();
