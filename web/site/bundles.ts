// The bundles that go into the site as files of its own: the downloaded page's parts, and the service worker.
import { createHash } from "node:crypto";
import { resolve } from "node:path";
import { build, mergeConfig, type InlineConfig, type Rollup } from "vite";
import type { Page } from "../src/manual/content";
import { reference } from "../manual/plugin";
import type { Licences } from "./licences";
import { policy } from "./policy";

export const ENGINE_FOLDER = resolve(process.env.SHOAL_ENGINE_DIR ?? "../build-wasm/bin");

/** A classic script runs from a file, and whichever type a server gives it. A module does neither. */
export function labConfig(host: "site" | "file", manual: Page[]): InlineConfig {
  return {
    base: "./",
    // licences.txt has them all.
    esbuild: { legalComments: "none" },
    plugins: [reference(manual)],
    resolve: { alias: { "@host": resolve(`src/hosts/${host}.ts`), "@engine": ENGINE_FOLDER } },
    build: {
      target: "es2022",
      cssCodeSplit: false,
      modulePreload: false,
      chunkSizeWarningLimit: Infinity,
      rollupOptions: { output: { format: "iife" } },
    },
  };
}

async function bundle(input: string, config: InlineConfig, licences: Licences) {
  const inMemory: InlineConfig = {
    configFile: false,
    logLevel: "warn",
    plugins: [licences.gatherer()],
    worker: { plugins: () => [licences.gatherer()] },
    build: {
      write: false,
      assetsInlineLimit: Infinity,
      rollupOptions: { input, output: { format: "iife" } },
    },
  };
  const { output } = (await build(mergeConfig(config, inMemory))) as Rollup.RollupOutput;
  const [script, ...assets] = output;
  return { script: script.code, assets: assets.filter((file) => file.type === "asset") };
}

export async function serviceWorker(licences: Licences): Promise<string> {
  return (await bundle("offline/service-worker.ts", {}, licences)).script;
}

/** The `PageParts` of src/share/page.ts, as JSON. Bundle all else first, so that its licences are whole. */
export async function pageParts(manual: Page[], licences: Licences): Promise<string> {
  const bundled = await bundle("src/main.tsx", labConfig("file", manual), licences);
  const [style, stray] = bundled.assets;
  if (!style || stray) throw new Error("a downloaded page must have one style sheet, and no other file");
  // These would end the script's element, or hide its end.
  const script = bundled.script.replace(/<(\/script|!--)/gi, "\\x3c$1");
  const hash = createHash("sha256").update(script).digest("base64");
  return JSON.stringify({
    policy: policy("data:", `'sha256-${hash}'`),
    style: style.source,
    script,
    manual,
    licences: licences.text(),
  });
}
