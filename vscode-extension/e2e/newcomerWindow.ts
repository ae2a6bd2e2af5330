/** One window with no Python and no server, on an untrusted folder that names a server of its own. */
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test as base } from "@playwright/test";
import { PYTHON, REPOSITORY } from "./codeServer";
import { Session } from "./session";

/** The server's libraries, fetched beforehand so that the editor installs them with no network. */
function fetchWheels(): string {
  const folder = path.join(REPOSITORY, "vscode-extension/node_modules/.cache/wheels");
  const carried = path.join(REPOSITORY, "vscode-extension/dist/server");
  const wheel = path.join(carried, fs.readdirSync(carried)[0] ?? "");
  const pins = path.join(REPOSITORY, "constraints.txt");
  // pip would go by an earlier build's requirements, since its file has the same name.
  fs.rmSync(path.join(folder, path.basename(wheel)), { force: true });
  execFileSync(PYTHON, ["-m", "pip", "download", "-qq", "-c", pins, "-d", folder, `${wheel}[mcp]`]);
  return folder;
}

/** A program that notes its name in the project's `started` file, then is the server. */
export function writeServer(session: Session, file: string, name: string): void {
  const server = path.join(path.dirname(PYTHON), "okf-lsp");
  const script = `#!/bin/sh\necho ${name} >> '${session.project}/started'\nexec '${server}'\n`;
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, script, { mode: 0o755 });
}

export function nameServer(session: Session, serverPath: string): void {
  session.write(".vscode/settings.json", JSON.stringify({ "okf.serverPath": serverPath }));
}

/** Puts a Python on the editor's PATH. False if one was there already. */
export function providePython({ editor }: Session): boolean {
  const link = path.join(editor.bin, "python3");
  if (fs.existsSync(link)) return false;
  fs.symlinkSync(fs.realpathSync(PYTHON), link);
  return true;
}

export const test = base.extend<{ picture: undefined }, { newcomer: Session }>({
  newcomer: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads the needed fixtures from it.
    async ({}, use) => {
      const session = new Session("make_project.py");
      try {
        const own = path.join(session.project, ".vscode/own-server");
        writeServer(session, own, "own");
        nameServer(session, own);
        session.editor.configure({ "chat.disableAIFeatures": false });
        const env = {
          PIP_NO_INDEX: "1",
          PIP_FIND_LINKS: fetchWheels(),
          PIP_CONFIG_FILE: "/dev/null",
          // Most of the libraries' modules are never imported.
          PIP_COMPILE: "false",
        };
        await session.open({ trusted: false, env });
        await use(session);
      } finally {
        await session.close();
      }
    },
    { scope: "worker", timeout: 180_000 },
  ],
  picture: [
    async ({ newcomer }, use) => {
      await use(undefined);
      await newcomer.pictureIfFailed();
    },
    { auto: true },
  ],
});
