import { expect } from "@playwright/test";
import { readFile } from "node:fs/promises";
import { test, type Lab } from "./lab";
import { Pixels } from "./pixels";

const MODEL = `params:
  crowd: number = 10
world:
  size: 10, 10
pets:
  ants:
    age: number
monitors:
  rising: number = 2 * tick
  falling: number = 10 - tick
  is-late: boolean = tick > 1
setup:
  create ants crowd:
    age := id % 10
step:
  ants:
    age := (age + 1) % 10
buttons:
  # Makes them \`young\`.
  renew:
    ants:
      age := 0
plots:
  # Up and <b>down</b>.
  both: lines(rising, is-late)
  orbit: path(rising, falling)
  ages: bars(list ants report (age), 2, 8, 3)
  cloud: dots(list ants report (-age), list ants report (max(age, 5)))
`;

const CSV = "Download the plot’s numbers (CSV)";
const PNG = "Download the plot (PNG)";

const card = (lab: Lab, name: string) => lab.page.locator(`article[data-plot="${name}"]`);

/** From the enlarged plot. */
async function save(lab: Lab, button: string) {
  const [file] = await Promise.all([lab.page.waitForEvent("download"), lab.button(button).click()]);
  return { name: file.suggestedFilename(), bytes: await readFile(await file.path()) };
}

async function numbersOf(lab: Lab, label: string) {
  await lab.button(`Enlarge the plot: ${label}`).click();
  const { bytes } = await save(lab, CSV);
  await lab.page.getByRole("dialog").getByRole("button", { name: "Close" }).click();
  return String(bytes);
}

test("a model's plots have cards, help and their own numbers, and follow a press and a reset", async ({
  lab,
}) => {
  await lab.openPaused(lab.save("ants.pet", MODEL));
  await lab.step(1);
  await lab.step(2);
  await expect(lab.page.locator(".monitors h2")).toHaveText(["Both", "Orbit", "Ages", "Cloud", "Falling"]);
  await expect(lab.page.locator(".monitors article").last()).toBeInViewport({ ratio: 0.99 });
  expect((await lab.world.boundingBox())?.height).toBeGreaterThan(380);
  await expect(lab.monitor("rising")).toHaveText("4");
  await expect(lab.monitor("is-late")).toHaveText("yes");
  await expect(card(lab, "ages")).toContainText("2 below · 1 above");
  await expect(card(lab, "orbit").getByRole("img")).toHaveAccessibleName(/Rising: 4 · Falling: 8/);

  expect(await numbersOf(lab, "Both")).toBe("tick,rising,is-late\n0,0,false\n1,2,false\n2,4,true\n");
  expect(await numbersOf(lab, "Ages")).toBe(
    "tick,low,high,count\n2,-inf,2,2\n2,2,4,2\n2,4,6,2\n2,6,8,3\n2,8,inf,1\n",
  );
  expect(await numbersOf(lab, "Cloud")).toMatch(/^tick,'-age,"max\(age, 5\)"\n2,-2,5\n2,-3,5\n/);

  await lab.button("Renew").click();
  await expect(card(lab, "ages")).toContainText("10 below");
  await lab.type("Crowd", 0);
  await expect(card(lab, "ages")).toContainText("No values");

  await lab.showTab("Lesson");
  await expect(lab.page.getByRole("tabpanel")).toContainText("Renew · Makes them young.");
  await expect(lab.page.getByRole("tabpanel")).toContainText("Both · Up and <b>down</b>.");
});

test("an enlarged plot is live, is read by keys and pointer, and is saved as a picture", async ({ lab }) => {
  await lab.openPaused(lab.save("ants.pet", MODEL));
  await lab.step(1);
  const enlarge = lab.button("Enlarge the plot: Both");
  await enlarge.press("Enter");
  const dialog = lab.page.getByRole("dialog", { name: "Both" });
  const values = dialog.locator(".legend .value");
  await expect(values).toHaveText(["2", "no"]);
  await lab.page.keyboard.press("Home");
  await expect(values).toHaveText(["0", "no"]);
  await dialog.getByRole("img").hover({ position: { x: 800, y: 100 } });
  await expect(dialog).toContainText("Tick: 1");

  await dialog.getByRole("button", { name: "Run" }).click();
  await expect(values.last()).toHaveText("yes");
  await dialog.getByRole("button", { name: "Pause" }).click();
  const { name, bytes } = await save(lab, PNG);
  const picture = await Pixels.of(lab.page, bytes);
  expect([name, picture.width, picture.height]).toEqual(["ants-both.png", 1920, 1080]);
  expect(picture.at(0, 0)).toEqual([255, 255, 255]);
  // The second line is orange. Its key is under the plot, and it runs on to the right.
  const orange = picture.tinted("red");
  expect(orange.count).toBeGreaterThan(1000);
  expect(orange.bottom).toBeGreaterThan(1000);
  expect(orange.right).toBeGreaterThan(400);

  await lab.page.keyboard.press("Escape");
  await expect(dialog).toHaveCount(0);
  await expect(enlarge).toBeFocused();
});

const MILLION = `memory:
  values: list of number
setup:
  repeat 1000000:
    append(values, random-float(1) + random-float(1))
step:
  values[tick % 1000000] := 0
plots:
  spread: bars(values, 0, 2, 50)
`;

test("a histogram of a million values follows a run, which can be paused", async ({ lab }) => {
  await lab.openPaused(lab.save("million.pet", MILLION));
  await lab.runTo(20);
  await expect(card(lab, "spread").getByRole("img")).toHaveAccessibleName(/Values: 1,000,000\./);
  const lines = (await numbersOf(lab, "Spread")).trim().split("\n");
  const rows = lines.slice(1).map((line) => line.split(",").map(Number));
  expect(rows.map(([tick]) => tick)).toEqual(Array(50).fill(await lab.tick()));
  expect(rows.reduce((sum, [, , , count]) => sum + count, 0)).toBe(1_000_000);
});
