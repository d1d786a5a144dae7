import { expect } from "@playwright/test";
import { readFileSync } from "node:fs";
import { test } from "./lab";

test("the lesson scrolls by keyboard", async ({ lab }) => {
  await lab.openPaused();
  await lab.showTab("Lesson");
  await lab.page.keyboard.press("Tab");
  const panel = lab.page.getByRole("tabpanel");
  expect(await panel.evaluate((element) => element.scrollTop)).toBe(0);
  await lab.page.keyboard.press("PageDown");
  await expect.poll(() => panel.evaluate((element) => element.scrollTop)).toBeGreaterThan(100);
});

test("the lesson sets a model's backticks as code, and its link is relative", async ({ lab }) => {
  const source = "# Watch `<b>order</b>` rise.\n\nmonitors:\n  # Twice `tick`.\n  order: number = 2 * tick\n";
  await lab.openPaused(lab.save("model.pet", source));
  await lab.showTab("Lesson");
  const panel = lab.page.getByRole("tabpanel");
  await expect(panel.locator("code")).toHaveText(["<b>order</b>", "tick"]);
  await expect(panel).not.toContainText("`");
  await expect(panel.getByRole("link", { name: "Licences" })).toHaveAttribute("href", "licences.txt");
});

test("the gallery's cards follow the language", async ({ lab }) => {
  await lab.openPaused();
  await lab.page.locator("header select").selectOption("ru");
  await lab.chooser.click();
  const cards: Record<string, { summary: string }> = JSON.parse(
    readFileSync("src/i18n/gallery/ru.json", "utf8"),
  );
  const summaries = Object.values(cards).map(({ summary }) => summary);
  const shown = async () => (await lab.page.locator(".card small").allTextContents()).sort();
  await expect.poll(shown).toEqual(summaries.sort());
});
