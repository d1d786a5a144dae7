// Whatever the page reads gives a good value or the page's own refusal.
import { afterAll, test } from "vitest";
import { FILES } from "./files";
import { LINKS } from "./links";
import { NUMBERS } from "./numbers";
import { check, isSearch, search, SEARCH_MS } from "./search";
import { STORED } from "./stored";

const PROPERTIES = Object.entries({ ...LINKS, ...STORED, ...FILES, ...NUMBERS });

if (isSearch) {
  const tried: Record<string, number> = {};
  test.each(PROPERTIES)("%s", { timeout: 0 }, async (name, property) => {
    tried[name] = await search(property, SEARCH_MS / PROPERTIES.length);
  });
  afterAll(() => {
    console.table(tried);
    console.log(`Tried ${Object.values(tried).reduce((sum, count) => sum + count, 0)} inputs.`);
  });
} else {
  test.each(PROPERTIES)("%s", (_, property) => check(property), 60_000);
}
