// Maps that are given to the page.
import { expect } from "@playwright/test";
import { readFileSync } from "node:fs";
import { drop, pick } from "./files";
import { test } from "./lab";

const VALLEY = `world:
  x: 1..2
  y: 1..2
patches:
  soil: number
  height: number
monitors:
  answer: number = sum patches report (10 * height + soil)
`;

test("a dropped map fills a field, replays, and outlives a reload and the engine", async ({ lab, page }) => {
  const [name, cells] = ["it's height.csv", "1,2\n3,4\n"];
  lab.save(name, cells);
  await lab.openPaused(lab.save("valley.pet", VALLEY));
  await drop(lab, { [name]: cells });
  await expect(page.getByRole("radio", { name: "height" })).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(lab.monitor("answer")).toHaveText("100");
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await lab.expectReplay();

  await pick(lab, "Add a map", { "ragged.csv": "1,2\n3,4\n5,6,7\n8,9\n" });
  await lab.button("Use the map").click();
  await expect(page.getByRole("dialog").locator(".fault")).toContainText("ragged.csv");
  await lab.button("Cancel").click();

  await page.reload();
  await expect(lab.monitor("answer")).toHaveText("100");
  if (!lab.isSite) {
    await lab.serve(["valley.pet"]);
    await lab.button("Replay it to here").click();
  }
  await lab.expectPhase("paused");
  await lab.step(1);
  await expect(lab.monitor("answer")).toHaveText("100");

  await lab.button(`Remove ${name}`).click();
  await expect(lab.monitor("answer")).toHaveText("0");
  await lab.button("Undo").click();
  await expect(lab.monitor("answer")).toHaveText("100");

  await drop(lab, { "sea.pet": "world:\n  size: 10, 10\n", [name]: cells });
  await expect(page.getByRole("dialog")).toContainText("This model has no patches");
});

test("a model that format 1 stored opens with its map and its picture", async ({ lab, page }) => {
  await lab.openPaused(lab.save("valley.pet", VALLEY));
  const sample = JSON.parse(readFileSync("../tests/samples/lab-models-1.json", "utf8"));
  await page.evaluate(async (stored) => {
    Object.assign(localStorage, stored.localStorage);
    const opening = indexedDB.open("shoal");
    await new Promise((done) => (opening.onsuccess = done));
    const transaction = opening.result.transaction("files", "readwrite");
    for (const [key, value] of Object.entries<{ maps?: { bytes: ArrayBuffer }[] }>(stored.indexedDB)) {
      // JSON has no ArrayBuffer, so the sample lists the bytes.
      for (const map of value.maps ?? []) map.bytes = new Uint8Array(map.bytes).buffer;
      transaction.objectStore("files").put(value, key);
    }
    await new Promise((done) => (transaction.oncomplete = done));
  }, sample);
  await page.reload();
  await lab.chooser.click();
  const card = page.locator(".own .card", { hasText: "Hills & dales" });
  await expect(card.locator("img")).toHaveJSProperty("naturalWidth", 8);
  await card.click();
  await expect(lab.monitor("answer")).toHaveText("30");
});
