import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { fromBase64, toBase64 } from "../src/share/base64";
import { isShareHash, readLink, writeLink, type Shared } from "../src/share/link";
import { pageText } from "../src/share/page";

const SHARED: Shared = {
  name: "Wölfe & 羊 🐑",
  source: "# </script><!-- $& \\u003c\nparams:\n  a: number = 1\n",
  seed: Number.MAX_SAFE_INTEGER,
  params: { a: 0.1 + 0.2, tiny: 5e-324, wraps: false, start: "blank" },
  missingMaps: ["hills.csv"],
};
const DAMAGED = { fault: "linkDamaged" };

const linkOf = (json: string | Buffer) => `#share/1/${gzipSync(json).toString("base64url")}`;

test("a link gives back all that it was given, and needs no escapes", async () => {
  const link = await writeLink(SHARED);
  expect(link).toMatch(/^#share\/1\/[\w-]+$/);
  expect(await readLink(link)).toEqual(SHARED);
});

test("the link that format 1 wrote still opens", async () => {
  const { link, holds } = JSON.parse(readFileSync("../tests/samples/lab-link-1.json", "utf8"));
  expect(await readLink(link)).toEqual(holds);
});

test("a link that a mail program has wrapped still opens", async () => {
  const link = await writeLink(SHARED);
  expect(await readLink(`${link.slice(0, 70)}%0D%0A%20${link.slice(70)}`)).toEqual(SHARED);
});

test("a link that is cut at any length is known to be damaged", async () => {
  const link = await writeLink(SHARED);
  for (let length = 2; length < link.length; length++) {
    expect(isShareHash(link.slice(0, length))).toBe(true);
    expect(await readLink(link.slice(0, length)), `${length}`).toEqual(DAMAGED);
  }
  expect(["", "#", "#sandpile", "#shared"].filter(isShareHash)).toEqual([]);
});

test("a wrong letter anywhere never gives another model", async () => {
  const link = await writeLink(SHARED);
  for (let at = "#share/1/".length; at < link.length; at++) {
    const reading = await readLink(link.slice(0, at) + (link[at] === "x" ? "y" : "x") + link.slice(at + 1));
    // A few bits of gzip's header mean nothing.
    expect([DAMAGED, SHARED]).toContainEqual(reading);
  }
  expect(await readLink(`${link}%`)).toEqual(DAMAGED);
});

test.each([
  { name: 1 },
  { source: null },
  { seed: "1" },
  { seed: -1 },
  { seed: 0.5 },
  { seed: 2 ** 53 },
  { params: null },
  { params: [1] },
  { params: { a: {} } },
  { params: { a: null } },
  { missingMaps: [1] },
])("a link with %j is damaged", async (wrong) => {
  expect(await readLink(linkOf(JSON.stringify({ ...SHARED, ...wrong })))).toEqual(DAMAGED);
});

test.each(["null", "[]", "7", "{"])("a link that holds only %s is damaged", async (json) => {
  expect(await readLink(linkOf(json))).toEqual(DAMAGED);
});

test("a later version's link says so", async () => {
  expect(await readLink("#share/2/anything")).toEqual({ fault: "linkTooNew" });
});

test("a link holds a model as large as the engine takes, and no more", async () => {
  const largest = { ...SHARED, source: "\x01".repeat(1 << 20) };
  expect(await readLink(await writeLink(largest))).toEqual(largest);
  const tooLarge = { fault: "linkTooLarge" };
  expect(await readLink(await writeLink({ ...SHARED, source: `${largest.source}#` }))).toEqual(tooLarge);
  // Its end is missing, which only a reader that went on to there would find.
  expect(await readLink(linkOf(Buffer.alloc(32 << 20)).slice(0, -20))).toEqual(tooLarge);
});

test("a link's params and the names of its maps are limited too", async () => {
  const long = "x".repeat(40_000);
  for (const wrong of [{ params: { a: long } }, { missingMaps: [long] }])
    expect(await readLink(await writeLink({ ...SHARED, ...wrong }))).toEqual({ fault: "linkTooLarge" });
});

test("a link's line ends become the editor's", async () => {
  const link = linkOf(JSON.stringify({ ...SHARED, source: "a\r\nb\rc\n" }));
  expect(await readLink(link)).toEqual({ ...SHARED, source: "a\nb\nc\n" });
});

test("base64 takes a large map", () => {
  const bytes = new Uint8Array(300_001).map((_, at) => at * 7);
  expect(toBase64(bytes)).toBe(Buffer.from(bytes).toString("base64"));
  expect(Buffer.from(fromBase64(toBase64(bytes))).equals(bytes)).toBe(true);
});

test("no text of a model becomes markup in a downloaded page", () => {
  const carried = { shared: SHARED, maps: [], labAddress: "https://example.org/" };
  const page = pageText({ policy: "", style: "", script: "", manual: [], licences: "" }, carried);
  const block = /id="page-carried">([^<]*)<\/script>/.exec(page)?.[1];
  expect(JSON.parse(block ?? "")).toEqual(carried);
});
