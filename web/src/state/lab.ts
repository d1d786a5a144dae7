// The open model, and everything that the user can ask of the engine.
import { batch, computed, signal } from "@preact/signals";
import { Connection } from "../engine/connection";
import type { Frame } from "../engine/frame";
import type {
  Declarations,
  Entry,
  Notice,
  Param,
  Params,
  ParamValue,
  Problem,
  Request,
} from "../engine/protocol";
import { loadDraft, rebased, saveDraft, type Draft } from "./drafts";
import { Run } from "./run";

const TYPING_PAUSE_MS = 600;
const STALLED_AFTER_MS = 2000;

export const freshSeed = (): number => 1 + Math.floor(Math.random() * 999_999);

class Lab {
  readonly link = signal<"connecting" | "open" | "closed" | "full">("connecting");
  readonly gallery = signal<Entry[]>([]);
  readonly entry = signal<Entry | null>(null);
  readonly draft = signal<Draft>({ original: "", source: "", shelved: null });
  readonly isDraftSafe = signal(true);
  readonly model = signal<Declarations | null>(null);
  readonly problem = signal<Problem | null>(null);

  /** Only the params that the user has set, so that the rest follow edits to their defaults. */
  readonly settings = signal<Params>({});
  readonly params = computed(() => this.paramsWith(this.settings.value));
  readonly seed = signal(freshSeed());
  readonly ticksPerSecond = signal(60);
  readonly isRunning = signal(!matchMedia("(prefers-reduced-motion: reduce)").matches);
  readonly isStalled = signal(false);
  readonly inspectedId = signal<number | null>(null);
  readonly isFollowing = signal(false);
  readonly run = new Run();

  /** Whether more ticks can follow without a reset. */
  readonly canGoOn = computed(() => {
    const kind = this.problem.value?.kind;
    return (
      !!this.model.value && kind !== "run" && kind !== "stopped" && !this.run.readout.value?.frame.finished
    );
  });

  private connection?: Connection;
  private runs = 0;
  private openedAt = 0;
  private typingTimer = 0;
  private stallTimer = 0;

  connect(): void {
    this.link.value = "connecting";
    this.connection = new Connection({
      notice: (notice) => batch(() => this.hear(notice)),
      frame: (frame) => this.see(frame),
      closed: (isFull) => {
        this.link.value = isFull ? "full" : "closed";
        this.awaitAnswer(false);
      },
    });
  }

  open(entry: Entry): void {
    batch(() => {
      this.entry.value = entry;
      this.draft.value = loadDraft(entry.path ?? entry.name, entry.source);
      this.settings.value = entry.params;
      this.model.value = null;
      this.problem.value = null;
      this.run.frame.value = null;
      this.run.begin(-1);
    });
    history.replaceState(null, "", entry.path ? location.pathname : `#${entry.name}`);
    this.openedAt = this.runs + 1;
    this.compile();
  }

  edit(draft: Draft, delay = TYPING_PAUSE_MS): void {
    const entry = this.entry.value;
    const isNewText = draft.source !== this.draft.value.source;
    this.draft.value = draft;
    this.isDraftSafe.value = !entry || saveDraft(entry.path ?? entry.name, draft);
    if (!isNewText) return;
    clearTimeout(this.typingTimer);
    this.typingTimer = setTimeout(() => this.compile(), delay);
  }

  compile(): void {
    clearTimeout(this.typingTimer);
    const name = `${this.entry.value?.name}.pet`;
    this.ask({ type: "load", ...this.nextRun(), name, source: this.draft.value.source });
  }

  reset(): void {
    if (this.model.value) this.ask({ type: "reset", ...this.nextRun() });
    else this.compile();
  }

  setParam({ name, needsRestart }: Param, value: ParamValue): void {
    this.settings.value = { ...this.settings.value, [name]: value };
    if (needsRestart || !this.canGoOn.value) this.reset();
    else this.ask({ type: "set", name, value });
  }

  startWith(settings: Params, seed = this.seed.value): void {
    this.settings.value = settings;
    this.seed.value = seed;
    this.reset();
  }

  paramsWith(settings: Params): Params {
    const valueOf = ({ name, value, choices }: Param) => {
      const given = settings[name] ?? value;
      const fits = typeof given === "string" ? choices.includes(given) : typeof given === typeof value;
      return fits ? given : value;
    };
    return Object.fromEntries(this.model.value?.params.map((param) => [param.name, valueOf(param)]) ?? []);
  }

  toggleRunning(): void {
    if (this.isStalled.value) return this.stop();
    if (this.canGoOn.value) return this.setRunning(!this.isRunning.value);
    this.reset();
    this.setRunning(true);
  }

  step(): void {
    this.isRunning.value = false;
    this.ask({ type: "step" });
  }

  stop(): void {
    this.isRunning.value = false;
    this.connection?.send({ type: "stop" });
    this.awaitAnswer(false);
  }

  setSpeed(ticksPerSecond: number): void {
    this.ticksPerSecond.value = ticksPerSecond;
    this.connection?.send({ type: "speed", ticksPerSecond });
  }

  click(x: number, y: number): void {
    if (this.canGoOn.value) this.ask({ type: "click", x, y });
  }

  inspect(id: number | null): void {
    this.inspectedId.value = id;
    if (id === null) this.isFollowing.value = false;
    this.connection?.send({ type: "inspect", id });
  }

  private setRunning(isRunning: boolean): void {
    this.isRunning.value = isRunning;
    this.ask({ type: isRunning ? "run" : "pause" });
  }

  private nextRun() {
    return { run: ++this.runs, seed: this.seed.value, params: this.settings.value };
  }

  private ask(request: Request): void {
    this.connection?.send(request);
    if (!this.stallTimer && this.link.value === "open") this.awaitAnswer(true);
  }

  private awaitAnswer(isExpected: boolean): void {
    clearTimeout(this.stallTimer);
    this.isStalled.value = false;
    // A hidden page is sent no frames, which says nothing about the model.
    const stall = () => (this.isStalled.value = !document.hidden);
    this.stallTimer = isExpected ? setTimeout(stall, STALLED_AFTER_MS) : 0;
  }

  private see(frame: Frame): void {
    this.awaitAnswer(this.isRunning.value && !frame.finished);
    this.run.add(frame);
  }

  private hear(notice: Notice): void {
    if (notice.type === "hello") return this.greet(notice.models, notice.opening);
    if (notice.type === "file") return this.followFile(notice.source);
    if (notice.run < this.openedAt) return;
    if (notice.type === "clicked") {
      this.run.clicks.push(notice);
    } else if (notice.type === "problem") {
      this.problem.value = notice;
      this.awaitAnswer(false);
    } else {
      this.model.value = notice.declarations;
      // A reset runs the last model that compiled, so the editor's mistakes still stand.
      if (notice.isNew || this.problem.value?.kind !== "compile") this.problem.value = null;
      this.inspectedId.value = null;
      this.isFollowing.value = false;
      this.run.begin(notice.run);
    }
  }

  private greet(models: Entry[], opening: Entry): void {
    const isFirstTime = !this.entry.value;
    const settings = this.settings.value;
    this.link.value = "open";
    this.gallery.value = opening.path ? [opening, ...models] : models;
    this.setSpeed(this.ticksPerSecond.value);
    this.setRunning(this.isRunning.value);
    const entry = models.find(({ name }) => `#${name}` === location.hash) ?? opening;
    this.open(isFirstTime ? entry : { ...entry, params: settings });
  }

  private followFile(source: string): void {
    this.gallery.value = this.gallery.value.map((entry) => (entry.path ? { ...entry, source } : entry));
    if (this.entry.value?.path) this.edit(rebased(this.draft.value, source), 0);
  }
}

export const lab = new Lab();
