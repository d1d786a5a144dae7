// Builds the lab as a static site, with the engine that `./dev site` has compiled to WebAssembly.
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { defineConfig, mergeConfig, type Plugin } from "vite";
import { readPages } from "../manual/pages";
import { ENGINE_FOLDER, labConfig, pageParts, serviceWorker } from "./bundles";
import { Licences } from "./licences";
import { policy } from "./policy";

const hashOf = (content: string | Uint8Array) =>
  createHash("sha256").update(content).digest("hex").slice(0, 12);

function files(contents: Record<string, string>): Plugin {
  return {
    name: "files",
    generateBundle() {
      for (const [fileName, source] of Object.entries(contents))
        this.emitFile({ type: "asset", fileName, source });
    },
  };
}

// The page takes this away. Until then it cannot know the visitor's language, so there are no words but the name.
const SPLASH = '<p id="splash" class="loading">Shoal</p>';

const index: Plugin = {
  name: "index",
  transformIndexHtml: {
    order: "post",
    handler: (html) =>
      html
        .replace(
          "<title>",
          `<meta http-equiv="Content-Security-Policy" content="${policy("'self'", "'self'")}" />\n$&`,
        )
        .replace('type="module"', "defer")
        .replaceAll(" crossorigin", "")
        .replace("</body>", `${SPLASH}\n$&`),
  },
};

/** Gives the service worker the list of all the other files. A change to any of them thus changes it too. */
function offline(script: string): Plugin {
  return {
    name: "offline",
    generateBundle: {
      order: "post",
      handler(_, bundle) {
        const entries = Object.entries(bundle).map(([url, file]) => {
          const isNamedByContent = url.startsWith("assets/") || file.type === "chunk";
          return { url, revision: isNamedByContent ? null : hashOf(file.source) };
        });
        const source = `const SITE_FILES = ${JSON.stringify(entries)};\n${script}`;
        this.emitFile({ type: "asset", fileName: "offline.js", source });
      },
    },
  };
}

export default defineConfig(async () => {
  if (!existsSync(join(ENGINE_FOLDER, "engine.wasm")))
    throw new Error(`There is no engine.wasm in ${ENGINE_FOLDER}. Run ./dev site, which builds it.`);
  const pages = readPages("../docs");
  const licences = new Licences(ENGINE_FOLDER);
  const worker = await serviceWorker(licences);
  const parts = await pageParts(pages, licences);
  const manual = JSON.stringify(pages);
  const manualAddress = `assets/manual-${hashOf(manual)}.json`;
  const partsAddress = `assets/page-parts-${hashOf(parts)}.json`;

  return mergeConfig(labConfig("site", pages), {
    plugins: [
      files({ [manualAddress]: manual, [partsAddress]: parts, "licences.txt": licences.text() }),
      index,
      offline(worker),
    ],
    define: {
      "import.meta.env.MANUAL_ADDRESS": JSON.stringify(manualAddress),
      "import.meta.env.PAGE_PARTS_ADDRESS": JSON.stringify(partsAddress),
    },
    build: {
      outDir: process.env.SHOAL_SITE_DIR ?? "../dist/site",
      emptyOutDir: true,
      reportCompressedSize: false,
      // So that nothing is fetched before it is wanted.
      assetsInlineLimit: 0,
    },
  });
});
