// What a fresh engine must be told to take the place of one that is stuck: what outlasts a run, and then every
// request from the first that has had no answer.
import { mapMessage, textMessage } from "../connection";
import type { MapRequest, Notice, Request } from "../protocol";
import type { Message } from "../worker-messages";

export type Sent = Request | (MapRequest & { file: ArrayBuffer });
type Numbered = Extract<Sent, { run: number }>;

export function messageOf(request: Sent): Message {
  if (request.type !== "map") return textMessage(request);
  const { file, ...head } = request;
  return mapMessage(head, file);
}

const isNumbered = (request: Sent): request is Numbered => "run" in request;
const awaitsAnswer = (request: Sent) => isNumbered(request) || request.type === "map";

export class Handover {
  /** The last load that compiled. */
  inherited?: string;
  private readonly settings = new Map<string, Request>();
  private readonly maps = new Map<string, Sent>();
  private unanswered: Sent[] = [];

  get messages(): Message[] {
    return [...this.settings.values(), ...this.maps.values(), ...this.unanswered].map(messageOf);
  }

  /** Whether a request waits that would end the run, if it is no load with a mistake. */
  get holdsSuccessor(): boolean {
    return this.unanswered.some(isNumbered);
  }

  get waitingLoad(): Numbered | undefined {
    return this.unanswered
      .filter(isNumbered)
      .filter(({ type }) => type === "load")
      .at(-1);
  }

  note(request: Sent): void {
    const { type } = request;
    if (type === "speed" || type === "trail") this.settings.set(type, request);
    if (type === "run" || type === "pause") this.settings.set("run", request);
    if (type === "step" || type === "stop") this.settings.set("run", { type: "pause" });
    if (type === "drawn") return;
    this.unanswered.push(request);
    this.settleFirst(0);
  }

  /** Forgets the unanswered requests, and gives the last run that they asked for. */
  abandon(): number | undefined {
    const run = this.unanswered.filter(isNumbered).at(-1)?.run;
    this.settleFirst(this.unanswered.length);
    return run;
  }

  /** Says whether the notice is the first answer to a request. Two engines may each give one. */
  settle(notice: Notice): boolean {
    if (notice.type === "model" || notice.type === "state") return this.settleRun(notice.run);
    if (notice.type === "map") return this.settleMap(notice.field, notice.refusal === null);
    return notice.type === "problem" && notice.kind === "compile" && this.withdrawLoads(notice.run);
  }

  // An engine takes its requests in order, so it has done with all before this one.
  private settleRun(run: number): boolean {
    const place = this.unanswered.findIndex((request) => isNumbered(request) && request.run === run);
    const request = this.unanswered[place];
    if (!request) return false;
    this.settleFirst(place + 1);
    if (request.type === "load") this.inherited = textMessage(request);
    return true;
  }

  private settleMap(field: string, isKept: boolean): boolean {
    const place = this.unanswered.findIndex((request) => request.type === "map" && request.field === field);
    const request = this.unanswered[place];
    if (!request) return false;
    if (isKept) this.maps.set(field, request);
    this.settleFirst(place + 1);
    return true;
  }

  // A load is compiled ahead of its turn, and takes the place of any earlier one that still waits.
  private withdrawLoads(run: number): boolean {
    const before = this.unanswered.length;
    this.unanswered = this.unanswered.filter((request) => request.type !== "load" || request.run > run);
    const hasWithdrawn = this.unanswered.length < before;
    this.settleFirst(0);
    return hasWithdrawn;
  }

  // Those that follow, and await no answer, belong to the run that is going on.
  private settleFirst(count: number): void {
    const next = this.unanswered.findIndex((request, place) => place >= count && awaitsAnswer(request));
    for (const request of this.unanswered.splice(0, next < 0 ? this.unanswered.length : next)) {
      if (request.type === "unmap") this.maps.delete(request.field);
      if (request.type !== "close") continue;
      this.maps.clear();
      this.inherited = undefined;
    }
  }
}
