// Completion, notes, the margin and the manual.
import { expect, type Page } from "@playwright/test";
import { answering, test, type Lab } from "./lab";

const MODEL = `params:
  # What a <b>meal</b> is worth.
  meal-size: number = 2
patches:
  grass: number
pets:
  sheep:
    energy: number
    fear: number
setup:
  create sheep 5
step together:
  sheep:
    fear := count sheep where (energy * mine.energy > distance)
step:
  sheep:
    patch.grass := patch.grass / 2 + energy
    show(energy)
    forward(meal-size)`;

async function openCode(lab: Lab) {
  await lab.page.emulateMedia({ reducedMotion: "reduce" });
  await lab.open(lab.save("sheep.pet", MODEL));
  await lab.showTab("Code");
  await expect(lab.page.locator(".paces .inTurnCause")).toBeVisible();
}

const lineWith = (page: Page, text: string) => page.locator(".cm-line", { hasText: text });
const manualOf = (page: Page) => page.getByRole("dialog", { name: "Manual" });

test("completion offers the names in sight, and keeps out of the way", async ({ lab, page }) => {
  await page.clock.install();
  await openCode(lab);
  const chosen = page.getByRole("listbox", { name: "Completions" }).getByRole("option", { selected: true });
  const lastLines = async () => (await page.locator(".cm-line").allTextContents()).slice(-3);
  const typeUntil = async (text: string, option: RegExp) => {
    await page.keyboard.type(text);
    await expect(chosen).toHaveText(option);
    // CodeMirror ignores keys for a moment after a list opens.
    await page.clock.fastForward(100);
  };
  await lab.editor.press("Control+End");

  await typeUntil("\ne", /^energy\s*field of sheep/);
  await page.keyboard.press("Enter");
  await typeUntil(" += siz", /^meal-size/);
  await expect(page.locator(".note")).toContainText("What a <b>meal</b> is worth.");
  await page.keyboard.press("Tab");
  await typeUntil("\ndie", /^die/);
  await page.keyboard.press("Enter");
  await expect.poll(lastLines).toEqual(["    energy += meal-size", "    die", "    "]);

  await page.keyboard.press("Control+Space");
  await expect(chosen).toHaveText(/^energy/);
  await page.keyboard.type("where true:");
  await page.clock.fastForward(300);
  await expect(chosen).toHaveCount(0);
  await page.keyboard.press("Enter");
  await expect.poll(lastLines).toEqual(["    die", "    where true:", "      "]);

  // The text has a mistake now, and its names are still known.
  await typeUntil("patch.", /^grass/);
  await expect(lab.banner).toBeVisible();
  await typeUntil("grass := fe", /^fear/);
  await page.keyboard.press("Escape");
  await expect(chosen).toHaveCount(0);
  await page.keyboard.press("Tab");
  await expect(lab.editor).not.toBeFocused();
});

test("the margin says which line lost the fast path, and follows edits", async ({ lab, page }) => {
  await openCode(lab);
  const note = page.locator(".note");
  await expect(page.locator(".mistakes")).toContainText(/all pairs.*Line\s14 looks at all sheep/);
  await page.locator(".paces .inTurnCause").hover();
  await expect(note).toContainText(/block on line 16 run one agent at a time. Line\s17 /);
  await note.getByRole("link").click();
  await expect(manualOf(page).getByRole("heading", { name: "Who sees what" })).toBeInViewport();

  await lab.editor.press("Control+Home");
  for (const key of ["Enter", "Control+End", "ArrowUp", "ArrowUp"]) await page.keyboard.press(key);
  // The answer to the edit closes a note, so it may have to be asked for again.
  await expect(async () => {
    await page.keyboard.press("Control+i");
    await expect(note).toContainText(/block on line 17 .* Line\s18 /, { timeout: 1000 });
  }).toPass();

  await page.keyboard.press("Control+End");
  await page.keyboard.insertText(" + oops");
  await expect(page.locator(".mistakes")).not.toContainText("all pairs");
  await expect(page.locator(".paces .sign")).toHaveCount(0);
});

test("a word leads to the manual, which can be searched and needs no network", async ({ lab, page }) => {
  const origins = new Set<string>();
  page.on("request", (request) => origins.add(new URL(request.url()).origin));
  await openCode(lab);
  const manual = manualOf(page);
  const word = lineWith(page, "forward").getByText("forward");
  await word.hover();
  await expect(page.locator(".note")).toContainText(/forward\(distance\)\s*Moves along the heading/);

  await word.click();
  await page.keyboard.press("F1");
  await expect(manual.locator(".sought")).toContainText("forward(distance)");
  await expect(manual.locator(".sought")).toBeInViewport();
  await expect(lab.editor).toBeInViewport();
  await manual.getByRole("link", { name: "wall", exact: true }).click();
  await expect(manual.getByRole("heading", { name: "Walls", exact: true })).toBeInViewport();
  await expect(manual.locator("pre span").first()).toHaveText("world");
  await lab.button("Go back").click();
  await expect(manual.locator(".sought")).toBeInViewport();

  await manual.getByRole("searchbox").fill("cluster-count");
  const address = await manual.getByRole("link", { name: /^Measures/ }).getAttribute("href");
  await manual.getByRole("searchbox").press("Enter");
  await expect(manual.locator(".sought")).toContainText("cluster-count");
  await page.keyboard.press("Escape");
  await expect(manual).toHaveCount(0);
  await expect(lab.editor).toBeFocused();
  await expect(lab.world).toBeVisible();

  await page.goto("about:blank");
  await page.goto(lab.address + address);
  await expect(manual.getByRole("heading", { name: "Measures" })).toBeInViewport();
  expect([...origins]).toEqual([new URL(lab.address).origin]);
});

test("lines that arrive at once, as dictated ones do, leave the rest of a long text whole", async ({
  lab,
}) => {
  const params = Array.from({ length: 120 }, (_, n) => `  m${n}: number = ${n}\n`);
  const source = `params:\n${params.join("")}`;
  const added = `\n${answering("m7")}`;
  await lab.open(lab.save("long.pet", source));
  await lab.showTab("Code");
  await lab.editor.press("Control+End");
  await lab.page.keyboard.insertText(added);
  await expect(lab.monitor("answer")).toHaveText("7");
  expect(String(await lab.download("Download the model"))).toBe(source + added);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true });

  test("a tap explains a word or a sign, and shown lines are beside the code", async ({ lab, page }) => {
    await openCode(lab);
    await lab.step(1);
    const note = page.locator(".note");
    await page.locator(".code").scrollIntoViewIfNeeded();
    await expect(page.locator(".code .shown")).toContainText("line 18, tick 0");
    await expect(page.locator(".shown")).toHaveCount(1);

    await page.locator(".paces .allPairsCause").tap();
    await expect(note).toContainText("Ten times the agents");
    await note.getByText("Ten times the agents").tap();
    await expect(note).toHaveCount(0);
    await lineWith(page, "create sheep").getByText("create").tap();
    await expect(note).toContainText("create breed n");
    await expect(note).toBeInViewport({ ratio: 1 });
    await note.getByRole("link").tap();
    await expect(manualOf(page).locator(".sought")).toBeInViewport();
    await manualOf(page).getByRole("button", { name: "Close" }).tap();
    await expect(manualOf(page)).toHaveCount(0);
  });
});
