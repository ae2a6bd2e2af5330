/** Storing fixes and taking them back, each reported in the status bar. */
import * as vscode from "vscode";
import { flash, report, setContext } from "../notices";
import type { Commands, Fix } from "../protocol";
import type { Server } from "../server/connection";
import { inert } from "../words";
import { takeStrayKey } from "./readingView";

/** Answers whether anything changed. */
export async function fix(server: Server, request: Fix): Promise<boolean> {
  const { applied, unchanged } = await server.call("okf.fix", request);
  flash(`${unchanged ? "Nothing changed" : "Done"}: ${applied}`);
  takeStrayKey();
  setContext("fixed", true);
  return !unchanged;
}

/** Answers what it did, in words. */
export async function retrace(
  server: Server,
  step: "undo" | "redo",
  request: Commands["okf.undo"][0],
): Promise<string> {
  const { done, label } = await server.call(`okf.${step}`, request);
  const verb = step === "undo" ? "Undone" : "Redone";
  const words = done ? `${verb}: ${label ?? "the last fix"}` : `No fix to ${step}`;
  flash(words);
  return words;
}

/** The server stores a title at once, since it can't tell a preview from the real thing. */
export function announceRetitling(server: Server): void {
  server.middleware.provideRenameEdits = async (document, position, title, token, next) => {
    const edit = await next(document, position, title, token);
    if (!edit) return edit;
    const message = `Stored the title “${title}” with the source's fixes, even if this was a preview.`;
    void Promise.resolve(vscode.window.showInformationMessage(inert(message), "Undo"))
      .then((undo) =>
        undo ? retrace(server, "undo", { uri: document.uri.toString() }) : undefined,
      )
      .catch(report);
    return edit;
  };
}
