// The page's words. A shipped model may also have words here, which stand in for those of its source.
import { isShipped, type LabEntry } from "../library/entries";
import { lab } from "../state/lab";
import { rememberedSignal } from "../state/storage";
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
interface Card {
  title: string;
  summary: string;
}

interface ModelWords {
  brush: string;
  trace: string;
  rings: string;
  names: Record<string, string>;
  help?: Record<string, string>;
  lesson: { title: string; text: string }[];
}

interface Words {
  name: string;
  page: Record<Word, string>;
  models: Record<string, ModelWords>;
}

const files = import.meta.glob<Words>("./*.json", { eager: true, import: "default" });
const all = new Map(Object.entries(files).map(([path, words]) => [path.slice(2, -5), words]));
const cards = import.meta.glob<Record<string, Card>>("./gallery/*.json", { eager: true, import: "default" });

// The larger parts of the page keep their words in folders of their own.
const parts = import.meta.glob<PartWords>("./{editor,library,plots,share,site,world}/*.json", {
  eager: true,
  import: "default",
});
for (const [path, words] of Object.entries(parts))
  Object.assign(all.get(path.slice(-7, -5))?.page ?? {}, words);

export const languages = [...all].map(([code, { name }]) => ({ code, name }));
const preferred = navigator.languages.map((tag) => tag.slice(0, 2)).find((code) => all.has(code));
export const language = rememberedSignal("language", preferred ?? "en");

// A model's names are the user's, and may be those of Object's own members.
const lookUp = <T>(table: Record<string, T> | undefined, key: string): T | undefined =>
  table && Object.hasOwn(table, key) ? table[key] : undefined;

const words = () => all.get(language.value) ?? all.get("en");

/** Each `{name}` in the words is replaced by that one of the values. */
export function t(key: Word, values: Record<string, string | number> = {}): string {
  const text = words()?.page[key] ?? key;
  return text.replace(/\{(\w+)\}/g, (place, name: string) => String(lookUp(values, name) ?? place));
}

export function modelWords(entry: LabEntry | null = lab.entry.value): ModelWords | undefined {
  return entry && isShipped(entry) ? lookUp(words()?.models, entry.name) : undefined;
}

export function cardOf(entry: LabEntry): Card {
  if (!isShipped(entry)) return entry;
  return lookUp(cards[`./gallery/${language.value}.json`], entry.name) ?? entry;
}

export function modelTitle(entry: LabEntry): string {
  return cardOf(entry).title;
}

/** For a param, preset, monitor, button or plot. */
export function labelOf({ name }: { name: string }): string {
  const spaced = name.replace(/[-_]/g, " ").replace(/^./u, (first) => first.toUpperCase());
  return lookUp(modelWords()?.names, name) ?? spaced;
}

export function helpOf({ name, help }: { name: string; help: string }): string {
  return lookUp(modelWords()?.help, name) ?? help;
}

export function numberText(value: number, digits = 3): string {
  if (Number.isNaN(value)) return "–";
  const size = Math.abs(value);
  const format = (options: Intl.NumberFormatOptions) => value.toLocaleString(language.value, options);
  if (size >= 1e12 || (size > 0 && size < 1e-4))
    return format({ notation: "scientific", maximumFractionDigits: 2 });
  const decimals = Number.isInteger(value) ? 0 : Math.max(digits - Math.floor(size).toString().length, 0);
  return format({
    minimumFractionDigits: decimals,
    maximumFractionDigits: size < 0.1 ? decimals + 2 : decimals,
  });
}
