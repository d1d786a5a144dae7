// The page shows what the engine says that it is doing.
import { expect } from "@playwright/test";
import { answering, test } from "./lab";
import { slowLink } from "./slow-link";

const FAILING = "memory:\n  m: number\nstep:\n  m := 0 / (3 - tick)\n";
const ENDLESS = "memory:\n  n: number\nstep:\n  repeat 1e15:\n    n := random(9)\n";

test("Pause keeps the run while frames are slow", async ({ lab, page }) => {
  const link = await slowLink(lab, "drawn");
  await page.clock.install();
  await lab.openPaused();
  await link.hold();
  await lab.button("Run").click();
  await lab.expectPhase("running");
  await page.clock.fastForward(60_000);
  await expect(lab.banner).toHaveCount(0);
  await lab.button("Pause").click();
  await lab.expectPhase("paused");

  await link.release();
  await lab.runTo((await lab.tick()) + 5);
  await expect(lab.banner).toHaveCount(0);
  await lab.expectReplay();
});

test("only Stop breaks off a slow tick: a typo and Pause do not", async ({ lab }) => {
  await lab.open(lab.save("slow.pet", ENDLESS));
  await expect(lab.banner).toContainText("taking a long time");
  await lab.write(`${ENDLESS}oops`);
  await expect(lab.page.locator(".cm-lintRange-error")).toHaveText("oops");
  await lab.button("Pause").click();
  await expect(lab.button("Run")).toBeVisible();
  await expect(lab.banner).toContainText("taking a long time");
  await lab.expectPhase("running");
  await lab.button("Stop").click();
  await lab.expectPhase("stopped");
});

test("a run's error stays on screen", async ({ lab, page }) => {
  await page.clock.install();
  await lab.open();
  await lab.expectPhase("running");
  await lab.type("Vision radius", -1);
  await expect(lab.banner).toContainText("radius");
  await page.clock.fastForward(60_000);
  await expect(lab.banner).toContainText("radius");
  await expect(lab.button("Run")).toBeVisible();
  await expect(lab.count("fps")).toHaveText("–");
  await lab.type("Vision radius", 50);
  await lab.expectPhase("running");
  await expect(lab.banner).toHaveCount(0);
});

test("a typo's marks outlast the old run's error, and Reset", async ({ lab }) => {
  const marks = lab.page.locator(".cm-lintRange-error");
  await lab.openPaused(lab.save("m.pet", FAILING));
  await lab.write(answering("tikc"));
  await expect(marks).toHaveText("tikc");
  await lab.button("Run").click();
  await expect(lab.banner).toContainText(/has a mistake.*at tick 3/);
  await expect(marks).toHaveText("tikc");
  await lab.world.press(".");
  await lab.button("Reset").click();
  await expect(marks).toHaveText("tikc");

  // On the site it is an own model, which has no original.
  if (lab.isSite) await lab.write(FAILING);
  else await lab.button("Back to the original").click();
  await expect(lab.page.locator(".mistakes strong")).toHaveText(["4"]);
});

test("the page reconnects by itself, and replays a drawing that the engine has lost", async ({ lab }) => {
  lab.needsServer("has a connection to lose");
  await lab.openPaused("life");
  await lab.page.getByRole("combobox", { name: "Start" }).selectOption("blank");
  await expect(lab.monitor("population")).toHaveText("0");
  await lab.world.focus();
  for (const key of ["Enter", "ArrowRight", "Enter", "ArrowRight", "Enter"]) await lab.world.press(key);
  await expect(lab.monitor("population")).toHaveText("3");
  const command = await lab.command();

  await lab.close();
  await expect(lab.banner).toContainText("not answering");
  await lab.serve(["life"]);
  await expect(lab.banner).toContainText("without this run");
  await expect(lab.monitor("population")).toHaveText("3");
  await lab.button("Replay it to here").click();
  await lab.expectPhase("paused");
  await expect(lab.monitor("population")).toHaveText("3");
  expect(await lab.command()).toBe(command);

  await lab.button("Run").click();
  await expect(lab.count("fps")).toHaveText(/\d/);
  await lab.close();
  await expect(lab.count("fps")).toHaveText("–");
  await expect(lab.page.locator(".transport .primary")).toHaveText("Run");
});

test("Run runs after a seed is typed on a finished model, and a bad seed says why", async ({ lab }) => {
  await lab.open(lab.save("m.pet", "params:\n  end: number = 0\nstop when (tick = end)\n"));
  await lab.expectPhase("finished");
  await lab.field("End").fill("1e9");
  // The button changes while it is down, since leaving the field restarts the run.
  await lab.button("Run").hover();
  await lab.page.mouse.down();
  await expect(lab.button("Pause")).toBeVisible();
  await lab.page.mouse.up();
  await expect(lab.button("Pause")).toBeVisible();

  await lab.type("End", 0);
  await lab.button("Reset").click();
  await lab.expectPhase("finished");
  await lab.field("Seed").fill("7");
  await lab.button("Run").click();
  await lab.expectCommand(/--seed 7/);
  await lab.expectPhase("finished");

  await lab.type("Seed", -3);
  await expect(lab.field("Seed")).toHaveAccessibleDescription(/whole number/);
  await expect(lab.field("Seed")).toHaveValue("-3");
  await lab.field("Seed").press("Escape");
  await expect(lab.field("Seed")).toHaveValue("7");
});

test("the open model's card leaves the run alone, and a reload keeps the seed and params", async ({
  lab,
}) => {
  await lab.openPaused();
  await lab.type("Vision radius", 33);
  await lab.step(1);
  await lab.chooser.click();
  await lab.page.locator('.card[aria-current="true"]').click();
  await lab.step(2);
  await lab.page.reload();
  await expect(lab.field("Vision radius")).toHaveValue("33");
  await lab.expectCommand(/--seed 1 --steps 0 --set vision=33$/);
});

test("the inspector says only what the engine has said of that pet", async ({ lab, page }) => {
  const model = `world:
  size: 10, 10
pets:
  mice:
    name: number
setup:
  create mice 2:
    name := 100 + id
    position := vec(2 + 6 * (id % 2), 5)
step:
  mice:
    where tick = 1:
      die
`;
  const link = await slowLink(lab, "inspect");
  await lab.openPaused(lab.save("m.pet", model));
  const inspector = page.getByRole("region", { name: "Inspect" });
  const pickAfter = async (arrow: string) => {
    await link.hold();
    for (const key of ["0", arrow, "Enter"]) await lab.world.press(key);
    await expect(inspector).toHaveText(/^\s*#\d$/);
    await link.release();
    await expect(inspector).toContainText(/mice #(\d).*name10\1/);
  };
  await pickAfter("ArrowLeft");
  await pickAfter("ArrowRight");
  await lab.step(1);
  await lab.step(2);
  await expect(inspector).toContainText("no longer in the world");
  await expect(page.locator(".counts")).toContainText("Agents0");
});

test("a pet is not called dead after a Stop", async ({ lab, page }) => {
  await lab.openPaused(lab.save("m.pet", `pets:\n  mice:\nsetup:\n  create mice 1\n${ENDLESS}`));
  await lab.world.press("Enter");
  const inspector = page.getByRole("region", { name: "Inspect" });
  await expect(inspector).toContainText("mice #");
  await lab.button("Step").click();
  await lab.button("Stop").click();
  await lab.expectPhase("stopped");
  await expect(inspector).toContainText("mice #");
});
