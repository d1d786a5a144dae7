import { expect, type Locator, type Page } from "@playwright/test";
import { test } from "./lab";
import { Pixels } from "./pixels";

type Finger = [x: number, y: number];

async function boxOf(element: Locator) {
  const box = await element.boundingBox();
  if (!box) throw new Error("it is not shown");
  return { ...box, right: box.x + box.width, bottom: box.y + box.height };
}

/** Real touches, which the browser may turn into a scroll. */
async function swipe(page: Page, fingers: Finger[], right: number, down: number) {
  const screen = await page.context().newCDPSession(page);
  const moves = 10;
  for (let move = 0; move <= moves; move++) {
    const share = move / moves;
    const touchPoints = fingers.map(([x, y], id) => ({ id, x: x + right * share, y: y + down * share }));
    await screen.send("Input.dispatchTouchEvent", { type: move ? "touchMove" : "touchStart", touchPoints });
  }
  // A finger that lifts while moving flings the page, which would then scroll on by itself.
  await page.waitForTimeout(200);
  await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });

test("the focus never hides under the world", async ({ lab }) => {
  await lab.openPaused();
  await lab.slider("Start area").focus();
  const focused = lab.page.locator(":focus");
  while ((await focused.getAttribute("aria-label")) !== "Step") {
    await lab.page.keyboard.press("Shift+Tab");
    if ((await focused.getAttribute("role")) === "tabpanel") continue;
    expect((await boxOf(focused)).y).toBeGreaterThanOrEqual((await boxOf(lab.world)).bottom);
  }
});

test("a scroll that starts on a slider leaves it alone, and a drag or a tap moves it", async ({ lab }) => {
  await lab.openPaused();
  const slider = lab.slider("Separation");
  const fingerAt = async (share: number): Promise<Finger> => {
    await slider.evaluate((element) => element.scrollIntoView({ block: "end" }));
    await slider.hover();
    const { x, y, width, height } = await boxOf(slider);
    return [x + width * share, y + height / 2];
  };
  for (const share of [0.9, 0.5]) {
    const finger = await fingerAt(share);
    const before = await lab.page.evaluate(() => scrollY);
    await swipe(lab.page, [finger], 25, -120);
    await expect.poll(() => lab.page.evaluate(() => scrollY)).toBeGreaterThan(before);
    await expect(slider).toHaveValue("1.5");
  }
  const field = lab.page.getByRole("spinbutton", { name: "Separation" });
  await swipe(lab.page, [await fingerAt(0.5)], 170, 0);
  await expect(field).toHaveValue("3");
  await lab.page.touchscreen.tap(...(await fingerAt(0.02)));
  await expect(field).toHaveValue("0");
});

test("two fingers pan a 3D world", async ({ lab }) => {
  await lab.openPaused("couzin");
  const fish = async () => (await Pixels.of(lab.page, await lab.picture())).tinted("blue");
  const before = await fish();
  const { x, y } = await boxOf(lab.world);
  await swipe(
    lab.page,
    [
      [x + 100, y + 100],
      [x + 100, y + 200],
    ],
    60,
    0,
  );
  const after = await fish();
  expect(after.left - before.left).toBeGreaterThan(45);
  expect(after.right - before.right).toBeGreaterThan(45);
});

test("one finger paints, and a second one that comes late leaves no stroke", async ({ lab, page }) => {
  const model = "world:\n  x: 1..20\n  y: 1..20\nmemory:\n  clicked: number\nbrush:\n  clicked += 1\n";
  await lab.openPaused(lab.save("model.pet", `${model}monitors:\n  clicks: number = clicked\n`));
  const { x, y, width, height } = await boxOf(lab.world);
  const [left, middle, patch] = [x + width / 2 - height / 8, y + height / 8, height / 20];

  const screen = await page.context().newCDPSession(page);
  const touch = (type: "touchStart" | "touchMove" | "touchEnd", ...places: number[]) => {
    const touchPoints = places.map((across, id) => ({ id, x: left + across, y: middle + 100 * id }));
    return screen.send("Input.dispatchTouchEvent", { type, touchPoints });
  };
  await touch("touchStart", 0);
  await touch("touchMove", 20);
  await touch("touchStart", 20, 20);
  await touch("touchMove", 20 + 2 * patch, 20 + 2 * patch);
  await touch("touchEnd");

  await swipe(page, [[left, middle]], 5 * patch, 0);
  await lab.step(1);
  await expect(lab.monitor("clicks")).toHaveText("6");
});

for (const [width, height] of [
  [390, 844],
  [667, 375],
  [844, 390],
]) {
  test(`at ${width} by ${height}, the inspector, the titles and the controls have room`, async ({ lab }) => {
    await lab.page.setViewportSize({ width, height });
    await lab.openPaused();
    await lab.world.press("Shift+Enter");
    const inspector = lab.page.getByRole("region", { name: "Inspect" });
    await expect(inspector).toContainText("velocity.x");
    expect((await boxOf(inspector)).y).toBeGreaterThanOrEqual((await boxOf(lab.world)).bottom);

    await lab.slider("Start area").focus();
    const stage = await boxOf(lab.page.locator(".stage"));
    expect(stage.y).toBeGreaterThanOrEqual(0);
    expect(stage.bottom).toBeLessThanOrEqual(width < height ? height / 2 : height);
    if (width > height) expect((await boxOf(lab.page.locator("aside"))).x).toBeGreaterThan(stage.right);

    for (const code of ["en", "de", "ru"]) {
      await lab.page.locator("header select").selectOption(code);
      const cut = await lab.page
        .locator("html, .monitors h2, .monitors article")
        .evaluateAll((all) =>
          all.filter((one) => one.scrollWidth > one.clientWidth).map((one) => one.textContent),
        );
      expect(cut).toEqual([]);
    }
  });
}
