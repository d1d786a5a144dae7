// The lab as one HTML file, with a model in it. Such a file has its own reader, so this is no stored format.
import type { Page } from "../manual/content";
import type { Shared } from "./link";

/** What is the same in every downloaded page. site/bundles.ts makes it. */
export interface PageParts {
  /** Its Content Security Policy, which has the script's hash. */
  policy: string;
  style: string;
  script: string;
  manual: Page[];
  licences: string;
}

export interface Carried {
  shared: Shared;
  maps: { field: string; name: string; base64: string }[];
  /** Of the site that the page came from. */
  labAddress: string;
}

// With no `<` in it, no text can end the element or open a comment.
const dataBlock = (id: string, value: unknown) =>
  `<script type="application/json" id="${id}">${JSON.stringify(value).replaceAll("<", "\\u003c")}</script>`;

export function pageText({ policy, style, script, manual, licences }: PageParts, carried: Carried): string {
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" id="page-policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>Shoal</title>
<style id="page-style">${style}</style>
</head>
<body>
<noscript>The Shoal lab needs JavaScript.</noscript>
${dataBlock("page-carried", carried)}
${dataBlock("page-manual", manual)}
${dataBlock("page-licences", licences)}
<script id="page-script">${script}</script>
</body>
</html>
`;
}

const textOf = (id: string) => document.getElementById(id)?.textContent ?? "";

/** In a downloaded page, its model. */
export const ownCarried = (): Carried => JSON.parse(textOf("page-carried"));

/** In a downloaded page, the parts that it was made of. */
export function ownParts(): PageParts {
  return {
    policy: document.getElementById("page-policy")?.getAttribute("content") ?? "",
    style: textOf("page-style"),
    script: textOf("page-script"),
    manual: JSON.parse(textOf("page-manual")),
    licences: JSON.parse(textOf("page-licences")),
  };
}
