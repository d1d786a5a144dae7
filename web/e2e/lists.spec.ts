import { expect } from "@playwright/test";
import { test } from "./lab";

const MODEL = `params:
  kinds: number = 3
world:
  size: 10, 10
pets:
  ants:
    first: number = 1
    ways: number[kinds]
    notes: list of number
memory:
  tally: number[kinds]
monitors:
  votes: number[kinds] = tally
setup:
  create ants 1:
    set-position(5, 5)
step:
  ants by (id):
    var total = first
    repeat 40:
      append(notes, total / 7)
      total += 1
    ways[tick % kinds] += 1
    tally[tick % kinds] += tick + 1
    show("<b>ways</b>", ways)
`;

test("lists and arrays reach the inspector, the monitors and the lines that are shown", async ({
  lab,
}, info) => {
  await lab.openPaused(lab.save("ants.pet", MODEL));
  await lab.step(1);
  await lab.step(2);
  const bars = lab.page.locator('[data-monitor="votes"]').getByRole("img");
  const shown = lab.page.locator(".shown");
  await expect(shown).toContainText("line 25, tick 1, pet 0 of ants: <b>ways</b> [1, 1, 0]");
  await expect(bars).toHaveAccessibleName(/Bars: 3\. Values from 0 to 2\./);
  expect((await lab.rows()).at(-1)).toEqual([2, 1, 2, 0]);
  await lab.expectReplay();

  await lab.world.press("Shift+Enter");
  const inspector = lab.page.getByRole("region", { name: "Inspect" });
  await expect(inspector).toContainText(/ways\s*\[1, 1, 0\]/);
  await expect(inspector).toContainText(/notes\s*\[0.1429, 0.2857, /);
  await lab.showTab("Code");
  await lab.page.screenshot({ path: info.outputPath("page.png") });

  await lab.showTab("Controls");
  await lab.type("Kinds", 5);
  await expect(bars).toHaveAccessibleName(/Bars: 5\./);
  await expect(shown).toHaveCount(0);
});

test("a new word is coloured as a keyword, but not as a model's own name", async ({ lab }) => {
  await lab.openPaused(lab.save("ants.pet", MODEL));
  await lab.showTab("Code");
  const line = lab.page.locator(".cm-line", { hasText: "var total = first" });
  await expect(line.locator("span")).toHaveText(["var"]);
});
