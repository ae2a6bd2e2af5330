/** The server's commands, as far as the extension uses them. docs/protocol.md defines them. */

export type Box = [left: number, top: number, right: number, bottom: number];

export interface Range {
  start: { line: number; character: number };
  end: { line: number; character: number };
}

export interface Opened {
  uri: string;
  source: string;
}

export interface SourceRow {
  uri: string;
  source: string;
  sections: number | null;
  warnings: number | null;
  /** With the hints. */
  findings: number | null;
  rejected: { code: string; message: string } | null;
}

export interface Sources {
  project: boolean;
  root: string;
  sources: SourceRow[];
  error?: { code: string; message: string } | null;
  /** The files that are no source, counted by extension. An older server doesn't say. */
  skipped?: Record<string, number>;
}

export interface Section {
  id: string;
  title: string;
  depth: number;
  line: number;
  character: number;
}

export interface PageSpan {
  width: number;
  height: number;
  line: number;
  end_line: number;
}

export interface Plan extends Opened {
  version: string;
  title?: string;
  sections: Section[];
  asides: {
    line: number;
    character: number;
    end_line: number;
    end_character: number;
    reason: string;
  }[];
  pages: PageSpan[];
}

export interface Page {
  page: number;
  png: string | null;
  version: string;
  lines: { line: number; box: Box; aside: string | null }[];
  cuts: { line: number; box: Box | null; depth: number; title: string }[];
  findings: { line: number; box: Box | null; code: string; severity: string; message: string }[];
}

export const KINDS = [
  "paragraph",
  "list",
  "code",
  "table",
  "figure",
  "caption",
  "note",
  "formula",
] as const;
export type Kind = (typeof KINDS)[number];

export interface Block {
  kind: Kind;
  line: number;
  end_line: number;
  box: Box;
  reason: string;
  fixed: boolean;
}

export interface Table extends Omit<Block, "kind" | "reason"> {
  columns: number[];
  gaps: number[];
  header_rows: number;
  continues: boolean;
  turns: number;
  cells: { row: number; column: number; header: boolean; box: Box }[];
}

export interface Blocks {
  page: number;
  version: string;
  blocks: Block[];
  tables: Table[];
}

export interface Concept {
  id: string;
  title: string;
  markdown: string;
  lines: (number | null)[];
}

/** A fix that the server offers. Its argument is passed back as it came. */
export interface Offer {
  title: string;
  arguments: [Fix];
}

export interface Finding {
  code: string;
  severity: "error" | "warning" | "info" | "hint";
  message: string;
  title: string | null;
  line: number;
  character: number;
  page: number | null;
  accept: Offer | null;
  dismiss: Offer | null;
}

export interface Region {
  page: number;
  box: Box;
}

export interface BuildReport {
  found: number;
  built: number;
  concepts: number;
  rejected: unknown[];
  notices: { source: string; code: string; message: string }[];
  bundle: string;
}

export type Action =
  | "split"
  | "merge"
  | "promote"
  | "demote"
  | "title"
  | "set-aside"
  | "keep"
  | "as"
  | "columns"
  | "header"
  | "all"
  | "ocr";

export interface Fix {
  uri: string;
  action: Action;
  line?: number;
  character?: number;
  end_line?: number;
  end_character?: number;
  depth?: number;
  title?: string;
  kind?: Kind;
  columns?: number[];
  header_rows?: number;
  like?: boolean;
  tables?: boolean;
  version?: string;
}

export interface QueryOptions {
  k: number;
  budget: number;
  source_quota: number | null;
  strict_quota: boolean;
  /** An older server doesn't say these, and doesn't obey them. */
  source?: string[];
  semantic?: boolean;
}

export interface Query extends Partial<QueryOptions> {
  question: string;
  why?: string;
}

export interface Excerpt {
  concept: string;
  rank: number;
  score: number;
  title: string;
  headings: string[];
  text: string;
  cut: boolean;
  source: string;
  line: number;
  end_line: number;
  page: number | null;
  /** Who recognised its text, if any is from a scan. */
  ocr?: string;
}

export interface Why {
  concept: string;
  delivered: boolean;
  rank: number | null;
  rule: string | null;
  message: string;
  matched: { term: string; score: number; evidence: Record<string, number> }[];
  /** The part of the score that no word has earned. */
  meaning?: number;
  missing: string[];
  beaten_by: { concept: string; rank: number; score: number }[];
}

export interface Payload {
  question: string;
  considered: number;
  excerpts: Excerpt[];
  withheld: Record<string, number>;
  nearest_misses: { concept: string; rank: number | null; rule: string }[];
  note?: string;
  why?: Why;
}

export interface Preview {
  payload: Payload;
  json: string;
  bytes: number;
  budget: number;
  options: QueryOptions;
  meanings: Record<string, string>;
  excerpts: { terms: string[]; pages?: string | null; uri: string; range: Range }[];
}

type InProject = { uri?: string };

/** Each command's argument and answer. */
export interface Commands {
  "okf.open": [{ uri: string; password?: string }, Opened];
  "okf.init": [InProject, { uri: string }];
  "okf.sources": [InProject, Sources];
  "okf.plan": [{ uri: string }, Plan | null];
  "okf.page": [{ uri: string; page: number; scale: number; image: boolean }, Page];
  "okf.blocks": [{ uri: string; page: number }, Blocks];
  "okf.concept": [{ uri: string; line: number; character: number }, Concept | null];
  "okf.findings": [{ uri: string }, Opened & { findings: Finding[] }];
  "okf.provenance": [{ uri: string; line: number }, { boxes: Region[] } | null];
  "okf.build": [InProject, BuildReport];
  "okf.fix": [Fix, { applied: string; unchanged?: true }];
  "okf.undo": [{ uri: string }, { done: boolean; label?: string }];
  "okf.redo": Commands["okf.undo"];
  "okf.preview": [InProject & Query, Preview];
  "okf.saveQuestion": [
    InProject & { question: string; concept: string; answer: string },
    { uri: string; unsaved?: true },
  ];
  "okf.mcpCommand": [InProject, { command: string; args: string[] }];
  "okf.sentences": [InProject & { concept: string }, { sentences: string[] }];
  "okf.concepts": [
    InProject & { query: string; all: boolean },
    { concepts: { id: string; title: string }[]; more?: number },
  ];
}
