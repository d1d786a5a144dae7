// One page of the manual.
import { highlightCode } from "@lezer/highlight";
import { h, type ComponentChild, type ComponentChildren } from "preact";
import { petsLanguage, petsStyle } from "../editor/pets";
import { PASSAGE_TAGS, textOf, type Page, type Piece } from "../manual/content";
import { hashOf, reader, type Place } from "../manual/reader";

const PASSAGES = PASSAGE_TAGS.join();

export function ManualLink({ to, children }: { to: Place; children: ComponentChildren }) {
  const follow = (event: MouseEvent) => {
    // With one of these keys, the browser opens it in another tab.
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    reader.open(to);
  };
  return (
    <a href={hashOf(to)} onClick={follow}>
      {children}
    </a>
  );
}

function coloured(source: string): ComponentChild[] {
  const pieces: ComponentChild[] = [];
  highlightCode(
    source,
    petsLanguage.parser.parse(source),
    petsStyle,
    (text, classes) => pieces.push(classes ? <span class={classes}>{text}</span> : text),
    () => pieces.push("\n"),
  );
  return pieces;
}

/** A name would otherwise be broken at its hyphens. */
function unbroken(code: string): ComponentChild[] {
  const fitsOnALine = (word: string) => word.includes("-") && word.length <= 30;
  return code.split(/( )/).map((word) => (fitsOnALine(word) ? <span class="unbroken">{word}</span> : word));
}

function draw(piece: Piece): ComponentChild {
  if (typeof piece === "string") return piece;
  const { tag, to, language } = piece;
  if (tag === "code") return <code>{unbroken(textOf(piece))}</code>;
  const children = language === "pets" ? coloured(textOf(piece).trimEnd()) : piece.children.map(draw);
  if (to) return <ManualLink to={to}>{children}</ManualLink>;
  // The lab's own name is the page's first heading.
  if (/^h[1-5]$/.test(tag)) return h(`h${Number(tag[1]) + 1}`, null, children);
  const element = h(tag, null, children);
  return tag === "table" ? <div class="table">{element}</div> : element;
}

export function ManualPage({ page }: { page: Page }) {
  return (
    <article lang="en">
      {page.sections.map(({ anchor, blocks }) => (
        <section data-anchor={anchor}>{blocks.map(draw)}</section>
      ))}
    </article>
  );
}

/** The row or paragraph that a place points at, or else its section. */
export function elementAt(holder: Element, { anchor, form, passage }: Place): Element | undefined {
  const section = [...holder.querySelectorAll("section")].find(({ dataset }) => dataset.anchor === anchor);
  if (!section) return undefined;
  if (passage !== undefined) return section.querySelectorAll(PASSAGES)[passage] ?? section;
  const found = [
    ...section.querySelectorAll("td:first-child code"),
    ...section.querySelectorAll("code"),
  ].find(({ textContent }) => textContent === form);
  return found?.closest(PASSAGES) ?? section;
}
