// The maps that the user has given the open model. The engine holds them only while it is open and connected,
// so the page keeps their files, and sends them again.
import { signal } from "@preact/signals";
import type { Channel } from "../engine/channel";
import type { NoticeOf } from "../engine/protocol";
import { Shelf } from "../state/database";
import { fieldsOf } from "../state/storage";

const FORMAT_VERSION = 1;

export interface PageMap {
  field: string;
  /** Of its file. */
  name: string;
  bytes: ArrayBuffer;
}

export interface KeptMap extends PageMap {
  /** What the engine had against it. */
  remarks?: string[];
  isUnstored?: boolean;
}

export type Answer = Pick<NoticeOf<"map">, "refusal" | "warnings">;

interface Sent {
  model: string;
  map: PageMap;
  onAnswer: (answer: Answer) => void;
}

function parseMap(stored: unknown): PageMap[] {
  const { field, name, bytes } = fieldsOf(stored);
  const isWhole = typeof field === "string" && typeof name === "string" && bytes instanceof ArrayBuffer;
  return isWhole ? [{ field, name, bytes }] : [];
}

export const storedMaps = new Shelf("maps.", FORMAT_VERSION, ({ maps }) =>
  Array.isArray(maps) ? { maps: maps.flatMap(parseMap) } : undefined,
);

const without = <T extends PageMap>(field: string, maps: T[] = []) =>
  maps.filter((map) => map.field !== field);

export class Maps {
  readonly kept = signal<KeptMap[]>([]);
  private model = "";
  private unanswered: Sent[] = [];

  constructor(
    private readonly channel: Pick<Channel, "send" | "sendMap">,
    private readonly restart: () => void,
  ) {}

  /** Sends the maps that were stored with a model, or those that a new one brings. Says whether it is still open. */
  async open(model: string, brought: PageMap[] = []): Promise<boolean> {
    this.model = model;
    this.kept.value = [];
    const isUnstored = brought.length > 0 && !(await storedMaps.update(model, () => ({ maps: brought })));
    const stored = await storedMaps.get(model);
    if (this.model !== model) return false;
    this.kept.value = isUnstored ? brought.map((map) => ({ ...map, isUnstored })) : (stored?.maps ?? []);
    this.sendKept();
    return true;
  }

  /** Gives a new connection the maps, and then any that the last one did not answer. */
  brief(): void {
    const isKept = ({ map }: Sent) => this.kept.value.some(({ bytes }) => bytes === map.bytes);
    const waiting = this.unanswered.filter((sent) => sent.model === this.model && !isKept(sent));
    this.unanswered = [];
    this.sendKept();
    for (const { map, onAnswer } of waiting) this.send(map, onAnswer);
  }

  /** Unless the engine refuses the map, it is kept, and the run starts again with it. */
  add({ field, name, bytes }: PageMap): Promise<Answer> {
    const map = { field, name, bytes };
    return new Promise((resolve) =>
      this.send(map, async (answer) => {
        if (answer.refusal === null) await this.keep(map, answer.warnings);
        resolve(answer);
      }),
    );
  }

  remove(field: string): void {
    this.kept.value = without(field, this.kept.value);
    void storedMaps.update(this.model, (old) => ({ maps: without(field, old?.maps) }));
    this.channel.send({ type: "unmap", field });
    this.restart();
  }

  hear(answer: NoticeOf<"map">): void {
    const sent = this.unanswered.find(({ map }) => map.field === answer.field);
    this.unanswered = this.unanswered.filter((other) => other !== sent);
    if (sent?.model === this.model) sent.onAnswer(answer);
  }

  private send(map: PageMap, onAnswer: Sent["onAnswer"]): void {
    this.unanswered.push({ model: this.model, map, onAnswer });
    this.channel.sendMap({ type: "map", field: map.field, name: map.name }, map.bytes);
  }

  private sendKept(): void {
    for (const map of this.kept.value)
      this.send(map, ({ refusal, warnings }) => this.note(map, { remarks: refusal ? [refusal] : warnings }));
  }

  private async keep(map: PageMap, remarks: string[]): Promise<void> {
    this.kept.value = [...without(map.field, this.kept.value), { ...map, remarks }];
    this.restart();
    const add = (old?: { maps: PageMap[] }) => ({ maps: [...without(map.field, old?.maps), map] });
    if (!(await storedMaps.update(this.model, add))) this.note(map, { isUnstored: true });
  }

  private note({ bytes }: PageMap, news: Partial<KeptMap>): void {
    this.kept.value = this.kept.value.map((map) => (map.bytes === bytes ? { ...map, ...news } : map));
  }
}
