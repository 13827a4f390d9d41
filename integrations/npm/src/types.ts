export interface LinkOptions {
  /** As `-T`, such as `ps_6_6`. */
  profile: string;
  /** As `-E`: `main` by default. */
  entry?: string;
  /** Any further words of the command line, such as `-spirv`. No file is written. */
  arguments?: readonly string[];
}

export interface CompileOptions extends LinkOptions {
  /** Appears in diagnostics, and is where the search for includes starts: `hlsl.hlsl` by default. */
  name?: string;
  /** As `-D`. `true` is 1, `false` is 0, and `undefined` leaves the macro undefined. */
  defines?: Readonly<Record<string, string | number | boolean | undefined>>;
  /** As `-I`. */
  includeFolders?: readonly string[];
  /** Gives the contents of a path at once, or nothing if there is no such file. Without it, there are no files. */
  include?: (path: string) => string | Uint8Array | null | undefined;
}

/** What a success has made. Whatever does not apply is empty. */
export interface Output {
  /** The signed container, or with `-spirv` the module. */
  object: Uint8Array<ArrayBuffer>;
  /** With `-P`, the source. */
  preprocessed: string;
  /** What `-Fre` writes. */
  reflectionData: Uint8Array<ArrayBuffer>;
  /** What `-Frs` writes. */
  rootSignature: Uint8Array<ArrayBuffer>;
  /** What `-Fsh` writes. */
  hash: Uint8Array<ArrayBuffer>;
  /** With `-Zi` or `-Zs`, the PDB. */
  pdb: Uint8Array<ArrayBuffer>;
  pdbName: string;
  /** The warnings. */
  diagnostics: Diagnostic[];
  /** The path of each included file, in order of first use. */
  includes: string[];
}

/** Lines and columns count from 1, and columns in bytes of UTF-8. */
export interface Location {
  file: string;
  line: number;
  column: number;
}

export interface Diagnostic {
  severity: "error" | "warning";
  /** The stable name of the rule, which `hlslc --explain` takes. */
  code: string;
  message: string;
  location: Location | null;
  /** Other places that explain it. */
  notes: { message: string; location: Location | null }[];
  /** All of it, as the command prints it. */
  text: string;
}

export type Json = string | number | boolean | null | Json[] | { [field: string]: Json };

/** What `hlslc --reflect` prints: the field names and numbers are those of D3D12. */
export type Reflection = { [field: string]: Json };

/** A compile or a link has failed. There is at least one error among the diagnostics. */
export class CompileError extends Error {
  override name = "CompileError";

  constructor(
    readonly diagnostics: Diagnostic[],
    readonly includes: string[],
  ) {
    super(diagnostics.map((diagnostic) => diagnostic.text).join("\n"));
  }
}

/** A container is damaged or invalid. The message has a line for each problem. */
export class ContainerError extends Error {
  override name = "ContainerError";
}
