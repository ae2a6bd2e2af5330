/** The status bar item: the source in use, or what the server is doing. */
import * as vscode from "vscode";
import type { Plans, Shown } from "./editor/plans";
import type { Server, ServerState } from "./server/connection";
import { count } from "./words";

type Look = [text: string, tooltip: string, command: string];

const LOOKS: Record<Exclude<ServerState, "unwanted">, Look> = {
  missing: ["$(cloud-download) OKF", "Install the OKF server", "installServer"],
  installing: ["$(loading~spin) OKF", "Installing the OKF server", "showLog"],
  starting: ["$(loading~spin) OKF", "Starting the OKF server", "showLog"],
  stopped: ["$(error) OKF", "The OKF server has stopped. Restart it", "restartServer"],
  running: ["$(list-tree) OKF", "Show OKF sources", "showSources"],
};

function summary({ editor, plan }: Shown): Look {
  const warnings = vscode.languages
    .getDiagnostics(editor.document.uri)
    .filter(
      ({ source, severity }) =>
        source?.startsWith("okf") && severity <= vscode.DiagnosticSeverity.Warning,
    );
  const sections = `$(list-tree) ${count(plan.sections.length, "section")}`;
  return warnings.length
    ? [
        `${sections}, ${count(warnings.length, "warning")}`,
        "Go to the next OKF finding",
        "nextFinding",
      ]
    : [sections, LOOKS.running[1], LOOKS.running[2]];
}

export function statusItem(
  server: Server,
  plans: Plans,
  current: () => Shown | undefined,
): vscode.Disposable[] {
  const item = vscode.window.createStatusBarItem("status", vscode.StatusBarAlignment.Left);
  item.name = "OKF";
  function update(): void {
    if (server.state === "unwanted") return;
    const shown = current();
    const [text, tooltip, command] = shown ? summary(shown) : LOOKS[server.state];
    Object.assign(item, { text, tooltip, command: `okf-lsp.${command}` }).show();
  }
  return [item, plans.onChanged(update), vscode.languages.onDidChangeDiagnostics(update)];
}
