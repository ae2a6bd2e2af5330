/** Inspect Segmentation: from a file to its sections on screen. */
import * as vscode from "vscode";
import { SOURCE_EXTENSIONS } from "../formats";
import { command, setting } from "../notices";
import type { PageView } from "../panels/pageView";
import type { Opened } from "../protocol";
import { codeOf, normal, type Server } from "../server/connection";
import { callWithProgress } from "../server/progress";
import { inert } from "../words";
import type { Plans } from "./plans";
import { nameOf, showText } from "./show";

const INTRODUCED = "introduced";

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

async function open(server: Server, uri: string, password?: string): Promise<Opened> {
  try {
    return await callWithProgress(server, `Reading ${nameOf(uri)}`, "okf.open", { uri, password });
  } catch (error) {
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

export function inspecting(
  server: Server,
  plans: Plans,
  pages: PageView,
  memory: vscode.Memento,
): vscode.Disposable {
  return command("inspect", async (file?: vscode.Uri) => {
    const source = (file instanceof vscode.Uri ? file : await chosenFile())?.toString();
    if (!source) return;
    const { uri } = await open(server, source);
    const editor = await showText(uri, { preview: false });
    if (!plans.of(editor)) plans.refresh(normal(uri));
    const shown = await plans.awaited(editor);
    // Both views start folded, where a newcomer would never find them.
    if (!memory.get(INTRODUCED)) {
      await memory.update(INTRODUCED, true);
      await vscode.commands.executeCommand("okf.sources.focus");
      await vscode.commands.executeCommand("outline.focus");
      await showText(uri);
    }
    if (shown?.plan.pages.length && setting("openPages")) pages.show(shown);
  });
}
