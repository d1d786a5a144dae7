// Small inputs that several panels use.
import { useId, useState } from "preact/hooks";
import { language, t } from "../i18n";
import { readNumber, writeNumber } from "../numbers";
import { cameByPointer } from "../shortcuts";
import "../styles/fields.css";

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
  /** Says what is wrong with a number, if anything. */
  check?: (value: number) => string | null;
  /** A phone's keypad for numbers has no minus sign. */
  keypad?: "numeric" | "decimal";
}

const ARROW_STEPS: Record<string, number> = { ArrowUp: 1, ArrowDown: -1 };

/**
 * Takes effect on Enter or on leaving, so that a half-typed number never reaches the model. It is a text field,
 * because a browser's own number field drops a decimal comma without a word.
 */
export function NumberField({ label, value, onChange, check, keypad }: NumberProps) {
  const id = useId();
  const [typed, setTyped] = useState<{ text: string; over: number; fault?: string } | null>(null);
  // What was typed is dropped once a slider or a preset has changed the value.
  const pending = typed?.over === value ? typed : null;

  const read = (text: string): { number: number; fault?: string } => {
    const reading = readNumber(text, language.value);
    if ("fault" in reading) return { number: NaN, fault: t(reading.fault) };
    return { number: reading.value, fault: check?.(reading.value) ?? undefined };
  };

  const commit = (text: string) => {
    const { number, fault } = read(text);
    setTyped(fault ? { text, over: value, fault } : null);
    if (!fault) onChange(number);
  };

  const onKeyDown = (event: KeyboardEvent & { currentTarget: HTMLInputElement }) => {
    const field = event.currentTarget;
    const step = ARROW_STEPS[event.key];
    if (event.key === "Escape") setTyped(null);
    if (step) {
      event.preventDefault();
      commit(writeNumber(Number((value + step).toFixed(12)), language.value));
    }
    if (event.key !== "Enter") return;
    // Leaving commits it, and gives the keys back to the run.
    if (cameByPointer() && !read(field.value).fault) field.blur();
    else if (pending) commit(field.value);
  };

  return (
    <div class="field number-field">
      <label for={id}>{label}</label>
      <input
        id={id}
        type="text"
        class="number"
        role="spinbutton"
        inputMode={keypad}
        autocomplete="off"
        value={pending?.text ?? writeNumber(value, language.value)}
        aria-valuenow={value}
        aria-invalid={!!pending?.fault}
        aria-describedby={`${id}-fault`}
        onInput={(event) => setTyped({ text: event.currentTarget.value, over: value })}
        onKeyDown={onKeyDown}
        onBlur={(event) => pending && commit(event.currentTarget.value)}
      />
      <small id={`${id}-fault`} aria-live="polite">
        {pending?.fault}
      </small>
    </div>
  );
}
