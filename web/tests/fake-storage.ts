// Stands in for a browser's storage.
import { webcrypto } from "node:crypto";
import { vi } from "vitest";

// Stored records get their ids from it, and Node 18 has no such global.
vi.stubGlobal("crypto", webcrypto);

type Items = Record<string, string>;

/** How much an area may hold. A value that is no longer than the one it replaces always fits. */
export const room = { characters: Infinity };

// As in a browser, the items are the object's own keys.
function storage(items: Items = {}): Items {
  const methods = {
    getItem: (key: string) => area[key] ?? null,
    setItem: (key: string, value: string) => {
      const growth = value.length - (area[key]?.length ?? 0);
      if (growth > 0 && Object.values(area).join("").length + growth > room.characters)
        throw new Error("no room");
      area[key] = value;
    },
    removeItem: (key: string) => Reflect.deleteProperty(area, key),
  };
  const area = Object.assign(Object.create(methods), items);
  return area;
}

export function useStorage(stored: { localStorage?: Items; sessionStorage?: Items }): void {
  room.characters = Infinity;
  vi.stubGlobal("localStorage", storage(stored.localStorage));
  vi.stubGlobal("sessionStorage", storage(stored.sessionStorage));
}
