import type { Mangled } from "./answers.js";

export interface Failure {
  /** The input is bad, an option is not known, or the engine met a fault of its own. */
  fault: "input" | "usage" | "internal";
  message: string;
  start?: number | null;
  end?: number | null;
  side?: number | null;
}

/** What every method throws. Later calls still work. */
export class ManglescopeError extends Error {
  override name = "ManglescopeError";
  readonly fault: Failure["fault"];
  /** `input.slice(start, end)` is at fault, where one place is. */
  readonly start: number | null;
  readonly end: number | null;
  /** For `diff`, 0 is A and 1 is B. */
  readonly side: number | null;
  /** For `mangle`, all the errors, and the symbols of whatever was understood. */
  readonly mangled: Mangled | null;

  constructor({ fault, message, start = null, end = null, side = null }: Failure, mangled: Mangled | null = null) {
    super(message);
    [this.fault, this.start, this.end, this.side, this.mangled] = [fault, start, end, side, mangled];
  }
}
