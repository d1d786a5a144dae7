// A page on a lab of its own, and the things that a user does there.
import { test as base, expect, type Page } from "@playwright/test";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";

export const SHOAL = process.env.SHOAL ?? "../build/bin/shoal";

export class Lab {
  private readonly stops: (() => void)[] = [];

  constructor(readonly page: Page) {}

  async open(model?: string) {
    const server = spawn(SHOAL, ["lab", ...(model ? [model] : []), "--port=0", "--no-open"]);
    this.stops.push(() => server.kill());
    const [address] = await once(server.stdout, "data");
    await this.page.goto(String(address).trim());
  }

  close() {
    this.stops.forEach((stop) => stop());
  }

  /** Opens a model at tick 0 of seed 1. */
  async openPaused(model?: string) {
    await this.page.emulateMedia({ reducedMotion: "reduce" });
    await this.open(model);
    await expect(this.count("tick")).toHaveText("0");
    await this.type("Seed", 1);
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

  async type(name: string, value: number) {
    const field = this.page.getByRole("spinbutton", { name, exact: true });
    await field.fill(`${value}`);
    await field.press("Enter");
  }

  async runTo(tick: number) {
    await this.button("Run").click();
    await expect.poll(() => this.tick(), { intervals: [30] }).toBeGreaterThanOrEqual(tick);
    await this.pause();
  }

  /** Returns once the readouts have stopped changing. */
  async pause() {
    await this.button("Pause").click();
    let last = -1;
    await expect.poll(async () => last === (last = await this.tick()), { intervals: [300] }).toBe(true);
  }

  async download(name: string) {
    await this.button("Export").click();
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.button(name).click()]);
    await this.page.keyboard.press("Escape");
    return readFile(await file.path());
  }

  async rows() {
    const lines = String(await this.download("Download the monitors (CSV)"))
      .trim()
      .split("\n");
    return lines.slice(1).map((line) => line.split(",").map(Number));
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

  async write(source: string) {
    await this.page.getByRole("tab", { name: "Code" }).click();
    await this.page.getByRole("textbox", { name: "Code" }).click();
    await this.page.keyboard.press("Control+a");
    await this.page.keyboard.insertText(source);
  }
}

export const test = base.extend<{ lab: Lab }>({
  lab: async ({ page }, use) => {
    const lab = new Lab(page);
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    await use(lab);
    lab.close();
    expect(faults).toEqual([]);
  },
});
