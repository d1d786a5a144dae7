// The page's words. A shipped model may also have words here, which stand in for those of its source.
import { host } from "@host";
import { computed, signal } from "@preact/signals";
import { isShipped, type LabEntry } from "../library/entries";
import { lab } from "../state/lab";
import { recall, remember } from "../state/storage";
import { report } from "../state/toasts";
import { assemble, type Card, type ModelWords, type Word } from "./words";

export type { Word };

const names = import.meta.glob<string>("./*.json", { eager: true, import: "name" });
export const languages = Object.entries(names).map(([path, name]) => ({ code: path.slice(2, -5), name }));

const englishFiles = import.meta.glob("./**/en.json", { eager: true, import: "default" });
const english = assemble("en", Object.entries(englishFiles));
const words = signal(english);

export const language = computed(() => words.value.code);
/** It is ahead of `language` while its words are on their way. */
export const chosenLanguage = signal("en");

export async function chooseLanguage(code: string): Promise<void> {
  chosenLanguage.value = code;
  remember("language", code);
  const read = code === "en" ? english : await host.readWords(code).catch(() => null);
  if (chosenLanguage.value !== code) return;
  if (read) words.value = read;
  else report([t("languageFailed")]);
  chosenLanguage.value = language.value;
}

/** The one that was chosen before, or else the browser's. */
export function chooseFirstLanguage(): Promise<void> {
  const wanted = [recall("language"), ...navigator.languages.map((tag) => tag.slice(0, 2))];
  const [known] = wanted.flatMap((one) => languages.filter(({ code }) => code === one));
  return chooseLanguage(known?.code ?? "en");
}

// A model's names are the user's, and may be those of Object's own members.
const lookUp = <T>(table: Record<string, T> | undefined, key: string): T | undefined =>
  table && Object.hasOwn(table, key) ? table[key] : undefined;

/** Each `{name}` in the words is replaced by that one of the values. */
export function t(key: Word, values: Record<string, string | number> = {}): string {
  const text = words.value.page[key] ?? key;
  return text.replace(/\{(\w+)\}/g, (place, name: string) => String(lookUp(values, name) ?? place));
}

export function modelWords(entry: LabEntry | null = lab.entry.value): ModelWords | undefined {
  return entry && isShipped(entry) ? lookUp(words.value.models, entry.name) : undefined;
}

export function cardOf(entry: LabEntry): Card {
  if (!isShipped(entry)) return entry;
  return lookUp(words.value.cards, entry.name) ?? entry;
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
