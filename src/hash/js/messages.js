// One step's messages, sorted for the next.
import { Fault } from "./faults.js";
import { copy, isRecord, isSet, shown } from "./values.js";

/** @typedef {{from: string, to: string[], type: string, data: Value}} Message */

/**
 * An outbox with each `to` as a list of text, or undefined if it is empty.
 * @param {Value} outbox
 */
export function tidyMessages(outbox) {
  if (!isSet(outbox) || outbox.length === 0) return undefined;
  if (!Array.isArray(outbox) || !outbox.every(isRecord)) {
    throw new Fault(`\`messages\` must be a list of {to, type, data}, but it is ${shown(outbox)}`, "run");
  }
  return outbox.map(({ to, type, data }) => ({ to: [to].flat().filter(isSet).map(String), type, data }));
}

export class Post {
  /** @type {Map<string, Message[]>} by id or name, in lower case, since hCore ignores letter case */
  #inboxes = new Map();
  /** @type {Message[]} */
  commands = [];

  /** @param {Agent[]} agents */
  constructor(agents) {
    for (const { agent_id: from, messages } of agents) {
      for (const sent of messages ?? []) this.#sort({ from, ...sent });
    }
  }

  /** @param {Message} message */
  #sort(message) {
    const addresses = message.to.map((address) => address.toLowerCase());
    for (const address of new Set(addresses)) {
      const inbox = address === "hash" ? this.commands : this.#inboxes.get(address);
      if (inbox) inbox.push(message);
      else this.#inboxes.set(address, [message]);
    }
  }

  /** @param {Agent} agent */
  messagesFor({ agent_id, agent_name }) {
    const byId = this.#inboxes.get(agent_id.toLowerCase()) ?? [];
    const byName = (isSet(agent_name) && this.#inboxes.get(String(agent_name).toLowerCase())) || [];
    return [...new Set([...byId, ...byName])].map(copy);
  }
}
