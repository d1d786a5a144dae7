// Enough of a browser for the page's state to run in. It must be imported before any of that.
import { vi } from "vitest";
import "../fake-database";
import { useStorage } from "../fake-storage";

/** The page's one WebSocket, whose other end is the test. */
export const socket = {
  readyState: 1,
  sent: [] as (string | Uint8Array)[],
  send: (message: string | Uint8Array) => socket.sent.push(message),
  onmessage: undefined as ((event: { data: string }) => void) | undefined,
};

function WebSocket() {
  return socket;
}

vi.stubGlobal("WebSocket", Object.assign(WebSocket, { OPEN: socket.readyState }));
vi.stubGlobal("location", { href: "http://localhost/" });
vi.stubGlobal("history", { replaceState: () => {} });
vi.stubGlobal("matchMedia", () => ({ matches: false }));
useStorage({});
