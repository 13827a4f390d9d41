// Runs hlslc.wasm. The other end of its messages is wasm/src/channel.rs.

export type Part = string | Uint8Array;
export type Received = Uint8Array<ArrayBuffer>[];

/** Gives the parts of the answer, `undefined` for a missing file, or the error to report. */
export type Answerer = (question: string, parts: Received) => Part[] | undefined | Error;

/** The module has stopped in the middle of a request. `code` is that of a diagnostic. */
export class Stopped extends Error {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

export function text(part: Uint8Array | undefined): string {
  return decoder.decode(part);
}

function bytes(part: Part): Uint8Array {
  if (typeof part === "string") return encoder.encode(part);
  if (ArrayBuffer.isView(part)) return new Uint8Array(part.buffer, part.byteOffset, part.byteLength);
  throw new TypeError(`expected a string or a Uint8Array, not ${Object.prototype.toString.call(part)}`);
}

class Instance {
  readonly #exports: { memory: WebAssembly.Memory; call(): void };
  #incoming: Uint8Array[] = [];
  #outgoing: Received = [];
  #answerer: Answerer = () => undefined;
  #panic: string | undefined;
  #isAsking = false;

  constructor(module: WebAssembly.Module) {
    // Addresses past 2 GiB arrive as negative numbers.
    const view = (address: number, length: number) =>
      new Uint8Array(this.#exports.memory.buffer, address >>> 0, length >>> 0);
    const channel = {
      put: (address: number, length: number) => void this.#outgoing.push(view(address, length).slice()),
      flush: () => this.#answer(),
      peek: () => this.#incoming.at(-1)?.length ?? -1,
      take: (address: number) => {
        const part = this.#incoming.pop() ?? new Uint8Array();
        view(address, part.length).set(part);
      },
    };
    this.#exports = new WebAssembly.Instance(module, { channel }).exports as never;
  }

  call(request: Part[], answerer: Answerer): Received {
    this.#answerer = answerer;
    this.#offer(request);
    try {
      this.#exports.call();
    } catch (error) {
      throw this.#isAsking ? error : this.#explain(error);
    }
    return this.#outgoing.splice(0);
  }

  #offer(message: Part[]): void {
    this.#incoming = message.map(bytes).toReversed();
  }

  #answer(): void {
    const [question, ...parts] = this.#outgoing.splice(0);
    if (text(question) === "panic") {
      this.#panic = text(parts.at(-1));
      return;
    }
    this.#isAsking = true;
    const answer = this.#answerer(text(question), parts);
    this.#offer(answer instanceof Error ? [answer.message] : answer ? ["ok", ...answer] : ["missing"]);
    this.#isAsking = false;
  }

  #explain(error: unknown): Stopped {
    if (this.#panic !== undefined) {
      return new Stopped("internal-compiler-error", `internal compiler error: ${this.#panic}`);
    }
    // Without a panic, Rust stops on purpose only when it gets no memory. Engines name a full stack in many ways.
    return error instanceof WebAssembly.RuntimeError && /unreachable/i.test(error.message)
      ? new Stopped("out-of-memory", "this needs more memory than WebAssembly has")
      : new Stopped("nesting-limit", "the input is nested too deeply for the stack of this WebAssembly engine");
  }
}

/** An instance that has been left by an exception is never used again, and nor is one that is in a call. */
export class Machine {
  readonly #module: WebAssembly.Module;
  #idle: Instance | undefined;

  constructor(module: WebAssembly.Module) {
    this.#module = module;
  }

  /** Throws `Stopped`, and whatever `answerer` throws. */
  call(request: Part[], answerer: Answerer = () => undefined): Received {
    const instance = this.#idle ?? new Instance(this.#module);
    this.#idle = undefined;
    const reply = instance.call(request, answerer);
    this.#idle = instance;
    return reply;
  }
}
