import type { Comparison, Explanation, Mangled, Verdict } from "./answers.js";
import { type Failure, ManglescopeError } from "./errors.js";
import { type Bindings, bindings } from "./glue.js";

export type * from "./answers.js";
export { ManglescopeError };

export type Style = "llvm" | "readable" | "folded" | "name";

/** What a symbol depends on besides its source. The values are those of the command's flags. */
export interface Options {
  target?: string;
  compiler?: string;
  stdlib?: string;
  bf16?: string;
  language?: string;
  /** Overrules assumptions, by their keys. */
  choices?: Record<string, string>;
}

export interface SourceOptions extends Options {
  /** The texts of the files that may be included, by their paths. */
  headers?: Record<string, string>;
  /** As a compiler's `-I`, among those paths. */
  folders?: string[];
  /** As a compiler's `-D`. */
  definitions?: string[];
}

/** A library, an object file or a listing of one. */
export interface Binary {
  name: string;
  bytes: Uint8Array | ArrayBuffer;
}

function misuse(message: string): ManglescopeError {
  return new ManglescopeError({ fault: "usage", message });
}

function plain(value: unknown): unknown {
  // An editor's text can hold half of a surrogate pair. What replaces it is as long.
  if (typeof value === "string") return value.toWellFormed();
  // JSON would have a Map as empty.
  return value instanceof Map ? Object.fromEntries(value) : value;
}

/** Plain JavaScript has no types to keep a path from being given as a file. */
function contentOf({ name, bytes }: Binary): [string, Uint8Array] {
  if (typeof name !== "string" || typeof bytes?.byteLength !== "number") {
    throw misuse("a file is { name, bytes }, with a string and a Uint8Array or an ArrayBuffer");
  }
  return [name, ArrayBuffer.isView(bytes) ? new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength) : new Uint8Array(bytes)];
}

/** The engine. It works on the calling thread, so a page should give large input to a worker. */
class Manglescope {
  readonly #module: WebAssembly.Module;
  #bindings: Bindings;
  #panic = "";

  private constructor(module: WebAssembly.Module) {
    this.#module = module;
    this.#bindings = this.#freshBindings();
  }

  static async start(module: WebAssembly.Module): Promise<Manglescope> {
    const engine = new Manglescope(module);
    await engine.#bindings({ module_or_path: module });
    return engine;
  }

  /** The symbols of a source, with whatever had to be assumed. */
  mangle(source: string, { headers, folders, definitions, ...options }: SourceOptions = {}): Mangled {
    const mangled = this.#call<Mangled>("mangle", { input: source, options, headers, folders, definitions });
    const [first] = mangled.errors;
    if (first) throw new ManglescopeError({ fault: "input", message: first.message, ...first.place }, mangled);
    return mangled;
  }

  /** The text of one symbol, or of a type as `typeid` names it. */
  demangle(symbol: string, style?: Style): string {
    return this.#call("demangle", { input: symbol, style });
  }

  /** A text with each symbol replaced, as `c++filt` does. All else stays as it is. */
  demangleText(text: string, style?: Style): string {
    return this.#call("demangle-text", { input: text, style });
  }

  /** What each part of a symbol means. A broken one gets an `error`, and the tree up to there. */
  explain(symbol: string): Explanation {
    return this.#call("explain", { input: symbol });
  }

  /** Why two symbols, linker's lines or declarations differ. B may be binaries to search. */
  diff(a: string, b: string | Binary[], options?: Options): Comparison {
    if (typeof b === "string") return this.#call("diff", { input: a, other: b, options });
    return this.#call("diff", { input: a, options }, b);
  }

  /** Why a link or an import failed, from its message and any binaries. */
  why(log: string, files: Binary[] = []): Verdict {
    return this.#call("why", { input: log }, files);
  }

  #freshBindings(): Bindings {
    this.#panic = "";
    return bindings((message) => (this.#panic = message));
  }

  #call<Answer>(job: string, given: { input: string; [key: string]: unknown }, files: Binary[] = []): Answer {
    if (typeof given.input !== "string") throw misuse(`expected a string, not ${typeof given.input}`);
    if (!Array.isArray(files)) throw misuse("the files must be an array");
    const json = JSON.stringify(given, (_, value: unknown) => plain(value));
    const contents = files.map(contentOf);
    try {
      const call = new this.#bindings.Call();
      for (const [name, bytes] of contents) call.addFile(name, bytes);
      return JSON.parse(call.run(job, json)) as Answer;
    } catch (thrown) {
      if (typeof thrown === "string") throw new ManglescopeError(JSON.parse(thrown) as Failure);
      const message = `the engine stopped at a fault of its own: ${this.#panic || String(thrown)}`;
      // After a trap, nothing in the instance's memory can be trusted.
      this.#bindings = this.#freshBindings();
      this.#bindings.initSync({ module: this.#module });
      throw new ManglescopeError({ fault: "internal", message });
    }
  }
}

export type { Manglescope };

/** The address or the bytes of `manglescope/engine.wasm`, or that file compiled. */
export type Wasm = string | URL | BufferSource | WebAssembly.Module;

/** Starts the engine. Give `wasm` only where a bundler or a host has moved that file. */
export async function load(wasm: Wasm = new URL("./engine.wasm", import.meta.url)): Promise<Manglescope> {
  if (typeof wasm === "string" || wasm instanceof URL) {
    const response = await fetch(wasm);
    if (!response.ok) throw new Error(`cannot fetch ${response.url}: status ${response.status}`);
    wasm = await response.arrayBuffer();
  }
  return Manglescope.start(wasm instanceof WebAssembly.Module ? wasm : await WebAssembly.compile(wasm));
}
