// Opens what the page's address names or holds: a model, or a place in the manual.
import { host } from "@host";
import { OWN } from "./edits/keys";
import { t, type Word } from "./i18n";
import { addressIn, reader } from "./manual/reader";
import { fromBase64 } from "./share/base64";
import { openShared } from "./share/incoming";
import { isShareHash, readLink } from "./share/link";
import type { Carried } from "./share/page";
import { lab } from "./state/lab";
import { tab } from "./state/preferences";
import { dismissToasts, report } from "./state/toasts";

async function openLink(hash: string): Promise<Word | undefined> {
  const reading = await readLink(hash);
  if ("fault" in reading) return reading.fault;
  await openShared(reading);
  // If the browser has no room for the model, only the link can bring it back after a reload.
  if (!lab.library.isSafe.value) history.replaceState(null, "", hash);
  return undefined;
}

function openCarried({ shared, maps }: Carried): Promise<void> {
  const files = maps.map(({ field, name, base64 }) => ({ field, name, bytes: fromBase64(base64).buffer }));
  return openShared(shared, files);
}

/** Returns what is wrong with the address, if anything. */
async function openAt(hash: string): Promise<Word | undefined> {
  const entry = lab.entryAt(hash);
  if (entry) lab.open(entry);
  else if (isShareHash(hash)) return openLink(hash);
  // Such an address may have been sent by someone who does not know that the model stays in their browser.
  else if (hash.startsWith(`#${OWN}`)) return host.carried ? undefined : "notInThisBrowser";
  else if (hash && !addressIn(hash)) return "addressUnknown";
  return undefined;
}

async function follow(hash: string): Promise<void> {
  const fault = await openAt(hash);
  if (!lab.entry.value && host.carried) await openCarried(host.carried);
  if (!lab.entry.value && lab.opening) lab.open(lab.opening);
  if (!fault) return;
  lab.showAddress();
  report([t(fault)]);
}

// A model that the user chose while the engine loaded stays open, unless the address is a link, which would be lost.
async function followFirst(hash: string): Promise<void> {
  await lab.greeted;
  if (!lab.entry.value || isShareHash(hash)) await follow(hash);
}

/** For a link of the manual's that was opened in a new tab. */
export function openLinkedManual(): void {
  const linked = addressIn(location.hash);
  if (!linked) return;
  tab.value = "code";
  reader.open(linked);
}

export function watchAddress(): void {
  // A link takes a moment to unpack, so addresses wait their turn.
  let turn = followFirst(location.hash).catch(reportError);
  addEventListener("hashchange", ({ newURL }) => {
    dismissToasts();
    turn = turn.then(() => follow(new URL(newURL).hash)).catch(reportError);
  });
}
