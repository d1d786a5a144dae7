import { expect } from "@playwright/test";
import { test, type Lab } from "./lab";

const open = (lab: Lab, source: string) => lab.openPaused(lab.save("model.pet", source));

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
  await open(lab, CANVAS);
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
