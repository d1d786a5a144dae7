// Errors that are the project's doing, in words that say where.

export class Fault extends Error {
  /**
   * @param {string} message
   * @param {"input" | "run"} kind decides the exit status
   */
  constructor(message, kind) {
    super(message);
    this.kind = kind;
  }
}

/** @param {Agent} agent */
export function describe({ agent_id, agent_name }) {
  return `agent ${agent_id}${agent_name ? ` (${agent_name})` : ""}`;
}

/**
 * What a script threw, at the innermost line of the project's own.
 * @param {Value} thrown
 * @param {string} path of the script that was called
 * @param {string} when
 */
export function faultFrom(thrown, path, when) {
  if (thrown instanceof Fault) return new Fault(`${thrown.message} (${when})`, thrown.kind);
  const place = /@((?:src|dependencies)\/.*?:\d+):\d+$/m.exec(String(thrown?.stack));
  const text =
    thrown instanceof Error || typeof thrown !== "object" ? String(thrown) : JSON.stringify(thrown);
  return new Fault(`${place?.[1] ?? path}: ${text} (${when})`, "run");
}
