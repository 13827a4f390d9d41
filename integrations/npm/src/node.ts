// The package's entry in Node, which cannot fetch a file.

import { readFile } from "node:fs/promises";

import { type Compiler, type LoadOptions, load as loadFrom } from "./index.js";

export * from "./index.js";

/** Loads the compiler, whose methods are then synchronous. */
export async function load(options: LoadOptions = {}): Promise<Compiler> {
  const { wasm = new URL("./hlslc.wasm", import.meta.url) } = options;
  const isFile = typeof wasm === "string" ? !/^https?:/.test(wasm) : wasm instanceof URL && wasm.protocol === "file:";
  return loadFrom({ ...options, wasm: isFile ? await readFile(wasm as string | URL) : wasm });
}
