import { expect } from "@playwright/test";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { SHOAL, test } from "./lab";
import { Pixels } from "./pixels";

const TORUS = "size: 100, 100\n  topology: torus";

/** Red links between pets that are as dark as the ground. */
const network = (world: string, setup: string, kind = "") => `world:
  ${world}
pets:
  dots:
links:
  link ties ${kind} between dots:
setup:
  ${setup}
view:
  dots:
    color: "#10151c"
    shape: "circle"
  ties:
    color: "red"
`;

const atRandom = (pets: number, degree: number) =>
  `create dots ${pets}:\n    set-random-position\n  connect-randomly(ties, dots, ${degree})`;

const WALLS = `world:
  ${TORUS}
walls:
  circle(vec(90, 50), 25)
  line(vec(10, 90), vec(40, 115), vec(60, 85))
`;

for (const [kind, source] of [
  ["links across seams", network(TORUS, atRandom(40, 3))],
  ["arrows", network(TORUS, atRandom(30, 1), "directed") + "    size: 1 + id % 3 * 2\n"],
  ["arrows in 3D", network("size: 100, 100, 100\n  topology: torus", atRandom(30, 2), "directed")],
  ["links in an open world", network("size: 100, 100\n  topology: open", atRandom(40, 3))],
  ["a crowd of links", network(TORUS, atRandom(2000, 20))],
  ["walls", WALLS],
] as const) {
  test(`\`render\` draws ${kind} as the lab does`, async ({ lab }) => {
    await lab.openSource(source);
    await lab.step(1);
    const here = await lab.pixels();
    const words = ["--seed=1", "--steps=1", `--size=${here.width}x${here.height}`, "--out=rendered.png"];
    execFileSync(SHOAL, ["render", "model.pet", ...words], { cwd: lab.folder });
    const rendered = await Pixels.of(lab.page, readFileSync(test.info().outputPath("rendered.png")));
    expect(here.differenceFrom(rendered)).toBeLessThan(0.08);
  });
}

test("a link stays a thin line, however close the view", async ({ lab }) => {
  const pair = "create dots 2:\n    position := vec(30 + 40 * id, 50)\n  connect-randomly(ties, dots, 1)";
  await lab.openSource(network(TORUS, pair));
  for (let press = 0; press < 30; press++) await lab.world.press("+");
  const picture = await lab.pixels();
  const { left, right, top, bottom } = picture.tinted("red");
  expect([left, right]).toEqual([0, picture.width - 1]);
  expect(bottom - top).toBeLessThan(3);
});

test("with 100,000 links, keys and Pause get their turn, and an overlay redraws none", async ({
  lab,
  page,
}) => {
  await page.addInitScript(() => {
    const { prototype } = WebGL2RenderingContext;
    prototype.drawArrays = new Proxy(prototype.drawArrays, {
      apply(call, gl, words) {
        document.body.dataset.draws = `${Number(document.body.dataset.draws ?? 0) + 1}`;
        return Reflect.apply(call, gl, words);
      },
    });
  });
  await page.setViewportSize({ width: 900, height: 560 });
  await lab.openSource(network(TORUS, atRandom(2000, 100)) + "  trace: vec(50, 50)\n");
  await expect(lab.count("links")).toHaveText("100,000");
  await lab.speed.press("End");
  await lab.button("Run").click();
  await lab.world.press("Enter");
  await expect(page.getByRole("region", { name: "Inspect" })).toContainText("dots #");
  await lab.pause();

  const before = await lab.picture();
  const draws = await page.locator("body").getAttribute("data-draws");
  await page.getByRole("switch", { name: "Traced point" }).check();
  await page.evaluate(() => new Promise(requestAnimationFrame));
  expect(await page.locator("body").getAttribute("data-draws")).toBe(draws);
  expect(before.equals(await lab.picture())).toBe(false);
});

test("the inspector lists a pet's links, marks them, and leads to their other ends", async ({ lab }) => {
  const star = `create dots 21:
    position := vec(50, 50) + rotate(vec(min(id, 1) * 40, 0), 18 * id)
  dots where (id > 0):
    create-link-to(ties, one-of dots where (id = 0))`;
  await lab.openSource(network(TORUS, star, "directed"));
  await expect(lab.count("links")).toHaveText("20");
  const reds = async () => (await lab.pixels()).tinted("red").count;
  const unmarked = await reds();

  await lab.world.press("Shift+Enter");
  const incoming = lab.page.getByRole("listitem", { name: "ties, incoming" });
  await expect(incoming).toHaveText(/^ties20(#\d+){8}\+12$/);
  expect(await reds()).toBeLessThan(0.75 * unmarked);

  const otherEnd = incoming.getByRole("button").first();
  const name = `dots ${await otherEnd.innerText()}`;
  await otherEnd.click();
  await expect(lab.page.getByRole("heading", { name })).toBeVisible();
  await expect(lab.page.getByRole("listitem", { name: "ties, outgoing" })).toHaveText("ties1#0");
});

test("the command has the lab's maps, and finds them from an edit's folder too", async ({ lab }) => {
  lab.needsServer("has --map");
  const source = `world:\n  x: 1..2\n  y: 1..1\npatches:\n  height: number
monitors:\n  total: number = sum patches report (height)\n`;
  const map = lab.save("it's $(here).csv", "3,4\n");
  await lab.page.emulateMedia({ reducedMotion: "reduce" });
  await lab.serve([lab.save("land.pet", source), "--map", `height=${map}`]);
  await lab.page.goto(lab.address);
  await expect(lab.monitor("total")).toHaveText("7");
  await lab.expectReplay();

  await lab.write(source.replace("(height)", "(2 * height)"));
  await expect(lab.monitor("total")).toHaveText("14");
  await lab.expectCommand(/ --map 'height=\//);
});
