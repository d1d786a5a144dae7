// The Content Security Policy of the site, and of a downloaded page. Neither can reach another origin.

/** `files` is where the page's files come from, and `script` allows its script. */
export function policy(files: string, script: string): string {
  const sources = (...all: string[]) => [...new Set(all)].join(" ");
  return [
    "default-src 'none'",
    `script-src ${script} 'wasm-unsafe-eval'`,
    `worker-src ${sources(files, "blob:")}`,
    `connect-src ${files}`,
    `font-src ${files}`,
    `img-src ${sources(files, "data:")}`,
    // The editor writes its own style sheet.
    `style-src ${files} 'unsafe-inline'`,
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; ");
}
