/** Inspect Segmentation: from a file to its sections on screen. */
import * as vscode from "vscode";
import { SOURCE_EXTENSIONS } from "../formats";
import type { Memory } from "../memory";
import { command, report, setting } from "../notices";
import type { PageView } from "../panels/pageView";
import type { Opened } from "../protocol";
import { codeOf, normal, type Server } from "../server/connection";
import { callWithProgress } from "../server/progress";
import { inert, messageOf } from "../words";
import type { Plans } from "./plans";
import { isReadingView } from "./readingView";
import { nameOf, showText } from "./show";

/** The file in the active tab, whichever editor shows it, or else one that the user picks. */
async function chosenFile(): Promise<vscode.Uri | undefined> {
  const input = vscode.window.tabGroups.activeTabGroup.activeTab?.input;
  const shown = input instanceof vscode.TabInputText || input instanceof vscode.TabInputCustom;
  const extensions = [...SOURCE_EXTENSIONS, "okftext"];
  if (shown && extensions.some((end) => input.uri.path.toLowerCase().endsWith(`.${end}`))) {
    return input.uri;
  }
  const picked = await vscode.window.showOpenDialog({
    title: "Inspect Segmentation",
    openLabel: "Inspect",
    defaultUri: vscode.workspace.workspaceFolders?.[0]?.uri,
    filters: { Documents: SOURCE_EXTENSIONS },
  });
  return picked?.[0];
}

function read(server: Server, uri: string, password?: string): Promise<Opened> {
  return callWithProgress(server, `Reading ${nameOf(uri)}`, "okf.open", { uri, password });
}

/** For a source that is all scans. If OCR finds no text either, that is an error like any other. */
async function readWithOcr(server: Server, uri: string, why: string): Promise<Opened> {
  if (!(await vscode.window.showWarningMessage(inert(why), "Turn OCR On"))) {
    throw new vscode.CancellationError();
  }
  await server.call("okf.fix", { uri, action: "ocr" });
  return read(server, uri);
}

async function open(server: Server, uri: string, password?: string): Promise<Opened> {
  try {
    return await read(server, uri, password);
  } catch (error) {
    if (codeOf(error) === "no-text") return readWithOcr(server, uri, messageOf(error));
    if (!codeOf(error)?.includes("password")) throw error;
    const entered = await vscode.window.showInputBox({
      title: inert(`Password for ${nameOf(uri)}`),
      prompt: password === undefined ? "It is kept in memory only." : "That password is wrong.",
      password: true,
      ignoreFocusOut: true,
    });
    if (entered === undefined) throw new vscode.CancellationError();
    return open(server, uri, entered);
  }
}

/** Makes a file a source, also after a reload, and answers the file that shows it. */
export async function openSource(server: Server, memory: Memory, source: string): Promise<string> {
  const opened = await open(server, source);
  const uri = normal(opened.uri);
  await memory.noteInspected({ uri, source: opened.source });
  return uri;
}

export function inspecting(
  server: Server,
  plans: Plans,
  pages: PageView,
  memory: Memory,
): vscode.Disposable {
  return command("inspect", async (file?: vscode.Uri) => {
    const source = (file instanceof vscode.Uri ? file : await chosenFile())?.toString();
    if (!source) return;
    const uri = await openSource(server, memory, source);
    const editor = await showText(uri, { preview: false });
    if (!plans.of(editor)) plans.refresh(uri);
    const shown = await plans.awaited(editor);
    // Both views start folded, where a newcomer would never find them.
    if (!memory.has("introduced")) {
      await memory.note("introduced");
      await vscode.commands.executeCommand("okf.sources.focus");
      await vscode.commands.executeCommand("outline.focus");
      await showText(uri);
    }
    if (shown?.plan.pages.length && setting("openPages")) pages.show(shown);
  });
}

/**
 * Opens the source of a reading view that an earlier server left behind. That of a protected PDF
 * is gone with its password, and any may have left the cache.
 */
export function reopenViews(server: Server, plans: Plans, memory: Memory): vscode.Disposable[] {
  const tried = new Set<string>();

  async function reopen(view: vscode.Uri, viewColumn: vscode.ViewColumn): Promise<void> {
    const uri = view.toString();
    if (tried.has(uri)) return;
    tried.add(uri);
    if (await plans.fetch(uri)) return;
    await open(server, memory.inspected.find((file) => file.uri === uri)?.source ?? uri);
    await vscode.window.showTextDocument(view, { viewColumn });
    plans.refresh(uri);
  }

  function look(): void {
    if (server.state !== "running") {
      tried.clear();
      return;
    }
    for (const { activeTab, viewColumn } of vscode.window.tabGroups.all) {
      const input = activeTab?.input;
      if (input instanceof vscode.TabInputText && isReadingView(input)) {
        reopen(input.uri, viewColumn).catch(report);
      }
    }
  }

  return [server.onStateChanged(look), vscode.window.tabGroups.onDidChangeTabs(look)];
}
