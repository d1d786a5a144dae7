// Keeps the whole site, so that it works offline. Its cache is named after its path, so copies do not meet.
// A new version takes over only once the old one's tabs have closed, since they may yet ask for their files.
import { matchPrecache, precache, type PrecacheEntry } from "workbox-precaching";

declare const self: ServiceWorkerGlobalScope;
/** site/vite.config.ts writes this before the script. */
declare const SITE_FILES: PrecacheEntry[];

const PATIENCE_MS = 3000;

const addressOf = (file: string) => new URL(file, self.registration.scope).href;
const addresses = new Set(SITE_FILES.map(({ url }) => addressOf(url)));

/** For the page itself, so that a visitor who is online has a new version at once. */
async function freshOrKept(request: Request, address: string): Promise<Response> {
  const fresh = fetch(request);
  const late = new Promise<null>((resolve) => setTimeout(resolve, PATIENCE_MS, null));
  const answer = await Promise.race([fresh, late]).catch(() => null);
  if (answer && answer.status < 400) return answer;
  return (await matchPrecache(address)) ?? fresh;
}

/** The other files are named after their contents, so they are never stale. */
async function keptOrFresh(request: Request, address: string): Promise<Response> {
  return (await matchPrecache(address)) ?? fetch(request);
}

precache(SITE_FILES);

self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

self.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const address = origin + pathname.replace(/\/$/, "/index.html");
  if (event.request.method !== "GET" || !addresses.has(address)) return;
  const answer = event.request.mode === "navigate" ? freshOrKept : keptOrFresh;
  event.respondWith(answer(event.request, address));
});
