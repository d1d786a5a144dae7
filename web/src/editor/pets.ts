// Pets for CodeMirror: colours and indents. Mistakes come from the engine's own compiler.
import { HighlightStyle, StreamLanguage, type StringStream } from "@codemirror/language";
import { tags } from "@lezer/highlight";
import * as vocabulary from "./vocabulary";

const words = (text: string) => new Set(text.split(/\s+/));

const KEYWORDS =
  words(`let where otherwise match repeat while create hatch sprout die kill diffuse return if then
  else and or not in other here around report in-radius in-square in-cone actions pet from`);
const QUERIES = words(`count any one-of nearest sum mean min max median stdev min-one-of max-one-of random`);
const CONSTANTS = words("true false nobody self mine patch pi tick");
const TYPES = words("number boolean vector agents");
const NAME = new RegExp(`^${vocabulary.NAME}`, "u");
const VIEW_KEYS = new Set([vocabulary.OVERLAY_KEYS, ...Object.values(vocabulary.VIEW_KEYS)].flat());

// These words may also be a model's own names, so each is coloured only where what follows gives it away.
const STARTS_A_VALUE =
  /^ +(?!(?:where|here|and|or|then|else|in|in-[a-z]+|report|match|by|on)(?![\w-]))[\p{L}\d([]/u;
const CONTEXTUAL: Record<string, [style: string, follows: RegExp]> = {
  var: ["keyword", /^ +\p{L}[^ :=]* *(?:=|: *\S)/u],
  break: ["keyword", /^ *(?:#.*)?$/],
  each: ["keyword", /^ +\p{L}\S* +in /u],
  by: ["keyword", /^ +\(/],
  weighted: ["keyword", /^ +\(/],
  on: ["keyword", STARTS_A_VALUE],
  first: ["macroName", STARTS_A_VALUE],
  all: ["macroName", STARTS_A_VALUE],
  list: ["macroName", STARTS_A_VALUE],
  voronoi: ["macroName", STARTS_A_VALUE],
  over: ["keyword", STARTS_A_VALUE],
  "die-link": ["keyword", /^ *(?:#.*)?$/],
};

// The head of a breed of links or of zones. Its first name is the breed's, whatever word that is.
const BREED_HEAD = /^ +(?:link +\p{L}[^:=]*|zone +\p{L}\S* +size [^:]*):/u;
const BREED_HEAD_WORDS = words("directed undirected decay between size");

function isWordOfBreedHead(word: string, stream: StringStream): boolean {
  const head = BREED_HEAD.exec(stream.string);
  if (!head || stream.pos >= head[0].length) return false;
  const before = stream.string.slice(0, stream.start).trim();
  return before === "" || (before.includes(" ") && BREED_HEAD_WORDS.has(word));
}

interface State {
  inComment: boolean;
  section: string;
}

function token(stream: StringStream, state: State): string | null {
  if (state.inComment || stream.match('"""')) {
    state.inComment = !stream.match(/^.*?"""/);
    if (state.inComment) stream.skipToEnd();
    return "comment";
  }
  if (stream.sol() && stream.match(/^(?:step (?:together|staged)|stop when|[a-z]+(?=:))/)) {
    state.section = stream.current();
    return "heading";
  }
  if (stream.eatSpace()) return null;
  if (stream.match(/^#.*/)) return "comment";
  if (stream.match(/^"[^"]*"?/)) return "string";
  if (stream.match(/^\d[\d_]*(?:\.\d[\d_]*)?(?:e[+-]?\d+)?/i)) return "number";
  if (stream.match(/^list +of(?= )/)) return "typeName";
  if (!stream.match(NAME)) {
    stream.next();
    return null;
  }
  const word = stream.current();
  if (KEYWORDS.has(word) || isWordOfBreedHead(word, stream)) return "keyword";
  if (state.section === "view" && VIEW_KEYS.has(word + stream.peek())) return "propertyName";
  const contextual = Object.hasOwn(CONTEXTUAL, word) ? CONTEXTUAL[word] : undefined;
  if (contextual && stream.match(contextual[1], false)) return contextual[0];
  if (CONSTANTS.has(word)) return "number";
  if (TYPES.has(word)) return "typeName";
  return QUERIES.has(word) || stream.peek() === "(" ? "macroName" : null;
}

export const petsLanguage = StreamLanguage.define<State>({
  name: "pets",
  startState: () => ({ inComment: false, section: "" }),
  token,
  languageData: { commentTokens: { line: "#" } },
});

export const petsStyle = HighlightStyle.define([
  { tag: tags.heading, color: "var(--accent)", fontWeight: "700" },
  { tag: [tags.keyword, tags.propertyName], color: "var(--code-keyword)" },
  { tag: [tags.macroName, tags.typeName], color: "var(--accent)" },
  { tag: [tags.number, tags.string], color: "var(--code-literal)" },
  { tag: tags.comment, color: "var(--muted)" },
]);
