import license from "rollup-plugin-license";
import { defineConfig } from "vitest/config";

const outDir = process.env.SHOAL_PAGE_DIR ?? "dist";

// The program embeds exactly four files, so pictures and fonts go inside them.
export default defineConfig({
  base: "./", // a proxy may put the lab under any path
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
  test: { include: ["tests/*.test.ts"] },
});
