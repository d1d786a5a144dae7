// One language's words, and how they are put together from its files.
import type editor from "./editor/en.json";
import type english from "./en.json";
import type library from "./library/en.json";
import type plots from "./plots/en.json";
import type share from "./share/en.json";
import type site from "./site/en.json";
import type world from "./world/en.json";

type PartWords = typeof editor & typeof library & typeof plots & typeof share & typeof site & typeof world;
export type Word = keyof (typeof english.page & PartWords);

/** What the gallery says of a model. */
export interface Card {
  title: string;
  summary: string;
}

export interface ModelWords {
  brush: string;
  trace: string;
  rings: string;
  names: Record<string, string>;
  help?: Record<string, string>;
  lesson: { title: string; text: string }[];
}

export interface Words {
  code: string;
  page: Record<Word, string>;
  models: Record<string, ModelWords>;
  cards: Record<string, Card>;
}

/** Of files that are listed by their paths from this folder, those of one language. */
export const filesOf = <File>(code: string, files: Record<string, File>): [path: string, File][] =>
  Object.entries(files).filter(([path]) => path.endsWith(`/${code}.json`));

export function assemble(code: string, files: [path: string, unknown][]): Words {
  const { [`./${code}.json`]: main, [`./gallery/${code}.json`]: cards, ...parts } = Object.fromEntries(files);
  const { page, models } = main as Words;
  // The larger parts of the page keep their words in folders of their own.
  return {
    code,
    page: Object.assign({}, page, ...Object.values(parts)),
    models,
    cards: cards as Words["cards"],
  };
}
