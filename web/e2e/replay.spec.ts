// The copied command gives the CSV's numbers. Each test runs it.
import { expect } from "@playwright/test";
import { answering, test } from "./lab";

test("after sliders have moved: before Run, while running, and around a click", async ({ lab }) => {
  await lab.openPaused();
  await lab.expectReplay();
  await lab.slider("Vision radius").press("Home");
  await lab.button("Run").click();
  await expect.poll(() => lab.tick()).toBeGreaterThan(3);
  await lab.slider("Agents").press("End");
  await expect(lab.count("agents")).toHaveText("500");
  await lab.pause();

  await lab.type("Threat radius", 200);
  await lab.world.click();
  await lab.slider("Vision radius").press("End");
  await expect(lab.monitor("hunting")).toHaveText("1");
  await lab.expectReplay();
  await lab.runTo((await lab.tick()) + 5);
  await lab.expectCommand(
    /--change 0:vision=20 --change \d+:population=500 --change .* --brush .* --change /,
  );
  await lab.expectReplay();
});

test("for an edited file, with a typo in the editor", async ({ lab, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await lab.openPaused(lab.save("mine.pet", answering(1)));
  await lab.write(answering("tick + 2"));
  await expect(lab.monitor("answer")).toHaveText("2");
  await lab.write(answering("tikc"));
  await expect(lab.banner).toContainText("mistake");
  await lab.step(1);

  await lab.button("Export").click();
  await lab.button("Copy the command").click();
  await expect(lab.page.getByText("Copied")).toBeVisible();
  await expect(lab.page.getByText("Download the model first")).toBeVisible();
  await lab.page.keyboard.press("Escape");
  const { name, bytes } = await lab.downloadNamed("Download the model");
  expect(await lab.page.evaluate(() => navigator.clipboard.readText())).toContain(`run ${name} `);
  lab.save(name, bytes);
  await lab.expectReplay();
  expect(String(await lab.download("Download the editor’s text"))).toBe(answering("tikc"));
});

test("a button lets a finished outbreak go on, at the model's own speed, and replays", async ({ lab }) => {
  await lab.openPaused("epidemic");
  await expect(lab.speed).toHaveAttribute("aria-valuetext", "2 ticks/s");
  await lab.speed.press("End");
  await lab.button("Run").click();
  await lab.expectPhase("finished");
  const firstEnd = (await lab.rows()).length;
  await lab.button("Infect one").click();
  await expect.poll(async () => (await lab.rows()).length).toBeGreaterThan(firstEnd);
  await lab.expectPhase("finished");
  await lab.expectCommand(/ --press \d+:infect-one/);
  await lab.expectReplay();

  await lab.page.goto(`${lab.address}#life`);
  await expect(lab.speed).toHaveAttribute("aria-valuetext", "60 ticks/s");
});
