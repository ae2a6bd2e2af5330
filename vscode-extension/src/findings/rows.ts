/** The rows of the Findings view: a source, its codes, and the findings of each. */
import * as vscode from "vscode";
import type { Finding, SourceRow } from "../protocol";
import { count, inert } from "../words";

export interface SourceNode {
  id: string;
  row: SourceRow;
}

export interface CodeNode {
  id: string;
  parent: SourceNode;
  code: string;
  children: FindingNode[];
}

export interface FindingNode {
  id: string;
  parent: CodeNode;
  finding: Finding;
}

export type Node = SourceNode | CodeNode | FindingNode;

const ICONS = {
  error: ["error", "problemsErrorIcon.foreground"],
  warning: ["warning", "problemsWarningIcon.foreground"],
  info: ["info", "problemsInfoIcon.foreground"],
  hint: ["lightbulb", "descriptionForeground"],
} as const;

/** The server lists findings likeliest first, so each code stands where its likeliest does. */
export function byCode(parent: SourceNode, findings: Finding[]): CodeNode[] {
  const codes = new Map<string, CodeNode>();
  const repeats = new Map<string, number>();
  for (const finding of findings) {
    const { code, line, character, page } = finding;
    const group = codes.get(code) ?? { id: `${parent.id} ${code}`, parent, code, children: [] };
    const place = `${group.id} ${line}:${character} ${page}`;
    repeats.set(place, (repeats.get(place) ?? 0) + 1);
    group.children.push({ id: `${place} ${repeats.get(place)}`, parent: group, finding });
    codes.set(code, group);
  }
  return [...codes.values()];
}

function findingItem({ finding }: FindingNode): vscode.TreeItem {
  const { title, message, page, line, accept, dismiss, severity } = finding;
  const place = page ? `p. ${page}` : `line ${line + 1}`;
  const [icon, colour] = ICONS[severity];
  const keys = [accept && `A: ${accept.title}`, dismiss && "D: Dismiss"];
  return {
    label: inert(title ?? message),
    description: place,
    iconPath: new vscode.ThemeIcon(icon, new vscode.ThemeColor(colour)),
    tooltip: [message, ...keys].filter(Boolean).join("\n"),
    accessibilityInformation: { label: `${severity}, ${place}: ${message}` },
    contextValue: `${accept ? "accept" : ""} ${dismiss ? "dismiss" : ""}`,
  };
}

export function itemOf(node: Node): vscode.TreeItem {
  const { Collapsed, Expanded } = vscode.TreeItemCollapsibleState;
  // A group has the command too, or else the arrow keys would fold it as they select it.
  const command = { command: "okf-lsp.showListed", title: "Show", arguments: [node] };
  const common = { id: node.id, command };
  if ("finding" in node) return { ...common, ...findingItem(node) };
  if ("code" in node) {
    const description = node.children.length.toLocaleString("en");
    return { ...common, label: node.code, description, collapsibleState: Expanded };
  }
  const description = count(node.row.findings ?? 0, "finding");
  return { ...common, label: node.row.source, description, collapsibleState: Collapsed };
}
