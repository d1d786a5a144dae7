// What outlives a reload. A browser may refuse to store anything, and the lab then works without.
import { effect, signal, type Signal } from "@preact/signals";

type Area = "localStorage" | "sessionStorage";

export function recall<T>(key: string, area: Area = "localStorage"): T | null {
  try {
    return JSON.parse(globalThis[area].getItem(`shoal.${key}`) ?? "null") as T | null;
  } catch {
    return null;
  }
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

export function rememberedSignal<T>(key: string, first: T): Signal<T> {
  const value = signal(recall<T>(key) ?? first);
  effect(() => void remember(key, value.value));
  return value;
}
