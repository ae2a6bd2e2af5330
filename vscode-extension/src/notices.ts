/** What the extension tells the user, and commands whose failures are told. */
import * as vscode from "vscode";
import { inert, messageOf } from "./words";

const FLASH_MS = 6000;
let flashing: vscode.Disposable | undefined;

/** Says in the status bar what just happened. */
export function flash(text: string): void {
  flashing?.dispose();
  flashing = vscode.window.setStatusBarMessage(inert(text), FLASH_MS);
}

export function report(error: unknown): void {
  if (!(error instanceof vscode.CancellationError)) {
    // With no button, VS Code shows one line only, and the remedy is in the second.
    void vscode.window.showErrorMessage(inert(messageOf(error)), "Close");
  }
}

export function command<A extends unknown[]>(
  name: string,
  run: (...args: A) => unknown,
): vscode.Disposable {
  return vscode.commands.registerCommand(`okf-lsp.${name}`, async (...args: A) => {
    try {
      await run(...args);
    } catch (error) {
      report(error);
    }
  });
}

/** Sets `okf.KEY` for the `when` clauses in package.json. */
export function setContext(key: string, value: unknown): void {
  void vscode.commands.executeCommand("setContext", `okf.${key}`, value);
}

export function setting<T>(name: string): T | undefined {
  return vscode.workspace.getConfiguration("okf").get<T>(name);
}
