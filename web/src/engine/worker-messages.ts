// What passes between the page and an engine's Worker.

/** As the engine reads it. Bytes are a map. */
export type Message = string | Uint8Array<ArrayBuffer>;

export interface Opening {
  program: WebAssembly.Module;
  /** Only a page's first engine says hello. */
  isFirst: boolean;
  /** The last load that compiled, for an engine that takes another's place. */
  inherited?: string;
}

/** The opening comes first. */
export type ToWorker = Opening | Message;

/** A Worker cannot answer from inside the model's code, so it says when it goes in, and when it is out again. */
export type Activity = "starting" | "compiling" | "working" | "resting";

/** Text is a notice, and bytes are a frame. After a crash, the engine is of no more use. */
export type FromWorker = string | ArrayBuffer | { activity: Activity } | { crash: string };
