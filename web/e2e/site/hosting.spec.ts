// What the site asks of its host and of the network.
import { expect, type Page, type Route } from "@playwright/test";
import { cpSync, readFileSync, readdirSync, renameSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { gzipSync } from "node:zlib";
import { drop } from "../files";
import { answering, test, type Lab } from "../lab";
import { shareHash } from "../share-link";
import { SITE, SITE_PATH } from "../static-host";

const MOST_FIRST_BYTES = 1_500_000;

test.use({ serviceWorkers: "allow" });

/** Waits until the page's own copy of the site has been stored. */
async function expectKept(page: Page) {
  const worker = () => page.evaluate(() => navigator.serviceWorker.controller?.scriptURL);
  await expect.poll(worker).toBe(new URL("offline.js", page.url()).href);
}

const expectFlight = (lab: Lab) => expect.poll(() => lab.tick()).toBeGreaterThan(3);

/** The first request for the engine waits until the function that this returns is called. */
async function holdEngine(page: Page, then: (route: Route) => Promise<void>) {
  let release = () => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  await page.route("**/*.wasm", (route) => released.then(() => then(route)), { times: 1 });
  return release;
}

/** A later version of the site, whose script has another name and leaves a mark. */
function deployAnother(lab: Lab) {
  const folder = join(lab.folder, "another");
  cpSync(SITE, folder, { recursive: true });
  const script = readdirSync(join(folder, "assets")).find((name) => name.endsWith(".js")) ?? "";
  const change = (file: string, changed: (text: string) => string) =>
    writeFileSync(join(folder, file), changed(readFileSync(join(folder, file), "utf8")));
  renameSync(join(folder, "assets", script), join(folder, "assets/another.js"));
  change("assets/another.js", (text) => `${text};document.body.id = "another";`);
  change("index.html", (text) => text.replace(script, "another.js"));
  change("offline.js", (text) => text.replace(script, "another.js").replace(/"revision":"/g, "$&2"));
  lab.host.folders.set(SITE_PATH, folder);
}

test("boids fly within 1.5 MB, and after that visit all works offline", async ({
  lab,
  page,
  context,
}, info) => {
  const origins = new Set<string>();
  context.on("request", (request) => origins.add(new URL(request.url()).origin));
  await lab.open();
  await expectFlight(lab);
  await expectKept(page);

  // The service worker is asked for only after the first frame, as the test of a slow engine shows.
  const { sent } = lab.host;
  const first = sent.slice(0, sent.indexOf(join(SITE, "offline.js")));
  const bytes = first.reduce((sum, file) => sum + gzipSync(readFileSync(file)).length, 0);
  info.annotations.push({
    type: "first visit",
    description: `${bytes} bytes: ${first.map((file) => basename(file))}`,
  });
  expect(first.filter((file) => file.endsWith(".wasm"))).toHaveLength(1);
  expect.soft(bytes).toBeLessThanOrEqual(MOST_FIRST_BYTES);

  await lab.close();
  await page.goto("about:blank");
  await page.goto(`${lab.address}?from=mail${shareHash(answering(42))}`);
  await expect(lab.monitor("answer")).toHaveText("42");
  await lab.showTab("Code");
  await lab.button("Manual").click();
  await expect(page.getByRole("link", { name: "Coming from NetLogo" })).toBeVisible();
  expect(String(await lab.download("Download as a page"))).toContain("number = 42");
  await lab.chooser.click();
  await expect(page.locator(".model:not(.own) img").first()).not.toHaveJSProperty("naturalWidth", 0);
  await page.keyboard.press("Escape");
  await page.locator("header select").selectOption("de");
  await expect(lab.button("Teilen")).toBeVisible();
  await page.goto(`${lab.address}licences.txt`);
  for (const name of ["preact", "workbox-precaching", "@noble/hashes", "Inter Project", "Emscripten"])
    await expect(page.locator("body")).toContainText(name);
  expect([...origins]).toEqual([lab.host.origin]);
});

test("a new version comes at once, and disturbs neither an open tab nor another copy", async ({
  lab,
  page,
}) => {
  await lab.openPaused();
  await expectKept(page);
  const copy = `${lab.address}copy/`;
  lab.host.folders.set(`${SITE_PATH}copy/`, SITE);
  const other = await lab.secondTab();
  await other.page.goto(copy);
  await expectKept(other.page);

  deployAnother(lab);
  await other.page.goto(lab.address);
  await expect(other.page.locator("body")).toHaveId("another");
  const isWaiting = async () => !!(await navigator.serviceWorker.getRegistration())?.waiting;
  await expect.poll(() => other.page.evaluate(isWaiting)).toBe(true);
  await lab.close();
  expect(String(await lab.download("Download as a page"))).toContain("page-carried");

  await other.page.close();
  const browser = await page.context().newCDPSession(page);
  await browser.send("ServiceWorker.enable");
  await expect(async () => {
    await page.goto("about:blank");
    // The browser would let the old worker end by itself, but for being driven.
    await browser.send("ServiceWorker.stopAllWorkers");
    await page.goto(lab.address);
    await expect(page.locator("body")).toHaveId("another", { timeout: 500 });
  }).toPass();
  await expect(lab.count("agents")).toHaveText("240");
  await page.goto(copy);
  await expect(lab.count("agents")).toHaveText("240");
  await expect(page.locator("body")).not.toHaveId("another");
});

test("a slow engine is waited for, and one that does not come can be asked for again", async ({
  lab,
  page,
}) => {
  const breakOff = await holdEngine(page, (route) => route.abort("connectionrefused"));
  await lab.open();
  await expect(page.getByText("Loading the engine")).toBeVisible();
  breakOff();
  await expect(lab.banner).toContainText("engine could not be loaded");
  expect(lab.host.sent).not.toContain(join(SITE, "offline.js"));
  await lab.button("Try again").click();
  await expectFlight(lab);
});

test("a model that is opened while the engine loads is kept, and links open after it", async ({
  lab,
  page,
}) => {
  const release = await holdEngine(page, (route) => route.continue());
  await lab.open("life");
  await drop(lab, { "early.pet": answering(2) });
  await expect(lab.chooser).toHaveText("early");
  release();
  await expect(lab.monitor("answer")).toHaveText("2");
  await page.goto(lab.address + shareHash(answering(3)));
  await expect(lab.monitor("answer")).toHaveText("3");
});

test("a language that does not come says so, and the page stays as it was", async ({ lab, page }) => {
  await page.route("**/de-*.json", (route) => route.abort("connectionrefused"));
  await page.addInitScript(() => Reflect.deleteProperty(Navigator.prototype, "serviceWorker"));
  await lab.open();
  await page.locator("header select").selectOption("de");
  await expect(lab.toast).toContainText("language could not be loaded");
  await expect(page.locator("header select")).toHaveValue("en");
});

test("a browser without WebAssembly is told so", async ({ lab, page }) => {
  await page.addInitScript(() => Reflect.deleteProperty(globalThis, "WebAssembly"));
  await lab.open();
  await expect(lab.banner).toContainText("no WebAssembly");
});

test("it works over plain HTTP on a school's network", async ({ lab, page }) => {
  await lab.serve();
  // Under any name but loopback's own, a page has no service worker, clipboard or crypto.subtle.
  const origin = "http://classroom.test";
  await page.route(`${origin}/**`, async (route) => {
    const url = route.request().url().replace(origin, lab.host.origin);
    await route.fulfill({ response: await route.fetch({ url }) });
  });
  await page.goto(origin + SITE_PATH + shareHash(answering(42)));
  expect(await page.evaluate(() => isSecureContext)).toBe(false);
  await expect(lab.monitor("answer")).toHaveText("42");
  expect(await lab.sharedLink()).toContain(`${origin}${SITE_PATH}#share/`);
  await expect(page.locator("#share .notes")).toHaveText(
    /^The browser would not copy the link[^.]*\.[^.]*\.$/,
  );
});
