// Straight pieces of links, ready for the graphics card. An arrowhead is one that tapers to nothing.
import { clamp } from "../clamp";
import { MOST_TEXELS } from "./gl";
import { lerp, type Span } from "./span";
import style from "./style.json";

/** A record has x, y and width for each end, as floats; then its colour and opacity, and its link's number. */
const WORDS = 8;
const COLOR = 6;
const LINK = 7;
/** Strokes go into a texture, at 4 words to a texel. */
export const STROKES_IN_A_ROW = (MOST_TEXELS * 4) / WORDS;
const GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;

/** From 0 to 1. A sample is the links below some rank, so it spreads evenly, and holds any smaller one. */
function rankOf(link: number): number {
  const multiple = link * GOLDEN_RATIO;
  return multiple - Math.floor(multiple);
}

/** In the screen's own pixels, from its bottom left. */
export interface End {
  x: number;
  y: number;
  width: number;
}

export class Strokes {
  count = 0;
  /** Of them all, on top of each one's own. */
  opacity = 1;
  /** It holds whole rows. */
  words = new Uint32Array(STROKES_IN_A_ROW * WORDS);
  private floats = new Float32Array(this.words.buffer);
  /** In square pixels. */
  private ink = 0;
  private sampled = 1;

  /** Starts afresh, for a sample of that share of the links. */
  clear(sampled: number): void {
    this.count = 0;
    this.ink = 0;
    this.sampled = sampled;
  }

  wants(link: number): boolean {
    return rankOf(link) < this.sampled;
  }

  /** The share of all links that would be left after fading, to judge by this sample. It may be over 1. */
  shareLeft(screenArea: number): number {
    return (this.sampled * this.shareOfInk(screenArea)) / style.links.leastOpacity;
  }

  /** Adds a span of the line between two ends. */
  add(from: End, to: End, span: Span, color: number, link: number): void {
    const length = Math.sqrt((to.x - from.x) ** 2 + (to.y - from.y) ** 2) * (span.end - span.start);
    if (!(length > 0)) return;
    const start = this.count++ * WORDS;
    if (start === this.words.length) this.grow();
    this.setEnd(start, from, to, span.start);
    this.setEnd(start + 3, from, to, span.end);
    this.words[start + COLOR] = color;
    this.words[start + LINK] = link;
    this.ink += (length * (from.width + to.width)) / 2;
  }

  /**
   * Together they get no more ink than would cover a share of the screen. Very faint lines would be slow to
   * draw and would round to nothing, so beyond some point there are fewer instead.
   */
  fade(screenArea: number): void {
    this.opacity = clamp(this.shareOfInk(screenArea), style.links.leastOpacity, 1);
    const left = this.shareLeft(screenArea);
    if (left < this.sampled) this.sample(left);
  }

  private shareOfInk(screenArea: number): number {
    return (style.links.mostCover * screenArea) / this.ink;
  }

  private sample(share: number): void {
    const { words } = this;
    let kept = 0;
    this.sampled = share;
    for (let start = 0; start < this.count * WORDS; start += WORDS) {
      if (this.wants(words[start + LINK] ?? 0)) words.copyWithin(kept++ * WORDS, start, start + WORDS);
    }
    this.count = kept;
  }

  private setEnd(start: number, from: End, to: End, share: number): void {
    this.floats[start] = lerp(from.x, to.x, share);
    this.floats[start + 1] = lerp(from.y, to.y, share);
    this.floats[start + 2] = lerp(from.width, to.width, share);
  }

  private grow(): void {
    const larger = new Uint32Array(2 * this.words.length);
    larger.set(this.words);
    this.words = larger;
    this.floats = new Float32Array(larger.buffer);
  }
}
