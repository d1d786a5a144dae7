// Whether a seed or params that come from outside the page are of the kinds that the engine takes.
import type { Params } from "./protocol";

export function isSeed(value: unknown): value is number {
  return typeof value === "number" && Number.isSafeInteger(value) && value >= 0;
}

function isParamValue(value: unknown): boolean {
  return typeof value === "string" || typeof value === "boolean" || Number.isFinite(value);
}

export function isParams(value: unknown): value is Params {
  const isObject = typeof value === "object" && value !== null && !Array.isArray(value);
  return isObject && Object.values(value).every(isParamValue);
}
