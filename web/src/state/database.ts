// What is too large to keep beside the user's texts: maps and pictures. IndexedDB has room of its own.
import { createStore, del, get, update, type UseStore } from "idb-keyval";
import { fieldsOf, type Fields } from "./storage";

let opened: UseStore | undefined;
const store = () => (opened ??= createStore("shoal", "files"));

/** A value for each model, under the prefix and the model's key. A browser may refuse to store any. */
export class Shelf<Value extends object> {
  constructor(
    private readonly prefix: string,
    private readonly version: number,
    /** Undefined if the fields are not those of a whole value. */
    private readonly parse: (fields: Fields) => Value | undefined,
  ) {}

  async get(model: string): Promise<Value | undefined> {
    try {
      const fields = fieldsOf(await get(this.prefix + model, store()));
      return fields.version === this.version ? this.parse(fields) : undefined;
    } catch {
      return undefined;
    }
  }

  /** In one step, so that no other tab comes between. Says whether it could. */
  async update(model: string, change: (old?: Value) => Value): Promise<boolean> {
    const changeStored = (stored: unknown) => {
      const fields = fieldsOf(stored);
      if (stored && fields.version !== this.version) throw new Error("a later version has stored this");
      return { ...change(this.parse(fields)), version: this.version };
    };
    try {
      await update(this.prefix + model, changeStored, store());
      return true;
    } catch {
      return false;
    }
  }

  async copy(from: string, to: string): Promise<void> {
    const value = await this.get(from);
    if (value) await this.update(to, () => value);
  }

  async delete(model: string): Promise<void> {
    try {
      await del(this.prefix + model, store());
    } catch {
      // Then nothing was stored.
    }
  }
}
