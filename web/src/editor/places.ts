import type { Text } from "@codemirror/state";
import { clamp } from "../clamp";
import type { Diagnostic } from "../engine/protocol";

export type Place = Pick<Diagnostic, "line" | "column" | "length">;

/** The engine counts characters, and the editor UTF-16 units. */
export function rangeOf(text: Text, { line, column, length }: Place): { from: number; to: number } {
  const found = text.line(clamp(line, 1, text.lines));
  const characters = [...found.text];
  const offset = (count: number) => found.from + characters.slice(0, Math.max(count, 0)).join("").length;
  return { from: offset(column - 1), to: offset(column - 1 + length) };
}
