// Links that hold a model.
import { expect } from "@playwright/test";
import { readFileSync } from "node:fs";
import { drop } from "./files";
import { answering, Lab, test } from "./lab";
import { shareHash } from "./share-link";

const BOIDS = readFileSync("../models/boids.pet", "utf8");
const LAND =
  "world:\n  x: 1..2\n  y: 1..1\npatches:\n  height: number\n" + answering("sum patches report (height)");

const menu = (lab: Lab) => lab.page.locator("#share");
const follow = (lab: Lab, hash: string) => lab.page.goto(lab.address + hash);

async function expectOwnModels(lab: Lab, names: string[]) {
  await lab.chooser.click();
  await expect(lab.page.locator(".own .card strong")).toHaveText(names);
  await lab.page.keyboard.press("Escape");
}

test("a link gives another browser the same run, and leaves out nothing in silence", async ({
  lab,
  page,
  context,
  browser,
}) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await lab.openPaused();
  await lab.type("Vision radius", 33.3);
  await lab.type("Seed", 2 ** 53 - 1);
  await lab.expectCommand(/--seed 9007199254740991 .*vision=33.3/);
  for (const tick of [1, 2, 3]) await lab.step(tick);
  const rows = await lab.rows();
  await lab.world.click();
  await expect(lab.monitor("hunting")).toHaveText("1");
  await lab.write("oops");
  const link = await lab.sharedLink();
  for (const note of ["Copied", "last text that compiled", "without your clicks", "only where this lab"])
    await expect(menu(lab)).toContainText(note);
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(link);

  const visitor = new Lab(await browser.newPage({ reducedMotion: "reduce" }), lab.folder);
  await visitor.page.goto(link);
  await expect(visitor.count("tick")).toHaveText("0");
  for (const tick of [1, 2, 3]) await visitor.step(tick);
  expect(await visitor.rows()).toEqual(rows);
  expect(visitor.page.url()).toBe(`${lab.address}#boids`);
  await visitor.page.close();
});

test("a link's params win, and it replaces no edit, own model or map", async ({ lab, page }) => {
  await lab.openPaused();
  await lab.type("Vision radius", 33);
  await follow(lab, shareHash(BOIDS, { seed: 5, params: { cohesion: 2 } }));
  await lab.expectCommand(/^shoal run boids --seed 5 --steps 0 --set cohesion=2$/);

  await lab.write(answering(21));
  await follow(lab, shareHash(BOIDS, { name: "Flock", seed: 6 }));
  await expect(lab.chooser).toHaveText("Flock");
  await lab.expectCommand(/ --seed 6 --steps 0$/);
  await follow(lab, "#boids");
  await expect(lab.monitor("answer")).toHaveText("21");

  const opensWith = `model:\n  opens-with: big\nparams:\n  a: number = 1\npresets:\n  big: a = 9\n`;
  const own = shareHash(opensWith + answering("a"), { name: "Flock", params: { a: 4 } });
  await follow(lab, own);
  await expect(lab.monitor("answer")).toHaveText("4");
  await lab.write(answering(22));
  for (let visit = 0; visit < 2; visit++) {
    await page.goto("about:blank");
    await follow(lab, own);
    await expect(lab.monitor("answer")).toHaveText("4");
  }
  await expectOwnModels(lab, ["Flock 3", "Flock 2", "Flock"]);

  await drop(lab, { "land.pet": LAND, "height.csv": "3,4\n" });
  await lab.button("Use the map").click();
  await expect(lab.monitor("answer")).toHaveText("7");
  const withMap = page.url();
  const link = await lab.sharedLink();
  await expect(menu(lab)).toContainText("send these too: height.csv");
  await page.goto(link);
  await expect(lab.toast).toContainText("add them: height.csv");
  await expect(lab.monitor("answer")).toHaveText("0");
  await page.goto(withMap);
  await expect(lab.monitor("answer")).toHaveText("7");
});

test("a link that cannot be read says why, and the lab goes on", async ({ lab, page }) => {
  const link = shareHash(answering(1));
  await page.emulateMedia({ reducedMotion: "reduce" });
  await lab.serve();
  await follow(lab, link.slice(0, -1));
  await expect(lab.toast).toContainText("cut short or garbled");
  await expect(lab.count("agents")).toHaveText("240");
  await lab.step(1);

  const faults = [
    [link.slice(0, 4), "cut short or garbled"],
    [link.replace("/1/", "/2/"), "later version"],
    [`${link.slice(0, 40)}AAAA${link.slice(44)}`, "cut short or garbled"],
    [shareHash(" ".repeat(40 << 20)), "too much to open"],
    [shareHash(answering(1), { seed: "one" }), "cut short or garbled"],
    [link.replace("share", "shore"), "names no model"],
  ];
  for (const [hash, words] of faults) {
    await follow(lab, hash);
    await expect(lab.toast).toContainText(words);
    await expect(page).toHaveURL(`${lab.address}#boids`);
  }
  await lab.step(2);
  await expectOwnModels(lab, []);
});

test("format 1's link opens, in a full storage too, and a link's text stays text", async ({ lab, page }) => {
  const markup = "<img src=x onerror=alert(1)>";
  await lab.openPaused();
  await follow(lab, shareHash(`# ${markup}\n${answering(3)}`, { name: markup, missingMaps: [markup] }));
  await expect(lab.chooser).toHaveText(markup);
  await expect(lab.toast).toContainText(markup);
  await expect(page.locator('img[src="x"]')).toHaveCount(0);

  await lab.fillStorage();
  await follow(lab, JSON.parse(readFileSync("../tests/samples/lab-link-1.json", "utf8")).link);
  await expect(lab.banner).toContainText("cannot keep your model");
  page.once("dialog", (dialog) => dialog.accept());
  await page.reload();
  await expect(lab.chooser).toHaveText("Hügel & dales");
  await expect(lab.monitor("answer")).toBeVisible();
  expect(await lab.rows()).toEqual([[0, 585.5]]);
});

test("without a clipboard the link is there to select, and a long one says so", async ({ lab, page }) => {
  await page.addInitScript(() => Reflect.deleteProperty(Navigator.prototype, "clipboard"));
  const noise = Array.from({ length: 600 }, (_, n) => `# ${Math.sin(n)}\n`).join("");
  await lab.openPaused(lab.save("long.pet", noise + answering(1)));
  await lab.sharedLink();
  await expect(menu(lab)).toContainText("would not copy the link");
  await expect(menu(lab)).toContainText("may cut it");
});
