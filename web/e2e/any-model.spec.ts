import { expect } from "@playwright/test";
import { mkdirSync, writeFileSync } from "node:fs";
import { answering, test } from "./lab";

test("an edit goes into an error and back, and outlives a reload", async ({ lab }) => {
  await lab.openPaused();
  await lab.write(answering("tikc"));
  await expect(lab.page.locator(".cm-lintRange-error")).toHaveText("tikc");
  await expect(lab.page.getByText("did you mean tick?")).toBeVisible();
  await lab.button("Step").click();
  await expect(lab.count("tick")).toHaveText("1");

  await lab.page.reload();
  await lab.button("Show the code").click();
  await expect(lab.page.locator(".cm-lintRange-error")).toHaveText("tikc");
  await lab.write(answering("42"));
  await lab.page.keyboard.press("Control+Enter");
  await expect(lab.monitor("answer")).toHaveText("42");
  await expect(lab.page.locator(".cm-lintRange-error")).toHaveCount(0);
  expect(String(await lab.download("Download the model"))).toBe(answering("42"));

  await lab.button("Back to the original").click();
  await expect(lab.count("agents")).toHaveText("240");
  await lab.button("Bring back my edit").click();
  await expect(lab.monitor("answer")).toHaveText("42");
});

test("an endless loop can be stopped", async ({ lab }) => {
  await lab.open();
  await lab.write("memory:\n  n: number\nstep:\n  repeat 1e15:\n    n := random(9)\n");
  await lab.button("Stop").click();
  await expect(lab.page.getByRole("alert")).toContainText("Stopped in the middle of a tick");
  await lab.write(answering("7"));
  await expect(lab.monitor("answer")).toHaveText("7");
});

test("a file is followed, its text stays text, and an edit in the page is kept", async ({ lab }, info) => {
  lab.needsServer("follows a file");
  const markup = "<img src=x onerror=alert(1)>";
  const path = info.outputPath("my model.pet");
  mkdirSync(info.outputDir, { recursive: true });
  writeFileSync(
    path,
    `# ${markup}\nmodel:\n  name: ${markup}\nparams:\n  # ${markup}\n  a: number = 1\n${answering("a")}`,
  );
  await lab.openPaused(path);
  await expect(lab.button(markup)).toBeVisible();
  await expect(lab.page.locator('img[src="x"]')).toHaveCount(0);
  expect(await lab.command()).toBe(`shoal run '${path}' --seed 1 --steps 0`);

  await lab.write(answering("2"));
  await expect(lab.monitor("answer")).toHaveText("2");
  await lab.editor.blur();
  writeFileSync(path, answering("3"));
  await expect(lab.monitor("answer")).toHaveText("3");
  await lab.button("Bring back my edit").click();
  await expect(lab.monitor("answer")).toHaveText("2");
});

test("every model in the gallery opens and steps, one with 200,000 birds", async ({ lab }) => {
  await lab.openPaused();
  const crowds = [];
  for (const card of await lab.page.locator(".card").all()) {
    await lab.chooser.click();
    await card.click();
    await expect(lab.count("tick")).toHaveText("0");
    await lab.button("Step").click();
    await expect(lab.count("tick")).toHaveText("1");
    crowds.push(await lab.count("agents").innerText());
  }
  expect(crowds.length).toBeGreaterThanOrEqual(13);
  expect(crowds).toContain("200,000");
});

test("a flat world pans and zooms, and a click lands where it is aimed", async ({ lab }) => {
  await lab.openPaused("life");
  await lab.page.getByRole("combobox", { name: "Start" }).selectOption("blank");
  await expect(lab.monitor("population")).toHaveText("0");
  await lab.world.click();
  await expect(lab.monitor("population")).toHaveText("1");
  const home = await lab.picture();
  await lab.world.hover();
  await lab.page.mouse.wheel(0, -600);
  await lab.world.press("ArrowRight");
  await lab.world.press("Enter");
  await expect(lab.monitor("population")).toHaveText("2");
  expect(home.equals(await lab.picture())).toBe(false);
  expect(await lab.command()).toMatch(/--brush 0:64\.\d+,64\.\d+ --brush 0:67\.\d+,64\.\d+$/);
});

test("a 3D world orbits, and a pet is inspected and followed", async ({ lab }) => {
  await lab.openPaused("couzin");
  const home = await lab.picture();
  await lab.world.dragTo(lab.world, {
    sourcePosition: { x: 300, y: 200 },
    targetPosition: { x: 400, y: 230 },
  });
  expect(home.equals(await lab.picture())).toBe(false);

  await lab.world.press("Enter");
  const inspector = lab.page.getByRole("region", { name: "Inspect" });
  await expect(inspector).toContainText("velocity.z");
  const pet = await inspector.getByRole("heading").innerText();
  await lab.button("Follow").click();
  await lab.runTo(60);
  await lab.world.press("Enter");
  await lab.button("Step").click();
  await expect(inspector.getByRole("heading")).toHaveText(pet);
});
