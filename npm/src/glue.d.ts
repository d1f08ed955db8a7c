// scripts/prepare-npm.sh writes glue.js from wasm-bindgen's code for crates/manglescope-js.

export interface Bindings {
  (options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
  initSync(options: { module: WebAssembly.Module }): unknown;
  Call: new () => {
    addFile(name: string, bytes: Uint8Array): void;
    run(job: string, input: string): string;
  };
}

export function bindings(reportPanic: (message: string) => void): Bindings;
