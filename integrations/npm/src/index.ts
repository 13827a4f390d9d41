// The package's entry everywhere but in Node.

import { Compiler } from "./compiler.js";

export { Compiler };
export * from "./types.js";

export interface LoadOptions {
  /** The URL or the bytes of `hlslc.wasm`, if it is not beside this script. */
  wasm?: URL | string | ArrayBuffer | ArrayBufferView<ArrayBuffer>;
  /** About how many bytes of checked headers to keep between compiles: 64 MiB by default. */
  memoryLimit?: number;
}

/** Loads the compiler, whose methods are then synchronous. */
export async function load(options: LoadOptions = {}): Promise<Compiler> {
  let { wasm = new URL("./hlslc.wasm", import.meta.url) } = options;
  if (typeof wasm === "string" || wasm instanceof URL) {
    const response = await fetch(wasm);
    if (!response.ok) throw new Error(`cannot load ${wasm}: status ${response.status}`);
    wasm = await response.arrayBuffer();
  }
  return new Compiler(await WebAssembly.compile(wasm), options.memoryLimit);
}
