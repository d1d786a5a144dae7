// What outlives a reload. A browser may refuse to store anything, and the lab then works without.
import { effect, signal, type Signal } from "@preact/signals";

export type Area = "localStorage" | "sessionStorage";

/** It may be anything, since any version of the page, or any other page at this address, may have stored it. */
export function recall(key: string, area: Area = "localStorage"): unknown {
  try {
    return JSON.parse(globalThis[area].getItem(`shoal.${key}`) ?? "null");
  } catch {
    return null;
  }
}

export type Fields = Record<string, unknown>;

/** What is no object has none. */
export function fieldsOf(value: unknown): Fields {
  return typeof value === "object" && value !== null ? (value as Fields) : {};
}

/** Says whether it could. */
export function remember(key: string, value: unknown, area: Area = "localStorage"): boolean {
  try {
    globalThis[area].setItem(`shoal.${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

export function forget(key: string, area: Area = "localStorage"): void {
  try {
    globalThis[area].removeItem(`shoal.${key}`);
  } catch {
    // Then nothing was stored.
  }
}

/** What follows the prefix, in each key that has it. */
export function namesUnder(prefix: string, area: Area = "localStorage"): string[] {
  const start = `shoal.${prefix}`;
  try {
    const keys = Object.keys(globalThis[area]).filter((key) => key.startsWith(start));
    return keys.map((key) => key.slice(start.length));
  } catch {
    return [];
  }
}

/** Calls back when another tab changes a key that has the prefix. */
export function watchUnder(prefix: string, onChange: (name: string) => void): void {
  const start = `shoal.${prefix}`;
  addEventListener("storage", ({ key }) => key?.startsWith(start) && onChange(key.slice(start.length)));
}

/** It begins as the first of the choices, unless another was remembered. */
export function rememberedSignal<T>(key: string, choices: [T, ...T[]]): Signal<T> {
  const stored = recall(key);
  const value = signal(choices.find((choice) => choice === stored) ?? choices[0]);
  effect(() => void remember(key, value.value));
  return value;
}
