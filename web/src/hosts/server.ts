import { SocketConnection } from "../engine/socket-connection";
import type { Host } from "./host";
import { fetchJson, ownAddress } from "./served";

export const host: Host = {
  hasServer: true,
  connect: (listener) => new SocketConnection(listener),
  readManual: () => fetchJson("manual.json"),
  licencesAddress: "licences.txt",
  labAddress: ownAddress(),
};
