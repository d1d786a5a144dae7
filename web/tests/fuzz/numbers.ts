// What is typed in a number's field.
import fc from "fast-check";
import { expect } from "vitest";
import { readNumber, writeNumber } from "../../src/numbers";
import { damagedText, finite } from "./inputs";

const language = fc.constantFrom("de", "en", "es", "fr", "pt", "ru", "zh");

export const NUMBERS = {
  "a typed number is damaged": fc.asyncProperty(
    damagedText(finite.map(String)),
    language,
    async (typed, code) => {
      const reading = readNumber(typed, code);
      if ("fault" in reading) return;
      expect(readNumber(writeNumber(reading.value, code), code)).toEqual({ value: reading.value + 0 });
    },
  ),
};
