import { signal } from "@preact/signals";

const query = matchMedia("(max-width: 820px), (max-height: 520px)");

/** Whether the page has the layout of styles/phone.css. */
export const isNarrow = signal(query.matches);
query.onchange = () => (isNarrow.value = query.matches);
