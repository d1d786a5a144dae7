// The words of Pets that completion offers, apart from the built-ins, which come from docs/builtins.md.
const words = (text: string) => text.split(/\s+/);
const keys = (text: string) => words(text).map((word) => `${word}:`);

export const NAME = String.raw`\p{L}(?:[\p{L}\p{M}\p{N}_]|-(?=[\p{L}\p{N}]))*`;

export const SECTIONS = [
  ...keys("model world params presets memory monitors patches pets links zones walls defs setup step"),
  "step together:",
  "step staged:",
  "stop when",
  ...keys("brush buttons plots view"),
];

export const MODEL_KEYS = keys("name subject opens-with ticks-per-second");
export const WORLD_KEYS = keys("x y size topology distance search-radius angles");
export const WORLD_CHOICES = new Map([
  ["topology", words("box torus wrap-x wrap-y bounce open")],
  ["distance", words("euclidean manhattan taxicab chebyshev conway euclidean_squared")],
  ["angles", words("math compass")],
]);

export type Family = "pets" | "patches" | "links" | "zones";

export const OVERLAY_KEYS = keys("trace bar background");
export const VIEW_KEYS: Record<Family, string[]> = {
  pets: keys("color shape size ring cone label line-to"),
  patches: keys("color label"),
  links: keys("color thickness size"),
  zones: [],
};

export const BUILTIN_FIELDS: Record<Family, string[]> = {
  pets: words("x y z position heading direction hidden id"),
  patches: words("px py position wall"),
  links: words("end1 end2 other-end link-length renewed id"),
  zones: words("zx zy px py x y position size"),
};

/** The commoner come first, as they do in the list of completions. */
export const KEYWORDS = words(`where otherwise let var create die hatch sprout kill repeat while match return
  break show if then else and or not in true false nobody self mine patch count any all one-of nearest sum mean
  median stdev min-one-of max-one-of list each other here on in-radius in-square in-cone around report by
  weighted distance offset from over`);

export const TYPES = words("number boolean vector list agents patch");
export const CONTROLS = words("slider toggle select");
export const LINK_WORDS = words("directed undirected decay between and");
export const WALL_SHAPES = words("circle line");
export const PLOT_KINDS = words("lines path bars dots");
export const WAYS = words("top top-right right bottom-right bottom bottom-left left top-left");

export const SHAPES = words("arrow circle square triangle diamond cross");
export const PALETTES = words("viridis magma inferno plasma gray red green blue twilight category");
export const COLOURS = words(`black white gray grey silver red crimson maroon tomato coral salmon orange gold
  yellow khaki beige tan brown sienna olive lime green darkgreen teal cyan skyblue turquoise steelblue blue navy
  indigo purple violet magenta pink lightgray`);

/** These, and the keys, are looked up in the docs when the page is built. */
export const WORDS = [
  ...[KEYWORDS, TYPES, CONTROLS, LINK_WORDS, WALL_SHAPES, PLOT_KINDS, WAYS],
  ...WORLD_CHOICES.values(),
].flat();
export const KEYS = [SECTIONS, WORLD_KEYS, OVERLAY_KEYS, "actions:", ...Object.values(VIEW_KEYS)].flat();
