// Files that are dropped on the page. The engine parses a map, and the page reads only its name.
import { expectLoad, startAfresh } from "./page";

import fc from "fast-check";
import { expect } from "vitest";
import { safeFileName } from "../../src/file-names";
import { openFiles } from "../../src/library/intake";
import { readModel } from "../../src/library/model-file";
import { likeliestField } from "../../src/maps/files";
import { toast } from "../../src/state/toasts";
import { bytes, damagedBytes, source, text } from "./inputs";

const ENCODINGS = {
  "UTF-8": (source: string) => Buffer.from(source),
  "UTF-8 with a mark": (source: string) => Buffer.from(`\ufeff${source}`),
  "UTF-16LE": (source: string) => Buffer.from(`\ufeff${source}`, "utf16le"),
  "UTF-16BE": (source: string) => Buffer.from(`\ufeff${source}`, "utf16le").swap16(),
};
const encoding = fc.constantFrom(...Object.keys(ENCODINGS));
const encoded = fc.tuple(source, encoding).map(([source, name]) => ENCODINGS[name](source));
const plainSource = source.map((any) => any.replace(/[\0\r\ufeff\p{Surrogate}]/gu, ""));

const extension = fc.constantFrom(".pet", ".pet", ".PET.txt", ".csv", "");
const fileName = fc.tuple(text, extension).map(([stem, end]) => stem.slice(0, 255) + end);

export const FILES = {
  "a model's file gives back its text": fc.asyncProperty(plainSource, encoding, async (source, name) => {
    const isTooLarge = Buffer.byteLength(source) > 1 << 20;
    const reading = await readModel(new Blob([ENCODINGS[name](source)]));
    expect(reading).toEqual(isTooLarge ? { fault: "modelTooLarge" } : { source });
  }),
  "a dropped file is damaged": fc.asyncProperty(
    fileName,
    fc.oneof(damagedBytes(encoded), bytes(200)),
    async (name, content) => {
      await startAfresh();
      const isTaken = await openFiles([Object.assign(new Blob([content]), { name })]);
      if (!isTaken) expect(toast.value?.lines).toHaveLength(1);
      else if (/\.pet/i.test(name.slice(-8))) await expectLoad();
      expect(["height", "wall"]).toContain(likeliestField(name, ["height", "wall"], []));
      expect(safeFileName(name)).toMatch(/^[^./\\-][^/\\]*$/);
    },
  ),
};
