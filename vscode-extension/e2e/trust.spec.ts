/** Which server runs before and after a folder is trusted, and what agent mode gets from it. */
import fs from "node:fs";
import path from "node:path";
import { expect } from "@playwright/test";
import { nameServer, providePython, test, writeServer } from "./newcomerWindow";
import type { Session } from "./session";
import type { Workbench } from "./workbench";

let session: Session;
let code: Workbench;

test.describe.configure({ mode: "serial" });
test.beforeAll(async ({ newcomer }) => {
  [session, code] = [newcomer, newcomer.window];
  // In a whole run, the journey has installed the private copy in this window.
  if (!providePython(session)) return;
  await code
    .toast("OKF needs its language server")
    .getByRole("button", { name: "Install", exact: true })
    .click({ timeout: 90_000 });
  await expect(code.serverRunning).toBeVisible({ timeout: 150_000 });
});

test("in Restricted Mode the server on PATH runs, and not the workspace's", async () => {
  writeServer(session, path.join(session.editor.bin, "okf-lsp"), "on-path");
  await code.run("OKF: Restart Server");
  await expect.poll(() => session.read("started")).not.toBe("");
  await expect(code.serverRunning).toBeVisible();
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
  nameServer(session, "tools/okf-lsp");
  await expect(
    code.toast('okf.serverPath is "tools/okf-lsp", but that is not a program'),
  ).toBeVisible();
});

test("agent mode gets the project's tools, from the private copy once it has their extra", async () => {
  fs.rmSync(path.join(session.editor.bin, "okf-lsp"));
  nameServer(session, "");
  await expect(code.serverRunning).toBeVisible();
  await code.run("MCP: List Servers");
  await code.choose("OKF: fyr på (skjær)");
  await code.choose("Start Server");
  await code
    .toast("Agent mode needs okf-lsp[mcp]")
    .getByRole("button", { name: "Install", exact: true })
    .click();
  const discovered = code.page.locator(".output-view .view-line", {
    hasText: /Discovered.3.tools/,
  });
  await expect(discovered).toBeAttached({ timeout: 150_000 });
});
