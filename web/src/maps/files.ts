// What the page knows of a map's file before the engine has read it.

export const MAP_EXTENSIONS = [".png", ".asc", ".csv", ".txt"];
/** A request is 32 MiB at most, and the names of the field and the file go in it too. */
export const MOST_MAP_BYTES = (32 << 20) - 4096;

export const isMapName = (name: string): boolean =>
  MAP_EXTENSIONS.some((extension) => name.toLowerCase().endsWith(extension));

/** The field that the file is named after; or else the one that had such a file; or the first without a map. */
export function likeliestField(
  fileName: string,
  fields: string[],
  maps: { field: string; name: string }[],
): string | undefined {
  const inWords = (text: string) => ` ${text.toLowerCase().replace(/\P{L}+/gu, " ")} `;
  const stem = inWords(fileName.replace(/\.\w+$/, ""));
  // A plural counts too, as in walls.png.
  const isNamed = (field: string) => ["", "s"].some((end) => stem.includes(inWords(field + end)));
  const fileIn = (field: string) => maps.find((map) => map.field === field)?.name;
  const longestFirst = [...fields].sort((a, b) => b.length - a.length);
  return (
    longestFirst.find(isNamed) ??
    fields.find((field) => fileIn(field) === fileName) ??
    // Every model with patches has `wall`, whether it wants walls or not.
    fields.find((field) => field !== "wall" && !fileIn(field)) ??
    fields[0]
  );
}
