// The open model. It joins the page's parts to the engine: it starts runs, and hands on what the engine says.
import { batch, computed, effect, signal } from "@preact/signals";
import { Draft } from "../edits/draft";
import { EditHistory } from "../edits/history";
import { keyOf, type Named } from "../edits/keys";
import { Channel } from "../engine/channel";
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
import { ownAddress } from "../hosts/served";
import { entryOf, hashOf, modelSetting, type LabEntry } from "../library/entries";
import { Library } from "../library/library";
import { Maps, type PageMap } from "../maps/maps";
import { Inspection } from "./inspection";
import { Marks } from "./marks";
import { Player } from "./player";
import { showTrace, tool } from "./preferences";
import { Run } from "./run";
import { Setup } from "./setup";

const TYPING_PAUSE_MS = 600;

/** How a model that someone has shared is to start. */
interface Given extends Pick<Start, "seed" | "params"> {
  /** For a model that has just been made, and has none. */
  newMaps: PageMap[];
}

class Lab {
  readonly channel = new Channel({
    notice: (notice) => batch(() => this.hear(notice)),
    frame: (frame) => this.run.add(frame),
    closed: () => (this.player.state.value = { phase: "offline" }),
  });
  readonly player = new Player((request) => this.channel.send(request));
  readonly run = new Run();
  readonly inspection = new Inspection((request) => this.channel.send(request));
  readonly setup = new Setup();
  readonly library = new Library();
  readonly draft = new Draft(new EditHistory(), () => this.saveOwn());
  readonly maps = new Maps(this.channel, () => this.reset());
  readonly marks = new Marks(this.draft.text, this.run);

  /** The followed file, if there is one, and the shipped models. */
  readonly gallery = signal<Entry[]>([]);
  readonly entry = signal<LabEntry | null>(null);
  readonly model = signal<Declarations | null>(null);
  readonly params = computed(() => this.paramsWith(this.setup.values.value));
  /** Why the engine turned a request down. */
  readonly refusal = signal<string | null>(null);
  /** Whether the browser has stored all that the user has written. */
  readonly isSafe = computed(() => this.library.isSafe.value && this.draft.history.isSafe.value);

  private onGreeted = () => {};
  /** The engine has said hello, so there is a gallery. */
  readonly greeted = new Promise<void>((resolve) => (this.onGreeted = resolve));

  private hello?: NoticeOf<"hello">;
  /** The number of the last run that was asked for. */
  private lastRun = 0;
  /** What the engine says of earlier runs is about some other model. */
  private firstRunOfModel = 0;
  private typingTimer = 0;
  /** The preset that an own model opens with. Its values are known only once the model has compiled. */
  private firstPreset?: string;

  constructor() {
    effect(() => this.askForTrail());
    this.library.newestFirst.subscribe(() => this.followOwn());
  }

  /** The model that the lab was started on. */
  get opening(): Entry | undefined {
    return this.gallery.value.find((entry) => this.hello && keyOf(entry) === keyOf(this.hello.opening));
  }

  /** The model that an address's hash names. */
  entryAt(hash: string): LabEntry | undefined {
    const all = [...this.library.newestFirst.value.map(entryOf), ...this.gallery.value];
    return hash ? all.find((entry) => hashOf(entry) === hash) : undefined;
  }

  isOpen(entry: Named): boolean {
    return !!this.entry.value && keyOf(this.entry.value) === keyOf(entry);
  }

  open(entry: LabEntry, given?: Given): void {
    if (this.isOpen(entry) && !given) return;
    batch(() => {
      if (!this.isOpen(entry)) {
        this.entry.value = entry;
        this.draft.open(entry, entry.source);
      }
      const isResumed = this.setup.open(keyOf(entry), entry.params);
      if (given) this.setup.replace(given.params, given.seed);
      this.firstPreset =
        entry.id && !isResumed && !given ? modelSetting(entry.source, "opens-with") : undefined;
      this.marks.clear();
      this.model.value = null;
      this.run.frame.value = null;
      this.run.begin(null);
      this.inspection.forget();
      this.player.followModel(entry.ticksPerSecond);
      tool.value = "brush";
    });
    this.showAddress();
    this.firstRunOfModel = ++this.lastRun;
    this.channel.send({ type: "close", run: this.firstRunOfModel });
    clearTimeout(this.typingTimer);
    void this.maps.open(keyOf(entry), given?.newMaps).then((isStillOpen) => isStillOpen && this.compile());
  }

  /** Makes the page's address name the open model. */
  showAddress(): void {
    const entry = this.entry.value;
    if (entry) history.replaceState(null, "", ownAddress() + hashOf(entry));
  }

  type(text: string): void {
    if (text === this.draft.text.value) return;
    batch(() => this.draft.type(text));
    this.compileSoon();
  }

  /** Stores the editor's text as that of the open own model, which brings it back if it was deleted. */
  saveOwn(): void {
    const entry = this.entry.value;
    if (entry?.id) this.library.write(entry.id, entry.title, this.draft.text.value);
  }

  /** For when something has been deleted, and there may be room again. */
  saveUnstored(): void {
    this.library.saveUnstored();
    this.draft.history.saveUnstored();
  }

  /** An earlier edit, or the original. */
  restore(text: string): void {
    this.replaceText(() => this.draft.restore(text));
  }

  compile(): void {
    clearTimeout(this.typingTimer);
    if (this.player.phase.value === "offline") return;
    this.load(this.draft.text.value, this.setup.start);
    this.marks.ask(this.lastRun);
  }

  /** Starts the last good model again. */
  reset(): void {
    const code = this.run.code;
    if (!code) this.compile();
    else if (this.player.phase.value === "lost") this.load(code.source, this.setup.start);
    else this.channel.send({ type: "reset", run: ++this.lastRun, ...this.setup.start });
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

  playOrPause(): void {
    if (this.player.isPlaying.value) this.player.setRunning(false);
    else this.play();
  }

  setParam({ name, needsRestart }: Param, value: ParamValue): void {
    this.setup.choose({ ...this.setup.values.value, [name]: value });
    if (needsRestart || !this.player.canGoOn.value) this.reset();
    else this.channel.send({ type: "set", name, value });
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
    if (this.player.canChange.value) this.channel.send({ type: "stroke", points });
  }

  press(button: string): void {
    if (this.player.canChange.value) this.channel.send({ type: "press", button });
  }

  private compileSoon(): void {
    clearTimeout(this.typingTimer);
    this.typingTimer = setTimeout(() => this.compile(), TYPING_PAUSE_MS);
  }

  private askForTrail(): void {
    this.channel.send({ type: "trail", isShown: showTrace.value });
  }

  private load(source: string, start: Start): void {
    const entry = this.entry.value;
    // The engine knows the opening model by its name, which an own model may have too.
    const name = `${entry?.id ? "./" : ""}${entry?.name}.pet`;
    this.channel.send({ type: "load", run: ++this.lastRun, name, source, ...start });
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
    if (notice.type === "map") return this.maps.hear(notice);
    if (notice.run < this.firstRunOfModel) return;
    if (notice.type === "model") return this.begin(notice);
    if (notice.type === "shown") return this.run.addShown(notice.run, notice.lines);
    if (notice.type === "state") return this.enter(notice);
    if (notice.kind === "compile") this.marks.reject(notice.run, notice);
    else if (notice.kind === "run") this.run.error.value = notice;
    else this.refusal.value = notice.message;
  }

  private begin({ run, seed, params, maps, declarations, code: newCode }: NoticeOf<"model">): void {
    const code = newCode ?? this.run.code;
    if (!code) return;
    this.model.value = declarations;
    this.setup.followDefaults(declarations.params);
    this.marks.accept(run, code);
    this.run.begin({ number: run, code, seed, params, maps });
    this.refusal.value = null;
    this.inspection.forget();
    const preset = declarations.presets.find(({ name }) => name === this.firstPreset);
    this.firstPreset = undefined;
    if (preset) this.startWith(preset.values);
  }

  private enter(state: NoticeOf<"state">): void {
    this.player.state.value = state;
    const hasEnded = state.phase === "failed" || state.phase === "stopped";
    if (hasEnded && !this.run.owns(this.run.frame.value)) this.run.frame.value = null;
  }

  private greet(hello: NoticeOf<"hello">): void {
    const { models, opening, version } = hello;
    // A page speaks only to the version that it came with.
    if (this.hello && this.hello.version !== version) return location.reload();
    this.hello = hello;
    const hasRunToLose = this.run.owns(this.run.frame.value);
    this.player.state.value = { phase: hasRunToLose ? "lost" : "empty" };
    this.player.brief();
    this.maps.brief();
    this.askForTrail();
    this.gallery.value = opening.path ? [opening, ...models] : models;

    this.onGreeted();
    if (!this.entry.value) return;
    if (this.isOpen(opening)) this.draft.followFile(opening.source);
    if (!hasRunToLose) this.run.begin(null);
    if (!hasRunToLose || this.marks.isBehind) this.compile();
  }

  private followFile(source: string): void {
    this.gallery.value = this.gallery.value.map((entry) => (entry.path ? { ...entry, source } : entry));
    if (this.hello && this.isOpen(this.hello.opening)) this.replaceText(() => this.draft.followFile(source));
  }

  // The open own model may have been renamed, or changed by another tab.
  private followOwn(): void {
    const model = this.library.find(this.entry.value?.id);
    if (!model) return;
    if (model.name !== this.entry.value?.title) this.entry.value = entryOf(model);
    if (model.source === this.draft.text.value) return;
    this.draft.followTab(model.source);
    this.compileSoon();
  }
}

export const lab = new Lab();
