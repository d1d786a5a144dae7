import { effect } from "@preact/signals";
import { render } from "preact";
import { App } from "./components/app";
import { language, modelTitle } from "./i18n";
import logo from "./pictures/logo.svg";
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
  if (!lab.isDraftSafe.value) event.preventDefault();
});

addEventListener("hashchange", () => {
  const entry = lab.gallery.value.find(({ name, path }) => !path && `#${name}` === location.hash);
  if (entry) lab.open(entry);
});

addEventListener("keydown", (event) => {
  const isTaken = (event.target as Element).closest("input, select, button, summary, dialog, .cm-editor");
  if (isTaken || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === " ") lab.toggleRunning();
  else if (event.key === ".") lab.step();
  else if (event.key === "r") lab.reset();
  else return;
  event.preventDefault();
});

render(<App />, document.body.appendChild(document.createElement("div")));
lab.connect();
