// What a picture shows, as figures that a test can hold.
import type { Page } from "@playwright/test";

export type Channel = "red" | "green" | "blue";

export class Pixels {
  private constructor(
    readonly width: number,
    readonly height: number,
    private readonly bytes: Buffer,
  ) {}

  /** The browser reads the PNG. */
  static async of(page: Page, png: Buffer): Promise<Pixels> {
    const { width, height, text } = await page.evaluate(async (encoded) => {
      const file = new Blob([Uint8Array.from(atob(encoded), (letter) => letter.charCodeAt(0))]);
      const picture = await createImageBitmap(file);
      const { width, height } = picture;
      const pen = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
      pen?.drawImage(picture, 0, 0);
      const reader = new FileReader();
      reader.readAsDataURL(new Blob([pen?.getImageData(0, 0, width, height).data ?? ""]));
      await new Promise((done) => (reader.onload = done));
      return { width, height, text: String(reader.result).split(",")[1] };
    }, png.toString("base64"));
    return new Pixels(width, height, Buffer.from(text, "base64"));
  }

  at(x: number, y: number): number[] {
    const start = 4 * (Math.floor(y) * this.width + Math.floor(x));
    return [...this.bytes.subarray(start, start + 3)];
  }

  /** The pixels in which one channel stands well above the others. */
  tinted(channel: Channel) {
    const own = ["red", "green", "blue"].indexOf(channel);
    return this.where((part) => part(own) >= Math.max(part(own + 1), part(own + 2)) + 15);
  }

  dark() {
    return this.where((part) => Math.max(part(0), part(1), part(2)) < 128);
  }

  /** How many pixels pass a test of their channels, and their bounds. */
  private where(passes: (part: (channel: number) => number) => boolean) {
    const found = { count: 0, left: Infinity, right: -Infinity, top: Infinity, bottom: -Infinity };
    for (let pixel = 0; pixel < this.width * this.height; pixel++) {
      const part = (n: number) => this.bytes[4 * pixel + (n % 3)];
      if (!passes(part)) continue;
      const [x, y] = [pixel % this.width, Math.floor(pixel / this.width)];
      found.count++;
      found.left = Math.min(found.left, x);
      found.right = Math.max(found.right, x);
      found.top = Math.min(found.top, y);
      found.bottom = Math.max(found.bottom, y);
    }
    return found;
  }

  /** How much the two differ, as a share of all the ink that this one has over its top left pixel's. */
  differenceFrom(other: Pixels): number {
    let [difference, ink] = [0, 0];
    this.bytes.forEach((byte, n) => {
      difference += Math.abs(byte - other.bytes[n]);
      ink += Math.abs(byte - this.bytes[n % 4]);
    });
    return difference / ink;
  }
}
