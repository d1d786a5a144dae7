// The seed and the params that the user has chosen. They outlive a reload, in this tab alone.
import { signal } from "@preact/signals";
import type { Param, Params, Start } from "../engine/protocol";
import { isParams, isSeed } from "../engine/start";
import { fieldsOf, recall, remember } from "./storage";

const FORMAT_VERSION = 1;

/** What this tab had chosen before a reload, if it was for that model. */
function recallFor(wanted: string): { seed: number; values: Params; defaults: Params } | null {
  const { version, model, seed, values, defaults } = fieldsOf(recall("setup", "sessionStorage"));
  const isWhole = version === FORMAT_VERSION && isSeed(seed) && isParams(values) && isParams(defaults);
  return isWhole && model === wanted ? { seed, values, defaults } : null;
}

export const freshSeed = (): number => 1 + Math.floor(Math.random() * 999_999);

export class Setup {
  readonly seed = signal(freshSeed());
  /** Only the params that the user has set, so that the rest follow edits to their defaults. */
  readonly values = signal<Params>({});

  private model = "";
  private defaults: Params = {};

  get start(): Start {
    return { seed: this.seed.value, params: this.values.value, defaults: this.defaults };
  }

  /** Says whether it goes on from before a reload. */
  open(model: string, values: Params): boolean {
    const resumed = recallFor(model);
    this.model = model;
    this.defaults = resumed?.defaults ?? {};
    this.choose(resumed?.values ?? values, resumed?.seed);
    return resumed !== null;
  }

  /** Forgets the defaults too, since these values were not set against them. */
  replace(values: Params, seed: number): void {
    this.defaults = {};
    this.choose(values, seed);
  }

  choose(values: Params, seed = this.seed.value): void {
    this.values.value = values;
    this.seed.value = seed;
    const { model, defaults } = this;
    remember("setup", { version: FORMAT_VERSION, model, seed, values, defaults }, "sessionStorage");
  }

  /** A param whose default has been edited loses the value that was set. The engine has gone by the same rule. */
  followDefaults(params: Param[]): void {
    const changed = params.filter(
      ({ name, value }) => Object.hasOwn(this.defaults, name) && this.defaults[name] !== value,
    );
    const kept = Object.entries(this.values.value).filter(
      ([key]) => !changed.some(({ name }) => name === key),
    );
    this.defaults = {
      ...this.defaults,
      ...Object.fromEntries(params.map(({ name, value }) => [name, value])),
    };
    this.choose(Object.fromEntries(kept));
  }
}
