// What the editor says of a word, and of how a line runs.
import { ArrowRight, ChevronsRight, Dot, Grid2x2, Info, TriangleAlert, type LucideIcon } from "lucide-preact";
import { PACE_PLACES, signOf, type Sign } from "../editor/paces";
import type { Term } from "../editor/terms";
import type { Declared, Explanation } from "../engine/protocol";
import { t, type Word } from "../i18n";
import { subjectOf, type Entry } from "../manual/content";
import { placeOf } from "../manual/reader";
import "../styles/notes.css";
import { ManualLink } from "./manual-page";
import { Prose } from "./prose";

const KINDS: Record<Declared["kind"], Word> = {
  param: "termParam",
  memory: "termMemory",
  monitor: "termMonitor",
  breed: "termBreed",
  linkBreed: "termLinkBreed",
  zoneBreed: "termZoneBreed",
  field: "termField",
  value: "termValue",
  action: "termAction",
  def: "termDef",
};

const ICONS: Record<Sign, LucideIcon> = {
  parallel: ChevronsRight,
  serial: Dot,
  inTurn: ArrowRight,
  allPairs: Grid2x2,
  inTurnCause: Info,
  allPairsCause: TriangleAlert,
};

export function kindOf({ declared, local }: Term): string {
  if (declared) return t(KINDS[declared.kind], { owner: declared.owner });
  return local ? t("termLocal") : "";
}

function EntryNote({ word, entry }: { word: string; entry: Entry }) {
  return (
    <div>
      {entry.forms.length > 0 && (
        <p class="forms" lang="en">
          {entry.forms.map((form) => (
            <code class={subjectOf(form) === word ? undefined : "kin"}>{form}</code>
          ))}
        </p>
      )}
      <p lang="en">
        <Prose text={entry.text} />
      </p>
      <ManualLink to={placeOf(word, entry)}>{t("manualAt", { topic: entry.topic })}</ManualLink>
    </div>
  );
}

function OwnNote({ term }: { term: Term }) {
  const { declared, local } = term;
  return (
    <div>
      <p class="forms">
        <code>{(declared ?? local)?.text}</code>
      </p>
      <p>
        <Prose text={declared?.help ?? ""} />
      </p>
      <small>
        {kindOf(term)}
        {declared?.line ? ` · ${t("termLine", { line: declared.line })}` : ""}
      </small>
    </div>
  );
}

export function PaceSign({ sign }: { sign: Sign }) {
  const Icon = ICONS[sign];
  return <Icon class={`sign ${sign}`} size={13} strokeWidth={sign === "serial" ? 5 : 2.25} aria-hidden />;
}

/** Our words, and then the engine's, which are in English. */
export function PaceWords({ explanation, line }: { explanation: Explanation; line: number }) {
  const { pace, lanes, cause } = explanation;
  const isElsewhere = explanation.line !== line;
  const words: Record<Explanation["pace"], Word> = {
    parallel: lanes > 1 ? "paceLanes" : "paceThreads",
    serial: "paceSerial",
    inTurn: isElsewhere ? "paceInTurnCause" : "paceInTurn",
    allPairs: isElsewhere ? "paceAllPairsCause" : "paceAllPairs",
  };
  return (
    <>
      {t(words[pace], { lanes, line: explanation.line })}{" "}
      {cause && (
        <span lang="en">
          <Prose text={`Line\u00a0${cause.line} ${cause.reason}.`} />
        </span>
      )}
    </>
  );
}

function PaceNote({ explanation, line }: { explanation: Explanation; line: number }) {
  const { pace } = explanation;
  return (
    <div>
      <p>
        <PaceSign sign={signOf(explanation, line)} /> <PaceWords explanation={explanation} line={line} />
      </p>
      {pace === "inTurn" && <small>{t("paceInTurnAdvice")}</small>}
      {pace === "allPairs" && <small>{t("paceAllPairsAdvice")}</small>}
      {explanation.cause && <ManualLink to={PACE_PLACES[pace]}>{t("paceMore")}</ManualLink>}
    </div>
  );
}

export interface NoteProps {
  term?: Term;
  /** Mistakes and warnings. */
  messages?: string[];
  /** Those that concern the `line`. */
  explanations?: Explanation[];
  line?: number;
}

export function Note({ term, messages = [], explanations = [], line = 0 }: NoteProps) {
  // A press would take the focus from the editor, and the note would go before its link was clicked.
  return (
    <div class="note" onMouseDown={(event) => event.preventDefault()}>
      {messages.map((message) => (
        <div class="message">
          <Prose text={message} />
        </div>
      ))}
      {(term?.declared || term?.local) && <OwnNote term={term} />}
      {term?.entries?.map((entry) => (
        <EntryNote word={term.name} entry={entry} />
      ))}
      {explanations.map((explanation) => (
        <PaceNote explanation={explanation} line={line} />
      ))}
    </div>
  );
}
