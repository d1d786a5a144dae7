// The open model's plots, as of the latest readout.
import { computed } from "@preact/signals";
import { chartOf, type Chart } from "../plots/chart";
import { figuresOf } from "../plots/figure";
import { History } from "./history";
import { lab } from "./lab";

const figures = computed(() => (lab.model.value ? figuresOf(lab.model.value) : []));
let previous: Chart[] = [];

export const charts = computed(() => {
  const source = lab.run.readout.value ?? { history: new History(), plots: null };
  previous = figures.value.map((figure, n) => chartOf(figure, source, previous[n]));
  return previous;
});
