// Not a test: `npm run pictures` retakes the gallery's pictures and the README's.
import { writeFileSync } from "node:fs";
import { test } from "./lab";

const TICKS = {
  ants: 130,
  boids: 120,
  couzin: 700,
  culture: 300,
  "el-farol": 30,
  epidemic: 5,
  evacuation: 14,
  fire: 200,
  flocking: 40,
  hubs: 330,
  leaders: 200,
  life: 80,
  "metric-free": 200,
  murmuration: 200,
  sandpile: 1300,
  segregation: 8,
  slime: 250,
  "small-world": 1,
  starlings: 72,
  tank: 1400,
  termites: 2000,
  vicsek: 60,
  wealth: 1500,
  "wolf-sheep": 100,
};

const SPARSE = ["boids", "flocking", "metric-free", "starlings", "vicsek"];
const WHOLE = [
  "boids",
  "el-farol",
  "evacuation",
  "leaders",
  "sandpile",
  "small-world",
  "starlings",
  "tank",
  "wealth",
];

test.use({ colorScheme: "dark" });

for (const [model, ticks] of Object.entries(TICKS)) {
  test(model, async ({ lab }, info) => {
    await lab.openPaused(model);
    await lab.speed.fill(ticks > 500 ? "8" : "6");
    // Running overshoots, and a hawk is soon gone.
    await (ticks > 80 ? lab.runTo(ticks) : lab.stepTo(ticks));
    await lab.page.screenshot({ path: info.outputPath("page.png") });

    await lab.page.addStyleTag({ content: ".stage { flex: none; width: 640px; height: 400px }" });
    for (let presses = 0; presses < (WHOLE.includes(model) ? 0 : 2); presses++) await lab.world.press("+");
    if (SPARSE.includes(model)) {
      await lab.page.getByRole("switch", { name: "Motion trails" }).check();
      await lab.stepTo((await lab.tick()) + 30);
    }
    const webp = await lab.page.evaluate(
      async (png) => {
        const picture = await createImageBitmap(new Blob([new Uint8Array(png)]));
        const canvas = Object.assign(document.createElement("canvas"), { width: 400, height: 250 });
        const pen = canvas.getContext("2d");
        if (pen) pen.imageSmoothingQuality = "high";
        pen?.drawImage(picture, 0, 0, canvas.width, canvas.height);
        return canvas.toDataURL("image/webp", 0.7).split(",")[1];
      },
      [...(await lab.picture())],
    );
    writeFileSync(`src/pictures/${model}.webp`, webp, "base64");
  });
}

test("README", async ({ lab }) => {
  await lab.page.setViewportSize({ width: 1360, height: 850 });
  await lab.openPaused();
  await lab.page.getByRole("switch", { name: "Motion trails" }).check();
  await lab.speed.fill("4");
  await lab.runTo(150);
  await lab.world.click();
  await lab.runTo(185);
  await lab.speed.fill("6");
  await lab.page.screenshot({ path: "../docs/lab.png" });
});
