import { effect } from "@preact/signals";
import { render } from "preact";
import { App } from "./components/app";
import { OWN } from "./edits/keys";
import { migrateDrafts } from "./edits/migration";
import { language, modelTitle, t } from "./i18n";
import logo from "./pictures/logo.svg";
import { watchShortcuts } from "./shortcuts";
import { lab } from "./state/lab";
import { theme } from "./state/preferences";
import { dismissToasts, report } from "./state/toasts";
import "./styles/index.css";

document.head.append(Object.assign(document.createElement("link"), { rel: "icon", href: logo }));

effect(() => {
  document.documentElement.dataset.theme = theme.value;
  document.documentElement.lang = language.value;
  document.title = lab.entry.value ? `${modelTitle(lab.entry.value)} · Shoal` : "Shoal";
});

addEventListener("beforeunload", (event) => {
  if (!lab.isSafe.value) event.preventDefault();
});

// Such an address may have been sent by someone else, who does not know that the model stays in their browser.
function reportMissingModel(): void {
  if (location.hash.startsWith(`#${OWN}`) && !lab.entryAt(location.hash)) report([t("notInThisBrowser")]);
}

addEventListener("hashchange", () => {
  dismissToasts();
  reportMissingModel();
  const entry = lab.entryAt(location.hash);
  if (entry) lab.open(entry);
});

migrateDrafts(lab.draft.history);
lab.draft.history.watchOtherTabs();
lab.library.watchOtherTabs();
reportMissingModel();
watchShortcuts();

render(<App />, document.body.appendChild(document.createElement("div")));
lab.link.connect();
