// Records of one kind in the browser's storage, each under a key of its own, and shared by all tabs.
import { computed, signal, type Signal } from "@preact/signals";
import { fieldsOf, forget, namesUnder, recall, remember, watchUnder, type Fields } from "./storage";

export interface Format<Item> {
  prefix: string;
  version: number;
  /** Null if the fields are not those of a whole record. */
  parse(id: string, fields: Fields): Item | null;
}

export const freshId = (): string => crypto.getRandomValues(new Uint32Array(2)).join("-");

/** In milliseconds since 1970, or 0 if the field holds no date. */
export function timeIn(field: unknown): number {
  return typeof field === "number" ? new Date(field).getTime() || 0 : 0;
}

export class Records<Item extends { id: string }> {
  protected readonly items: Signal<Item[]>;
  /** Those that the browser would not store. They last only as long as this page. */
  private readonly unstored = signal<string[]>([]);
  readonly isSafe = computed(() => this.unstored.value.length === 0);

  constructor(private readonly format: Format<Item>) {
    this.items = signal(namesUnder(format.prefix).flatMap((id) => this.read(id) ?? []));
  }

  /** Says whether the browser has stored it. */
  save(item: Item): boolean {
    const { id, ...fields } = item;
    const isStored = remember(this.format.prefix + id, { version: this.format.version, ...fields });
    this.place(id, item);
    if (!isStored) this.unstored.value = [...this.unstored.value, id];
    return isStored;
  }

  /** Only ever when the user asks. */
  delete(id: string): void {
    forget(this.format.prefix + id);
    this.place(id, null);
    this.saveUnstored();
  }

  /** For when there may be room again. */
  saveUnstored(): void {
    const waiting = this.items.value.filter(({ id }) => this.unstored.value.includes(id));
    for (const item of waiting) this.save(item);
  }

  /** After another tab has changed it. */
  reread(id: string): void {
    this.place(id, this.read(id));
  }

  watchOtherTabs(): void {
    watchUnder(this.format.prefix, (id) => this.reread(id));
  }

  // What is damaged, or from a later version, is left alone.
  private read(id: string): Item | null {
    const fields = fieldsOf(recall(this.format.prefix + id));
    return id && fields.version === this.format.version ? this.format.parse(id, fields) : null;
  }

  private place(id: string, item: Item | null): void {
    const others = this.items.value.filter((other) => other.id !== id);
    this.items.value = item ? [item, ...others] : others;
    this.unstored.value = this.unstored.value.filter((other) => other !== id);
  }
}
