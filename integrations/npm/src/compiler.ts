// Turns a call into DXC's arguments, and the module's reply into objects.

import { type Answerer, Machine, type Part, type Received, Stopped, text } from "./machine.js";
import { CompileError, ContainerError } from "./types.js";
import type { CompileOptions, Diagnostic, LinkOptions, Output, Reflection } from "./types.js";

/** Does the work on shared headers once for all its compiles, with the same results. It needs no freeing. */
export class Compiler {
  readonly #machine: Machine;
  readonly #memoryLimit: string;

  // The type of `module` is `WebAssembly.Module`, which a project for Node does not declare.
  /** It keeps about `memoryLimit` bytes of headers at most. `load` makes one without a module at hand. */
  constructor(module: object, memoryLimit: number = 64 << 20) {
    if (!(memoryLimit >= 0)) throw new RangeError(`the memory limit ${memoryLimit} is not a number of bytes`);
    this.#machine = new Machine(module);
    this.#memoryLimit = String(Math.floor(memoryLimit));
  }

  /** Throws `CompileError`, and whatever `include` throws. */
  compile(source: string | Uint8Array, options: CompileOptions): Output {
    const { name = "hlsl.hlsl", defines = {}, includeFolders = [], include } = options;
    const words = [
      ...definitions(defines),
      ...includeFolders.flatMap((folder) => ["-I", folder]),
      ...commandLine(options),
    ];
    return this.#build(["compile", this.#memoryLimit, name, source, ...words], (question, [path]) => {
      const contents = question === "read" ? include?.(text(path)) : undefined;
      return contents === undefined || contents === null ? undefined : [contents];
    });
  }

  /** Links libraries, each under the name that diagnostics call it by. Throws `CompileError`. */
  link(libraries: Readonly<Record<string, Uint8Array>>, options: LinkOptions): Output {
    const names = Object.keys(libraries);
    return this.#build(["link", String(names.length), ...names, ...Object.values(libraries), ...commandLine(options)]);
  }

  /** Reflects a container, a PDB, `Output.reflectionData` or a SPIR-V module. Throws `ContainerError`. */
  reflect(container: Uint8Array): Reflection {
    return JSON.parse(this.#inspect("reflect", container)) as Reflection;
  }

  /** The listing of a container or a SPIR-V module. Throws `ContainerError`. */
  disassemble(container: Uint8Array): string {
    return this.#inspect("disassemble", container);
  }

  /** Throws `ContainerError` unless a container keeps the rules of DXIL. */
  validate(container: Uint8Array): void {
    this.#inspect("validate", container);
  }

  #build(request: Part[], answerer?: Answerer): Output {
    try {
      return outputOf(this.#machine.call(request, answerer));
    } catch (error) {
      if (!(error instanceof Stopped)) throw error;
      const { code, message } = error;
      const diagnostic = { code, message, location: null, notes: [], text: `error: ${message} [${code}]` };
      throw new CompileError([{ severity: "error", ...diagnostic }], []);
    }
  }

  #inspect(request: string, container: Uint8Array): string {
    try {
      const [status, result] = this.#machine.call([request, container]);
      if (text(status) !== "ok") throw new ContainerError(text(result));
      return text(result);
    } catch (error) {
      throw error instanceof Stopped ? new ContainerError(error.message) : error;
    }
  }
}

function definitions(defines: NonNullable<CompileOptions["defines"]>): string[] {
  // A map or an array has no such entries as are meant.
  if (Symbol.iterator in defines) throw new TypeError("defines must be a plain object");
  return Object.entries(defines).flatMap(([macro, value]) => {
    if (value === undefined) return [];
    if (!["string", "number", "bigint", "boolean"].includes(typeof value)) {
      throw new TypeError(`the macro ${macro} must be a string, a number or a boolean`);
    }
    return ["-D", `${macro}=${typeof value === "boolean" ? Number(value) : value}`];
  });
}

function commandLine({ profile, entry, arguments: others = [] }: LinkOptions): string[] {
  return ["-T", profile].concat(entry === undefined ? [] : ["-E", entry], others);
}

function outputOf([summary, ...products]: Received): Output {
  const report = JSON.parse(text(summary)) as { diagnostics: [string, string][]; includes: string[] };
  const diagnostics = report.diagnostics.map(([fields, shown]): Diagnostic => {
    return Object.assign(JSON.parse(fields) as Diagnostic, { text: shown.trimEnd() });
  });
  if (products.length === 0) throw new CompileError(diagnostics, report.includes);
  const next = () => products.shift() ?? new Uint8Array();
  return {
    object: next(),
    preprocessed: text(next()),
    reflectionData: next(),
    rootSignature: next(),
    hash: next(),
    pdb: next(),
    pdbName: text(next()),
    diagnostics,
    includes: report.includes,
  };
}
