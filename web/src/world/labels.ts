// The labels that there is room to read. src/render/labels.cpp lays them out by the same rules.
import { LABEL, type Frame } from "../engine/frame";
import { lineScale } from "./appearance";
import type { Camera } from "./camera";
import { cssOf, groundOf, inkOn } from "./ink";
import { SpriteProjector } from "./sprite-projector";
import style from "./style.json";

const FONT_FAMILY = 'Inter, "Inter Cyrillic", sans-serif';
/** As a share of the font's size. */
const HALF_HEIGHT_OF_CAPITALS = 0.36;
const { gap, digits, mostCover, mostLetters } = style.labels;

/** `x` is its left end, and `y` its baseline. */
export interface PlacedLabel {
  text: string;
  x: number;
  y: number;
  width: number;
  ink: number;
  hasHalo: boolean;
}

const scaleOf = (camera: Camera) => lineScale(camera.width, camera.height, 1);

function printable(word: string): string {
  const letters = [...word.replace(/[\p{Cc}\p{Noncharacter_Code_Point}]/gu, " ")];
  return (letters.length > mostLetters ? [...letters.slice(0, mostLetters - 1), "…"] : letters).join("");
}

/** In full if it is whole or large, and otherwise as `%g` writes it in C. */
export function numberLabel(number: number): string {
  if (!Number.isFinite(number)) return number > 0 ? "inf" : "-inf";
  const size = Math.abs(number);
  if (size < 1e15 && (Number.isInteger(number) || size >= 1000)) return number.toFixed(0);
  const rounded = Number(number.toPrecision(digits));
  if (size < 1e15 && Math.abs(rounded) >= 1e-4) return String(rounded);
  return rounded.toExponential().replace(/-(\d)$/, "-0$1");
}

/** The screen, cut into cells, each of which one label may have. */
class Cells {
  private readonly columns: number;
  private readonly taken: Uint8Array;

  constructor(
    private readonly screen: { width: number; height: number },
    private readonly lineHeight: number,
  ) {
    this.columns = this.cellOf(screen.width) + 1;
    this.taken = new Uint8Array(this.columns * (this.cellOf(screen.height) + 1));
  }

  /** Says whether its cells were free. */
  claim({ x, y, width }: PlacedLabel): boolean {
    const rows: Uint8Array[] = [];
    const lastRow = this.cellOf(Math.min(y, this.screen.height));
    for (let row = this.cellOf(y - this.lineHeight); row <= lastRow; row++) {
      const start = row * this.columns;
      rows.push(this.taken.subarray(start + this.cellOf(x), start + this.cellOf(x + width) + 1));
    }
    if (rows.some((cells) => cells.includes(1))) return false;
    for (const cells of rows) cells.fill(1);
    return true;
  }

  private cellOf(pixels: number): number {
    return Math.floor((Math.max(pixels, 0) * 3) / this.lineHeight);
  }
}

// There may be a million labels, so none gets a text or an object until it is known to be in sight.
class Layout {
  private readonly height: number;
  private readonly words: string[];
  private readonly widths = new Map<string, number>();

  constructor(
    private readonly frame: Frame,
    private readonly camera: Camera,
    private readonly measure: (text: string) => number,
  ) {
    this.height = style.labels.pixels * scaleOf(camera);
    this.words = frame.labelWords.map(printable);
  }

  onPatches(): PlacedLabel[] {
    const { frame, camera, height } = this;
    const { x: left, y: bottom, scale: side } = camera.project(frame.world.low);
    if (frame.patchLabels === 0 || side < height + gap) return [];
    const [columns] = frame.patches;
    const colors = new DataView(frame.patchColors.buffer, frame.patchColors.byteOffset);
    const placed: PlacedLabel[] = [];
    for (let label = frame.petLabels; label < frame.petLabels + frame.patchLabels; label++) {
      const patch = this.ownerOf(label);
      const x = left + ((patch % columns) + 0.5) * side;
      const y = bottom - (Math.floor(patch / columns) + 0.5) * side;
      if (x < -side || x > camera.width + side || y < -side || y > camera.height + side) continue;
      const text = this.textOf(label);
      const width = this.widthOf(text);
      if (width > side) continue;
      const ink = inkOn(colors.getUint32(4 * patch, true));
      placed.push({ text, x: x - width / 2, y: this.baselineAt(y), width, ink, hasHalo: false });
    }
    return placed;
  }

  /** In a crowd nobody could tell whose a label was, so there are none. Otherwise the lower id has its way. */
  besidePets(): PlacedLabel[] {
    const { frame, camera, height } = this;
    const pet = new SpriteProjector(frame, camera);
    const ink = inkOn(groundOf(frame));
    const wanted: (PlacedLabel & { id: number })[] = [];
    let room = mostCover * camera.width * camera.height;
    for (let label = 0; label < frame.petLabels; label++) {
      if (!pet.moveTo(this.ownerOf(label)) || !camera.shows(pet.x, pet.y)) continue;
      const text = this.textOf(label);
      const width = this.widthOf(text);
      room -= (width + 2 * gap) * (height + 2 * gap);
      if (room < 0) return [];
      const aside = pet.radius + gap;
      const x = pet.x + aside + width <= camera.width ? pet.x + aside : pet.x - aside - width;
      const middle = Math.max(Math.min(pet.y, camera.height - height / 2), height / 2);
      if (x >= 0) wanted.push({ id: pet.id, text, x, y: this.baselineAt(middle), width, ink, hasHalo: true });
    }
    const cells = new Cells(camera, height);
    return wanted.sort((a, b) => a.id - b.id).filter((label) => cells.claim(label));
  }

  private baselineAt(middle: number): number {
    return middle + HALF_HEIGHT_OF_CAPITALS * this.height;
  }

  private ownerOf(label: number): number {
    return this.frame.labelBytes.getUint32(label * LABEL.bytes + LABEL.owner, true);
  }

  private textOf(label: number): string {
    const { labelBytes } = this.frame;
    const word = labelBytes.getInt32(label * LABEL.bytes + LABEL.word, true);
    if (word >= 0) return this.words[word] ?? "";
    return numberLabel(labelBytes.getFloat64(label * LABEL.bytes + LABEL.number, true));
  }

  private widthOf(text: string): number {
    const width = this.widths.get(text) ?? this.measure(text);
    this.widths.set(text, width);
    return width;
  }
}

export function placeLabels(frame: Frame, camera: Camera, measure: (text: string) => number): PlacedLabel[] {
  const layout = new Layout(frame, camera, measure);
  return [...layout.onPatches(), ...layout.besidePets()];
}

export function paintLabels(pen: CanvasRenderingContext2D, frame: Frame, camera: Camera): void {
  if (frame.petLabels + frame.patchLabels === 0) return;
  pen.save();
  pen.font = `${style.labels.pixels * scaleOf(camera)}px ${FONT_FAMILY}`;
  pen.lineWidth = style.labels.halo * scaleOf(camera);
  pen.lineJoin = "round";
  pen.strokeStyle = cssOf(groundOf(frame));
  const labels = placeLabels(frame, camera, (text) => pen.measureText(text).width);
  let lastInk = -1;
  for (const { text, x, y, ink, hasHalo } of labels) {
    if (ink !== lastInk) pen.fillStyle = cssOf(ink);
    lastInk = ink;
    if (hasHalo) pen.strokeText(text, x, y);
    pen.fillText(text, x, y);
  }
  pen.restore();
}
