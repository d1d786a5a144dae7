// A page on a lab of its own, which is `shoal lab` or the static site, and the things that a user does there.
import { test as base, expect, type Page } from "@playwright/test";
import { execSync, spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { Pixels } from "./pixels";
import { shareHash } from "./share-link";
import { SITE_PATH, StaticHost } from "./static-host";

export const SHOAL = resolve(process.env.SHOAL ?? "../build/bin/shoal");

/** A model whose one monitor, `answer`, tells it from others. */
export const answering = (value: string | number) => `monitors:\n  answer: number = ${value}\n`;

function numbersOf(csv: string): number[][] {
  const lines = csv.trim().split("\n");
  return lines.slice(1).map((line) => line.split(",").map(Number));
}

export class Lab {
  address = "";
  readonly isSite = base.info().project.name === "site";
  readonly host = new StaticHost();
  private server?: ChildProcess;
  /** On the site, what names the model that the lab was opened on. */
  private openingHash = "";

  /** The lab is started in `folder`, and so are the commands that it gives. */
  constructor(
    readonly page: Page,
    readonly folder: string,
  ) {}

  /** It has the port of the one before it, if there was one, and so the browser's storage too. */
  async serve(words: string[] = [], folder = ".") {
    await this.close();
    if (this.isSite) {
      await this.host.start();
      this.address = this.host.origin + SITE_PATH;
      return;
    }
    const port = this.address ? new URL(this.address).port : 0;
    const cwd = join(this.folder, folder);
    mkdirSync(cwd, { recursive: true });
    const server = spawn(SHOAL, ["lab", ...words, `--port=${port}`, "--no-open"], { cwd });
    this.server = server;
    this.address = String(await once(server.stdout, "data")).trim();
  }

  async open(model?: string) {
    await this.serve(model ? [model] : []);
    if (!this.isSite || !model) return void (await this.page.goto(this.address));
    await this.page.goto(this.address + this.hashFor(model));
    await this.page.waitForURL(({ hash }) => !hash.startsWith("#share/"));
    this.openingHash = new URL(this.page.url()).hash;
  }

  // The site can read no file, so one comes in a link, and is then one of the user's own models.
  private hashFor(model: string) {
    if (!model.endsWith(".pet")) return `#${model}`;
    return shareHash(readFileSync(resolve(this.folder, model), "utf8"), { name: basename(model, ".pet") });
  }

  /** Skips the test on the site. */
  needsServer(reason: string) {
    base.skip(this.isSite, `only shoal lab ${reason}`);
  }

  async close() {
    await this.host.stop();
    if (this.server?.kill()) await once(this.server, "exit");
    this.server = undefined;
  }

  /** Another tab of the same browser. */
  async secondTab() {
    const other = new Lab(await this.page.context().newPage(), this.folder);
    await other.page.emulateMedia({ reducedMotion: "reduce" });
    await other.page.goto(this.address + this.openingHash);
    return other;
  }

  /** Leaves no room in the browser's storage. */
  async fillStorage() {
    await this.page.evaluate(() => {
      for (let size = 1 << 22, n = 0; size >= 1; n++) {
        try {
          localStorage.setItem(`filler${n}`, "x".repeat(size));
        } catch {
          size /= 2;
        }
      }
    });
  }

  /** Saves a file, and returns its name. */
  save(name: string, text: string | Buffer) {
    const path = join(this.folder, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
    return name;
  }

  /** Opens a model at tick 0 of seed 1. */
  async openPaused(model?: string) {
    await this.page.emulateMedia({ reducedMotion: "reduce" });
    await this.open(model);
    await expect(this.count("tick")).toHaveText("0");
    // The old run's readouts are the same, so only the command can say that the new one has begun.
    await this.type("Seed", 1);
    await this.expectCommand(/ --seed 1 /);
    await this.expectPhase("paused");
    await expect(this.count("tick")).toHaveText("0");
  }

  /** The same, for a model with this text. */
  async openSource(source: string) {
    await this.openPaused(this.save("model.pet", source));
  }

  async expectPhase(phase: string) {
    await expect(this.page.locator(".transport")).toHaveAttribute("data-phase", phase);
  }

  async expectCommand(pattern: RegExp) {
    await expect.poll(() => this.command()).toMatch(pattern);
  }

  /** Runs the copied command in a shell, and holds it to the CSV. So the site is held to the native program. */
  async expectReplay() {
    if (this.isSite) await this.saveDownload("Download the model");
    const env = { ...process.env, PATH: `${dirname(SHOAL)}:${process.env.PATH}` };
    // The run's last frame may still be on its way.
    await expect(async () => {
      const printed = execSync(await this.command(), { cwd: this.folder, env, encoding: "utf8" });
      expect(await this.rows()).toEqual(numbersOf(printed));
    }).toPass({ timeout: 30_000 });
  }

  get banner() {
    return this.page.getByRole("alert");
  }

  /** The button with the model's name, which opens the gallery. */
  get chooser() {
    return this.page.locator(".chooser");
  }

  get toast() {
    return this.page.locator(".toast");
  }

  get editor() {
    return this.page.getByRole("textbox", { name: "Code" });
  }

  field(name: string) {
    return this.page.getByRole("spinbutton", { name, exact: true });
  }

  async showTab(name: string) {
    await this.page.getByRole("tab", { name }).click();
  }

  async step(toTick: number) {
    await this.button("Step").click();
    await expect(this.count("tick")).toHaveText(`${toTick}`);
  }

  /** Unlike `runTo`, it never overshoots. */
  async stepTo(tick: number) {
    for (let next = (await this.tick()) + 1; next <= tick; next++) await this.step(next);
  }

  get world() {
    return this.page.getByRole("application");
  }

  get speed() {
    return this.page.getByRole("main").getByRole("slider", { name: "Speed" });
  }

  button(name: string) {
    return this.page.getByRole("button", { name, exact: true });
  }

  slider(name: string) {
    return this.page.getByRole("slider", { name, exact: true });
  }

  count(name: string) {
    return this.page.locator(`[data-count="${name}"]`);
  }

  monitor(name: string) {
    return this.page.locator(`[data-monitor="${name}"] .value`);
  }

  async tick() {
    return Number((await this.count("tick").innerText()).replaceAll(",", ""));
  }

  async type(name: string, value: number | string) {
    await this.field(name).fill(`${value}`);
    await this.field(name).press("Enter");
  }

  async runTo(tick: number) {
    await this.button("Run").click();
    await expect.poll(() => this.tick(), { intervals: [30] }).toBeGreaterThanOrEqual(tick);
    await this.pause();
  }

  /** Returns once the readouts have stopped changing. */
  async pause() {
    await this.button("Pause").click();
    await this.expectPhase("paused");
    let last = -1;
    await expect.poll(async () => last === (last = await this.tick()), { intervals: [300] }).toBe(true);
  }

  async download(name: string) {
    return (await this.downloadNamed(name)).bytes;
  }

  async downloadNamed(name: string) {
    await this.button("Export").click();
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.button(name).click()]);
    await this.page.keyboard.press("Escape");
    return { name: file.suggestedFilename(), bytes: await readFile(await file.path()) };
  }

  /** Into the lab's folder. Returns the file's path. */
  async saveDownload(button: string) {
    const { name, bytes } = await this.downloadNamed(button);
    return join(this.folder, this.save(name, bytes));
  }

  async sharedLink() {
    await this.button("Share").click();
    const field = this.page.getByRole("textbox", { name: "The link" });
    await expect(field).toHaveValue(/#share/);
    return field.inputValue();
  }

  async rows() {
    return numbersOf(String(await this.download("Download the monitors (CSV)")));
  }

  async command() {
    await this.button("Export").click();
    await this.button("Copy the command").click();
    const text = await this.page.getByRole("status").innerText();
    await this.page.keyboard.press("Escape");
    return text;
  }

  /** The world alone, without the readouts over it. */
  picture() {
    return this.download("Download a picture (PNG)");
  }

  async pixels() {
    return Pixels.of(this.page, await this.picture());
  }

  async write(source: string) {
    await this.showTab("Code");
    await this.editor.click();
    await this.page.keyboard.press("Control+a");
    await this.page.keyboard.insertText(source);
  }
}

export const test = base.extend<{ lab: Lab }>({
  lab: async ({ page }, use, info) => {
    const lab = new Lab(page, info.outputDir);
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => {
      // The browser logs each try at a lab that a test has ended.
      const isRetry = message.text().includes("ERR_CONNECTION_REFUSED");
      if (message.type() === "error" && !isRetry) faults.push(message.text());
    });
    await use(lab);
    await lab.close();
    expect(faults).toEqual([]);
  },
});
