// Shared links, damaged at each of their layers.
import { expectLoad, expectReset, startAfresh } from "./page";

import { EditorState } from "@codemirror/state";
import fc from "fast-check";
import { gzipSync } from "node:zlib";
import { expect } from "vitest";
import { openShared } from "../../src/share/incoming";
import { readLink, writeLink } from "../../src/share/link";
import { lab } from "../../src/state/lab";
import { toast } from "../../src/state/toasts";
import { damagedBytes, damagedJson, damagedText, params, seed, source, text } from "./inputs";

const FAULTS = ["linkDamaged", "linkTooLarge", "linkTooNew"];
/** The page would take many seconds to lay out far more. */
const LONGEST_TOAST = 100_000;

const FIELDS = { name: text, source, seed, params, missingMaps: fc.array(text, { maxLength: 3 }) };
const shared = fc.record(FIELDS, { noNullPrototype: true });
const json = shared.map((value) => Buffer.from(JSON.stringify(value)));
const packed = json.map((bytes) => gzipSync(bytes));

const linkOf = (bytes: Buffer) => `#share/1/${bytes.toString("base64url")}`;
const linkHolding = (content: string | Buffer) => linkOf(gzipSync(content));

async function opensOrIsRefused(link: string): Promise<void> {
  const reading = await readLink(link);
  if ("fault" in reading) {
    expect(FAULTS).toContain(reading.fault);
    return;
  }
  expect(JSON.stringify(await readLink(await writeLink(reading)))).toBe(JSON.stringify(reading));

  await startAfresh();
  await openShared(reading);
  await expectLoad();
  expectReset();
  expect(lab.entry.value?.title).toBeTruthy();
  expect(lab.setup.seed.value).toBe(reading.seed);
  expect(toast.value?.lines.join().length ?? 0).toBeLessThan(LONGEST_TOAST);
  // Any change that the editor made to the text would be taken for the visitor's own.
  expect(EditorState.create({ doc: lab.draft.text.value }).doc.toString()).toBe(reading.source);
}

export const LINKS = {
  "a link gives back what it was given": fc.asyncProperty(shared, async (value) => {
    // The editor holds no carriage return.
    const given = { ...value, source: value.source.replaceAll("\r", "") };
    const reading = await readLink(await writeLink(given));
    const isLarge = JSON.stringify(given).length > 10_000;
    if (isLarge && "fault" in reading) expect(reading.fault).toBe("linkTooLarge");
    else expect(reading).toEqual(given);
  }),
  "a link's text is damaged": fc.asyncProperty(damagedText(packed.map(linkOf)), opensOrIsRefused),
  "a link's packed bytes are damaged": fc.asyncProperty(damagedBytes(packed).map(linkOf), opensOrIsRefused),
  "a link's UTF-8 is damaged": fc.asyncProperty(damagedBytes(json).map(linkHolding), opensOrIsRefused),
  "a link's JSON is damaged": fc.asyncProperty(damagedJson(FIELDS), (content) =>
    opensOrIsRefused(linkHolding(content)),
  ),
};
