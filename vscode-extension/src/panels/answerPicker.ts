/** Lets the user mark the words that answer a question: a sentence or row, or any that they type. */
import * as vscode from "vscode";
import type { Server } from "../server/connection";
import { inert } from "../words";

type Item = vscode.QuickPickItem & { words: string };

export async function pickAnswer(
  server: Server,
  uri: string,
  concept: string,
): Promise<string | undefined> {
  const { sentences } = await server.call("okf.sentences", { uri, concept });
  const picker = vscode.window.createQuickPick<Item>();
  picker.title = "Which words must the payload hold?";
  picker.placeholder = "Pick a sentence or a row, or type some of the section's words";
  picker.ignoreFocusOut = true;

  function list(typed: string): void {
    const wanted = typed.toLowerCase().split(/\s+/);
    const matching = sentences.filter((one) => wanted.every((w) => one.toLowerCase().includes(w)));
    const item = (words: string): Item => ({ label: inert(words), words, alwaysShow: true });
    const own = typed.trim() ? [{ ...item(typed), description: "only these words" }] : [];
    picker.items = [...matching.map(item), ...own];
  }

  return new Promise((resolve) => {
    picker.onDidChangeValue(list);
    picker.onDidAccept(() => {
      resolve(picker.selectedItems[0]?.words);
      picker.hide();
    });
    picker.onDidHide(() => {
      resolve(undefined);
      picker.dispose();
    });
    list("");
    picker.show();
  });
}
