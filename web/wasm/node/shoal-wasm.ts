#!/usr/bin/env node
// The command, as WebAssembly under Node. It runs on a thread of its own, for a deep stack, and so that this one
// can hear Ctrl-C.
import starter from "@engine/command.js";
import { readFileSync, writeSync } from "node:fs";
import { join } from "node:path";
import { isatty } from "node:tty";
import { setFlagsFromString } from "node:v8";
import { isMainThread, Worker } from "node:worker_threads";
import { Host } from "../host";

const STDERR = 2;
const INTERRUPTED = 130;
const OWN_FAULT = 70;
const STACK_MB = 256;

function end(status: number, message: string): void {
  writeSync(STDERR, `shoal: ${message}\n`);
  process.exit(status);
}

function watch(): void {
  // The program is compiled before it starts, so that a report's times are the model's alone.
  setFlagsFromString("--no-wasm-lazy-compilation");
  // With less, V8 first optimises Shoal's compiler, which runs once, and a short run ends before its turn comes.
  setFlagsFromString("--wasm-tiering-budget=30000000");
  const worker = new Worker(__filename, {
    argv: process.argv.slice(2),
    resourceLimits: { stackSizeMb: STACK_MB },
    // Otherwise Node would open the process's streams, and leave a pipe unwilling to wait for its reader.
    stdout: true,
    stderr: true,
  });
  worker.on("exit", (status) => (process.exitCode = status));
  worker.on("error", (error) =>
    end(OWN_FAULT, `a fault in Shoal itself, not in your model: ${error.message}`),
  );
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => end(INTERRUPTED, "interrupted"));
}

async function run(): Promise<void> {
  const bytes = new Uint8Array(readFileSync(join(__dirname, "../lib/shoal/command.wasm")));
  const { callMain, FS } = await new Host().start(starter, new WebAssembly.Module(bytes));
  // Emscripten takes every standard stream for a terminal, and would draw a progress bar into a log.
  FS.getStream(STDERR).tty = isatty(STDERR) ? { ops: {} } : undefined;
  process.exit(callMain(process.argv.slice(2)));
}

if (isMainThread) watch();
else void run();
