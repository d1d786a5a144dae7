import { WorkerConnection } from "../engine/worker-connection";
import { readWords } from "../i18n/fetched";
import type { Host } from "./host";
import { fetchJson, ownAddress } from "./served";

// Plain HTTP has no service workers, and a private window may refuse one. The lab then needs the network.
async function keepForOffline(): Promise<void> {
  try {
    await navigator.serviceWorker.register("offline.js");
  } catch {
    return;
  }
}

export const host: Host = {
  hasServer: false,
  connect: (listener) => new WorkerConnection(listener),
  readWords,
  readManual: () => fetchJson(import.meta.env.MANUAL_ADDRESS),
  licencesAddress: "licences.txt",
  labAddress: ownAddress(),
  readPageParts: () => fetchJson(import.meta.env.PAGE_PARTS_ADDRESS),
  afterFirstFrame: keepForOffline,
};
