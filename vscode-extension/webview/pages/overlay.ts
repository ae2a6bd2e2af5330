/** What is drawn over one page: its lines, cuts and findings. */
import type { Box, Page, PageSpan } from "../../src/protocol";
import { button, element, icon } from "../dom";
import { send } from "./host";

const COLOURED_DEPTHS = 3;
const LINES_OF_A_COLUMN = 6;

/** Positions are fractions of the page, so they hold at every zoom. */
export function placed<E extends HTMLElement>(
  made: E,
  [left, top, right, bottom]: Box,
  span: PageSpan,
): E {
  const percent = (part: number, whole: number) => `${(100 * part) / whole}%`;
  Object.assign(made.style, {
    left: percent(left, span.width),
    top: percent(top, span.height),
    width: percent(right - left, span.width),
    height: percent(bottom - top, span.height),
  });
  return made;
}

/** A rule above a heading, as wide as the column under it. On sideways text, the heading alone. */
function ruleOver(box: Box, line: number, page: Page): Box {
  const [left, top, right, bottom] = box;
  if (bottom - top > right - left) return box;
  const column = page.lines
    .filter(
      (next) =>
        next.line > line &&
        !next.aside &&
        next.box[1] > top &&
        next.box[0] < right &&
        next.box[2] > left,
    )
    .slice(0, LINES_OF_A_COLUMN)
    .map((next) => next.box);
  return [
    Math.min(left, ...column.map((next) => next[0])),
    top,
    Math.max(right, ...column.map((next) => next[2])),
    bottom,
  ];
}

function handle(
  action: "split" | "merge",
  line: number,
  page: Page,
  label: string,
  ...face: Node[]
) {
  const fix = () => {
    send({ type: "select", anchor: line, active: line, focus: true });
    send({ type: "fix", fix: { action, line }, version: page.version });
  };
  // The arrow keys and the toolbar reach these, without a tab stop on every line.
  return button(
    { class: "handle", title: label, "aria-label": label, tabindex: "-1" },
    fix,
    ...face,
  );
}

function findingNotes(findings: Page["findings"]): string {
  return findings.map(({ message, code }) => `${message} (${code})`).join("\n");
}

export function overlay(page: Page, span: PageSpan): HTMLElement[] {
  const rules = page.cuts.flatMap(({ line, box, depth }) => {
    const rule = element("div", { class: `rule depth${Math.min(depth, COLOURED_DEPTHS)}` });
    return box && depth ? placed(rule, ruleOver(box, line, page), span) : [];
  });

  const lines = page.lines.map(({ line, box, aside }) => {
    const cut = page.cuts.find((one) => one.line === line && one.depth);
    const findings = page.findings.filter((one) => one.line === line && one.box);
    const serious = findings.some(({ severity }) => severity === "error" || severity === "warning");
    const classes = [
      "line",
      aside && "aside",
      cut && `cut depth${Math.min(cut.depth, COLOURED_DEPTHS)}`,
      findings.length && (serious ? "finding warning" : "finding"),
    ];
    const menu = {
      webviewSection: "line",
      line,
      cut: Boolean(cut),
      aside: Boolean(aside),
      finding: findings.length > 0,
    };
    const made = element(
      "div",
      {
        class: classes.filter(Boolean).join(" "),
        title: findingNotes(findings) || (aside ? `Set aside: ${aside}` : cut?.title),
        "data-line": `${line}`,
        "data-vscode-context": JSON.stringify(menu),
      },
      cut
        ? handle(
            "merge",
            line,
            page,
            `Remove the cut at ${cut.title}`,
            element("b", {}, `${cut.depth}`),
            icon("close"),
          )
        : handle("split", line, page, "Start a section here", icon("add")),
      findings.length > 0 && element("span", { class: "flag" }, icon(serious ? "warning" : "info")),
    );
    return placed(made, box, span);
  });

  const general = page.findings.filter(({ box }) => !box);
  const menu = JSON.stringify({ line: general[0]?.line, finding: true });
  const note = element("p", { class: "note", "data-vscode-context": menu }, findingNotes(general));
  const notes = general.length ? [note] : [];
  return [...rules, ...lines, ...notes];
}
