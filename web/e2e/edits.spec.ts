// Nothing overwrites an edit.
import { expect } from "@playwright/test";
import { readFileSync } from "node:fs";
import { answering, test, type Lab } from "./lab";

async function edit(lab: Lab, answer: number) {
  await lab.write(answering(answer));
  await expect(lab.monitor("answer")).toHaveText(`${answer}`);
}

/** From another window, which has the focus meanwhile. */
async function saveOnDisk(lab: Lab, answer: number) {
  await lab.editor.blur();
  lab.save("mine.pet", answering(answer));
  await expect(lab.monitor("answer")).toHaveText(`${answer}`);
}

/** Edits lie over a file, which the site cannot have, or over a shipped model. */
const openWithOriginal = (lab: Lab) =>
  lab.openPaused(lab.isSite ? "boids" : lab.save("mine.pet", answering(1)));

async function expectOriginal(lab: Lab, fileAnswer: number) {
  if (lab.isSite) await expect(lab.count("agents")).toHaveText("240");
  else await expect(lab.monitor("answer")).toHaveText(`${fileAnswer}`);
}

async function revert(lab: Lab, fileAnswer: number) {
  await lab.button("Back to the original").click();
  await expectOriginal(lab, fileAnswer);
}

async function expectHistory(lab: Lab, answers: number[]) {
  await lab.showTab("Code");
  await lab.button("My edits").click();
  const lines = answers.map((answer) => `answer: number = ${answer}`);
  await expect.poll(async () => (await lab.page.locator(".edit span").allInnerTexts()).sort()).toEqual(lines);
  await lab.page.keyboard.press("Escape");
}

async function bringBack(lab: Lab, answer: number) {
  await lab.button("My edits").click();
  await lab.page.getByRole("button", { name: `answer: number = ${answer}` }).click();
  await expect(lab.monitor("answer")).toHaveText(`${answer}`);
}

test("every edit outlives repeated saves and reverts, until it is deleted", async ({ lab }) => {
  await openWithOriginal(lab);
  for (const answer of [21, 22, 23, 24]) {
    await edit(lab, answer);
    if (answer < 23 && !lab.isSite) await saveOnDisk(lab, answer - 19);
    else await revert(lab, 3);
  }
  await lab.page.reload();
  await expectOriginal(lab, 3);
  await expectHistory(lab, [21, 22, 23, 24]);
  await bringBack(lab, 21);

  await lab.button("My edits").click();
  lab.page.once("dialog", (dialog) => dialog.accept());
  await lab.button("Delete this edit").first().click();
  await lab.page.reload();
  await expectHistory(lab, [21, 22, 23]);
});

test("two tabs share one history, and neither undoes the other", async ({ lab }) => {
  await openWithOriginal(lab);
  const other = await lab.secondTab();
  await expectOriginal(other, 1);
  await edit(lab, 21);
  await expectHistory(other, [21]);
  await other.page.reload();
  await expect(other.monitor("answer")).toHaveText("21");

  await edit(other, 22);
  await lab.page.reload();
  await expect(lab.monitor("answer")).toHaveText("21");
  await other.editor.blur();
  await expectHistory(lab, [21, 22]);
  if (lab.isSite) return;

  lab.save("mine.pet", answering(2));
  for (const tab of [lab, other]) {
    await expect(tab.monitor("answer")).toHaveText("2");
    await expectHistory(tab, [21, 22]);
  }
});

test("a save that lands during typing waits to be asked for", async ({ lab }) => {
  lab.needsServer("follows a file");
  await lab.openPaused(lab.save("mine.pet", answering(1)));
  await lab.write("monitors:\n  answer: number = 2");
  lab.save("mine.pet", answering(7));
  await expect(lab.page.getByText("The file has been saved since")).toBeVisible();
  await lab.page.keyboard.type("5");
  await expect(lab.monitor("answer")).toHaveText("25");
  await lab.button("Use the saved file").click();
  await expect(lab.monitor("answer")).toHaveText("7");
  await expectHistory(lab, [25]);
});

test("edits belong to a file, however its path is typed", async ({ lab }) => {
  lab.needsServer("follows a file");
  lab.save("elsewhere/mine.pet", answering(1));
  await lab.openPaused(lab.save("mine.pet", answering(1)));
  await edit(lab, 21);
  await lab.open("./elsewhere/../mine.pet");
  await expect(lab.monitor("answer")).toHaveText("21");
  await lab.serve(["mine.pet"], "elsewhere");
  await lab.page.reload();
  await expect(lab.monitor("answer")).toHaveText("1");
  await lab.showTab("Code");
  await expect(lab.button("My edits")).toHaveCount(0);
});

test("the drafts that Shoal 0.1.0 stored are carried over", async ({ lab }) => {
  lab.needsServer("had a version 0.1.0, whose drafts are under its address");
  await lab.openPaused(lab.save("mine.pet", answering(1)));
  const sample = JSON.parse(readFileSync("../tests/samples/lab-edits-1.json", "utf8"));
  await lab.page.evaluate((stored) => {
    Object.assign(localStorage, stored.localStorage);
    Object.assign(sessionStorage, stored.sessionStorage);
  }, sample);
  await lab.page.reload();
  await expect(lab.monitor("answer")).toHaveText("22");
  await expectHistory(lab, [21, 22, 23]);
  await lab.page.goto(`${lab.address}#life`);
  await expect(lab.monitor("answer")).toHaveText("31");
});

test("a new default in the code overrules its slider, and no other", async ({ lab }) => {
  const model = (a: number) =>
    `params:\n  a: number = slider(${a}, 0..9)\n  b: number = slider(1, 0..9)\n${answering("10 * a + b")}`;
  await lab.openPaused(lab.save("mine.pet", model(1)));
  await lab.type("A", 5);
  await lab.type("B", 6);
  await expect(lab.monitor("answer")).toHaveText("56");
  if (lab.isSite) await lab.write(model(2));
  else lab.save("mine.pet", model(2));
  await lab.showTab("Controls");
  await expect(lab.monitor("answer")).toHaveText("26");
  await expect(lab.field("A")).toHaveValue("2");
});
