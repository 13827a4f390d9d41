#!/usr/bin/env node
// The `hlslc` command.

import { readFileSync } from "node:fs";

import { Machine, Stopped, text } from "./machine.js";
import { answer } from "./system.js";

for (const stream of [process.stdout, process.stderr]) {
  stream.on("error", (error: NodeJS.ErrnoException) => {
    // A reader that has seen enough is no error.
    if (error.code === "EPIPE") return;
    if (stream === process.stdout) console.error(`hlslc: error: cannot write '-': ${error.message}`);
    process.exitCode = 1;
  });
}

const machine = new Machine(new WebAssembly.Module(readFileSync(new URL("./hlslc.wasm", import.meta.url))));
try {
  const [status] = machine.call(["command", ...process.argv.slice(2)], answer);
  if (text(status) !== "ok") process.exitCode = 1;
} catch (error) {
  if (!(error instanceof Stopped)) throw error;
  console.error(`hlslc: error: ${error.message} [${error.code}]`);
  process.exitCode = 1;
}
