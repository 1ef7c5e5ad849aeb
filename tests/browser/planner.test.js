// Plans turns at the size of a phone, in the browser that BROWSER names. tests/cli/planner.rs makes
// the pages, runs this in their folder, and then mails and plays what each test has written there.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { deflateSync, inflateSync } from "node:zlib";
import { launch } from "./browsers.js";

/** @typedef {import("playwright-core").Page} Page */

const isFirefox = process.env.BROWSER === "firefox";
const PHONE = { viewport: { width: 390, height: 800 }, hasTouch: !isFirefox };
const LINK = readFileSync("fleet.link", "utf8");
const openFile = await launch(isFirefox ? "firefox" : "chromium");

/** @type {(file: string, link?: string) => Promise<Page>} */
const open = async (file, link) => {
  const page = await openFile(file, link, PHONE);
  await page.locator("#send").waitFor();
  return page;
};

/** @type {(page: Page, name: string) => Promise<void>} */
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

/** @type {(page: Page, index: number) => Promise<void>} */
const choose = (page, index) => page.locator(`#unit-${index}`).click();

/** @type {(page: Page) => Promise<string>} */
const text = (page) => page.locator("#text").inputValue();

/** @type {(page: Page, line: string) => Promise<void>} */
const enter = async (page, line) => {
  // Firefox reports no change to a field that a script alone has filled.
  await page.locator("#typed").fill(line.slice(0, -1));
  await page.keyboard.type(line.slice(-1));
  await page.keyboard.press("Enter");
};

/** @type {(page: Page, place: string) => Promise<[number, number]>} Of a script for a place. */
const spotOf = (page, place) => page.evaluate(`planMap.camera.toScreen(${place})`);

/** @type {(page: Page, place: string) => Promise<void>} */
const tap = async (page, place) => {
  const spot = await spotOf(page, place);
  await (isFirefox ? page.mouse.click(...spot) : page.touchscreen.tap(...spot));
};

/** @type {(plot: string) => string} A script for where a plot takes the chosen ship. */
const endOf = (plot) =>
  `planMap.planner.options(planMap.planner.lead).find(({ plot }) => writePlot(plot) === "${plot}").flight.at`;

/** @type {(name: string) => string} */
const placeOf = (name) => `planMap.plan.units.find(({ name }) => name === "${name}").at`;

/**
 * Writes the mail that Send would open, and where the page says that each ship will be.
 * @param {Page} page
 * @param {string} game
 */
async function handIn(page, game) {
  /** @type {Record<string, number[]>} */
  const places = {};
  for (const chip of await page.locator(".chips [id^=unit]").all()) {
    await chip.click();
    const [place] = await page.locator(".summary output").allInnerTexts();
    if (place) places[await page.locator(".summary b").innerText()] = place.split(",").map(Number);
  }
  const mail = new URL(String(await page.locator("#send").getAttribute("href")));
  assert.equal(mail.pathname, "thrust@example.org");
  const { subject, body } = Object.fromEntries(mail.searchParams);
  assert.equal(body.replaceAll("\r", ""), await text(page));
  writeFileSync(`${game}.json`, JSON.stringify({ subject, body, places }));
}

test("a fleet is planned from its link by taps, a drag, buttons and keys", async () => {
  const page = await open("site/index.html", LINK);
  assert.equal(await page.evaluate("document.documentElement.scrollWidth"), 390);
  assert.match(await text(page), /^Anvil: S1\+1; hold fire$/m);
  await tap(page, placeOf("Gale"));
  await tap(page, endOf("P2+3"));
  await press(page, "Show the whole battle");
  await tap(page, placeOf("Page"));
  assert.match(await text(page), /^Gale: P2\+3; fire at Page, nearest$/m);

  await choose(page, 1);
  await page.mouse.move(...(await spotOf(page, endOf("steady"))));
  await page.mouse.down();
  await page.mouse.move(...(await spotOf(page, endOf("S2+4"))), { steps: 4 });
  await page.mouse.up();
  assert.match(await text(page), /^Finch: S2\+4$/m);
  await press(page, "Undo");
  assert.match(await text(page), /^Finch: steady$/m);

  await choose(page, 3);
  await press(page, "Several");
  await choose(page, 5);
  await tap(page, endOf("P1+2"));
  assert.match(await text(page), /^Harrier: P1\+2\n.*\nMerlin: P1\+2$/m);
  await press(page, "Several");

  for (const key of ["n", "ArrowRight", "ArrowDown", "t"]) await page.keyboard.press(key);
  assert.match(await text(page), /^Squall: S1-1; fire at \w+, nearest$/m);

  // Taking back both filed orders must reach the referee too.
  await choose(page, 0);
  await press(page, "Take back hold fire");
  await press(page, "Take back S1+1");
  await press(page, "Messages");
  await enter(page, "say all: <b>Hello</b>");
  const planned = await text(page);
  assert.match(planned, /^say all: <b>Hello<\/b>$/m);
  assert.match(planned, /^Anvil: clear; steady$/m);
  await page.reload();
  await page.locator("#send").waitFor();
  assert.equal(await text(page), planned);
  await handIn(page, "fleet");
});

test("a vector move is tapped, and then adjusted", async () => {
  const page = await open("vector.html");
  await tap(page, endOf("TP2 MD4"));
  await press(page, "Push to starboard");
  await press(page, "Roll");
  await page.locator(".choices button").click();
  assert.match(await text(page), /: TP2 MD4 PS1 roll; fire at /);
  await handIn(page, "vector");
});

test("a squadron is launched and sent, and a salvo is placed", async () => {
  const page = await open("carrier.html");
  await choose(page, 0);
  await press(page, "Faster");
  await page.locator("#menu").selectOption("launch Heron A");
  assert.match(await page.locator("#hint").innerText(), /cannot also do "\+1"/);
  await page.locator("#menu").selectOption("salvo at …");
  await press(page, "Zoom out");
  await tap(page, "[2, 40]");
  assert.match(await page.locator("#hint").innerText(), /outside the shaded area/);
  await tap(page, "[22, 35]");
  await choose(page, 1);
  await tap(page, "[15, 46]");
  assert.match(await text(page), /launch Heron A; salvo at 2[12].*\nHeron A: move to 1[45]/);
  await handIn(page, "carrier");
});

test("ships are deployed within their zone", async () => {
  const page = await open("setup.html");
  await choose(page, 0);
  await tap(page, "[8, 12]");
  await press(page, "Turn to port");
  await press(page, "Faster");
  await choose(page, 1);
  await tap(page, "[30, 30]");
  await page.keyboard.press("Shift+ArrowDown");
  assert.match(await text(page), /deploy at [78].* course 2 [^]*deploy at 20,2[89]/);
  await handIn(page, "setup");
});

test("a long mail is copied", async () => {
  const page = await open("site/index.html", LINK);
  await enter(page, `say all: ${"Tally ho! ".repeat(200)}`);
  assert.equal(await page.locator("#send").innerText(), "Copy and send");
  assert.match(String(await page.locator("#send").getAttribute("href")), /key.*&body=$/);
  await press(page, "Copy");
  await page.locator("#hint", { hasText: /copied|selected for you/ }).waitFor();
});

/** @type {(change: (json: string) => string) => string} */
const crafted = (change) => {
  const json = inflateSync(Buffer.from(LINK.slice(1), "base64url")).toString();
  return `#${deflateSync(change(json)).toString("base64url")}`;
};

test("a cut, damaged or foreign link says so", async () => {
  const changed = LINK.slice(0, 600) + (LINK[600] === "A" ? "B" : "A") + LINK.slice(601);
  const damaged = [
    LINK.slice(0, -4),
    LINK.slice(0, 500),
    changed,
    "#%",
    crafted(() => '{"version":2}'),
  ];
  const cases = [
    ...damaged.map((link) => [link, "cut short or damaged"]),
    [crafted((json) => json.replace('"version":2', '"version":1')), "another release"],
    ["", "open it by the link in your report"],
  ];
  for (const [link, words] of cases) {
    const page = await openFile("site/index.html", link, PHONE);
    await page.getByRole("alert").filter({ hasText: words }).waitFor();
    assert.ok(await page.locator("#send").isHidden());
    await page.close();
  }
});

test("names in a crafted link stay text", async () => {
  const markup = "<img src=x onerror=alert(1)>";
  const link = crafted((json) =>
    json.replace(/Anvil|Page|picket|thrust@example.org/g, `javascript:${markup}`),
  );
  const page = await open("site/index.html", link);
  await choose(page, 0);
  assert.ok((await page.locator(".summary").innerText()).includes(markup));
  assert.equal(await page.locator("img").count(), 0);
  assert.match(String(await page.locator("#send").getAttribute("href")), /^mailto:javascript%3A/);
});
