// Works out, from an outline, which locals are in scope and which breed's agent is the current one.
import type { Declared } from "../engine/protocol";
import type { Outline } from "./outline";
import { NAME } from "./vocabulary";

export interface Local {
  name: string;
  /** The code that declares it. */
  text: string;
  breed?: string;
}

const pattern = (source: string, flags = "") => new RegExp(source.replaceAll("NAME", NAME), `u${flags}`);

const TOKEN = pattern(String.raw`"[^"]*"?|\d[\d_.]*|NAME|\.\.|:=|\S`, "g");
const VARIABLE = pattern("^(?:let|var) +(NAME)[ :=]+(.*)");
const LOOP_VARIABLE = pattern(String.raw`(?:^repeat|\beach) +(NAME) +in +(.*)`);
const PARAMETER = pattern("(?<=[(,] *)(NAME) *: *([^,)]*)", "g");
const CONTROL_FLOW = /^(?:where|otherwise(?: +where)?|repeat|while|match)(?![\w-])/;

/** Each of these ends one expression and begins another. */
const SEPARATOR = /^(?:and|or|if|then|else|:=|[-+*/%<>=!,:])$/;
/** The candidate is the current agent in what follows one of these. */
const FILTER = /^(?:where|report|by|weighted|match)$/;
const GIVES_PATCHES = /^(?:patch(?:es)?(?:-in|-at|-.*ahead)?|neighbors[48]|neighbors?-at)$/;
const GIVES_PETS = /^(?:pets|neighbors|(?:in-|out-)?link-neighbors|end[12]|other-end)$/;
const GIVES_ITS_FIRST_ARGUMENT =
  /^(?:hatch|sprout|first|last|(?:pet|zone)-at|links?-with|(?:in|out)-links|create-link-\w+)$/;

/** A word or a sign, or all that a pair of brackets holds. */
type Token = string | Token[];

/** The tokens at each depth of the brackets that are still open, from the outermost. */
function nest(code: string): Token[][] {
  const depths: Token[][] = [[]];
  for (const token of code.match(TOKEN) ?? []) {
    if ("([".includes(token)) depths.push([]);
    else if (!")]".includes(token)) depths.at(-1)?.push(token);
    else if (depths.length > 1) depths.at(-2)?.push(depths.pop() ?? []);
  }
  return depths;
}

function lastExpression(tokens: Token[]): Token[] {
  const starts = tokens.map((token, n) => (typeof token === "string" && SEPARATOR.test(token) ? n + 1 : 0));
  return tokens.slice(starts.reduce((a, b) => Math.max(a, b), 0));
}

export class Scope {
  readonly locals: Local[] = [];
  /** The current agent's breed: "pets" for any pet, "patches", or "*" if it may be any, as in a def. */
  agent?: string;
  /** The name before the innermost open bracket. */
  callee = "";
  /** The breed of `mine`. */
  private asker?: string;
  /** What stands before the caret, within the innermost open bracket. */
  private tokens: Token[] = [];

  constructor(
    { heads, statement }: Outline,
    private readonly names: Declared[],
  ) {
    const section = heads[0]?.text ?? "";
    if (section === "brush:" || section === "patches:") this.agent = "patches";
    if (section === "defs:") this.agent = "*";
    heads.forEach(({ text, earlier }, depth) => {
      const namesBreed = depth === 1 && ["pets:", "view:", "links:"].includes(section);
      const hasParameters = section === "defs:" ? depth === 1 : heads[depth - 1]?.text === "actions:";
      // A section's name is no code, and nor is a button's.
      const isCode = depth > (section === "buttons:" ? 1 : 0);
      if (namesBreed) this.agent = text === "actions:" ? "pets" : this.breedIn(text);
      else if (hasParameters) this.addParameters(text);
      else if (isCode) this.enterBlock(text);
      for (const line of earlier) this.addLocal(VARIABLE, line);
    });
    this.enterStatement(statement);
  }

  /** The breed of what stands before the last dot; undefined if that is not known to be an agent. */
  get breedBeforeDot(): string | undefined {
    return this.breedAtEnd(this.tokens.slice(0, this.tokens.lastIndexOf(".")));
  }

  private addParameters(head: string): void {
    for (const [text, name = "", type = ""] of head.matchAll(PARAMETER))
      this.locals.push({ name, text, breed: this.breedIn(type) });
  }

  private addLocal(form: RegExp, code: string): void {
    const [text = "", name, value = ""] = form.exec(code) ?? [];
    if (name) this.locals.push({ name, text, breed: this.breedIn(value) });
  }

  private enterBlock(head: string): void {
    if (CONTROL_FLOW.test(head)) return this.addLocal(LOOP_VARIABLE, head.startsWith("repeat") ? head : "");
    // Any other line that names no breed, such as `ill | old:`, is an arm of a `match`.
    const isOfLocal = this.locals.some(({ name }) => head === `${name}:`);
    this.enter(this.breedIn(head) ?? (isOfLocal ? "*" : undefined));
  }

  private enter(breed: string | undefined): void {
    if (breed) [this.asker, this.agent] = [this.agent, breed];
  }

  private enterStatement(statement: string): void {
    for (const { index } of statement.matchAll(/\beach /g))
      this.addLocal(LOOP_VARIABLE, statement.slice(index));
    const depths = nest(statement.replace(CONTROL_FLOW, ""));
    depths.forEach((tokens, depth) => {
      const expression = lastExpression(tokens).filter((token) => token !== "not");
      // At the caret's own depth, the word that is being typed may follow the filter, as in `where hungry`.
      const isTyping = depth === depths.length - 1 && !/[ (]$/.test(statement);
      const filter = expression.at(isTyping ? -2 : -1);
      const isOverValues = expression.includes("each");
      if (typeof filter === "string" && FILTER.test(filter) && !isOverValues)
        this.enter(this.breedOfSet(expression.slice(0, expression.lastIndexOf(filter))));
    });
    this.tokens = depths.at(-1) ?? [];
    this.callee = String(depths.at(-2)?.at(-1) ?? "");
  }

  private breedIn(code: string): string | undefined {
    return this.breedOfSet(nest(code)[0] ?? []);
  }

  /** A set's source is the first thing in it that has a breed, as `birds` is in `5 nearest other birds`. */
  private breedOfSet(tokens: Token[]): string | undefined {
    for (const [n, token] of tokens.entries()) {
      if (typeof token === "string" && FILTER.test(token)) return undefined;
      const isOwner = tokens[n + 1] === "." || (Array.isArray(tokens[n + 1]) && tokens[n + 2] === ".");
      const breed = isOwner ? undefined : this.breedOfToken(token, tokens[n + 1]);
      if (breed) return breed;
    }
    return undefined;
  }

  private breedAtEnd(tokens: Token[]): string | undefined {
    const [before, last] = [tokens.at(-2), tokens.at(-1)];
    if (!Array.isArray(last)) return last && this.breedOfToken(last);
    return (
      (typeof before === "string" ? this.breedOfToken(before, last) : undefined) ?? this.breedOfSet(last)
    );
  }

  private breedOfToken(token: Token, next?: Token): string | undefined {
    if (Array.isArray(token)) return undefined;
    if (token === "self") return this.agent;
    if (token === "mine") return this.asker ?? this.agent;
    const local = this.locals.filter(({ name }) => name === token).at(-1);
    if (local) return local.breed;
    const declared = this.names.find(({ name }) => name === token);
    if (declared) return this.breedOfDeclared(declared);
    if (GIVES_ITS_FIRST_ARGUMENT.test(token) && Array.isArray(next)) return this.breedOfSet(next.slice(0, 1));
    if (GIVES_PATCHES.test(token)) return "patches";
    if (GIVES_PETS.test(token)) return "pets";
    return token === "links" ? "links" : undefined;
  }

  private breedOfDeclared(declared: Declared): string | undefined {
    if (isBreed(declared)) return declared.name;
    // In `target(a: number): birds = …`, this leaves the name, a colon and the type.
    const type = declared.text.replace(/\(.*?\)|=.*/g, "").match(TOKEN) ?? [];
    const last = type
      .slice(1)
      .filter((token) => token !== ":")
      .at(-1);
    if (last === "patch") return "patches";
    return this.names.find((other) => isBreed(other) && other.name === last)?.name;
  }
}

export function isBreed({ kind }: Declared): boolean {
  return kind === "breed" || kind === "linkBreed" || kind === "zoneBreed";
}
