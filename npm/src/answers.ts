// The answers, with the keys of the command's JSON. Sentences have code between backticks.

/** Offsets count UTF-16 units, as `slice` does. */
export interface Span {
  start: number;
  end: number;
}

/** Lines and columns count from 1. `file` is null for the source itself. */
export interface Place extends Span {
  file: string | null;
  line: number;
  column: number;
}

export interface Remark {
  message: string;
  place: Place;
}

/** Something that the input does not say. `choices: { [key]: value }` overrules it. */
export interface Guess {
  key: string;
  message: string;
  chosen: string;
  alternatives: string[];
  open_ended: boolean;
}

export interface Entity {
  name: string;
  linkage: string;
  proposed: boolean;
  place: Place;
  symbols: { text: string; kind: string; declaration: string }[];
}

export interface Mangled {
  symbols: string[];
  entities: Entity[];
  assumptions: (Guess & { place: Place })[];
  notes: Remark[];
  errors: Remark[];
}

/** One use of a grammar rule. */
export interface TreeNode extends Span {
  rule: string;
  meaning: string;
  children: TreeNode[];
}

export interface Explanation {
  symbol: string;
  tree: TreeNode;
  text?: string;
  error?: Span & { message: string };
  canonical?: string;
  other_reading?: string;
}

export interface Side {
  symbol: string;
  text: string;
  is_msvc: boolean;
  symbol_marks: Span[];
  text_marks: Span[];
  note: string | null;
  is_declaration: boolean;
  assumptions: (Guess & { span: Span })[];
}

export interface Candidate {
  symbol: string;
  text: string;
  file: string;
}

export interface Comparison {
  is_match: boolean;
  sides: Side[];
  differences: { place: string; labels: [string, string] }[];
  causes: { id: string; title: string; explanation: string; remedy: string }[];
  candidates: Candidate[];
}

export type Certainty = "certain" | "likely" | "possible" | "unknown";

export interface Finding {
  name: string;
  text: string;
  symbol: string | null;
  causes: string[];
  certainty: Certainty;
  group: number;
  evidence: string[];
  files: string[];
  found: (Candidate & { line: string }) | null;
  line: string;
}

export interface Group {
  cause: string;
  title: string;
  certainty: Certainty;
  explanation: string | null;
  remedy: string;
  wanted: string | null;
  count: number;
}

export interface Verdict {
  summary: string;
  groups: Group[];
  missing: Finding[];
  duplicates: Finding[];
  notes: string[];
}
