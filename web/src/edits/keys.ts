// The names under which a model's edits are stored.
import type { LabEntry } from "../library/entries";

export type Named = Pick<LabEntry, "name" | "path" | "realPath" | "id">;

/** Shoal 0.1.0 knew a model only by the word on the command line. */
export const TYPED = "typed:";
export const OWN = "own:";

export function keyOf({ name, realPath, id }: Named): string {
  if (id) return OWN + id;
  return realPath ? `file:${realPath}` : `shipped:${name}`;
}

/** Whether a key is this model's, or is one of Shoal 0.1.0's that may have meant it. */
export function mayName(key: string, entry: Named): boolean {
  if (entry.id || !key.startsWith(TYPED)) return key === keyOf(entry);
  const typed = key.slice(TYPED.length);
  if (!entry.realPath) return typed === entry.name;
  // Nothing says which folder it was typed in, or which links it went through.
  const fileName = (path?: string) => path?.split("/").at(-1);
  return [entry.path, entry.realPath].map(fileName).includes(fileName(typed));
}
