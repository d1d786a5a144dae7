// The licences of all that the site holds, gathered from its several bundles.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import license from "rollup-plugin-license";
import type { Plugin } from "vite";

// A style sheet names the font, so no bundle has it as a module.
const FONT_LICENCE = "node_modules/@fontsource-variable/inter/LICENSE";

export class Licences {
  private readonly packages = new Map<string | null, string>();

  constructor(private readonly engineFolder: string) {}

  gatherer(): Plugin {
    return license({
      thirdParty: (packages) => packages.forEach((one) => this.packages.set(one.name, one.text())),
    });
  }

  text(): string {
    const files = ["../LICENSE", FONT_LICENCE, join(this.engineFolder, "engine-licences.txt")];
    const [shoal, ...others] = files.map((file) => readFileSync(file, "utf8"));
    return [shoal, ...[...this.packages.values()].sort(), ...others].join("\n\n---\n\n");
  }
}
