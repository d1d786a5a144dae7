// The manual's pages, and where in them the user is.
import { host } from "@host";
import { batch, computed, signal } from "@preact/signals";
import { formOf, type Address, type Entry, type Page } from "./content";

export interface Place extends Address {
  /** The row or paragraph to bring into sight: the one that has this code, or the one of this number. */
  form?: string;
  passage?: number;
}

/** A place, the results of a search, or the contents. */
export type Stop = Place | { query: string } | { isContents: true };

const CONTENTS: Stop = { isContents: true };

export function placeOf(word: string, entry: Entry): Place {
  return { page: entry.page, anchor: entry.anchor, form: formOf(word, entry) ?? entry.forms[0] };
}

export const hashOf = ({ page, anchor }: Address): string => `#manual/${page}/${anchor}`;

export function addressIn(hash: string): Address | undefined {
  const [, page, anchor = ""] = /^#manual\/([\w-]+)\/?(.*)/.exec(hash) ?? [];
  return page ? { page, anchor } : undefined;
}

class Reader {
  readonly pages = signal<Page[] | "failed" | null>(null);
  readonly isOpen = signal(false);
  /** From when it is asked for until the panel has taken the focus. */
  readonly wantsFocus = signal(false);
  private readonly trail = signal<Stop[]>([CONTENTS]);

  readonly stop = computed(() => this.trail.value.at(-1) ?? CONTENTS);
  readonly canGoBack = computed(() => this.trail.value.length > 1);

  /** With no place, it is as it was left. */
  open(place?: Place): void {
    batch(() => {
      if (place) this.goTo({ ...place });
      this.isOpen.value = true;
      this.wantsFocus.value = true;
    });
    if (!Array.isArray(this.pages.value)) void this.load();
  }

  close(): void {
    this.isOpen.value = false;
  }

  showContents(): void {
    if (!("isContents" in this.stop.value)) this.goTo({ ...CONTENTS });
  }

  /** A search that is being typed is one stop on the way back, and an empty one is none. */
  search(query: string): void {
    const trail = "query" in this.stop.value ? this.trail.value.slice(0, -1) : this.trail.value;
    this.trail.value = query ? [...trail, { query }] : trail;
  }

  goBack(): void {
    if (this.canGoBack.value) this.trail.value = this.trail.value.slice(0, -1);
  }

  async load(): Promise<void> {
    this.pages.value = null;
    try {
      this.pages.value = await host.readManual();
    } catch {
      this.pages.value = "failed";
    }
  }

  private goTo(stop: Stop): void {
    this.trail.value = [...this.trail.value, stop];
  }
}

export const reader = new Reader();
