// Short reports of what has just been done. Those that can be undone pile up, so Undo goes back step by step.
import { computed, signal } from "@preact/signals";

export interface Toast {
  lines: string[];
  undo?: () => void;
}

const pile = signal<Toast[]>([]);

export const toast = computed(() => pile.value.at(-1));

export function report(lines: string[], undo?: () => void): void {
  if (lines.length > 0) pile.value = [...pile.value.filter((earlier) => earlier.undo), { lines, undo }];
}

export function undoLatest(): void {
  const undo = toast.value?.undo;
  if (!undo) return;
  pile.value = pile.value.slice(0, -1);
  undo();
}

export function dismissToasts(): void {
  pile.value = [];
}
