// One page of docs/, from Markdown to the manual's own form.
import Slugger from "github-slugger";
import { marked, type MarkedToken, type Token, type Tokens } from "marked";
import { textOf, type Element, type Page, type Piece, type Section } from "../src/manual/content";

const LINK_TO_A_PAGE = /^(?:([\w-]+)\.md)?(?:#(.*))?$/;

const element = (tag: string, children: Piece[]): Element => ({ tag, children });

function piecesOf(tokens: Token[], page: string): Piece[] {
  return (tokens as MarkedToken[]).flatMap((token) => convert(token, page));
}

function table({ header, rows }: Tokens.Table, page: string): Element {
  const row = (cells: Tokens.TableCell[], tag: string) =>
    element(
      "tr",
      cells.map((cell) => element(tag, piecesOf(cell.tokens, page))),
    );
  const body = rows.map((cells) => row(cells, "td"));
  return element("table", [element("thead", [row(header, "th")]), element("tbody", body)]);
}

// The lab serves nothing but the manual, so a link to anything else is left as its words.
function link({ href, tokens }: Tokens.Link, page: string): Piece[] {
  const children = piecesOf(tokens, page);
  const found = LINK_TO_A_PAGE.exec(href);
  return found ? [{ tag: "a", children, to: { page: found[1] ?? page, anchor: found[2] ?? "" } }] : children;
}

function convert(token: MarkedToken, page: string): Piece | Piece[] {
  switch (token.type) {
    case "heading":
      return element(`h${token.depth}`, piecesOf(token.tokens, page));
    case "paragraph":
      return element("p", piecesOf(token.tokens, page));
    case "blockquote":
    case "del":
    case "em":
    case "strong":
      return element(token.type, piecesOf(token.tokens, page));
    case "list":
      return element(token.ordered ? "ol" : "ul", piecesOf(token.items, page));
    case "list_item":
      return element("li", piecesOf(token.tokens, page));
    case "table":
      return table(token, page);
    case "code":
      return { tag: "pre", children: [token.text], language: token.lang };
    case "codespan":
      return element("code", [token.text]);
    case "link":
      return link(token, page);
    case "image":
      return element("em", [`Picture (docs/${token.href}): ${token.text}`]);
    case "text":
      return token.tokens ? piecesOf(token.tokens, page) : token.text.replaceAll("\n", " ");
    case "escape":
      return token.text;
    case "br":
      return " ";
    case "def":
    case "hr":
    case "html":
    case "space":
      return [];
  }
}

export function parsePage(name: string, markdown: string): Page {
  const slugger = new Slugger();
  const sections: Section[] = [];
  for (const block of piecesOf(marked.lexer(markdown), name)) {
    if (typeof block === "string") continue;
    if (/^h\d$/.test(block.tag)) {
      const title = textOf(block).trim();
      sections.push({ anchor: slugger.slug(title), title, level: Number(block.tag[1]), blocks: [] });
    }
    sections.at(-1)?.blocks.push(block);
  }
  if (!sections[0]) throw new Error(`docs/${name}.md has no heading`);
  return { name, title: sections[0].title, sections };
}
