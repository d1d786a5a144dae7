// Builds docs/ into the page: the reference as a module, and the manual as a file that is fetched when it is wanted.
import type { Plugin } from "vite";
import type { Page } from "../src/manual/content";
import { readPages } from "./pages";
import { referenceOf } from "./reference";

const REFERENCE = "virtual:reference";

export function reference(pages: Page[]): Plugin {
  return {
    name: "manual",
    resolveId: (id) => (id === REFERENCE ? `\0${REFERENCE}` : null),
    load: (id) => (id === `\0${REFERENCE}` ? `export default ${JSON.stringify(referenceOf(pages))}` : null),
  };
}

export function manual(folder: string): Plugin {
  const pages = readPages(folder);
  return {
    ...reference(pages),
    generateBundle() {
      this.emitFile({ type: "asset", fileName: "manual.json", source: JSON.stringify(pages) });
    },
  };
}
