// One run of a project.
import { Turn, newAgent, padVectors } from "./agents.js";
import { Fault, describe, faultFrom } from "./faults.js";
import { Post } from "./messages.js";
import { Neighborhood, correctPositions } from "./space.js";
import { isRecord } from "./values.js";

const AGENTS_PER_WRITE = 1000;

/** @param {Agent} agent */
function forOutput(agent) {
  if (!agent.messages) return agent;
  const asText = (/** @type {Agent} */ message) => ({
    ...message,
    data: JSON.stringify(message.data ?? null),
  });
  return { ...agent, messages: agent.messages.map(asText) };
}

export class Simulation {
  /** @type {Agent[]} */
  #agents = [];
  #step = 0;
  #unknownCommands = new Set();

  /**
   * @param {import("./project.js").Project} project
   * @param {Agent} globals
   * @param {number | undefined} searchRadius
   */
  constructor(project, globals, searchRadius) {
    this.project = project;
    this.searchRadius = searchRadius;
    this.declaredFields = project.declaredFields();
    this.shared = { globals: () => globals, data: () => project.data(), step: () => this.#step };
  }

  begin() {
    const { project } = this;
    const path = ["src/init.js", "src/init.json"].find((each) => project.files.includes(each));
    if (!path) throw new Fault("the project has neither src/init.js nor src/init.json", "input");
    let when = "while making the first agents";
    try {
      const given = path.endsWith(".js")
        ? project.script(path, "init")({ ...this.shared })
        : project.json(path);
      if (!Array.isArray(given)) throw new Fault(`${path} must give a list of agents`, "input");
      this.#agents = Array.from(given, (agent, n) => {
        when = `in agent number ${n + 1} of ${path}`;
        return newAgent(agent, this.declaredFields);
      });
    } catch (thrown) {
      throw faultFrom(thrown, path, when);
    }
  }

  /** Says whether it made a step, which it does unless an agent has asked to stop. */
  advance() {
    const post = new Post(this.#agents);
    if (post.commands.some(({ type }) => type === "stop")) return false;
    this.#step++;
    const before = this.#obey(post.commands);
    for (const agent of before) agent.messages = undefined;
    const neighborhood = new Neighborhood(before, this.searchRadius);
    this.#agents = before.map((agent, place) =>
      this.#act(agent, () => neighborhood.neighborsOf(place), post),
    );
    correctPositions(this.#agents);
    return true;
  }

  writeFrame() {
    for (let first = 0; first < this.#agents.length; first += AGENTS_PER_WRITE) {
      const text = JSON.stringify(this.#agents.slice(first, first + AGENTS_PER_WRITE).map(forOutput));
      shoalHost.write((first > 0 ? "," : "") + text.slice(1, -1));
    }
  }

  /** @param {import("./messages.js").Message[]} commands */
  #obey(commands) {
    const removed = new Set();
    const newborns = [];
    for (const { from, type, data } of commands) {
      if (type === "remove_agent") {
        removed.add(String((isRecord(data) ? data.agent_id : data) ?? from));
      } else if (type === "create_agent") {
        try {
          newborns.push(newAgent(typeof data === "string" ? JSON.parse(data) : data, this.declaredFields));
        } catch (thrown) {
          throw faultFrom(thrown, "create_agent", `in the child of agent ${from}, at step ${this.#step}`);
        }
      } else if (!this.#unknownCommands.has(type)) {
        this.#unknownCommands.add(type);
        shoalHost.say(`warning: agent ${from} sent \`hash\` a \`${type}\`, which it does not know`);
      }
    }
    return this.#agents.filter(({ agent_id }) => !removed.has(agent_id)).concat(newborns);
  }

  /**
   * @param {Agent} agent
   * @param {() => Agent[]} neighbors
   * @param {Post} post
   */
  #act(agent, neighbors, post) {
    if (agent.behaviors.length === 0) return agent;
    const turn = new Turn(agent);
    const context = { ...this.shared, neighbors, messages: () => post.messagesFor(agent) };
    let name = "";
    try {
      for (name of agent.behaviors) {
        this.project.behavior(name)(turn.state, context);
        padVectors(turn.fields);
        turn.behaviorIndex++;
      }
      return turn.after();
    } catch (thrown) {
      throw faultFrom(thrown, this.project.pathOf(name), `in ${describe(agent)}, at step ${this.#step}`);
    }
  }
}
