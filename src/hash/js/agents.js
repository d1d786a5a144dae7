// Between steps an agent is a record that nothing changes. Scripts get views of it, which copy an array or
// object when it is first read, so no two agents ever share one, and what is not read is never copied.
import { generateAgentID } from "./chance.js";
import { Fault } from "./faults.js";
import { tidyMessages } from "./messages.js";
import { copy, isRecord, isSet, shown } from "./values.js";

const VECTORS = Object.entries({ position: 0, direction: 0, velocity: 0, rgb: 0, scale: 1 });
const BUILT_IN = ["agent_name", "behaviors", "search_radius", ...VECTORS.map(([name]) => name)];

/** @type {(field: string, value: Value, wanted: string) => never} */
const refuse = (field, value, wanted) => {
  throw new Fault(`\`${field}\` must be ${wanted}, but it is ${shown(value)}`, "run");
};

/** @param {Agent} fields */
export function padVectors(fields) {
  for (const [name, filler] of VECTORS) {
    const vector = fields[name];
    if (Array.isArray(vector) && vector.length < 3)
      fields[name] = [...vector, filler, filler, filler].slice(0, 3);
  }
}

/**
 * Puts the built-in fields of a record that is this agent's alone in their usual form.
 * @param {Agent} agent
 */
function tidy(agent) {
  agent.agent_id = isSet(agent.agent_id) ? String(agent.agent_id) : generateAgentID();
  if (typeof agent.agent_name === "number") agent.agent_name = String(agent.agent_name);
  for (const name of BUILT_IN) if (agent[name] === null) agent[name] = undefined;
  agent.behaviors ??= [];
  padVectors(agent);
  const { position, behaviors, search_radius: radius } = agent;
  if (
    isSet(position) &&
    !(Array.isArray(position) && position.length === 3 && position.every(Number.isFinite))
  ) {
    refuse("position", position, "up to three finite numbers");
  }
  if (!(Array.isArray(behaviors) && behaviors.every((name) => typeof name === "string"))) {
    refuse("behaviors", behaviors, "a list of names");
  }
  if (isSet(radius) && !(typeof radius === "number" && radius >= 0))
    refuse("search_radius", radius, "a number, 0 or more");
  agent.messages = tidyMessages(agent.messages);
  return agent;
}

/**
 * @param {Value} given
 * @param {string[]} declaredFields
 */
export function newAgent(given, declaredFields) {
  if (!isRecord(given)) throw new Fault(`an agent must be an object, but this is ${shown(given)}`, "run");
  const agent = { agent_id: undefined, ...copy(given) };
  for (const field of declaredFields) agent[field] ??= null;
  return tidy(agent);
}

/** The `state` of a behaviour, and what it comes to. */
export class Turn {
  behaviorIndex = 0;

  /** @param {Agent} before */
  constructor(before) {
    this.before = before;
    /** @type {Agent} */
    this.fields = { ...before, messages: [] };
    /** @type {Agent} */
    this.state = new Proxy(this.fields, this);
  }

  /**
   * The proxy's trap.
   * @param {Agent} fields
   * @param {string | symbol} name
   * @returns {Value}
   */
  get(fields, name) {
    if (typeof name === "symbol") return undefined;
    const value = fields[name];
    if (value === undefined) return this.#method(name) ?? null;
    return typeof value === "object" && value === this.before[name] ? (fields[name] = copy(value)) : value;
  }

  /**
   * @param {string} name
   * @returns {((...args: Value[]) => Value) | undefined}
   */
  #method(name) {
    const { fields } = this;
    switch (name) {
      case "get":
        return (field) => copy(fields[field] ?? null);
      case "set":
        return (field, value) => void (fields[field] = copy(value));
      case "modify":
        return (field, change) => void (fields[field] = copy(change(copy(fields[field] ?? null))));
      case "addMessage":
        return (to, type, data) =>
          void (fields.messages ??= []).push({ to: [to].flat(), type, data: copy(data) });
      case "behaviorIndex":
        return () => this.behaviorIndex;
    }
  }

  after() {
    const agent = { ...this.fields };
    for (const name in agent) if (agent[name] !== this.before[name]) agent[name] = copy(agent[name]);
    return tidy(agent);
  }
}

/** The traps of a neighbour, which keep whatever its reader does to it from everyone else. */
class NeighborTraps {
  /** @type {Map<string, Value> | undefined} */
  #own;

  /** @type {(agent: Agent, name: string) => Value} */
  get(agent, name) {
    if (this.#own?.has(name)) return this.#own.get(name);
    // An outbox is emptied as the step begins, but it is still a list.
    const value = name === "messages" ? [] : agent[name];
    if (typeof value !== "object" || value === null) return value;
    const copied = copy(value);
    this.set(agent, name, copied);
    return copied;
  }

  /** @type {(agent: Agent, name: string, value: Value) => boolean} */
  set(_, name, value) {
    (this.#own ??= new Map()).set(name, value);
    return true;
  }

  /** @type {(agent: Agent, name: string) => boolean} */
  deleteProperty(agent, name) {
    return this.set(agent, name, undefined);
  }
}

/** @param {Agent} agent */
export const neighborView = (agent) => new Proxy(agent, new NeighborTraps());
