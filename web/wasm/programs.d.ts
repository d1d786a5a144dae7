// What Emscripten builds, which need not exist for the page to be checked.
declare module "@engine/engine.js" {
  const start: import("./host").Starter;
  export default start;
}
