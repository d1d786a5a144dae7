// Copying and freezing what projects store.

/**
 * A deep copy, of what JSON could hold; but NaN and infinities stay as they are.
 * @param {Value} value
 * @returns {Value}
 */
export function copy(value) {
  if (typeof value === "bigint") return Number(value);
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map(copy);
  if (ArrayBuffer.isView(value)) return Array.from(/** @type {Value} */ (value), copy);
  if (typeof value.toJSON === "function") return value.toJSON();
  /** @type {Agent} */
  const made = {};
  for (const key of Object.keys(value)) made[key] = copy(value[key]);
  return made;
}

/**
 * @template T
 * @param {T} value
 */
export function deepFreeze(value) {
  if (typeof value === "object" && value !== null) Object.values(Object.freeze(value)).forEach(deepFreeze);
  return value;
}

/** @param {Value} value */
export const isSet = (value) => value !== undefined && value !== null;

/** @param {Value} value */
export const isRecord = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/**
 * For a message, where JSON would hide a NaN.
 * @param {Value} value
 * @returns {string}
 */
export function shown(value) {
  if (Array.isArray(value)) return `[${value.map(shown).join(", ")}]`;
  return typeof value === "object" || typeof value === "string" ? JSON.stringify(value) : String(value);
}
