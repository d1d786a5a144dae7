import { test } from "./lab";
import { readFileSync } from "node:fs";
test("probe", async ({ lab, page }) => {
  const src = readFileSync("src/library/starter.pet", "utf8");
  await lab.openPaused(lab.save("m.pet", src));
  await lab.showTab("Code");
  await lab.editor.click();
  await page.keyboard.press("Control+End");
  await page.keyboard.type("    label: id");
  await page.keyboard.insertText("\n\nbuttons:\n  a:\n    create rabbits 5\n\nplots:\n  x: 1\n");
  const t = await page.evaluate(
    () => JSON.parse(Object.entries(sessionStorage).find(([k]) => k.includes("bookmark"))![1]).source,
  );
  console.log("intact", t.startsWith(src));
});
