// The present values of a monitor that is an array, side by side.
import { numberText } from "../i18n";

export function Bars({ names, values }: { names: string[]; values: number[] }) {
  const finite = values.filter(Number.isFinite);
  const top = Math.max(0, ...finite);
  const span = top - Math.min(0, ...finite) || 1;
  const gap = values.length > 60 ? 0 : 0.08;
  return (
    <svg class="bars" viewBox={`0 0 ${values.length || 1} 1`} preserveAspectRatio="none" aria-hidden="true">
      {values.map(
        (value, n) =>
          Number.isFinite(value) && (
            <rect
              x={n + gap}
              width={1 - 2 * gap}
              y={(top - Math.max(value, 0)) / span}
              height={Math.abs(value) / span}
            >
              <title>{`${names[n]}: ${numberText(value)}`}</title>
            </rect>
          ),
      )}
    </svg>
  );
}
