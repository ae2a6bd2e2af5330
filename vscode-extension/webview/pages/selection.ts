/** The selected lines, which the page view shares with the text. */
import type { Lines } from "../../src/panels/messages";
import type { Region } from "../../src/protocol";

export interface Selection extends Lines {
  /** Parts of lines to highlight instead. */
  regions: Region[];
}

/** Some lines in reading order, both ends included. */
export interface Span {
  line: number;
  end_line: number;
}

export function spanOf({ anchor, active }: Lines): Span {
  return { line: Math.min(anchor, active), end_line: Math.max(anchor, active) };
}

export const holds = (span: Span, line: number) => span.line <= line && line <= span.end_line;
