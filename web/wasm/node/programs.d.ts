// What Emscripten builds, which need not exist for the command to be checked.
declare module "@engine/command.js" {
  interface Runtime {
    callMain(words: string[]): number;
    FS: { getStream(descriptor: number): { tty: { ops: object } | undefined } };
  }
  const start: import("../host").Starter<Runtime>;
  export default start;
}
