import { defineConfig } from "@playwright/test";
import { execSync } from "node:child_process";

export default defineConfig({
  testDir: "e2e",
  outputDir: "../build/browser-results",
  workers: 2,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  reporter: "list",
  use: {
    viewport: { width: 1200, height: 760 },
    locale: "en-GB",
    launchOptions: {
      executablePath: process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim(),
      // WebGL without a graphics card, and no calls home.
      args: ["--enable-unsafe-swiftshader", "--disable-background-networking", "--disable-component-update"],
    },
  },
  projects: [
    { name: "lab", testMatch: "*.spec.ts", testIgnore: "e2e/site/*" },
    // The tests of working offline let the service worker in. In the others it would only copy the site again.
    { name: "site", testMatch: "*.spec.ts", use: { serviceWorkers: "block" } },
    { name: "pictures", testMatch: "pictures.ts" },
  ],
});
