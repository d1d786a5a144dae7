import { expect } from "@playwright/test";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { SHOAL, test, type Lab } from "./lab";
import { Pixels } from "./pixels";

const redsOf = async (lab: Lab) => (await lab.pixels()).tinted("red");

async function follow(lab: Lab) {
  await lab.world.press("Shift+Enter");
  await expect(lab.page.getByRole("region", { name: "Inspect" })).toContainText("velocity.x");
  await lab.button("Follow").click();
}

async function zoomIn(lab: Lab, presses: number) {
  for (let press = 0; press < presses; press++) await lab.world.press("+");
}

/** One red pet, which starts in the middle and flies north. */
const flier = (world: string, view = "size: 3") => `params:
  side: number = 100
  pace: number = 4
world:
  ${world}
pets:
  birds:
    velocity: vector
monitors:
  width: number = max-x
  clicks: number = clicked
memory:
  clicked: number
setup:
  create birds 1:
    position := centre
    velocity := north * pace
step:
  birds:
    move(velocity)
brush:
  clicked += 1
view:
  birds:
    color: "red"
    ${view}
defs:
  centre: vector:
    ${world.includes("side, side, side") ? "vec(side, side, side)" : "vec(side, side)"} / 2
  north: vector:
    ${world.includes("side, side, side") ? "vec(0, 1, 0)" : "vec(0, 1)"}
`;
const TORUS = "size: side, side\n  topology: torus";

test("a new run shows everything again, unless the close view still shows something", async ({ lab }) => {
  await lab.openSource(flier(TORUS));
  const home = await redsOf(lab);
  const expectHome = () => expect.poll(() => redsOf(lab)).toEqual(home);

  await zoomIn(lab, 8);
  const close = await redsOf(lab);
  await lab.stepTo(1);
  await lab.button("Reset").click();
  await expect(lab.count("tick")).toHaveText("0");
  expect(await redsOf(lab)).toEqual(close);

  await follow(lab);
  await lab.stepTo(6);
  await lab.button("Reset").click();
  await expectHome();

  await zoomIn(lab, 8);
  for (let press = 0; press < 16; press++) await lab.world.press("ArrowRight");
  expect((await redsOf(lab)).count).toBe(0);
  await lab.button("Reset").click();
  await expectHome();

  await zoomIn(lab, 8);
  await lab.type("Side", 50);
  await expect(lab.monitor("width")).toHaveText("50");
  expect((await redsOf(lab)).count / home.count).toBeLessThan(5);
});

test("a followed pet leaves its trail behind it, and the inspector gives its course", async ({ lab }) => {
  await lab.openSource(flier(TORUS));
  await lab.page.getByRole("switch", { name: "Motion trails" }).check();
  await follow(lab);
  await expect(lab.page.getByRole("region", { name: "Inspect" })).toContainText(/heading\s*90/);
  await lab.stepTo(5);
  const picture = await lab.pixels();
  const { top, bottom } = picture.tinted("red");
  const unitsFromMiddle = (y: number) => ((y - picture.height / 2) * 100) / picture.height;
  expect(unitsFromMiddle(top)).toBeGreaterThan(-2);
  expect(Math.abs(unitsFromMiddle(bottom) - 20)).toBeLessThan(1.5);
});

test("in 3D too, a followed pet leaves its trail behind it", async ({ lab }) => {
  await lab.openSource(flier("size: side, side, side"));
  await lab.page.getByRole("switch", { name: "Motion trails" }).check();
  await follow(lab);
  await lab.stepTo(8);
  const picture = await lab.pixels();
  expect(picture.tinted("red").left).toBeLessThan(picture.width / 2 - 25);
});

test("a click in the margin does nothing", async ({ lab }) => {
  await lab.openSource(flier(TORUS));
  await lab.world.click({ position: { x: 20, y: 200 } });
  await lab.world.click();
  await lab.stepTo(1);
  await expect(lab.monitor("clicks")).toHaveText("1");
});

test("a ring shows only what its pet sees", async ({ lab }) => {
  await lab.openSource(flier(TORUS, "ring: 30\n    cone: 90"));
  await lab.page.getByRole("switch", { name: "Rings" }).check();
  const picture = await lab.pixels();
  const { left, right, top, bottom } = picture.tinted("red");
  const units = (pixels: number) => (pixels * 100) / picture.height;
  expect(Math.abs(units(right - left) - 30 * Math.SQRT2)).toBeLessThan(1);
  expect(Math.abs(units(top) - 20)).toBeLessThan(1);
  expect(units(bottom)).toBeLessThan(52);
});

test("a pet is drawn whole however large, and with its centre out of view", async ({ lab }) => {
  await lab.openSource(flier(TORUS, 'size: 30\n    shape: "square"'));
  await zoomIn(lab, 15);
  for (let press = 0; press < 20; press++) await lab.world.press("ArrowRight");
  const picture = await lab.pixels();
  expect(picture.tinted("red").count).toBe(picture.width * picture.height);
});

test("a world wider than any texture that WebGL2 promises shows every patch", async ({ lab }) => {
  await lab.page.addInitScript(() => {
    const { prototype } = WebGL2RenderingContext;
    prototype.texImage2D = new Proxy(prototype.texImage2D, {
      apply(call, gl, words) {
        if (Math.max(words[3], words[4]) > 2048) throw new Error("the texture is too large");
        return Reflect.apply(call, gl, words);
      },
    });
  });
  await lab.openSource(
    `world:\n  x: 1..4096\n  y: 1..40\nview:\n  patches:
    color: if (px = 2048) then "red" else if (px = 2049 and py > 20) then "lime" else "black"\n`,
  );
  await zoomIn(lab, 16);
  const picture = await lab.pixels();
  const [red, green] = [picture.tinted("red"), picture.tinted("green")];
  expect(green.left).toBe(red.right + 1);
  expect(green.top).toBe(red.top);
  expect(green.count / red.count).toBeCloseTo(0.5, 0);
});

const SHAPES = `if (id % 6 = 0) then "arrow" else if (id % 6 = 1) then "circle" else if (id % 6 = 2) then "square"
      else if (id % 6 = 3) then "triangle" else if (id % 6 = 4) then "diamond" else "cross"`;

for (const [kind, count, size, world] of [
  ["large pets", 30, 10, "100, 100"],
  ["enlarged pets", 300, 0.1, "100, 100"],
  ["dots", 30_000, 0.1, "100, 100"],
  ["pets in 3D", 60, 12, "100, 100, 100"],
]) {
  test(`\`render\` draws ${kind} as the lab does`, async ({ lab }) => {
    await lab.openSource(
      `world:\n  size: ${world}\npets:\n  things:\nsetup:\n  create things ${count}:
    set-random-position\n    heading := random-float(360)
view:\n  things:\n    color: "white"\n    size: ${size}\n    shape: ${SHAPES}\n`,
    );
    await lab.stepTo(1);
    const here = await lab.pixels();
    const out = test.info().outputPath("rendered.png");
    const dimensions = `--size=${here.width}x${here.height}`;
    execFileSync(SHOAL, [
      "render",
      test.info().outputPath("model.pet"),
      "--seed=1",
      "--steps=1",
      dimensions,
      "--out",
      out,
    ]);
    expect(here.differenceFrom(await Pixels.of(lab.page, readFileSync(out)))).toBeLessThan(0.04);
  });
}

test("labels appear as the view comes closer, and `line-to` is drawn without any links", async ({ lab }) => {
  await lab.openSource(
    `world:\n  x: 1..60\n  y: 1..60\npets:\n  dots:\nsetup:\n  create dots 1:\n    position := vec(10, 10)
view:\n  background: "white"\n  patches:\n    label: px\n  dots:\n    color: "red"\n    line-to: vec(35, 10)\n`,
  );
  const far = await lab.pixels();
  const line = far.tinted("red");
  expect((line.right - line.left) / far.height).toBeGreaterThan(0.4);
  expect(far.dark().count).toBe(0);
  expect(far.at(far.width / 2, 5)).toEqual([255, 255, 255]);
  expect(far.at(5, 5)).toEqual([231, 232, 232]);
  await zoomIn(lab, 7);
  expect((await lab.pixels()).dark().count).toBeGreaterThan(1000);
});
