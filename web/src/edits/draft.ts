// The text in this tab's editor. Whatever replaces an edit, the edit stays in the history.
import { batch, computed, signal } from "@preact/signals";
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
  /** The shipped model's text, or the file's as it was last saved. */
  readonly original = signal("");
  readonly text = signal("");
  readonly isEdited = computed(() => this.text.value !== this.original.value);
  /** The file was saved during this edit, which was left under the caret. */
  readonly missedSave = signal(false);
  hasCaret = false;

  private readonly entry = signal<Named>({ name: "" });
  private readonly replaced = signal<string | null>(null);
  private typing: { id: string; since: number } | null = null;

  /** This model's edits, newest first, with each text once. */
  readonly edits = computed(() => {
    const seen = new Set<string>();
    const own = this.history.newestFirst.value.filter(({ model }) => mayName(model, this.entry.value));
    return own.filter(({ source }) => !seen.has(source) && seen.add(source));
  });

  /** The edit that the user is likeliest to want back. */
  readonly lastEdit = computed(() => {
    const others = this.edits.value.filter(({ source }) => source !== this.text.value);
    return others.find(({ source }) => source === this.replaced.value) ?? others[0];
  });

  constructor(readonly history: EditHistory) {}

  open(entry: Named, original: string): void {
    batch(() => {
      this.replaceWith(bookmarkedText(entry, original));
      this.entry.value = entry;
      this.original.value = original;
    });
  }

  type(text: string): void {
    const isStale = Date.now() > (this.typing?.since ?? 0) + ENTRY_MS;
    if (isStale || wipesOutMuch(this.text.value, text)) {
      this.keepText();
      this.typing = null;
    }
    this.text.value = text;
    if (this.isEdited.value) {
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
    this.bookmark();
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
    if (this.isEdited.value) this.replaced.value = this.text.value;
    this.typing = null;
    this.missedSave.value = false;
    this.text.value = text;
  }

  // It is usually there already, but if it came from another tab, that one may have typed on since.
  private keepText(): void {
    const text = this.text.value;
    const isKept = !this.isEdited.value || this.edits.value.some(({ source }) => source === text);
    if (!isKept) this.history.save(newEdit(keyOf(this.entry.value), text));
  }

  private bookmark(): void {
    saveBookmark(keyOf(this.entry.value), { original: this.original.value, source: this.text.value });
  }
}
