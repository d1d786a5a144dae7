// Small inputs that several panels use.
import { useId, useState } from "preact/hooks";

interface SwitchProps {
  label: string;
  checked: boolean;
  onChange: (checked: boolean) => void;
}

export function Switch({ label, checked, onChange }: SwitchProps) {
  return (
    <label class="switch">
      <span>{label}</span>
      <input
        type="checkbox"
        role="switch"
        checked={checked}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
    </label>
  );
}

interface NumberProps {
  label: string;
  value: number;
  onChange: (value: number) => void;
  accepts?: (value: number) => boolean;
}

/** Takes effect on Enter or on leaving, so that a half-typed number never reaches the model. */
export function NumberField({ label, value, onChange, accepts = Number.isFinite }: NumberProps) {
  const id = useId();
  const [typed, setTyped] = useState<string | null>(null);
  const number = typed?.trim() ? Number(typed) : NaN;
  const commit = () => {
    if (accepts(number)) onChange(number);
    setTyped(null);
  };
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <input
        id={id}
        type="number"
        step="any"
        value={typed ?? value}
        aria-invalid={typed !== null && !accepts(number)}
        onInput={(event) => setTyped(event.currentTarget.value)}
        onChange={commit}
      />
    </div>
  );
}
