import { SocketConnection } from "../engine/socket-connection";
import { readWords } from "../i18n/built-in";
import type { Host } from "./host";
import { fetchJson, ownAddress } from "./served";

export const host: Host = {
  hasServer: true,
  connect: (listener) => new SocketConnection(listener),
  readWords,
  readManual: () => fetchJson("manual.json"),
  licencesAddress: "licences.txt",
  labAddress: ownAddress(),
};
