// A project's files: its scripts, data and declared fields, each read when it is first needed.
import { BUILT_IN } from "./builtins.js";
import { Fault } from "./faults.js";
import { deepFreeze } from "./values.js";

const PACKAGE = String.raw`(?:dependencies/(?<owner>@[^/]+)/(?<package>[^/]+)/)*`;
const BEHAVIOR = new RegExp(String.raw`^${PACKAGE}src/behaviors/(?<file>[^/]+\.(?:js|py|rs))$`);
const KEYS = new RegExp(String.raw`^${PACKAGE}src/behaviors/[^/]+\.js\.json$`);
const DATA = new RegExp(String.raw`^${PACKAGE}data/(?<file>[^/]+\.(?:csv|json))$`, "i");

export class Project {
  /** @type {string[]} */
  files = JSON.parse(shoalHost.files());
  /** @type {Map<string, string>} by every name that a behaviour goes by */
  #paths = new Map();
  /** @type {Map<string, Behavior>} by path */
  #loaded = new Map();
  /** @type {Agent | undefined} */
  #data;

  constructor() {
    for (const path of this.files) {
      const found = BEHAVIOR.exec(path)?.groups;
      if (!found) continue;
      const { owner, file } = found;
      const names = owner ? [`${owner}/${found.package}/${file}`, `${owner}/${file}`, file] : [file];
      for (const name of names) if (!owner || !this.#paths.has(name)) this.#paths.set(name, path);
    }
  }

  /**
   * Undefined if the file is absent or blank.
   * @param {string} path
   */
  json(path) {
    const text = this.files.includes(path) ? shoalHost.read(path) : "";
    if (!text.trim()) return undefined;
    try {
      return JSON.parse(text);
    } catch {
      return JSON.parse(shoalHost.readJson(path));
    }
  }

  /** The fields that default to null. */
  declaredFields() {
    const lists = this.files.filter((path) => KEYS.test(path)).map((path) => this.json(path)?.keys ?? {});
    return [...new Set(lists.flatMap(Object.keys))];
  }

  data() {
    if (this.#data) return this.#data;
    const data = {};
    for (const path of this.files) {
      const found = DATA.exec(path)?.groups;
      if (!found) continue;
      const name = found.owner ? `${found.owner}/${found.package}/${found.file}` : found.file;
      const read = () => (/\.csv$/i.test(path) ? JSON.parse(shoalHost.readCsv(path)) : this.json(path));
      /** @type {Value} */
      let content;
      const get = () => (content ??= deepFreeze(read()));
      Object.defineProperty(data, name, { enumerable: true, configurable: true, get });
      // HASH's manual names a project's own files with a slash in front.
      if (!found.owner) Object.defineProperty(data, `/${name}`, { get });
    }
    return (this.#data = Object.freeze(data));
  }

  /**
   * Runs a script in a scope of its own, and gives its function of that name.
   * @param {string} path
   * @param {"behavior" | "init"} name
   */
  script(path, name) {
    const source = shoalHost.read(path);
    /** @type {() => Value} */
    let run;
    try {
      // All on the script's first line, so that its lines keep their numbers.
      run = shoalHost.evaluate(
        `(() => { var ${name}; return function () { ${source}\n; return ${name}; }; })()`,
        path,
      );
    } catch (error) {
      // Unwrapped, the error is never in the wrapper's terms. A script that does not parse cannot run.
      let mistake = /** @type {Value} */ (error);
      try {
        shoalHost.evaluate(source, path);
      } catch (plain) {
        mistake = plain;
      }
      throw new Fault(`${path}:${mistake.line}: ${mistake}`, "input");
    }
    const found = run();
    if (typeof found !== "function") throw new Fault(`${path} has no function named \`${name}\``, "input");
    return found;
  }

  /** @param {string} name */
  pathOf(name) {
    return this.#paths.get(name) ?? name;
  }

  /**
   * @param {string} name
   * @returns {Behavior}
   */
  behavior(name) {
    const path = this.pathOf(name);
    let loaded = this.#loaded.get(path);
    if (!loaded) this.#loaded.set(path, (loaded = this.#load(name, path)));
    return loaded;
  }

  /** @type {(name: string, path: string) => Behavior} */
  #load = (name, path) => {
    const builtIn = BUILT_IN.get(name.replace(/^.*\/|\.rs$/g, ""));
    if (builtIn) return builtIn;
    if (this.#paths.has(name) && path.endsWith(".js")) return this.script(path, "behavior");
    if (name.endsWith(".py")) throw new Fault(`\`${name}\` is in Python, and only JavaScript runs`, "input");
    const known = [...this.#paths.keys(), ...BUILT_IN.keys()].filter((other) => other !== name);
    throw new Fault(
      `there is no behaviour \`${name}\`; ${shoalHost.suggest(name, JSON.stringify(known))}`,
      "input",
    );
  };
}
