// The three kinds of model that the lab opens: shipped ones, the followed file, and the user's own.
import { keyOf } from "../edits/keys";
import type { Entry } from "../engine/protocol";
import { safeStem } from "../file-names";
import type { OwnModel } from "./library";

export interface LabEntry extends Entry {
  /** Only one of the user's own models has this. Its `title` is their name for it, and its `name` suits a file. */
  id?: string;
}

export const isShipped = ({ id, path }: LabEntry): boolean => !id && !path;

/** What follows `#` in the page's address. The followed file needs none. */
export function hashOf(entry: LabEntry): string {
  if (entry.path) return "";
  return `#${entry.id ? keyOf(entry) : entry.name}`;
}

// The engine describes the other models, but an own model needs its card without being compiled.
function summaryOf(source: string): string {
  const paragraph = /^\s*((?:#+[ \t]*[^#\s].*\n?)+)/.exec(source.slice(0, 1000))?.[1] ?? "";
  return paragraph.replace(/^#+/gm, "").replace(/\s+/g, " ").trim();
}

/** The value of a key under `model:`. */
export function modelSetting(source: string, key: "opens-with" | "ticks-per-second"): string | undefined {
  const section = source.split(/^(?=[^\s#])/m).find((text) => text.startsWith("model:")) ?? "";
  return new RegExp(`^[ \\t]+${key}:[ \\t]*"?([^\\s#"]+)`, "m").exec(section)?.[1];
}

export function entryOf({ id, name, source }: OwnModel): LabEntry {
  return {
    id,
    name: safeStem(name),
    title: name,
    summary: summaryOf(source),
    subject: "",
    ticksPerSecond: Number(modelSetting(source, "ticks-per-second")) || undefined,
    source,
    params: {},
  };
}

const SUBJECTS = ["flocking", "biology", "society", "networks", "patterns", "other"] as const;
type Subject = (typeof SUBJECTS)[number];

export function bySubject(entries: Entry[]): { subject: Subject; entries: Entry[] }[] {
  const subjectOf = (entry: Entry) => SUBJECTS.find((subject) => subject === entry.subject) ?? "other";
  return SUBJECTS.map((subject) => ({
    subject,
    entries: entries.filter((entry) => subjectOf(entry) === subject),
  })).filter((group) => group.entries.length > 0);
}
