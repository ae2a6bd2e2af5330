/** What the extension and its two webviews say to each other. */
import type { Page, PageSpan, Preview, Query, Range, Region } from "../protocol";

export type ToPages =
  | { type: "plan"; source: string; version: string; pages: PageSpan[] }
  | { type: "page"; source: string; page: Page; scale: number }
  | { type: "failed"; source: string; page: number; message: string }
  | { type: "selection"; line: number; endLine: number; regions: Region[] }
  | { type: "turn"; page: number; line: number }
  | { type: "scrolled"; line: number }
  | { type: "bringIntoView"; line: number };

export type FromPages =
  | { type: "load"; source: string; page: number; scale: number; image: boolean }
  | { type: "broughtIntoView"; wasInView: boolean }
  | { type: "select"; line: number; focus: boolean }
  | { type: "fix"; action: "split" | "merge"; line: number; version: string }
  | {
      type: "run";
      command: "split" | "merge" | "undo" | "redo" | "nextFinding" | "previousFinding";
    };

export type ToPayload =
  | { type: "ask"; project: string; query: Partial<Query> }
  | { type: "refresh" }
  | { type: "preview"; preview: Preview }
  | { type: "failed"; code?: string; message: string };

export type FromPayload =
  | { type: "query"; query: Query }
  | { type: "open"; uri: string; range: Range }
  | { type: "copy"; json: string }
  | { type: "pickSection" }
  | { type: "save"; question: string; concept?: string; answer?: string };
