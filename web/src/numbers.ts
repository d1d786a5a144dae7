// Numbers as people type them, with a decimal point or a decimal comma.

export type Reading = { value: number } | { fault: "notNumber" | "twoMeanings" };

const decimalMark = (language: string) => ((0.5).toLocaleString(language).includes(",") ? "," : ".");

/** Every digit, and no separator between thousands. */
export function writeNumber(value: number, language: string): string {
  return String(value).replace(".", decimalMark(language));
}

/** Either mark will do, except where the page's language would take it to separate thousands. */
export function readNumber(typed: string, language: string): Reading {
  const text = typed
    .normalize("NFKC")
    .trim()
    .replace("−", "-")
    .replace("。", ".")
    .replace(/(?<=\d)[ _](?=\d{3}(?!\d))/g, "");
  const separatesThousands = /^[+-]?[1-9]\d{0,2}([.,])\d{3}$/.exec(text)?.[1];
  if (separatesThousands && separatesThousands !== decimalMark(language)) return { fault: "twoMeanings" };
  const value = /^[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?$/i.test(text) ? Number(text.replace(",", ".")) : NaN;
  return Number.isFinite(value) ? { value } : { fault: "notNumber" };
}
