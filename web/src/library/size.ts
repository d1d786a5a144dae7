/** The engine takes no larger model. */
export const MOST_TEXT_BYTES = 1 << 20;

export const isTooLarge = (source: string): boolean => new Blob([source]).size > MOST_TEXT_BYTES;
