// The pictures on the gallery's cards. An own model's is of its last run.
import { signal } from "@preact/signals";
import { keyOf } from "../edits/keys";
import { Shelf } from "../state/database";
import { isShipped, type LabEntry } from "./entries";

const FORMAT_VERSION = 1;
const WIDTH = 400;
const HEIGHT = 250;

const shipped = import.meta.glob<string>("../pictures/*.webp", { eager: true, import: "default" });

/** Each is an address and not a Blob, since the page's policy lets it show no `blob:` picture. */
export const storedPictures = new Shelf("picture.", FORMAT_VERSION, ({ picture }) =>
  typeof picture === "string" ? { picture } : undefined,
);
/** Goes up when a picture has been stored. */
export const picturesTaken = signal(0);

export function shippedPicture(entry: LabEntry): string | undefined {
  return isShipped(entry) ? shipped[`../pictures/${entry.name}.webp`] : undefined;
}

async function store(model: string, picture: string): Promise<void> {
  await storedPictures.update(model, () => ({ picture }));
  picturesTaken.value++;
}

export async function copyPicture(entry: LabEntry, to: string): Promise<void> {
  const picture = shippedPicture(entry) ?? (await storedPictures.get(keyOf(entry)))?.picture;
  if (picture) await store(to, picture);
}

export async function keepPicture(model: string, snapshot: Blob): Promise<void> {
  const whole = await createImageBitmap(snapshot);
  const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height: HEIGHT });
  const scale = Math.max(WIDTH / whole.width, HEIGHT / whole.height);
  const [width, height] = [whole.width * scale, whole.height * scale];
  const pen = canvas.getContext("2d");
  if (!pen) return;
  pen.imageSmoothingQuality = "high";
  pen.drawImage(whole, (WIDTH - width) / 2, (HEIGHT - height) / 2, width, height);
  whole.close();
  await store(model, canvas.toDataURL("image/jpeg", 0.85));
}
