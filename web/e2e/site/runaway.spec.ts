// Models that would take the tab with them.
import { expect } from "@playwright/test";
import { answering, test } from "../lab";

const endless = (block: string) => `memory:\n  n: number\n${block}:\n  repeat 1e15:\n    n := random(9)\n`;

for (const block of ["setup", "step"]) {
  test(`an endless loop in ${block} gives way to Stop, to an edit and to another model`, async ({
    lab,
    page,
  }) => {
    await lab.open(lab.save("endless.pet", endless(block)));
    await lab.button("Stop").click();
    await lab.expectPhase("stopped");

    await lab.button("Run").click();
    await expect(lab.banner).toContainText("taking a long time");
    await lab.write(answering(7));
    await expect(lab.monitor("answer")).toHaveText("7");

    await lab.write(endless(block));
    await expect(lab.banner).toContainText("taking a long time");
    await page.goto(`${lab.address}#boids`);
    await expect(lab.count("agents")).toHaveText("240");
    await expect.poll(() => lab.tick()).toBeGreaterThan(3);
  });
}

const TOO_LARGE = {
  pets: "pets:\n  mice:\nsetup:\n  create mice 400000000\n",
  patches: "world:\n  x: 1..30000\n  y: 1..30000\npatches:\n  height: number\n",
};

for (const [kind, source] of Object.entries(TOO_LARGE)) {
  test(`too many ${kind} get a message, and the tab and the edit live on`, async ({ lab, page }) => {
    await lab.openPaused();
    await lab.write(source);
    await expect(lab.banner).toContainText("memory");
    await expect(lab.banner).not.toContainText("--max-memory");
    await page.reload();
    await expect(lab.banner).toContainText("memory");
    await lab.showTab("Code");
    await expect(lab.editor).toHaveText(source.replaceAll("\n", ""));
    await lab.button("Back to the original").click();
    await expect(lab.count("agents")).toHaveText("240");
    await lab.step(1);
  });
}
