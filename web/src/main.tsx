import { host } from "@host";
import { effect } from "@preact/signals";
import { render } from "preact";
import { openLinkedManual, watchAddress } from "./address";
import { App } from "./components/app";
import { migrateDrafts } from "./edits/migration";
import { chooseFirstLanguage, language, modelTitle } from "./i18n";
import logo from "./pictures/logo.svg";
import { watchShortcuts } from "./shortcuts";
import { lab } from "./state/lab";
import { theme } from "./state/preferences";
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

migrateDrafts(lab.draft.history);
lab.draft.history.watchOtherTabs();
lab.library.watchOtherTabs();

const stopWaiting = effect(() => {
  if (!lab.run.frame.value) return;
  stopWaiting();
  requestAnimationFrame(() => host.afterFirstFrame?.());
});

openLinkedManual();
lab.channel.connect();
void chooseFirstLanguage().then(() => {
  document.getElementById("splash")?.remove();
  render(<App />, document.body.appendChild(document.createElement("div")));
  watchAddress();
  watchShortcuts();
});
