/** The Sources view: each source with its section count, and its warnings or rejection. */
import * as vscode from "vscode";
import { command } from "./notices";
import { labelOf, projectRoots, withoutOverlap } from "./projects";
import type { SourceRow, Sources } from "./protocol";
import type { Server } from "./server/connection";
import { count, messageOf } from "./words";

const SETTLE_MS = 250;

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
  private roots: Promise<vscode.Uri[]> | undefined;
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly server: Server) {}

  register(): vscode.Disposable[] {
    const configs = vscode.workspace.createFileSystemWatcher("**/okf.toml");
    const rediscover = () => {
      this.roots = undefined;
      this.refresh();
    };
    return [
      this.view,
      configs,
      configs.onDidCreate(rediscover),
      configs.onDidChange(rediscover),
      configs.onDidDelete(rediscover),
      vscode.workspace.onDidChangeWorkspaceFolders(rediscover),
      this.server.onStateChanged(() => this.refresh()),
      this.server.onPlanChanged(() => this.refresh()),
      this.server.onSourcesChanged(() => this.refresh()),
      command("refreshSources", rediscover),
      command("showSources", () => showView(this.server, "okf.sources")),
    ];
  }

  async getChildren(node?: Node): Promise<Node[]> {
    if (node) return "sources" in node ? rowsOf(node) : [];
    const projects = this.server.state === "running" ? await this.list() : [];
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
    this.roots ??= projectRoots();
    const answers = await Promise.allSettled(
      (await this.roots).map((root) => this.server.call("okf.sources", { uri: root.toString() })),
    );
    const failure = answers.find((answer) => answer.status === "rejected");
    const projects = withoutOverlap(
      answers.flatMap((answer) => (answer.status === "fulfilled" ? answer.value : [])),
    );
    const broken = projects.find(({ error }) => error)?.error;
    this.view.message = failure
      ? messageOf(failure.reason)
      : broken
        ? `okf.toml can't be used. ${broken.message}`
        : undefined;
    this.view.description = projects.some(({ project }) => !project) ? "no okf.toml" : undefined;
    return projects;
  }

  /** Planning a large project sends hundreds of changes, so they are taken in batches. */
  private refresh(): void {
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      this.changed.fire(undefined);
    }, SETTLE_MS);
  }
}
