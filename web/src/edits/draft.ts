// The text in this tab's editor. Whatever replaces an edit, the edit stays in the history.
// A shipped model or a file has an original, which edits lie over. An own model has none: its text is saved in it.
import { batch, computed, signal } from "@preact/signals";
import { uniqueBy } from "../unique";
import { bookmarkedText, dropBookmarksTo, saveBookmark } from "./bookmarks";
import { difference } from "./difference";
import { newEdit, type Edit, type EditHistory } from "./history";
import { keyOf, mayName, type Named } from "./keys";

// Typing goes on in one entry of the history, until that is this old or a stroke wipes out much of it.
const ENTRY_MS = 10 * 60_000;
const MUCH_TEXT = 200;

function wipesOutMuch(before: string, after: string): boolean {
  const { from, to } = difference(before, after);
  return to - from > Math.min(MUCH_TEXT, before.length / 2);
}

export class Draft {
  /** The shipped model's text, or the file's as it was last saved. It is empty for an own model. */
  readonly original = signal("");
  readonly text = signal("");
  /** Whether there is an original to go back to. */
  readonly isEdited = computed(() => !this.isOwn.value && this.needsKeeping.value);
  /** The file was saved during this edit, which was left under the caret. */
  readonly missedSave = signal(false);
  hasCaret = false;

  private readonly entry = signal<Named>({ name: "" });
  readonly isOwn = computed(() => !!this.entry.value.id);
  private readonly needsKeeping = computed(() => this.text.value !== this.original.value);
  private readonly replaced = signal<string | null>(null);
  private typing: { id: string; since: number } | null = null;

  /** This model's edits, newest first, with each text once. */
  readonly edits = computed(() => {
    const own = this.history.newestFirst.value.filter(({ model }) => mayName(model, this.entry.value));
    return uniqueBy(own, ({ source }) => source);
  });

  /** The edit that the user is likeliest to want back, in place of the original. */
  readonly lastEdit = computed(() => {
    if (this.isOwn.value) return undefined;
    const others = this.edits.value.filter(({ source }) => source !== this.text.value);
    return others.find(({ source }) => source === this.replaced.value) ?? others[0];
  });

  constructor(
    readonly history: EditHistory,
    private readonly saveOwn: (text: string) => void,
  ) {}

  open(entry: Named, source: string): void {
    batch(() => {
      if (!this.isOwn.value) this.keepText();
      this.show(entry.id ? source : bookmarkedText(entry, source));
      this.entry.value = entry;
      this.original.value = entry.id ? "" : source;
    });
  }

  type(text: string): void {
    const isStale = Date.now() > (this.typing?.since ?? 0) + ENTRY_MS;
    if (isStale || wipesOutMuch(this.text.value, text)) {
      this.keepText();
      this.typing = null;
    }
    this.text.value = text;
    // If there is room for only one copy, it must be this one.
    if (this.isOwn.value) this.saveOwn(text);
    if (this.needsKeeping.value) {
      const edit = newEdit(keyOf(this.entry.value), text);
      this.typing ??= { id: edit.id, since: edit.savedAt };
      this.history.save({ ...edit, id: this.typing.id });
    } else {
      // The user has taken it all back.
      if (this.typing) this.history.delete(this.typing.id);
      this.typing = null;
      this.missedSave.value = false;
    }
    this.bookmark();
  }

  /** An earlier edit, or the original. */
  restore(text: string): void {
    this.replaceWith(text);
    if (this.isOwn.value) this.saveOwn(text);
    this.bookmark();
  }

  /** Another tab has changed this own model, and has kept the text that it replaced. */
  followTab(text: string): void {
    this.show(text);
  }

  followFile(saved: string): void {
    if (saved === this.original.value) return;
    batch(() => {
      if (this.hasCaret && this.isEdited.value) {
        this.original.value = saved;
        this.missedSave.value = this.isEdited.value;
        return this.bookmark();
      }
      const left = this.text.value;
      this.replaceWith(saved);
      this.original.value = saved;
      dropBookmarksTo(this.entry.value, left);
    });
  }

  /** Removes a text from the history, however often it is there. */
  deleteEdit({ source }: Edit): void {
    for (const edit of this.history.newestFirst.value) {
      if (edit.source === source && mayName(edit.model, this.entry.value)) this.history.delete(edit.id);
    }
    dropBookmarksTo(this.entry.value, source);
  }

  private replaceWith(text: string): void {
    this.keepText();
    this.show(text);
  }

  private show(text: string): void {
    if (this.isEdited.value) this.replaced.value = this.text.value;
    this.typing = null;
    this.missedSave.value = false;
    this.text.value = text;
  }

  // It is usually there already, but if it came from another tab, that one may have typed on since.
  private keepText(): void {
    const text = this.text.value;
    const isKept = !this.needsKeeping.value || this.edits.value.some(({ source }) => source === text);
    // It must sort before the edit that is about to replace it.
    if (!isKept) this.history.save(newEdit(keyOf(this.entry.value), text, Date.now() - 1));
  }

  private bookmark(): void {
    if (this.isOwn.value) return;
    saveBookmark(keyOf(this.entry.value), { original: this.original.value, source: this.text.value });
  }
}
