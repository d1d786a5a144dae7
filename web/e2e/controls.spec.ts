// Keys, fields, the editor and the stage's words.
import { expect } from "@playwright/test";
import { answering, test } from "./lab";

test("the keys work after a click on any control", async ({ lab, page }) => {
  await lab.openPaused();
  const trails = page.getByRole("switch", { name: "Motion trails" });
  const controls = [lab.button("Milling"), lab.button("Reset"), lab.slider("Cohesion"), trails];
  for (const control of [...controls, page.getByRole("tab", { name: "Controls" })]) {
    await control.click();
    await page.keyboard.press(".");
    await expect(lab.count("tick")).toHaveText("1");
    await page.keyboard.press("r");
    await expect(lab.count("tick")).toHaveText("0");
  }

  await lab.button("Classic").click();
  await page.keyboard.press("Space");
  await expect.poll(() => lab.tick()).toBeGreaterThan(3);
  await page.keyboard.press("Space");
  await lab.expectPhase("paused");
  expect((await lab.rows()).length).toBeGreaterThan(3);
  await lab.type("Cohesion", 2);
  await page.keyboard.press("Shift+R");
  await expect(lab.count("tick")).toHaveText("0");

  // Whoever tabs to a control can still work it.
  await trails.focus();
  await page.keyboard.press("Tab");
  await page.keyboard.press("Shift+Tab");
  await page.keyboard.press("Space");
  await expect(trails).not.toBeChecked();
  await lab.expectPhase("paused");
});

test("the keys work on a Russian layout", async ({ lab }) => {
  await lab.openPaused();
  await lab.world.dispatchEvent("keydown", { key: "ю", code: "Period" });
  await expect(lab.count("tick")).toHaveText("1");
  await lab.world.dispatchEvent("keydown", { key: "к", code: "KeyR" });
  await expect(lab.count("tick")).toHaveText("0");
});

test("a decimal comma is read as one, and what has two meanings is refused", async ({ lab }) => {
  await lab.openPaused(lab.save("m.pet", `params:\n  a: number = 1\n${answering("1000 * a")}`));
  await lab.field("A").selectText();
  await lab.page.keyboard.type("0,5\n");
  await expect(lab.monitor("answer")).toHaveText("500");
  await lab.page.locator("header select").selectOption("de");
  await expect(lab.field("A")).toHaveValue("0,5");
  await lab.type("A", "1.500");
  await expect(lab.field("A")).toHaveAccessibleDescription(/mehrdeutig/);
  await lab.type("A", "0,25");
  await expect(lab.monitor("answer")).toHaveText("250");
});

test("the caret stays in view over the mistakes, and Esc then Tab leaves a selection", async ({
  lab,
  page,
}) => {
  await lab.openPaused();
  await lab.write(`${"#\n".repeat(80)}${answering("tikc").trimEnd()}`);
  await expect(page.locator(".mistakes button")).toHaveCount(1);
  await expect(page.locator(".cm-activeLine")).toBeInViewport({ ratio: 0.9 });
  for (const key of ["Shift+Home", "Escape", "Tab"]) await page.keyboard.press(key);
  await expect(lab.editor).not.toBeFocused();
});

test("a warning is marked, and the model runs all the same", async ({ lab, page }) => {
  await lab.openPaused(
    lab.save("m.pet", "params:\n  speed: number = 1\npets:\n  mice:\n    speed: number\n"),
  );
  await lab.showTab("Code");
  await lab.button("Reset").click();
  await lab.step(1);
  await expect(page.locator(".cm-lintRange-warning")).toHaveText("speed");
  await expect(page.locator(".mistakes")).toContainText("Warning: this field hides the param");
  await expect(lab.banner).toHaveCount(0);
  await lab.write(answering(1));
  await expect(page.locator(".mistakes")).toBeEmpty();
});

test("hints, tools, switches and counts offer only what the model has", async ({ lab, page }) => {
  const hint = page.locator(".hint");
  await lab.openPaused();
  await lab.button("Inspect").click();
  await expect(hint).toContainText("Click to inspect");

  await page.goto(`${lab.address}#life`);
  await expect(page.locator(".counts")).toContainText("Patches16,384");
  await expect(page.getByRole("switch", { name: "Motion trails" })).toHaveCount(0);
  await expect(page.getByRole("heading", { name: "Show", exact: true })).toHaveCount(0);
  await expect(lab.button("Brush")).toHaveAttribute("aria-pressed", "true");
  await lab.world.click();
  await lab.expectCommand(/--brush/);

  await page.goto(`${lab.address}#couzin`);
  await expect(hint).toContainText("Shift-drag");
  await lab.write(answering(7));
  await expect(lab.monitor("answer")).toHaveText("7");
  await expect(hint).toHaveText("Drag to pan · Click to inspect");
  await expect(page.locator(".counts")).not.toContainText("Agents");
});
