import type { Lab } from "./lab";

interface SlowLink {
  /** Null while messages pass. */
  held: (() => void)[] | null;
}

/** Between `hold` and `release`, the page's requests of one type do not reach the engine, as on a slow link. */
export async function slowLink({ page }: Lab, type: string) {
  await page.addInitScript((type) => {
    const link = Object.assign(globalThis, { held: null } as SlowLink);
    const slowed = (send: (message: unknown) => void) =>
      function (this: unknown, message: unknown) {
        const pass = () => send.call(this, message);
        if (link.held && typeof message === "string" && JSON.parse(message).type === type)
          link.held.push(pass);
        else pass();
      };
    WebSocket.prototype.send = slowed(WebSocket.prototype.send);
    Worker.prototype.postMessage = slowed(Worker.prototype.postMessage);
  }, type);
  const swap = (held: SlowLink["held"]) =>
    page.evaluate((next) => {
      const link = globalThis as unknown as SlowLink;
      link.held?.forEach((pass) => pass());
      link.held = next;
    }, held);
  return { hold: () => swap([]), release: () => swap(null) };
}
