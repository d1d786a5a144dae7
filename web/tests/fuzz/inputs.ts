// Good inputs, and the ways to damage them.
import fc, { type Arbitrary } from "fast-check";
import { readFileSync } from "node:fs";
import { isSearch } from "./search";

const CODE = [
  "model:\n",
  "  ticks-per-second: ",
  "  opens-with: ",
  "# ",
  '"""',
  "`",
  "\n",
  " ",
  "1e999",
  "-1",
];
const AWKWARD = [
  "\r",
  "\r\n",
  "\0",
  "\x01",
  "\x1b$B",
  "\ud800",
  "\udc00",
  "\ufeff",
  "\\ud800",
  "\\",
  "{name}",
];
const MEMBERS = ["__proto__", "constructor", "toString", "valueOf", "length", "fault"];

const piece = fc.oneof(
  fc.constantFrom(...CODE, ...AWKWARD, ...MEMBERS),
  fc.string({ maxLength: 8 }),
  fc.string({ maxLength: 4, unit: "binary" }),
);
const shortText = fc.array(piece).map((pieces) => pieces.join(""));

/** On each side of the page's and the engine's limits. It packs into a short link. */
const longText = fc
  .tuple(piece, fc.constantFrom(3e4, 7e4, 1e6, 1.1e6, 8e6))
  .map(([text, length]) => "".padEnd(length, text));

export const text = fc.oneof(
  { arbitrary: shortText, weight: 500 },
  { arbitrary: longText, weight: isSearch ? 1 : 0 },
);

export const BOIDS = readFileSync("../models/boids.pet", "utf8");
export const source = fc.oneof(text, fc.constant(BOIDS));
export const seed = fc.maxSafeNat();

// JSON writes −0 as 0, to the engine too.
export const finite = fc.double({ noNaN: true, noDefaultInfinity: true }).map((number) => number + 0);
export const params = fc.dictionary(piece, fc.oneof(finite, fc.boolean(), text), {
  maxKeys: 4,
  noNullPrototype: true,
});

/** Any value that JSON can hold. */
export const junk = fc.oneof(
  fc.jsonValue({ maxDepth: 2 }),
  fc.dictionary(fc.constantFrom(...MEMBERS), fc.jsonValue({ maxDepth: 0 })),
  text,
);

/** As text, JSON can also hold numbers that no double can, and a nesting that no stack can. */
const junkJson = fc.oneof(
  junk.map((value) => JSON.stringify(value)),
  fc.constantFrom("1e999", "-1e999", "-0", "9007199254740993", "1e300", "[".repeat(2e4) + "]".repeat(2e4)),
);

/** With up to three stretches cut out, put in or replaced, and perhaps with its end cut off. */
function spliced<T extends string | Buffer>(
  whole: Arbitrary<T>,
  insert: Arbitrary<T>,
  join: (parts: T[]) => T,
): Arbitrary<T> {
  const splice = fc.tuple(fc.nat(), fc.oneof(fc.nat(4), fc.nat(1), fc.nat()), insert);
  return fc.tuple(whole, fc.array(splice, { minLength: 1, maxLength: 3 })).map(([first, splices]) =>
    splices.reduce((input, [place, cut, inserted]) => {
      const at = place % (input.length + 1);
      return join([input.slice(0, at), inserted, input.slice(at + cut)] as T[]);
    }, first),
  );
}

const sign = fc.constantFrom("", ...'%/#+=-_ 019{}[]:,"', "%20", "%FF");
export const damagedText = (whole: Arbitrary<string>) =>
  spliced(whole, fc.oneof(sign, piece), (parts) => parts.join(""));

export const bytes = (maxLength: number) => fc.uint8Array({ maxLength }).map((array) => Buffer.from(array));
export const damagedBytes = (whole: Arbitrary<Buffer>) => spliced(whole, bytes(4), Buffer.concat);

type Fields = Record<string, Arbitrary<unknown>>;

function objectJson(members: Record<string, string | undefined>): string {
  const present = Object.entries(members).filter(([, json]) => json !== undefined);
  return `{${present.map(([key, json]) => `"${key}":${json}`).join()}}`;
}

/** An object as JSON: whole, or with members that are wrong or missing, or garbled, or something else altogether. */
export function damagedJson(fields: Fields): Arbitrary<string> {
  const wrongMembers = fc.dictionary(
    fc.constantFrom(...Object.keys(fields), "extra"),
    fc.option(junkJson, { nil: undefined }),
    { maxKeys: 2 },
  );
  const object = fc.tuple(fc.record(fields), wrongMembers).map(([whole, wrong]) => {
    const members = Object.entries(whole).map(([key, value]) => [key, JSON.stringify(value)]);
    return objectJson({ ...Object.fromEntries(members), ...wrong });
  });
  return fc.oneof({ arbitrary: object, weight: 8 }, damagedText(object), junkJson);
}

/** An object that is whole, or has a member that is wrong, or is something else altogether. */
export function damagedValue(fields: Fields): Arbitrary<unknown> {
  const wrong = fc.dictionary(fc.constantFrom(...Object.keys(fields)), fc.option(junk, { nil: undefined }), {
    maxKeys: 1,
  });
  const object = fc.tuple(fc.record(fields), wrong).map(([whole, members]) => ({ ...whole, ...members }));
  return fc.oneof({ arbitrary: object, weight: 5 }, junk);
}
