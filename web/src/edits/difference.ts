export interface Difference {
  from: number;
  to: number;
  insert: string;
}

/** The one shortest stretch of a text to replace, to make it another. */
export function difference(before: string, after: string): Difference {
  const most = Math.min(before.length, after.length);
  let start = 0;
  while (start < most && before[start] === after[start]) start++;
  let end = 0;
  while (start + end < most && before.at(-1 - end) === after.at(-1 - end)) end++;
  return { from: start, to: before.length - end, insert: after.slice(start, after.length - end) };
}

function linesOnlyIn(text: string, other: string): string[] {
  const known = new Set(other.split("\n"));
  return text.split("\n").filter((line) => line.trim() && !known.has(line));
}

/** A line to know an edit by: one that it added, best one that the edit before it lacks; or one that it removed. */
export function tellingLine(original: string, edit: string, editBefore: string): string {
  const added = linesOnlyIn(edit, original);
  const telling = linesOnlyIn(added.join("\n"), editBefore)[0] ?? added[0];
  return telling?.trim() ?? `− ${linesOnlyIn(original, edit)[0]?.trim() ?? ""}`;
}
