import { render, type ComponentChild } from "preact";

/** A component, in the form that CodeMirror takes for a tooltip. */
export function mount(content: ComponentChild): { dom: HTMLElement; destroy: () => void } {
  const dom = document.createElement("div");
  render(content, dom);
  return { dom, destroy: () => render(null, dom) };
}
