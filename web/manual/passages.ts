// Cuts a page of the reference into its tables' rows and its sentences.
import {
  elementsIn,
  quotedIn,
  subjectOf,
  textOf,
  type Element,
  type Entry,
  type Page,
  type Piece,
} from "../src/manual/content";

export interface Passage extends Entry {
  /** It is a row that only lists built-ins, which another page explains. */
  isIndex?: boolean;
}

type Words = Pick<Passage, "forms" | "text" | "isIndex">;

/** The heading of any other column begins the sentence that its cells end, as "A unit vector along" does. */
const PLAIN_HEADING = /^(Result|Does|Meaning|Members|Values|Notes|Is|Shows|Each line under it)$/;
/** Tables that begin with these have examples or figures, and no forms. */
const OTHER_HEADING = /^(The line|Query|Limit)$/;

const proseOf = (piece: Piece) => textOf(piece, "`").trim();

/** Those of a row's forms, or that of a sentence which begins with code. */
export function subjectsOf({ forms, text }: Entry): string[] {
  return (forms.length > 0 || !text.startsWith("`") ? forms : quotedIn(text).slice(0, 1)).map(subjectOf);
}

function wholeText(cell: string, heading: string, above?: Words): string {
  if (above && cell.startsWith("The same,")) return cell.replace("The same", `As \`${above.forms[0]}\``);
  if (!cell || PLAIN_HEADING.test(heading)) return cell;
  return `${heading}: ${cell.charAt(0).toLowerCase()}${cell.slice(1)}`;
}

function rowsOf(table: Element): Words[] {
  const headings = elementsIn([table], "th").map(proseOf);
  if (OTHER_HEADING.test(headings[0] ?? "")) return [];
  const isIndex = headings[1] === "Built-ins";
  const column = isIndex || headings[1] === "Field" ? 1 : 0;
  // A view's keys say whom they are for before they say what they mean.
  const textColumn = headings[1] === "For" ? 2 : column + 1;
  const rows: Words[] = [];
  for (const row of elementsIn([table], "tr").slice(1)) {
    const cells = elementsIn([row], "td").map(proseOf);
    const forms = quotedIn(cells[column] ?? "");
    const text = wholeText(cells[textColumn] ?? "", headings[textColumn] ?? "", rows.at(-1));
    if (isIndex) rows.push({ forms, text, isIndex });
    else if (forms.length > 0) rows.push({ forms, text });
  }
  return rows;
}

function sentencesOf(paragraph: Element): Words[] {
  const sentences = proseOf(paragraph).split(/(?<=[\w`)]\.) (?=[A-Z`])/);
  return sentences.map((text) => ({ forms: [], text }));
}

export function passagesOf({ name, sections }: Page): Passage[] {
  return sections.flatMap(({ anchor, title, blocks }) =>
    elementsIn(blocks, "table", "p", "li")
      .flatMap((block) => (block.tag === "table" ? rowsOf(block) : sentencesOf(block)))
      .map((words) => ({ ...words, page: name, anchor, topic: title })),
  );
}
