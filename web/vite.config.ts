import { resolve } from "node:path";
import license from "rollup-plugin-license";
import { defineConfig } from "vitest/config";
import { manual } from "./manual/plugin";

const outDir = process.env.SHOAL_PAGE_DIR ?? "dist";

// The program embeds only the files that src/lab/CMakeLists.txt lists, so pictures and fonts go inside them.
export default defineConfig({
  base: "./", // a proxy may put the lab under any path
  plugins: [manual("../docs")],
  resolve: { alias: { "@host": resolve("src/hosts/server.ts") } },
  build: {
    outDir,
    emptyOutDir: true,
    assetsInlineLimit: Infinity,
    chunkSizeWarningLimit: 2000,
    rollupOptions: {
      output: { entryFileNames: "lab.js", assetFileNames: "lab[extname]" },
      plugins: [license({ thirdParty: { output: `${outDir}/licences.txt` } })],
    },
  },
  test: { include: ["tests/**/*.test.ts"] },
});
