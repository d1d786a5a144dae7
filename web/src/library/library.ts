// The user's own models, shared by all tabs. docs/lab-formats.md describes what is stored.
import { computed } from "@preact/signals";
import { freshId, Records, timeIn } from "../state/records";
import type { Fields } from "../state/storage";

const FORMAT_VERSION = 1;
export const LONGEST_NAME = 80;

export interface OwnModel {
  id: string;
  name: string;
  /** Its present text. The earlier ones are in the history of edits. */
  source: string;
  /** In milliseconds since 1970. */
  createdAt: number;
  /** It can still be restored. Setting this shortens the stored JSON, so it works even in a full storage. */
  isDeleted: boolean;
}

function parse(id: string, fields: Fields): OwnModel | null {
  const { name, source, createdAt, isDeleted } = fields;
  if (typeof name !== "string" || typeof source !== "string") return null;
  return { id, name, source, createdAt: timeIn(createdAt), isDeleted: isDeleted === true };
}

/** One line of no great length, and perhaps empty. */
export function tidyName(name: string): string {
  return [...name.replace(/\s+/g, " ").trim()].slice(0, LONGEST_NAME).join("");
}

export class Library extends Records<OwnModel> {
  readonly newestFirst = computed(() => [...this.items.value].sort((a, b) => b.createdAt - a.createdAt));
  readonly kept = computed(() => this.newestFirst.value.filter(({ isDeleted }) => !isDeleted));
  readonly deleted = computed(() => this.newestFirst.value.filter(({ isDeleted }) => isDeleted));

  constructor() {
    super({ prefix: "model.", version: FORMAT_VERSION, parse });
  }

  find(id: string | undefined): OwnModel | undefined {
    return this.items.value.find((model) => model.id === id);
  }

  /** If the name is taken, it gets a number. */
  add(name: string, source: string): OwnModel {
    const model = this.made(freshId(), this.freeName(tidyName(name)), source);
    this.save(model);
    return model;
  }

  change(id: string, changes: Partial<Pick<OwnModel, "name" | "isDeleted">>): void {
    const model = this.find(id);
    if (model) this.save({ ...model, ...changes });
  }

  /** To write in a model brings it back, even if another tab has deleted it for good. */
  write(id: string, name: string, source: string): void {
    this.save({ ...(this.find(id) ?? this.made(id, name, source)), source, isDeleted: false });
  }

  private made(id: string, name: string, source: string): OwnModel {
    // Files that are opened together keep an order.
    const createdAt = Math.max(Date.now(), (this.newestFirst.value[0]?.createdAt ?? 0) + 1);
    return { id, name, source, createdAt, isDeleted: false };
  }

  private freeName(wanted: string): string {
    const taken = new Set(this.kept.value.map(({ name }) => name));
    let name = wanted;
    for (let number = 2; taken.has(name); number++) name = `${wanted} ${number}`;
    return name;
  }
}
