import type { InputHTMLAttributes } from "preact";
import { useRef } from "preact/hooks";

const SIDEWAYS_PX = 8;

interface Props extends Omit<InputHTMLAttributes<HTMLInputElement>, "value" | "onChange"> {
  value: number;
  onChange: (value: number) => void;
}

/** A finger that may yet turn out to be scrolling the page, and the value under it. */
interface Touch {
  x: number;
  y: number;
  value?: number;
}

/** A browser moves a range input as soon as it is touched. This one waits for a sideways drag, or a tap. */
export function Slider({ value, onChange, ...attributes }: Props) {
  const undecided = useRef<Touch | null>(null);
  const accept = () => {
    const held = undecided.current?.value;
    undecided.current = null;
    if (held !== undefined) onChange(held);
  };
  return (
    <input
      {...attributes}
      type="range"
      value={value}
      onPointerDown={({ pointerType, clientX: x, clientY: y }) => {
        undecided.current = pointerType === "touch" ? { x, y } : null;
      }}
      onPointerMove={({ clientX, clientY }) => {
        const start = undecided.current;
        if (start && Math.abs(clientX - start.x) > Math.max(Math.abs(clientY - start.y), SIDEWAYS_PX))
          accept();
      }}
      onPointerUp={accept}
      // A scroll cancels the pointer, but its touch can go on moving the input until it ends.
      onTouchEnd={() => (undecided.current = null)}
      onTouchCancel={() => (undecided.current = null)}
      onInput={({ currentTarget: input }) => {
        if (!undecided.current) return onChange(input.valueAsNumber);
        undecided.current.value = input.valueAsNumber;
        input.valueAsNumber = value;
      }}
    />
  );
}
