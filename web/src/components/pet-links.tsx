import { ArrowLeft, ArrowRight, MoveHorizontal } from "lucide-preact";
import type { LinkGroup } from "../engine/protocol";
import { numberText, t } from "../i18n";
import { lab } from "../state/lab";

const MOST_ENDS = 8;
const WAYS = {
  undirected: { Icon: MoveHorizontal, word: "linksUndirected" },
  out: { Icon: ArrowRight, word: "linksOut" },
  in: { Icon: ArrowLeft, word: "linksIn" },
} as const;

function Group({ breed, way, count, ends }: LinkGroup) {
  const { Icon, word } = WAYS[way];
  const listed = ends.slice(0, MOST_ENDS);
  return (
    <li aria-label={`${breed}, ${t(word)}`}>
      <span class="kind" title={t(word)}>
        <Icon size={13} aria-hidden />
        {breed}
      </span>
      <span class="total">{numberText(count)}</span>
      <span class="ends">
        {listed.map((id) => (
          <button key={id} title={t("inspect")} onClick={() => lab.inspection.choose({ kind: "pet", id })}>
            #{id}
          </button>
        ))}
        {count > listed.length && <small>+{numberText(count - listed.length)}</small>}
      </span>
    </li>
  );
}

/** The inspected pet's links. A click on the pet at another end inspects that one. */
export function PetLinks({ groups }: { groups: LinkGroup[] }) {
  if (groups.length === 0) return null;
  return (
    <ul class="pet-links" aria-label={t("links")}>
      {groups.map((group) => (
        <Group key={`${group.breed} ${group.way}`} {...group} />
      ))}
    </ul>
  );
}
