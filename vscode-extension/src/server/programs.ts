/** Finding and running programs. None is looked for in, or started from, the workspace unasked. */
import { spawn } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import readline from "node:readline";
import * as vscode from "vscode";
import { setting } from "../notices";

export const WINDOWS = process.platform === "win32";

/** The folder that programs start in: Python and Windows both load code from the current one. */
export const NEUTRAL_FOLDER = path.parse(os.homedir()).root;

function runnable(file: string): string | undefined {
  return (WINDOWS ? [`${file}.exe`, file] : [file]).find((candidate) => {
    try {
      fs.accessSync(candidate, fs.constants.X_OK);
      return fs.statSync(candidate).isFile();
    } catch {
      return false;
    }
  });
}

export function onPath(name: string): string[] {
  return (process.env.PATH ?? "")
    .split(path.delimiter)
    .filter((folder) => path.isAbsolute(folder))
    .flatMap((folder) => runnable(path.join(folder, name)) ?? []);
}

/** The program that a setting names, if it is set. */
export function configured(name: "serverPath" | "pythonPath"): string | undefined {
  const value = setting<string>(name)?.trim();
  if (!value) return undefined;
  const file = value
    .replace(/^~(?=[/\\])/, () => os.homedir())
    .replace(/^\$\{workspaceFolder\}/, ".");
  let found: string | undefined;
  if (path.isAbsolute(file)) found = runnable(file);
  else if (path.basename(file) === file) found = onPath(file)[0];
  // VS Code hides an untrusted workspace's settings, but the user's own can point into it.
  else if (!vscode.workspace.isTrusted) return undefined;
  else {
    const folder = vscode.workspace.workspaceFolders?.[0];
    found = folder && runnable(path.join(folder.uri.fsPath, file));
  }
  if (!found) throw new Error(`The setting okf.${name} is "${value}", but that is not a program.`);
  return found;
}

/** Runs a program to its end, and fails with the last thing that it said. */
export function run(
  program: string,
  args: string[],
  onLine: (line: string) => void,
  signal: AbortSignal,
): Promise<void> {
  return new Promise((resolve, reject) => {
    const child = spawn(program, args, {
      cwd: NEUTRAL_FOLDER,
      stdio: ["ignore", "pipe", "pipe"],
      windowsHide: true,
      signal,
    });
    let last = "";
    for (const input of [child.stdout, child.stderr]) {
      readline.createInterface({ input }).on("line", (line) => {
        if (line.trim()) last = line.trim();
        onLine(line);
      });
    }
    child.on("error", (error) => {
      last = error.message;
    });
    child.on("close", (status) => (status === 0 ? resolve() : reject(new Error(last))));
  });
}
