import { expect } from "@playwright/test";
import { test } from "./lab";

// Its centroid goes round a circle in 126 ticks, which is far less than a frame at full speed.
const CIRCLING = `world:
  size: 100, 100
  topology: torus
pets:
  birds:
setup:
  create birds 1:
    position := vec(90, 50)
step:
  birds:
    position := vec(50 + 40 * cos(ANGLE), 50 + 40 * sin(ANGLE))
view:
  trace: centroid(birds)
`.replaceAll("ANGLE", "tick / 20");

test("the centroid trail keeps to its path at full speed", async ({ lab, page }) => {
  await lab.openPaused(lab.save("circling.pet", CIRCLING));
  await page.getByRole("switch", { name: "Traced point" }).check();
  await lab.speed.press("End");
  await lab.runTo(20_000);

  const radii = await page.evaluate(
    async (png) => {
      const picture = await createImageBitmap(new Blob([new Uint8Array(png)]));
      const { width, height } = picture;
      const pen = new OffscreenCanvas(width, height).getContext("2d");
      pen?.drawImage(picture, 0, 0);
      const bytes = pen?.getImageData(0, 0, width, height).data ?? [];
      const found = [];
      for (let n = 0; n < width * height; n++) {
        const isPink = bytes[4 * n] > bytes[4 * n + 1] + 40;
        if (isPink) found.push(Math.hypot((n % width) - width / 2, Math.floor(n / width) - height / 2));
      }
      return found.sort((a, b) => a - b);
    },
    [...(await lab.picture())],
  );
  // A whole circle is drawn, and nothing within it.
  expect(radii.length).toBeGreaterThan(2 * Math.PI * radii[0]);
  expect(radii[0]).toBeGreaterThan(0.9 * radii[radii.length - 1]);
});
