// The open model. It joins the page's parts to the engine: it starts runs, and hands on what the engine says.
import { batch, computed, effect, signal } from "@preact/signals";
import { Draft } from "../edits/draft";
import { EditHistory } from "../edits/history";
import { keyOf } from "../edits/keys";
import { Link } from "../engine/link";
import type {
  Declarations,
  Entry,
  Notice,
  NoticeOf,
  Param,
  Params,
  ParamValue,
  Start,
} from "../engine/protocol";
import { Inspection } from "./inspection";
import { Marks } from "./marks";
import { Player } from "./player";
import { showTrace, tool } from "./preferences";
import { Run } from "./run";
import { Setup } from "./setup";

const TYPING_PAUSE_MS = 600;

class Lab {
  readonly link = new Link({
    notice: (notice) => batch(() => this.hear(notice)),
    frame: (frame) => this.run.add(frame),
    closed: () => (this.player.state.value = { phase: "offline" }),
  });
  readonly player = new Player((request) => this.link.send(request));
  readonly run = new Run();
  readonly inspection = new Inspection((request) => this.link.send(request));
  readonly setup = new Setup();
  readonly draft = new Draft(new EditHistory());
  readonly marks = new Marks(this.draft.text, this.run);

  readonly gallery = signal<Entry[]>([]);
  readonly entry = signal<Entry | null>(null);
  readonly model = signal<Declarations | null>(null);
  readonly params = computed(() => this.paramsWith(this.setup.values.value));
  /** Why the engine turned a request down. */
  readonly refusal = signal<string | null>(null);

  private engine?: NoticeOf<"hello">;
  private runs = 0;
  private openedAt = 0;
  private typingTimer = 0;

  constructor() {
    effect(() => this.askForTrail());
  }

  open(entry: Entry): void {
    if (this.isOpen(entry)) return;
    batch(() => {
      this.entry.value = entry;
      this.draft.open(entry, entry.source);
      this.setup.open(keyOf(entry), entry.params);
      this.marks.clear();
      this.model.value = null;
      this.run.frame.value = null;
      this.run.begin(null);
      this.inspection.forget();
      tool.value = "brush";
    });
    history.replaceState(null, "", entry.path ? location.pathname + location.search : `#${entry.name}`);
    this.openedAt = ++this.runs;
    this.link.send({ type: "close", run: this.openedAt });
    this.compile();
  }

  type(text: string): void {
    if (text === this.draft.text.value) return;
    batch(() => this.draft.type(text));
    clearTimeout(this.typingTimer);
    this.typingTimer = setTimeout(() => this.compile(), TYPING_PAUSE_MS);
  }

  /** An earlier edit, or the original. */
  restore(text: string): void {
    this.replaceText(() => this.draft.restore(text));
  }

  compile(): void {
    clearTimeout(this.typingTimer);
    if (this.player.phase.value === "offline") return;
    this.load(this.draft.text.value, this.setup.start);
    this.marks.ask(this.runs);
  }

  /** Starts the last good model again. */
  reset(): void {
    const code = this.run.beginning.value?.code;
    if (!code) this.compile();
    else if (this.player.phase.value === "lost") this.load(code.source, this.setup.start);
    else this.link.send({ type: "reset", run: ++this.runs, ...this.setup.start });
  }

  /** Brings a new engine to where the lost run had got. */
  replay(): void {
    const { beginning, frame, changes } = this.run;
    if (!beginning.value) return;
    const { code, seed, params } = beginning.value;
    this.setup.choose(this.run.params, seed);
    this.load(code.source, { seed, params, changes, tick: frame.value?.tick ?? 0 });
  }

  play(): void {
    if (this.player.phase.value === "lost") this.replay();
    else if (!this.player.canGoOn.value) this.reset();
    this.player.setRunning(true);
  }

  setParam({ name, needsRestart }: Param, value: ParamValue): void {
    this.setup.choose({ ...this.setup.values.value, [name]: value });
    if (needsRestart || !this.player.canGoOn.value) this.reset();
    else this.link.send({ type: "set", name, value });
  }

  startWith(values: Params, seed?: number): void {
    this.setup.choose(values, seed);
    this.reset();
  }

  paramsWith(values: Params): Params {
    const valueOf = ({ name, value, choices }: Param) => {
      const given = values[name] ?? value;
      const fits = typeof given === "string" ? choices.includes(given) : typeof given === typeof value;
      return fits ? given : value;
    };
    return Object.fromEntries(this.model.value?.params.map((param) => [param.name, valueOf(param)]) ?? []);
  }

  /** Runs the model's brush at each point. */
  paint(points: [x: number, y: number][]): void {
    if (this.player.canGoOn.value) this.link.send({ type: "stroke", points });
  }

  press(button: string): void {
    if (this.player.canGoOn.value) this.link.send({ type: "press", button });
  }

  private isOpen(entry: Entry): boolean {
    return !!this.entry.value && keyOf(this.entry.value) === keyOf(entry);
  }

  private askForTrail(): void {
    this.link.send({ type: "trail", isShown: showTrace.value });
  }

  private load(source: string, start: Start): void {
    this.link.send({
      type: "load",
      run: ++this.runs,
      name: `${this.entry.value?.name}.pet`,
      source,
      ...start,
    });
  }

  private replaceText(replace: () => void): void {
    const before = this.draft.text.value;
    batch(replace);
    if (this.draft.text.value === before) return;
    this.marks.clear();
    this.compile();
  }

  private hear(notice: Notice): void {
    if (notice.type === "hello") return this.greet(notice);
    if (notice.type === "file") return this.followFile(notice.source);
    if (notice.run < this.openedAt) return;
    if (notice.type === "model") return this.begin(notice);
    if (notice.type === "shown") return this.run.addShown(notice.run, notice.lines);
    if (notice.type === "state") return this.enter(notice);
    if (notice.type === "map") return;
    if (notice.kind === "compile") this.marks.answer(notice.run, notice);
    else if (notice.kind === "run") this.run.error.value = notice;
    else this.refusal.value = notice.message;
  }

  private begin({ run, seed, params, maps, declarations, code: newCode }: NoticeOf<"model">): void {
    const code = newCode ?? this.run.beginning.value?.code;
    if (!code) return;
    this.model.value = declarations;
    this.setup.followDefaults(declarations.params);
    this.marks.accept(run, code);
    this.run.begin({ number: run, code, seed, params, maps });
    this.refusal.value = null;
    this.inspection.forget();
  }

  private enter(state: NoticeOf<"state">): void {
    this.player.state.value = state;
    const hasEnded = state.phase === "failed" || state.phase === "stopped";
    if (hasEnded && !this.run.owns(this.run.frame.value)) this.run.frame.value = null;
  }

  private greet(hello: NoticeOf<"hello">): void {
    const { models, opening, version } = hello;
    // A page speaks only to the version that it came with.
    if (this.engine && this.engine.version !== version) return location.reload();
    this.engine = hello;
    const hasRunToLose = this.run.owns(this.run.frame.value);
    this.player.state.value = { phase: hasRunToLose ? "lost" : "empty" };
    this.player.brief();
    this.askForTrail();
    this.gallery.value = opening.path ? [opening, ...models] : models;

    if (!this.entry.value)
      return this.open(models.find(({ name }) => `#${name}` === location.hash) ?? opening);
    if (this.isOpen(opening)) this.draft.followFile(opening.source);
    if (!hasRunToLose) this.run.begin(null);
    if (!hasRunToLose || this.marks.isBehind) this.compile();
  }

  private followFile(source: string): void {
    this.gallery.value = this.gallery.value.map((entry) => (entry.path ? { ...entry, source } : entry));
    if (this.engine && this.isOpen(this.engine.opening))
      this.replaceText(() => this.draft.followFile(source));
  }
}

export const lab = new Lab();
