// A button that asks for files.
import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { hasFingers } from "../state/device";

interface Props {
  class: string;
  extensions: string[];
  onPick: (files: File[]) => unknown;
  children: ComponentChildren;
}

export function FileButton({ class: className, extensions, onPick, children }: Props) {
  const input = useRef<HTMLInputElement>(null);
  const pick = (picker: HTMLInputElement) => {
    const files = [...(picker.files ?? [])];
    // So that the same file can be picked again.
    picker.value = "";
    if (files.length > 0) onPick(files);
  };
  // A phone would grey out the files whose extensions it does not know.
  const accept = hasFingers.value ? undefined : extensions.join();
  return (
    <>
      <button class={className} onClick={() => input.current?.click()}>
        {children}
      </button>
      <input
        ref={input}
        type="file"
        multiple
        hidden
        accept={accept}
        onChange={(event) => pick(event.currentTarget)}
      />
    </>
  );
}
