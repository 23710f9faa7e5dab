// What passes between the page and `src/lib.rs`.

/** What a link holds. An empty value is the default. */
export type State = Record<"text" | "line" | "view" | "bits" | "tile" | "shape" | "start", string>;

/** A row and a column among the cells in sight. */
export type Cell = [number, number];
export type Fact = [label: string, text: string];

export interface Line {
  number: number;
  name: string | null;
  value?: string;
  mistake?: { message: string; from: number; to: number };
}

export interface Step {
  expression: string;
  value: string | null;
  working: Step[];
  remarks: string[];
}

export interface Explanation {
  steps: Step[];
  facts: Fact[];
}

export interface Axis {
  count: number;
  range: string;
  /** The starts of the pages before and after this one. */
  back: string | null;
  on: string | null;
  /** Where this page's first cell is, counted on the page before. */
  overlap: number;
}

export interface Panel {
  heading: string;
  expression: string;
  svg: string;
  labels: { text: string; longest: number; isDetail: boolean; isFaint: boolean }[];
  geometry: [left: number, top: number, width: number, height: number];
  axes: [Axis, Axis];
  notes: string[];
}

export interface Report {
  degree: number;
  facts: Fact[];
  cure?: { label: string; line: string };
}

export interface Scene {
  views: string[];
  view: string | null;
  bits: number;
  rust: string;
  panels: Panel[];
  report?: Report;
  problem?: string;
}

export interface Answer {
  lines: Line[];
  chosen?: number;
  scene?: Scene;
  explanation?: Explanation;
  problem?: string;
}

export interface Pointed {
  facts: Fact[];
  /** For each picture: the same element, and the other elements of its thread. */
  lit: Cell[][];
  kin: Cell[][];
}

export interface Completion {
  name: string;
  insert: string;
  signature: string;
  summary: string;
}

export interface Completions {
  word: string;
  items: Completion[];
  call?: { name: string; operands: string[]; active: number; summary: string } | null;
}

export interface Methods {
  answer(request: string): Answer;
  point(panel: number, row: number, column: number): Pointed | null;
  svg(panel: number): string | null;
  complete(before: string): Completions;
}
