// The lab as one file.
import { expect, type Browser } from "@playwright/test";
import { pathToFileURL } from "node:url";
import { drop } from "../files";
import { answering, Lab, test } from "../lab";

const AWKWARD = "# </script><!-- <script> $& $` \u2028 🐑";
const LAND = `${AWKWARD}
world:
  x: 1..2
  y: 1..1
params:
  gain: number = 1
patches:
  height: number
step:
  patches:
    height += random(9)
${answering("gain * sum patches report (height)")}`;

/** In a new browser that has no network. */
async function openFile(browser: Browser, file: string, folder: string) {
  const page = await browser.newPage({ offline: true, reducedMotion: "reduce" });
  const faults: string[] = [];
  page.on("request", (request) => /^(http|ws)/.test(request.url()) && faults.push(request.url()));
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  await page.goto(pathToFileURL(file).href);
  return Object.assign(new Lab(page, folder), { faults });
}

test("a downloaded page runs its model from disk, and can be downloaded again", async ({ lab, browser }) => {
  await lab.openPaused(lab.save("land.pet", LAND));
  await drop(lab, { [lab.save("height.csv", "3,4\n")]: "3,4\n" });
  await lab.button("Use the map").click();
  await lab.type("Gain", 10);
  await lab.type("Seed", 42);
  await lab.expectCommand(/--seed 42 .*--set gain=10/);
  await expect(lab.monitor("answer")).toHaveText("70");
  await lab.step(1);
  const rows = await lab.rows();
  const file = await lab.saveDownload("Download as a page");
  await lab.close();

  const first = await openFile(browser, file, lab.folder);
  await expect(first.monitor("answer")).toHaveText("70");
  await first.step(1);
  expect(await first.rows()).toEqual(rows);
  await first.expectReplay();
  expect(String(await first.download("Download the model"))).toBe(LAND);
  expect(await first.sharedLink()).toContain(`${lab.address}#share/`);
  await first.page.keyboard.press("Escape");

  await first.write(LAND.replace("gain * sum", "1 + gain * sum"));
  await expect(first.monitor("answer")).toHaveText("71");
  await first.page.reload();
  await expect(first.monitor("answer")).toHaveText("71");
  const second = await openFile(browser, await first.saveDownload("Download as a page"), lab.folder);
  await expect(second.monitor("answer")).toHaveText("71");
  await second.showTab("Code");
  await second.button("Manual").click();
  await expect(second.page.getByRole("link", { name: "Coming from NetLogo" })).toBeVisible();
  await second.showTab("Lesson");
  const [licences] = await Promise.all([
    second.page.waitForEvent("popup"),
    second.page.getByRole("link", { name: "Licences" }).click(),
  ]);
  await expect(licences.locator("body")).toContainText("Name: preact");

  for (const { page, faults } of [first, second]) {
    expect(faults).toEqual([]);
    await page.context().close();
  }
});
