/** The projects in the window, and the commands that act on a whole one. */
import * as vscode from "vscode";
import { showText } from "./editor/show";
import { command } from "./notices";
import type { Sources } from "./protocol";
import { normal, type Server } from "./server/connection";
import { callWithProgress } from "./server/progress";
import { count, inert } from "./words";

const MOST_PROJECTS = 50;
const NOT_SEARCHED = "**/{node_modules,.*}/**";

export const workspaceFolders = () =>
  (vscode.workspace.workspaceFolders ?? []).map(({ uri }) => uri);

/** Whether the window's folders hold an okf.toml or a sidecar. */
export async function holdsProject(): Promise<boolean> {
  const found = await vscode.workspace.findFiles("**/{okf.toml,*.okf.toml}", NOT_SEARCHED, 1);
  return found.length > 0;
}

/** The window's folders that have an okf.toml, at any depth. */
export async function configuredRoots(): Promise<vscode.Uri[]> {
  const files = await vscode.workspace.findFiles("**/okf.toml", NOT_SEARCHED, MOST_PROJECTS);
  return files.map((file) => vscode.Uri.joinPath(file, ".."));
}

/** The workspace's folders, and each folder below them with an okf.toml. */
export async function projectRoots(): Promise<vscode.Uri[]> {
  const roots = [...workspaceFolders(), ...(await configuredRoots())];
  const distinct = new Map(roots.map((root) => [root.toString(), root]));
  return [...distinct.values()].sort((a, b) => a.path.localeCompare(b.path));
}

/** A folder with no okf.toml keeps only the sources outside the projects below it, if any. */
export function withoutOverlap(lists: Sources[]): Sources[] {
  const distinct = [...new Map(lists.map((list) => [list.root, list])).values()];
  const roots = distinct.filter(({ project }) => project).map(({ root }) => `${root}/`);
  return distinct.flatMap((list) => {
    if (list.project || !roots.some((root) => root.startsWith(`${list.root}/`))) return list;
    const sources = list.sources.filter(
      ({ uri }) => !roots.some((root) => normal(uri).startsWith(normal(root))),
    );
    return sources.length ? { ...list, sources } : [];
  });
}

export function labelOf(folder: vscode.Uri): string {
  const top = vscode.workspace.getWorkspaceFolder(folder);
  return top?.uri.path === folder.path ? top.name : vscode.workspace.asRelativePath(folder);
}

async function pick(folders: vscode.Uri[]): Promise<string> {
  if (!folders.length) throw new Error("Open a folder of documents first.");
  const items = folders.map((uri) => ({ label: labelOf(uri), uri }));
  const picked =
    items.length === 1
      ? items[0]
      : await vscode.window.showQuickPick(items, { title: "Which folder?" });
  if (!picked) throw new vscode.CancellationError();
  return picked.uri.toString();
}

/** The project that a command means: that of the source in use, the only one, or the user's pick. */
export async function chooseProject(server: Server, source: string | undefined): Promise<string> {
  if (source) return source;
  const roots = await projectRoots();
  if (roots.length < 2) return pick(roots);
  const lists = roots.map((root) => server.call("okf.sources", { uri: root.toString() }));
  return pick(withoutOverlap(await Promise.all(lists)).map(({ root }) => vscode.Uri.parse(root)));
}

export async function build(server: Server, request: { uri?: string }): Promise<void> {
  const report = await callWithProgress(server, "Building the bundle", "okf.build", request);
  const summary = `Built ${count(report.concepts, "concept")} from ${count(report.built, "source")}.`;
  const [rejected, { notices }] = [report.rejected.length, report];
  // One of each kind, so that no other note hides a dropped fix or an unread page.
  const firsts = notices.filter((one) => one === notices.find(({ code }) => code === one.code));
  const troubles = [
    rejected && `${count(rejected, "source")} could not be read.`,
    ...firsts.map(({ source, message }) => `${source}: ${message}`),
    firsts.length < notices.length && `“okf build” lists all ${notices.length} notes.`,
  ].filter(Boolean);
  const choice = await (troubles.length
    ? vscode.window.showWarningMessage(
        inert([summary, ...troubles].join(" ")),
        "Open Bundle",
        rejected ? "Show Sources" : "Show Findings",
      )
    : vscode.window.showInformationMessage(summary, "Open Bundle"));
  if (choice === "Show Sources") await vscode.commands.executeCommand("okf-lsp.showSources");
  else if (choice === "Show Findings") await vscode.commands.executeCommand("okf-lsp.showFindings");
  else if (choice) {
    const index = vscode.Uri.joinPath(vscode.Uri.parse(report.bundle), "index.md");
    await showText(index.toString());
    await vscode.commands.executeCommand("revealInExplorer", index);
  }
}

export function projectCommands(
  server: Server,
  source: () => string | undefined,
): vscode.Disposable[] {
  return [
    command("build", async () => build(server, { uri: await chooseProject(server, source()) })),
    command("init", async () => {
      const { uri } = await server.call("okf.init", { uri: await pick(workspaceFolders()) });
      await showText(uri);
    }),
  ];
}
