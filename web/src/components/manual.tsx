// The manual. It lies beside the code on a wide screen, and fills a narrow one.
import { host } from "@host";
import { ArrowLeft, List, X } from "lucide-preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { language, t } from "../i18n";
import type { Page } from "../manual/content";
import { reader, type Stop } from "../manual/reader";
import { searchOf } from "../manual/search";
import { isNarrow } from "../state/device";
import { tab } from "../state/preferences";
import "../styles/manual.css";
import { IconButton } from "./icon-button";
import { elementAt, ManualLink, ManualPage } from "./manual-page";

function Contents({ pages }: { pages: Page[] }) {
  return (
    <nav aria-label={t("manualContents")}>
      <small>{t("manualKeys")}</small>
      <ul lang="en">
        {pages.map(({ name, title, sections }) => (
          <li>
            <ManualLink to={{ page: name, anchor: "" }}>
              <strong>{title}</strong>
            </ManualLink>
            <p class="sections">
              {sections
                .filter(({ level }) => level === 2)
                .map(({ anchor, title }) => (
                  <ManualLink to={{ page: name, anchor }}>{title}</ManualLink>
                ))}
            </p>
          </li>
        ))}
      </ul>
    </nav>
  );
}

function Results({ pages, query }: { pages: Page[]; query: string }) {
  const search = useMemo(() => searchOf(pages), [pages]);
  const hits = search(query);
  return (
    <div class="results">
      <small aria-live="polite">{hits.length === 0 && t("manualNoHits")}</small>
      <ul lang="en">
        {hits.map(({ place, title, pageTitle, excerpt: [before, word, after] }) => (
          <li>
            <ManualLink to={place}>
              <strong>{title}</strong> {title !== pageTitle && <small>{pageTitle}</small>}
            </ManualLink>
            <p>
              {before}
              {word && <mark>{word}</mark>}
              {after}
            </p>
          </li>
        ))}
      </ul>
    </div>
  );
}

function Body({ stop }: { stop: Stop }) {
  const pages = reader.pages.value;
  if (!pages) return null;
  if (pages === "failed")
    return (
      <p>
        {t(host.hasServer ? "manualFailed" : "siteManualFailed")}{" "}
        <button class="link" onClick={() => reader.load()}>
          {t("reconnect")}
        </button>
      </p>
    );
  if ("query" in stop) return <Results pages={pages} query={stop.query} />;
  const page = "page" in stop && pages.find(({ name }) => name === stop.page);
  return page ? <ManualPage key={page.name} page={page} /> : <Contents pages={pages} />;
}

/** How far down each stop was read, for the way back. */
const scrolls = new WeakMap<Stop, number>();

function scrollTo(stop: Stop, body: HTMLElement): void {
  const target = "page" in stop ? elementAt(body, stop) : undefined;
  const isPassage = target && target.tagName !== "SECTION";
  body.querySelector(".sought")?.classList.remove("sought");
  if (isPassage) target.classList.add("sought");
  const offset = target ? target.getBoundingClientRect().top - body.getBoundingClientRect().top : -Infinity;
  const room = isPassage ? body.clientHeight / 3 : 0;
  body.scrollTop = scrolls.get(stop) ?? Math.max(body.scrollTop + offset - room, 0);
}

function present(dialog: HTMLDialogElement, isModal: boolean): void {
  if (dialog.open && dialog.matches(":modal") === isModal) return;
  dialog.close();
  if (isModal) dialog.showModal();
  // Unlike show(), this leaves the focus alone when one only comes back to the Code tab.
  else dialog.open = true;
}

function Panel() {
  const dialog = useRef<HTMLDialogElement>(null);
  const body = useRef<HTMLDivElement>(null);
  const field = useRef<HTMLInputElement>(null);
  const opener = useRef<HTMLElement>();
  const stop = reader.stop.value;
  const pages = reader.pages.value;

  useLayoutEffect(() => {
    if (!dialog.current) return;
    const focused = document.activeElement;
    const isOutside = focused instanceof HTMLElement && !dialog.current.contains(focused);
    if (isOutside && focused.closest(".code")) opener.current = focused;
    present(dialog.current, isNarrow.value);
    if (!reader.wantsFocus.value) return;
    reader.wantsFocus.value = false;
    // On a phone, the focus in the field would bring up the keyboard over the contents.
    ("page" in stop || isNarrow.value ? body : field).current?.focus({ preventScroll: true });
  }, [reader.wantsFocus.value, isNarrow.value]);
  useLayoutEffect(() => {
    if (body.current && pages) scrollTo(stop, body.current);
  }, [stop, pages]);

  const returnFocus = () => (opener.current ?? document.getElementById("manual-button"))?.focus();
  const close = () => {
    dialog.current?.close();
    reader.close();
    returnFocus();
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key !== "Escape" && event.key !== "F1") return;
    event.preventDefault();
    if (event.key === "Escape") close();
    // F1 goes back to the code, and leaves the manual in sight.
    else returnFocus();
  };
  const goBack = () => {
    reader.goBack();
    if (!reader.canGoBack.value) body.current?.focus();
  };
  const openFirstHit = (event: KeyboardEvent) => {
    if (event.key === "Enter" && !event.isComposing)
      body.current?.querySelector<HTMLElement>(".results a")?.click();
  };

  return (
    <dialog class="manual" ref={dialog} aria-label={t("manual")} onKeyDown={onKeyDown} onCancel={close}>
      <div class="heading">
        <IconButton
          icon={ArrowLeft}
          label={t("manualBack")}
          disabled={!reader.canGoBack.value}
          onClick={goBack}
        />
        <IconButton icon={List} label={t("manualContents")} onClick={() => reader.showContents()} />
        <input
          type="search"
          ref={field}
          aria-label={t("manualSearch")}
          placeholder={t("manualSearch")}
          autocapitalize="off"
          spellcheck={false}
          value={"query" in stop ? stop.query : ""}
          onInput={({ currentTarget }) => reader.search(currentTarget.value)}
          onKeyDown={openFirstHit}
        />
        <IconButton icon={X} label={t("close")} onClick={close} />
      </div>
      {language.value !== "en" && <small class="in-english">{t("manualInEnglish")}</small>}
      <div
        class="body"
        ref={body}
        role="document"
        aria-label={t("manual")}
        tabIndex={0}
        aria-busy={!pages}
        onScroll={({ currentTarget }) => scrolls.set(stop, currentTarget.scrollTop)}
      >
        <Body stop={stop} />
      </div>
    </dialog>
  );
}

export function Manual() {
  return reader.isOpen.value && tab.value === "code" ? <Panel /> : null;
}
