// Stands in for IndexedDB. It must be imported before the page's own modules.
import { vi } from "vitest";

export const database = new Map<string, unknown>();

vi.mock("idb-keyval", () => ({
  createStore: () => ({}),
  get: async (key: string) => database.get(key),
  update: async (key: string, change: (old: unknown) => unknown) =>
    void database.set(key, change(database.get(key))),
  del: async (key: string) => void database.delete(key),
}));
