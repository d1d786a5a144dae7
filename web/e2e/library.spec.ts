// A user's own models, and that none is lost by accident.
import { expect } from "@playwright/test";
import { readFileSync } from "node:fs";
import { drop, pick } from "./files";
import { answering, test, type Lab } from "./lab";

// On the site, the file that the lab opens on is an own model too.
const ownNames = (lab: Lab) => lab.page.locator(".own .card strong").filter({ hasNotText: /^mine$/ });

async function openWithOwnModel(lab: Lab) {
  await lab.openPaused(lab.save("mine.pet", answering(1)));
  await drop(lab, { "Ants.pet": answering(2) });
  await expect(lab.monitor("answer")).toHaveText("2");
}

const ADDITIONS = `    label: id
buttons:
  release:
    create rabbits 5:
      set-random-position
plots:
  energies: bars(list rabbits report (energy), 0, 10, 10)`;

async function typeLines({ page: { keyboard } }: Lab, text: string) {
  for (const [n, line] of text.split("\n").entries()) {
    // Closes any list of completions, and selects the new line's own indent, to be typed over.
    if (n > 0) for (const key of ["Escape", "Enter", "Shift+Home"]) await keyboard.press(key);
    await keyboard.insertText(line);
  }
}

async function dragAcross(lab: Lab, y: number) {
  await lab.world.dragTo(lab.world, { sourcePosition: { x: 350, y }, targetPosition: { x: 420, y: y + 20 } });
}

test("a model is made from nothing, is whole after a reload, and replays", async ({ lab, page }) => {
  await lab.openPaused(lab.save("mine.pet", answering(1)));
  await lab.chooser.click();
  await lab.button("New model").click();
  await expect(lab.monitor("herd")).toHaveText("30");
  await lab.editor.click();
  await page.keyboard.press("Control+End");
  await typeLines(lab, ADDITIONS);
  await page.reload();

  await expect(lab.chooser).toHaveText("My model");
  await expect(page.locator('article[data-plot="energies"]')).toBeVisible();
  await lab.button("Release").click();
  await expect(lab.monitor("herd")).toHaveText("35");
  await dragAcross(lab, 200);
  await lab.step(1);
  await dragAcross(lab, 260);
  await lab.step(2);
  await lab.button("Release").click();
  await lab.step(3);

  const { name, bytes } = await lab.downloadNamed("Download the model");
  expect(String(bytes)).toBe(`${readFileSync("src/library/starter.pet")}${ADDITIONS}`);
  lab.save(name, bytes);
  await lab.expectCommand(/ --press 0:release( --brush 0:\S+){2,}( --brush 1:\S+){2,} --press 2:release$/);
  await lab.expectReplay();
});

test("files open as they were saved, and the rest are refused by name", async ({ lab }) => {
  await lab.openPaused(lab.save("mine.pet", answering(1)));
  await lab.showTab("Code");
  const notepad = Buffer.from(`\ufeff# Wölfe\n${answering(2)}`.replaceAll("\n", "\r\n"), "utf16le");
  await drop(lab, { "boids.PET": notepad, "b.pet": answering(3), "essay.docx": "PK" }, lab.editor);
  await expect(lab.monitor("answer")).toHaveText("2");
  await expect(lab.editor).toContainText("# Wölfe");
  await expect(lab.toast).toContainText("essay.docx is neither a model");
  const { name, bytes } = await lab.downloadNamed("Download the model");
  expect(lab.save(name, bytes)).toMatch(/^boids-\w{6}\.pet$/);
  await lab.expectReplay();

  await lab.chooser.click();
  await pick(lab, "Open a file", { "picture.pet": Buffer.from([137, 80, 78, 71, 0, 0, 0, 13]) });
  await expect(lab.toast).toContainText("picture.pet is not a text file");
  await expect(ownNames(lab)).toHaveText(["b", "boids"]);
  await lab.page.locator(".card", { hasText: "mine" }).click();
  await expect(lab.monitor("answer")).toHaveText("1");
});

test("a duplicate, a new name and a deletion are undone in turn", async ({ lab, page }) => {
  const name = "<b>it's</b> $(x)";
  await lab.openPaused(lab.save("mine.pet", answering(1)));
  await lab.write(answering(2));
  await lab.chooser.click();
  await lab.button("Duplicate “mine”").click();
  await expect(page.locator(".own .card").first()).toBeFocused();
  for (const key of ["Tab", "Enter", "x", "Escape"]) await page.keyboard.press(key);
  await lab.button("Rename “mine (copy)”").click();
  await page.getByRole("textbox", { name: "The model’s name" }).fill(name);
  await page.keyboard.press("Enter");
  await lab.button(`Delete “${name}”`).click();
  await expect(ownNames(lab)).toHaveCount(0);

  await expect(lab.button("Undo")).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(ownNames(lab)).toHaveText([name]);
  await page.keyboard.press("Control+z");
  await expect(ownNames(lab)).toHaveText(["mine (copy)"]);
  await lab.button("Undo").click();
  await expect(ownNames(lab)).toHaveCount(0);
  await expect(page.getByText("Deleted models")).toHaveCount(0);

  await lab.button("Duplicate “mine”").click();
  await expect(page.locator(".own .card").first()).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(lab.chooser).toHaveText("mine (copy)");
  await expect(lab.monitor("answer")).toHaveText("2");
});

test("tabs share a model, which outlives its deletion and a reload", async ({ lab, page }) => {
  await openWithOwnModel(lab);
  const other = await lab.secondTab();
  await other.page.goto(page.url());
  await expect(other.monitor("answer")).toHaveText("2");
  await page.bringToFront();
  await lab.write(answering(3));
  await expect(other.monitor("answer")).toHaveText("3");

  await lab.chooser.click();
  await lab.button("Delete “Ants”").click();
  await expect(lab.chooser).toHaveText(lab.isSite ? "Boids" : "mine");
  await expect(lab.monitor(lab.isSite ? "hunting" : "answer")).toHaveText(lab.isSite ? "0" : "1");
  await expect(other.banner).toContainText("has been deleted");
  await page.reload();
  await lab.chooser.click();
  await page.getByText("Deleted models (1)").click();
  await lab.button("Restore").click();
  await expect(other.banner).toHaveCount(0);
  await ownNames(lab).click();
  await expect(lab.monitor("answer")).toHaveText("3");

  await lab.showTab("Code");
  await expect(lab.button("Back to the original")).toHaveCount(0);
  await lab.button("My edits").click();
  await page.locator(".edit").last().click();
  await expect(other.monitor("answer")).toHaveText("2");
});

test("a full storage is reported, and a deletion for good makes room", async ({ lab, page }) => {
  await openWithOwnModel(lab);
  await lab.fillStorage();
  await drop(lab, { "Bee.pet": answering(3) });
  await expect(lab.banner).toContainText("cannot keep your model");
  await lab.banner.getByRole("button").click();
  await lab.button("Delete “Ants”").click();
  await page.getByText("Deleted models (1)").click();
  page.once("dialog", (dialog) => dialog.accept());
  await lab.button("Delete “Ants” for good").click();
  await expect(page.getByText("cannot keep your model")).toHaveCount(0);
  await page.reload();
  await expect(lab.monitor("answer")).toHaveText("3");
});
