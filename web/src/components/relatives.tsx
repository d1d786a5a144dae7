// What the inspected thing leads to, as chips that inspect those in turn.
import { ArrowLeft, ArrowRight, MoveHorizontal } from "lucide-preact";
import type { Inspected, LinkGroup, Subject } from "../engine/protocol";
import { numberText, t } from "../i18n";
import { keyOfSubject } from "../state/inspection";

type Relative = Inspected["related"][number];
type Choose = (subject: Subject) => void;

const MOST_ENDS = 8;
const WAYS = {
  undirected: { Icon: MoveHorizontal, word: "linksUndirected" },
  out: { Icon: ArrowRight, word: "linksOut" },
  in: { Icon: ArrowLeft, word: "linksIn" },
} as const;

/** A patch goes by its place, and anything else by its breed and id. What is not known yet is left out. */
export function nameOf(subject: Subject, known?: { breed: string; id: number } | null): string {
  if (subject.kind === "patch") return `${t("inspectedPatch")} (${subject.x}, ${subject.y})`;
  if (known) return `${known.breed} #${known.id}`;
  return subject.kind === "zone" ? subject.breed : `#${subject.id}`;
}

function Links({ group: { breed, way, count, ends }, choose }: { group: LinkGroup; choose: Choose }) {
  const { Icon, word } = WAYS[way];
  const listed = ends.slice(0, MOST_ENDS);
  return (
    <li aria-label={`${breed}, ${t(word)}`}>
      <span class="kind" title={t(word)}>
        <Icon size={13} aria-hidden />
        {breed}
      </span>
      <span class="total">{numberText(count)}</span>
      <span class="chips">
        {listed.map((id) => (
          <button key={id} title={t("inspect")} onClick={() => choose({ kind: "pet", id })}>
            #{id}
          </button>
        ))}
        {count > listed.length && <small>+{numberText(count - listed.length)}</small>}
      </span>
    </li>
  );
}

// The chip for a pet's patch or zone stays the same element as the pet moves on, and so keeps the focus.
const chipKeyOf = ({ subject, breed }: Relative) => (subject.kind === "pet" ? keyOfSubject(subject) : breed);

function Related({ label, all, choose }: { label: string; all: Relative[]; choose: Choose }) {
  if (all.length === 0) return null;
  return (
    <li aria-label={label}>
      <span class="kind">{label}</span>
      <span class="chips">
        {all.map((one) => (
          <button key={chipKeyOf(one)} title={t("inspect")} onClick={() => choose(one.subject)}>
            {nameOf(one.subject, one)}
          </button>
        ))}
      </span>
    </li>
  );
}

export function Relatives({ of, kind, choose }: { of: Inspected; kind: Subject["kind"]; choose: Choose }) {
  if (of.links.length + of.related.length === 0) return null;
  const pets = of.related.filter(({ subject }) => subject.kind === "pet");
  const places = of.related.filter(({ subject }) => subject.kind !== "pet");
  return (
    <ul class="relatives">
      <Related label={t(kind === "zone" ? "relatedCentre" : "relatedPlaces")} all={places} choose={choose} />
      <Related label={t(kind === "link" ? "relatedEnds" : "relatedPets")} all={pets} choose={choose} />
      {of.links.map((group) => (
        <Links key={`${group.breed} ${group.way}`} group={group} choose={choose} />
      ))}
    </ul>
  );
}
