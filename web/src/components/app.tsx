import { keyOf } from "../edits/keys";
import { t } from "../i18n";
import { lab } from "../state/lab";
import { tab, type Tab } from "../state/preferences";
import { Code } from "./code";
import { Controls } from "./controls";
import { DropZone } from "./drop-zone";
import { isGalleryOpen } from "./gallery";
import { Header } from "./header";
import { Lesson } from "./lesson";
import { MapDialog } from "./map-dialog";
import { Monitors } from "./monitors";
import { Shown } from "./shown";
import { Stage } from "./stage";
import { Toast } from "./toast";
import { Transport } from "./transport";

const TABS: Tab[] = ["controls", "lesson", "code"];

function moveAmongTabs(event: KeyboardEvent): void {
  const step = event.key === "ArrowRight" ? 1 : event.key === "ArrowLeft" ? -1 : 0;
  if (step === 0) return;
  tab.value = TABS.at((TABS.indexOf(tab.value) + step) % TABS.length) ?? tab.value;
  document.getElementById(`tab-${tab.value}`)?.focus();
}

function Side() {
  const entry = lab.entry.value;
  const panels = { controls: <Controls />, lesson: <Lesson />, code: <Code key={entry && keyOf(entry)} /> };
  // Until a model is open, what was typed would belong to none.
  return (
    <aside inert={!entry}>
      <div role="tablist" onKeyDown={moveAmongTabs}>
        {TABS.map((name) => (
          <button
            role="tab"
            id={`tab-${name}`}
            aria-controls={`panel-${name}`}
            aria-selected={tab.value === name}
            tabIndex={tab.value === name ? 0 : -1}
            onClick={() => (tab.value = name)}
          >
            {t(name)}
          </button>
        ))}
      </div>
      {TABS.map((name) => (
        <div
          role="tabpanel"
          id={`panel-${name}`}
          aria-labelledby={`tab-${name}`}
          hidden={tab.value !== name}
          tabIndex={name === "lesson" ? 0 : undefined}
        >
          {panels[name]}
        </div>
      ))}
    </aside>
  );
}

export function App() {
  return (
    <div class="app" data-tab={tab.value}>
      <Header />
      <main>
        <Stage />
        <Transport />
        <Shown />
        <Monitors />
      </main>
      <Side />
      {!isGalleryOpen.value && <Toast />}
      <MapDialog />
      <DropZone />
    </div>
  );
}
