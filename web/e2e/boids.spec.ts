import { expect } from "@playwright/test";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { SHOAL, test } from "./lab";

const lastRow = (words: string[]) =>
  String(execFileSync(SHOAL, words)).trim().split("\n").at(-1)?.split(",").map(Number);

test("it opens on boids in flight", async ({ lab }) => {
  await lab.open();
  await expect(lab.count("agents")).toHaveText("240");
  await expect.poll(() => lab.tick()).toBeGreaterThan(20);
  await expect(lab.count("fps")).toHaveText(/^[1-9]/);
  await expect(lab.page.getByRole("meter", { name: "Polarization" })).toBeVisible();
  await expect(lab.monitor("centroid")).toHaveText(/\d · \d/);
});

test("each slider reaches the engine, without a restart", async ({ lab }) => {
  await lab.openPaused();
  const ends = [
    ["Agents", "population", "End", 500],
    ["Max speed", "max-speed", "End", 5],
    ["Vision radius", "vision", "Home", 20],
    ["Separation", "separation", "End", 3],
    ["Alignment", "alignment", "Home", 0],
    ["Cohesion", "cohesion", "End", 3],
    ["Field of view", "field-of-view", "Home", 90],
  ] as const;
  await lab.button("Step").click();
  await expect(lab.count("tick")).toHaveText("1");
  const usual = await lab.monitor("polarization").innerText();
  for (const [label, name, key, value] of ends) {
    await lab.slider(label).press(key);
    await lab.expectCommand(new RegExp(`--change 1:${name}=${value}$`));
  }
  await expect(lab.count("tick")).toHaveText("1");
  await lab.runTo(40);
  await expect(lab.count("agents")).toHaveText("500");
  await expect(lab.monitor("polarization")).not.toHaveText(usual);
  expect(Number(await lab.monitor("mean-speed").innerText())).toBeGreaterThan(3);

  await lab.type("Agents", 1500);
  await lab.button("Step").click();
  await expect(lab.count("agents")).toHaveText("1,500");
});

test("each preset runs as it does from the command line", async ({ lab }) => {
  await lab.openPaused();
  for (const label of ["Tight ball", "Loose swarm", "Milling", "Streaming", "Classic"]) {
    await lab.button(label).click();
    await expect(lab.button(label)).toHaveAttribute("aria-pressed", "true");
    await expect(lab.count("tick")).toHaveText("0");
    await lab.runTo(10);
    const preset = label.toLowerCase().replace(" ", "-");
    const words = ["run", "boids", "--seed=1", `--preset=${preset}`, `--steps=${await lab.tick()}`];
    expect((await lab.rows()).at(-1)).toEqual(lastRow(words));
  }
});

test("a predator lowers polarization, which recovers, and the copied command replays it", async ({ lab }) => {
  await lab.openPaused();
  const dropped = 1080;
  await lab.world.focus();
  for (let tick = 0; tick < dropped; tick++) await lab.page.keyboard.press(".");
  await expect.poll(() => lab.tick()).toBe(dropped);
  await lab.speed.fill("9");
  await lab.world.click();
  await expect(lab.monitor("hunting")).toHaveText("1");
  await lab.runTo(dropped + 2000);
  await expect(lab.monitor("hunting")).toHaveText("0");

  const rows = await lab.rows();
  const order = (from: number, to: number) =>
    rows.filter(([tick]) => tick >= from && tick <= to).map((row) => row[1]);
  expect(order(dropped, dropped)[0]).toBeGreaterThan(0.85);
  expect(Math.min(...order(dropped, dropped + 300))).toBeLessThan(0.7);
  expect(Math.max(...order(dropped + 1000, Infinity))).toBeGreaterThan(0.9);
  expect(lastRow((await lab.command()).split(" ").slice(1))).toEqual(rows.at(-1));
});

test("each overlay changes the picture, and leaves nothing behind", async ({ lab }) => {
  await lab.openPaused();
  for (const name of ["Motion trails", "Centroid trail", "Vision rings"]) {
    const overlay = lab.page.getByRole("switch", { name });
    await overlay.check();
    await lab.runTo((await lab.tick()) + 20);
    const withIt = await lab.picture();
    await overlay.uncheck();
    const without = await lab.picture();
    expect(withIt.equals(without), name).toBe(false);
    expect(without.equals(await lab.picture())).toBe(true);
  }
});

test("each language changes the page, the controls and the lesson", async ({ lab }) => {
  await lab.openPaused();
  for (const code of ["zh", "es", "fr", "de", "ru", "pt", "en"]) {
    const { page, models } = JSON.parse(readFileSync(`src/i18n/${code}.json`, "utf8"));
    await lab.page.locator("header select").selectOption(code);
    await lab.page.getByRole("tab", { name: page.controls }).click();
    await expect(lab.slider(models.boids.names.cohesion)).toBeVisible();
    await lab.page.getByRole("tab", { name: page.lesson }).click();
    await expect(lab.page.getByText(models.boids.lesson[4].text)).toBeAttached();
    await expect(lab.page.locator("header").getByText(page.machineTranslated)).toHaveCount(
      code === "en" ? 0 : 1,
    );
  }
});

test("it fits a phone, and works by keyboard", async ({ lab }) => {
  await lab.page.setViewportSize({ width: 360, height: 700 });
  await lab.openPaused();
  await lab.world.press("Enter");
  await expect(lab.monitor("hunting")).toHaveText("1");
  await lab.world.press(".");
  await expect(lab.count("tick")).toHaveText("1");
  await lab.button("Dark theme").press("Enter");
  await expect(lab.page.locator("html")).toHaveAttribute("data-theme", "dark");
  for (const code of ["en", "de", "ru"]) {
    await lab.page.locator("header select").selectOption(code);
    expect(await lab.page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  }
});
