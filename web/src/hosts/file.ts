import { WorkerConnection } from "../engine/worker-connection";
import { readWords } from "../i18n/built-in";
import { ownCarried, ownParts } from "../share/page";
import type { Host } from "./host";

const parts = ownParts();
const carried = ownCarried();

export const host: Host = {
  hasServer: false,
  connect: (listener) => new WorkerConnection(listener),
  readWords,
  readManual: async () => parts.manual,
  licencesAddress: URL.createObjectURL(new Blob([parts.licences], { type: "text/plain;charset=utf-8" })),
  // A link to this file would open on no other computer.
  labAddress: carried.labAddress,
  readPageParts: async () => parts,
  carried,
};
