// The words that mean something at the caret, with the likeliest first.
import reference from "virtual:reference";
import type { Declared } from "../engine/protocol";
import type { Entry } from "../manual/content";
import { uniqueBy } from "../unique";
import type { Outline } from "./outline";
import { isBreed, Scope, type Local } from "./scope";
import * as pets from "./vocabulary";

/** A word, and what there is to say of it. */
export interface Term {
  name: string;
  declared?: Declared;
  local?: Local;
  entries?: Entry[];
}

export const hasNote = ({ declared, local, entries }: Term): boolean =>
  !!(declared || local || entries?.length);

const entriesOf = (key: string) =>
  Object.hasOwn(reference.entries, key) ? reference.entries[key] : undefined;
const builtIn = (names: string[]) => names.map((name): Term => ({ name, entries: entriesOf(name) }));
const plain = (names: string[]) => names.map((name): Term => ({ name }));
const ownTerm = (declared: Declared): Term => ({ name: declared.name, declared });

const ofKind = (names: Declared[], ...kinds: Declared["kind"][]) =>
  names.filter(({ kind }) => kinds.includes(kind)).map(ownTerm);

/** The world and a view both have a `size:`. */
function keysOf(names: string[], isOfWorld: boolean): Term[] {
  const fits = ({ anchor }: Entry) => (anchor === "world") === isOfWorld;
  return names.map((name) => ({ name, entries: entriesOf(name)?.filter(fits) }));
}

function familyOf(breed: string, names: Declared[]): pets.Family {
  if (breed === "patches" || breed === "links") return breed;
  const kind = names.find((declared) => isBreed(declared) && declared.name === breed)?.kind;
  return kind === "linkBreed" ? "links" : kind === "zoneBreed" ? "zones" : "pets";
}

/** Its own fields and then the built-in ones. "pets" and "links" stand for any of their breeds, and "*" for all. */
function fieldsOf(breed: string, names: Declared[]): Term[] {
  const isOwner = (owner: string) => breed === "*" || breed === owner || breed === familyOf(owner, names);
  const families: pets.Family[] = breed === "*" ? ["pets", "patches"] : [familyOf(breed, names)];
  return [
    ...names.filter(({ kind, owner }) => kind === "field" && isOwner(owner)).map(ownTerm),
    ...families.flatMap((family) =>
      pets.BUILTIN_FIELDS[family].map((name) => ({ name, entries: entriesOf(`${family}.${name}`) })),
    ),
  ];
}

function actionsOf(breed: string | undefined, names: Declared[]): Term[] {
  if (!breed || familyOf(breed, names) !== "pets") return [];
  const canCall = ({ owner }: Declared) => !owner || owner === breed || breed === "pets";
  return names.filter((declared) => declared.kind === "action" && canCall(declared)).map(ownTerm);
}

function afterDot(scope: Scope, names: Declared[]): Term[] {
  const breed = scope.breedBeforeDot;
  if (!breed) return [...plain(["x", "y", "z"]), ...fieldsOf("*", names)];
  return [...fieldsOf(breed, names), ...builtIn(familyOf(breed, names) === "pets" ? ["patch"] : [])];
}

/** These take the name of a field that is not the current agent's. */
function fieldArguments(callee: string, names: Declared[]): Term[] {
  if (/^(?:diffuse|measure-hops)$/.test(callee)) return ofKind(names, "field");
  const isOfPatches = /^(?:diffuse4|measure-walk|sample|uphill|downhill|follow-patch-gradient)$/.test(callee);
  return isOfPatches ? fieldsOf("patches", names).filter(({ declared }) => declared) : [];
}

function inCode(outline: Outline, names: Declared[]): Term[] {
  const scope = new Scope(outline, names);
  if (isAfterDot(outline.line)) return afterDot(scope, names);
  if (/^neighbors?-at$/.test(scope.callee)) return builtIn(pets.WAYS);
  const locals = scope.locals.map((local) => ({ name: local.name, local })).reverse();
  // A local hides a field of the same name.
  const isHidden = ({ name }: Term) => locals.some((local) => local.name === name);
  const fields = scope.agent ? fieldsOf(scope.agent, names).filter((field) => !isHidden(field)) : [];
  return [
    ...fieldArguments(scope.callee, names),
    ...fields.filter(({ declared }) => declared),
    ...locals,
    ...fields.filter(({ declared }) => !declared),
    ...actionsOf(scope.agent, names),
    ...ofKind(names, "breed", "linkBreed", "zoneBreed", "param", "memory", "def", "value", "monitor"),
    ...builtIn(pets.KEYWORDS),
    ...builtIn(reference.builtins),
  ];
}

function inQuotes({ statement, heads }: Outline): Term[] {
  if (heads[0]?.text !== "view:") return [];
  if (/scale\( *"[^"]*$/.test(statement)) return plain(pets.PALETTES);
  if (statement.startsWith("shape")) return plain(pets.SHAPES);
  return /^(?:color|background)/.test(statement) ? plain(pets.COLOURS) : [];
}

const typesOf = (names: Declared[]) => [...builtIn(pets.TYPES), ...names.filter(isBreed).map(ownTerm)];

/** In `name: type = value`, or in the head of a def or an action. A new name is the user's to choose. */
function inDeclaration(outline: Outline, names: Declared[]): Term[] {
  if (outline.statement.includes("=")) return inCode(outline, names);
  if (/\[[^\]]*$/.test(outline.statement)) return ofKind(names, "param");
  return /: *(?:list +of +)?[^\s,|]*$/.test(outline.statement) ? typesOf(names) : [];
}

function inView(outline: Outline, names: Declared[]): Term[] {
  const { statement, heads } = outline;
  if (/^bar *:/.test(statement)) return ofKind(names, "monitor");
  if (statement.includes(":")) return inCode(outline, names);
  if (heads[1]) return keysOf(pets.VIEW_KEYS[familyOf(heads[1].text.slice(0, -1).trim(), names)], false);
  const breeds = ofKind(names, "breed", "linkBreed").map((term) => ({ ...term, name: `${term.name}:` }));
  return [...breeds, ...plain(["patches:"]), ...keysOf(pets.OVERLAY_KEYS, false)];
}

function inPlots(outline: Outline, names: Declared[]): Term[] {
  const { statement } = outline;
  if (/^[^:]*: *(?:lines|path)\(/.test(statement)) return ofKind(names, "monitor");
  if (statement.includes("(")) return inCode(outline, names);
  return statement.includes(":") ? builtIn(pets.PLOT_KINDS) : [];
}

function inWorld(outline: Outline, names: Declared[]): Term[] {
  const [key = "", value] = outline.statement.split(":");
  if (value === undefined) return keysOf(pets.WORLD_KEYS, true);
  const choices = pets.WORLD_CHOICES.get(key.trim());
  return choices ? builtIn(choices) : inCode(outline, names);
}

/** A line of `links:` or `zones:` that declares a breed. */
function inBreedHead({ statement }: Outline, word: string, rest: Term[]): Term[] {
  const count = statement.split(/ +/).length;
  return count === 1 ? plain([word]) : count === 2 ? [] : rest;
}

function inStatement(outline: Outline, names: Declared[]): Term[] {
  if (/^(?:let|var) [^=]*$/.test(outline.statement)) return inDeclaration(outline, names);
  return /\beach +\S*$/.test(outline.statement) ? [] : inCode(outline, names);
}

function inSection(outline: Outline, names: Declared[]): Term[] {
  const { heads, statement } = outline;
  const isTopmost = heads.length === 1;
  const hasKey = statement.includes(":");
  switch (heads[0]?.text) {
    case undefined:
      return /^stop when /.test(statement) ? inCode(outline, names) : builtIn(pets.SECTIONS);
    case "model:":
      return hasKey ? [] : plain(pets.MODEL_KEYS);
    case "world:":
      return inWorld(outline, names);
    case "params:":
      if (!statement.includes("=")) return inDeclaration(outline, []);
      if (/slider\(/.test(statement)) return plain(["step"]);
      return [...builtIn([...pets.CONTROLS, "true", "false"]), ...ofKind(names, "value")];
    case "presets:":
      return hasKey ? [...ofKind(names, "param", "value"), ...builtIn(["true", "false"])] : [];
    case "memory:":
    case "monitors:":
    case "patches:":
      return inDeclaration(outline, names);
    case "pets:":
      if (heads.slice(0, -1).some(({ text }) => text === "actions:")) return inStatement(outline, names);
      if (hasKey) return inDeclaration(outline, names);
      return heads.at(-1)?.text === "actions:" ? [] : builtIn(["actions:"]);
    case "links:":
      if (!isTopmost) return inDeclaration(outline, names);
      return inBreedHead(outline, "link", [...builtIn(pets.LINK_WORDS), ...ofKind(names, "breed", "param")]);
    case "zones:":
      if (!isTopmost) return inDeclaration(outline, names);
      return inBreedHead(outline, "zone", [...plain(["size"]), ...ofKind(names, "param")]);
    case "walls:":
      return statement.includes("(") ? inCode(outline, names) : builtIn(pets.WALL_SHAPES);
    case "defs:":
      return isTopmost ? inDeclaration(outline, names) : inStatement(outline, names);
    case "buttons:":
      return isTopmost ? [] : inStatement(outline, names);
    case "plots:":
      return inPlots(outline, names);
    case "view:":
      return inView(outline, names);
    default:
      return inStatement(outline, names);
  }
}

const AFTER_DOT = new RegExp(String.raw`(?:${pets.NAME}|[)\]])\.(?:${pets.NAME}-?)?$`, "u");

export function isAfterDot(line: string): boolean {
  return AFTER_DOT.test(line);
}

/** Of two with one name, only the first is in sight. */
export function termsAt(outline: Outline, names: Declared[]): Term[] {
  if (outline.inside === "comment") return [];
  const terms = outline.inside === "quotes" ? inQuotes(outline) : inSection(outline, names);
  return uniqueBy(terms, ({ name }) => name);
}

/** The term for a word that ends where the outline does. */
export function termFor(word: string, outline: Outline, names: Declared[]): Term | undefined {
  const terms = termsAt(outline, names);
  if (outline.inside !== "code" || terms.length === 0) return undefined;
  const inSight = terms.find(({ name }) => name === word || name === `${word}:`);
  if (inSight || !outline.heads[0] || terms.every(({ name }) => name.endsWith(":"))) return inSight;
  // A dot may also reach a def or a built-in, and the light reading may have missed a field's breed.
  const declared = names.find(({ name }) => name === word);
  return declared ? ownTerm(declared) : builtIn([word]).find(({ entries }) => entries);
}
