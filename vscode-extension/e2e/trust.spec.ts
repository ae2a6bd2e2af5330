/** Which server runs, in a workspace that names one of its own. */
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "@playwright/test";
import { PYTHON } from "./codeServer";
import { inOneSession, type Session } from "./session";
import type { Workbench } from "./workbench";

let session: Session;
let code: Workbench;

/** A program that notes its name in the project's `started` file, then is the server. */
function writeServer(file: string, name: string): void {
  const server = path.join(path.dirname(PYTHON), "okf-lsp");
  const script = `#!/bin/sh\necho ${name} >> '${session.project}/started'\nexec '${server}'\n`;
  fs.writeFileSync(file, script, { mode: 0o755 });
}

function nameServer(serverPath: string): void {
  const settings = path.join(session.project, ".vscode/settings.json");
  fs.mkdirSync(path.dirname(settings), { recursive: true });
  fs.writeFileSync(settings, JSON.stringify({ "okf.serverPath": serverPath }));
}

test.describe.configure({ mode: "serial" });
inOneSession(async (started) => {
  session = started;
  writeServer(path.join(session.editor.bin, "okf-lsp"), "on-path");
  writeServer(path.join(session.project, "own-server"), "own");
  nameServer(path.join(session.project, "own-server"));
  session.editor.configure({});
  code = await session.open({ trusted: false });
});

test("in Restricted Mode the server on PATH runs, and not the workspace's", async () => {
  await expect(code.serverRunning).toBeVisible({ timeout: 90_000 });
  await expect(code.status).toContainText("Restricted Mode");
  expect(session.read("started")).toBe("on-path\n");
});

test("once the workspace is trusted, its server comes first", async () => {
  await code.run("Workspaces: Manage Workspace Trust");
  await code.page
    .getByRole("button", { name: /^Trust\b/ })
    .first()
    .click();
  await expect.poll(() => session.read("started"), { timeout: 60_000 }).toContain("own\n");
  await expect(code.serverRunning).toBeVisible();
});

test("a configured server that isn't there is named in the error", async () => {
  nameServer("tools/okf-lsp");
  await expect(
    code.toast('okf.serverPath is "tools/okf-lsp", but that is not a program'),
  ).toBeVisible();
});
