/** What the extension and its webviews say to each other. */
import type {
  Blocks,
  Concept,
  Kind,
  Page,
  PageSpan,
  Preview,
  Query,
  Range,
  Region,
} from "../protocol";

/** Whole lines, from the `anchor` to the `active` one, which has the cursor. Either may be first. */
export interface Lines {
  anchor: number;
  active: number;
}

export type PageFix = { line: number } & (
  | { action: "split" | "merge" }
  | { action: "as"; end_line: number; kind: Kind }
  | { action: "columns"; columns: number[] }
);

export type PageCommand =
  | "split"
  | "merge"
  | "undo"
  | "redo"
  | "nextFinding"
  | "previousFinding"
  | "header"
  | "fixTablesLike"
  | "previewConcept";

export type ToPages =
  | { type: "plan"; source: string; version: string; pages: PageSpan[] }
  | { type: "page"; source: string; page: Page; scale: number }
  | { type: "failed"; source: string; page: number; message: string }
  | { type: "blocks"; source: string; blocks: Blocks; fixes: number }
  | ({ type: "selection"; regions: Region[] } & Lines)
  | { type: "turn"; page: number; line: number }
  | { type: "scrolled"; line: number }
  | { type: "bringIntoView"; line: number };

export type FromPages =
  /** `fixes` counts those that the pages have sent so far. It comes back with the blocks. */
  | { type: "load"; source: string; page: number; scale: number; image: boolean; fixes: number }
  | { type: "broughtIntoView"; wasInView: boolean }
  | ({ type: "select"; focus: boolean } & Lines)
  | { type: "fix"; fix: PageFix; version: string }
  | { type: "run"; command: PageCommand };

export type ToConcept =
  | { type: "concept"; concept: Concept; hasLatex: boolean }
  | { type: "cursor"; line: number }
  | { type: "failed"; message: string };

export type FromConcept = { type: "select"; line: number };

export type ToPayload =
  | { type: "ask"; project: string; query: Partial<Query> }
  | { type: "refresh" }
  | { type: "preview"; preview: Preview }
  | { type: "failed"; code?: string; message: string; canInstall?: boolean };

export type FromPayload =
  | { type: "query"; query: Query }
  | { type: "open"; uri: string; range: Range }
  | { type: "copy"; json: string }
  | { type: "pickSection" }
  | { type: "install" }
  | { type: "save"; question: string; concept?: string; answer?: string };
