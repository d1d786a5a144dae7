// What holds for a model's text, whether it comes from a file or a link.

/** The engine takes no larger model. */
export const MOST_TEXT_BYTES = 1 << 20;

export const isTooLarge = (source: string): boolean => new Blob([source]).size > MOST_TEXT_BYTES;

/** The editor would change any other line end, and that would count as an edit. */
export const withLineFeeds = (source: string): string => source.replace(/\r\n?/g, "\n");
