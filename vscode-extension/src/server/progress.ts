/** Work that can take long. The client's own progress hides its Cancel in the status bar. */
import { randomUUID } from "node:crypto";
import * as vscode from "vscode";
import { WorkDoneProgress } from "vscode-languageclient/node";
import type { Commands } from "../protocol";
import { inert } from "../words";
import type { Server } from "./connection";

const QUIET_MS = 700;

/**
 * Like `server.call`. If it lasts, a notification shows its progress and can cancel it.
 * With `onlyIfReported`, that waits until the server has some progress to tell.
 */
export async function callWithProgress<Name extends keyof Commands>(
  server: Server,
  title: string,
  command: Name,
  argument: Commands[Name][0],
  { onlyIfReported = false, onCancel = () => {} } = {},
): Promise<Commands[Name][1]> {
  const client = await server.ready();
  const workDoneToken = randomUUID();
  const cancel = new vscode.CancellationTokenSource();
  let bar: vscode.Progress<{ message?: string; increment?: number }> | undefined;
  let message: string | undefined;
  let [percentage, drawn] = [0, 0];
  let notification: "early" | "due" | "shown" = "early";
  const draw = () => {
    if (notification === "due" && (message || !onlyIfReported)) notify();
    if (!bar) return;
    bar.report({ message: message && inert(message), increment: percentage - drawn || undefined });
    drawn = percentage;
  };
  const listener = client.onProgress(WorkDoneProgress.type, workDoneToken, (value) => {
    if (value.kind !== "report") return;
    message = value.message;
    percentage = Math.max(percentage, value.percentage ?? 0);
    draw();
  });

  const answer = server.call(command, argument, { workDoneToken, token: cancel.token });
  const location = vscode.ProgressLocation.Notification;
  function notify(): void {
    notification = "shown";
    void vscode.window.withProgress(
      { location, title: inert(title), cancellable: true },
      (progress, token) => {
        token.onCancellationRequested(() => {
          onCancel();
          cancel.cancel();
        });
        bar = progress;
        draw();
        return Promise.allSettled([answer]);
      },
    );
  }
  const timer = setTimeout(() => {
    notification = "due";
    draw();
  }, QUIET_MS);
  try {
    return await answer;
  } finally {
    clearTimeout(timer);
    listener.dispose();
    cancel.dispose();
  }
}
