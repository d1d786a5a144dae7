import { expect } from "@playwright/test";
import { test, type Lab } from "./lab";
import { Pixels } from "./pixels";

/** Patches 0 to 20 each way, with a brush that toggles them. */
const CANVAS = `world:
  x: 0..20
  y: 0..20
patches:
  lit: boolean
monitors:
  painted: number = count patches where (lit)
brush:
  lit := not lit
`;

/** Where a point of such a world is on the page, while all of it is shown. */
async function pixelAt(lab: Lab, x: number, y: number): Promise<[number, number]> {
  const box = await lab.world.boundingBox();
  if (!box) throw new Error("the world is not shown");
  const side = Math.min(box.width, box.height) / 21;
  return [box.x + box.width / 2 + (x - 10) * side, box.y + box.height / 2 - (y - 10) * side];
}

async function drag(lab: Lab, from: [number, number], to: [number, number], button?: "right") {
  await lab.page.mouse.move(...(await pixelAt(lab, ...from)));
  await lab.page.mouse.down({ button });
  await lab.page.mouse.move(...(await pixelAt(lab, ...to)));
  await lab.page.mouse.up({ button });
}

test("a drag paints a whole line, and other drags pan", async ({ lab, page }) => {
  await lab.openSource(CANVAS);
  await drag(lab, [2, 3], [17, 8]);
  await expect(lab.monitor("painted")).toHaveText("21");

  await drag(lab, [10, 10], [11, 10], "right");
  await page.keyboard.down("Shift");
  await drag(lab, [10, 10], [12, 10]);
  await page.keyboard.up("Shift");
  await lab.button("Inspect").click();
  await drag(lab, [10, 10], [14, 10]);
  await lab.button("Brush").click();
  await page.mouse.click(...(await pixelAt(lab, 10.25, 15)));
  await expect(lab.monitor("painted")).toHaveText("22");
  await lab.expectCommand(/ --brush 0:17,8 --brush 0:3\.2\d*,1[45][.\d]*$/);
  await lab.step(1);
  await lab.expectReplay();
});

test("keys alone draw a line, and inspect a patch", async ({ lab, page }) => {
  await lab.openSource(CANVAS);
  await lab.world.press("Shift+ArrowUp");
  await expect(page.locator(".key-cursor")).toBeVisible();
  await page.keyboard.down("Enter");
  for (const key of ["Shift+ArrowRight", "Shift+ArrowRight"]) await page.keyboard.press(key);
  await page.keyboard.up("Enter");
  await page.keyboard.press("Shift+Enter");
  await page.keyboard.press("Shift+ArrowDown");
  const inspector = page.getByRole("region", { name: "Inspect" });
  await expect(inspector).toContainText(/Patch \(12, 11\).*littrue/);
  await expect(lab.monitor("painted")).toHaveText("3");
  await page.keyboard.press("Escape");
  await expect(inspector).toHaveCount(0);
});

/** Two pets, whose link crosses the seam, on a white ground where nothing else is dark. */
const PAIR = `world:
  x: 0..20
  y: 0..20
  topology: torus
zones:
  zone blocks size 7:
    rent: number = 5
pets:
  dots:
links:
  link ties between dots:
    weight: number = 2
setup:
  create dots 2:
    position := vec(4 + 12 * id, 10)
  connect-randomly(ties, dots, 1)
view:
  background: "white"
  dots:
    color: "red"
  ties:
    color: "red"
`;

test("a link, its end, that pet's patch and its zone are inspected and marked", async ({ lab, page }) => {
  await lab.openSource(PAIR);
  const inspector = page.getByRole("region", { name: "Inspect" });
  const chip = (name: string) => inspector.getByRole("button", { name });
  /** The left, right, bottom and top of all that is dark, to half a patch. */
  const mark = async () => {
    const picture = await Pixels.of(page, await lab.picture());
    const { left, right, top, bottom } = picture.dark();
    const patches = (pixels: number) => Math.round(20 + (42 * pixels) / picture.height) / 2;
    const across = [left, right].map((x) => patches(x - picture.width / 2));
    return [...across, ...[bottom, top].map((y) => patches(picture.height / 2 - y))];
  };

  await page.mouse.click(...(await pixelAt(lab, 1, 10)));
  await expect(inspector).toContainText(/ties #0.*weight2/);
  expect(await mark()).toEqual([-0.5, 20.5, 10, 10]);

  await chip("dots #1").press("Enter");
  await expect(inspector).toBeFocused();
  await chip("Patch (16, 10)").click();
  await expect(chip("dots #1")).toBeVisible();
  await expect(lab.button("Follow")).toHaveCount(0);
  expect(await mark()).toEqual([15.5, 16.5, 9.5, 10.5]);

  await chip("blocks").click();
  await expect(inspector).toContainText("rent5");
  expect(await mark()).toEqual([13.5, 20.5, 6.5, 13.5]);
  await lab.button("Close").press("Enter");
  await expect(lab.world).toBeFocused();
});
