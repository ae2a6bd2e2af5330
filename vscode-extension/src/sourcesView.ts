/** The Sources view: each source with its section count, and its warnings or rejection. */
import * as vscode from "vscode";
import type { Listing } from "./listing";
import { command } from "./notices";
import { labelOf } from "./projects";
import type { SourceRow, Sources } from "./protocol";
import type { Server } from "./server/connection";
import { count } from "./words";

interface Skipped {
  counts: [extension: string, files: number][];
}

type Node = Sources | SourceRow | Skipped;

function rowsOf({ sources, skipped }: Sources): Node[] {
  const counts = Object.entries(skipped ?? {});
  return counts.length ? [{ counts }, ...sources] : sources;
}

function skippedItem({ counts }: Skipped): vscode.TreeItem {
  const total = counts.reduce((sum, [, files]) => sum + files, 0);
  const label = `${count(total, "file")} skipped`;
  const kinds = counts.map(
    ([extension, files]) => `${files} ${extension || "without an extension"}`,
  );
  const description = kinds.join(", ");
  return {
    label,
    description,
    iconPath: new vscode.ThemeIcon("circle-slash"),
    tooltip: `No reader takes these: ${description}.\nTo hide them, add them to exclude in okf.toml.`,
    accessibilityInformation: { label: `${label}, ${description}` },
  };
}

function look(row: SourceRow): [description: string, icon: vscode.ThemeIcon] {
  const icon = (name: string, color: string) =>
    new vscode.ThemeIcon(name, new vscode.ThemeColor(color));
  if (row.rejected) return [row.rejected.code, icon("error", "problemsErrorIcon.foreground")];
  if (row.sections === null) return ["reading…", new vscode.ThemeIcon("ellipsis")];
  const sections = count(row.sections, "section");
  return row.warnings
    ? [
        `${sections}, ${count(row.warnings, "warning")}`,
        icon("warning", "problemsWarningIcon.foreground"),
      ]
    : [sections, icon("check", "testing.iconPassed")];
}

function sourceItem(row: SourceRow): vscode.TreeItem {
  const [description, iconPath] = look(row);
  return {
    label: row.source,
    description,
    iconPath,
    tooltip: `${row.source}\n${row.rejected?.message ?? description}`,
    accessibilityInformation: { label: `${row.source}, ${description}` },
    command: {
      command: "okf-lsp.inspect",
      title: "Inspect",
      arguments: [vscode.Uri.parse(row.uri)],
    },
  };
}

/** The views are hidden until the server is wanted. */
export async function showView(server: Server, id: string): Promise<void> {
  if (server.state === "unwanted") {
    await vscode.commands.executeCommand("setContext", "okf.active", true);
    void server.revive();
  }
  await vscode.commands.executeCommand(`${id}.focus`);
}

export class SourcesView implements vscode.TreeDataProvider<Node> {
  private readonly changed = new vscode.EventEmitter<undefined>();
  readonly onDidChangeTreeData = this.changed.event;
  private readonly view = vscode.window.createTreeView("okf.sources", { treeDataProvider: this });

  constructor(
    private readonly server: Server,
    private readonly listing: Listing,
  ) {}

  register(): vscode.Disposable[] {
    return [
      this.view,
      this.listing.onChanged(() => this.changed.fire(undefined)),
      command("showSources", () => showView(this.server, "okf.sources")),
    ];
  }

  async getChildren(node?: Node): Promise<Node[]> {
    if (node) return "sources" in node ? rowsOf(node) : [];
    const projects = await this.list();
    return projects.length === 1 ? projects.flatMap(rowsOf) : projects;
  }

  getTreeItem(node: Node): vscode.TreeItem {
    if ("counts" in node) return skippedItem(node);
    if (!("sources" in node)) return sourceItem(node);
    return {
      id: node.root,
      label: labelOf(vscode.Uri.parse(node.root)),
      description: count(node.sources.length, "source"),
      collapsibleState: vscode.TreeItemCollapsibleState.Expanded,
    };
  }

  private async list(): Promise<Sources[]> {
    const { projects, trouble } = await this.listing.list();
    this.view.message = trouble;
    this.view.description = projects.some(({ project }) => !project) ? "no okf.toml" : undefined;
    return projects;
  }
}
