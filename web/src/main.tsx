import { effect } from "@preact/signals";
import { render } from "preact";
import { App } from "./components/app";
import { EDIT_PREFIX } from "./edits/history";
import { migrateDrafts } from "./edits/migration";
import { language, modelTitle } from "./i18n";
import logo from "./pictures/logo.svg";
import { watchShortcuts } from "./shortcuts";
import { lab } from "./state/lab";
import { theme } from "./state/preferences";
import { watchUnder } from "./state/storage";
import "./styles/index.css";

document.head.append(Object.assign(document.createElement("link"), { rel: "icon", href: logo }));

effect(() => {
  document.documentElement.dataset.theme = theme.value;
  document.documentElement.lang = language.value;
  document.title = lab.entry.value ? `${modelTitle(lab.entry.value)} · Shoal` : "Shoal";
});

addEventListener("beforeunload", (event) => {
  if (!lab.draft.history.isSafe.value) event.preventDefault();
});

addEventListener("hashchange", () => {
  const entry = lab.gallery.value.find(({ name, path }) => !path && `#${name}` === location.hash);
  if (entry) lab.open(entry);
});

migrateDrafts(lab.draft.history);
watchUnder(EDIT_PREFIX, (id) => lab.draft.history.reread(id));
watchShortcuts();

render(<App />, document.body.appendChild(document.createElement("div")));
lab.link.connect();
