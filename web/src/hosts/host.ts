// Where the page is: under `shoal lab`, on the static site, or in a downloaded file. The build makes `@host` the
// one of this folder that it is for, so no page holds the others' code.
import type { Connection, Listener } from "../engine/connection";
import type { Words } from "../i18n/words";
import type { Page } from "../manual/content";
import type { Carried, PageParts } from "../share/page";

export interface Host {
  /** Otherwise the engine runs in the browser. */
  hasServer: boolean;
  connect(listener: Listener): Connection;
  readWords(language: string): Promise<Words>;
  readManual(): Promise<Page[]>;
  licencesAddress: string;
  /** Of the lab that a shared link leads to. */
  labAddress: string;
  /** Only where the page can be downloaded. */
  readPageParts?(): Promise<PageParts>;
  /** The model in a downloaded page. */
  carried?: Carried;
  /** For work that must not delay the first picture. */
  afterFirstFrame?(): void;
}
