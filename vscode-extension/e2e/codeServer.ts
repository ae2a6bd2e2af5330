/** Real VS Code, as code-server in Chromium, with the packaged extension. All on loopback. */
import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import readline from "node:readline";
import { type Browser, chromium, type Page } from "@playwright/test";

export const REPOSITORY = path.resolve(__dirname, "../..");
export const PYTHON = process.env.OKF_PYTHON ?? path.join(REPOSITORY, ".venv/bin/python");
const EDITORS = process.env.OKF_EDITORS ?? path.join(os.homedir(), ".cache/okf-lsp-editors");

const SETTINGS = {
  "workbench.startupEditor": "none",
  "workbench.welcomePage.walkthroughs.openOnInstall": false,
  "workbench.enableExperiments": false,
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.reduceMotion": "on",
  // A tooltip under the resting pointer would cover the row that a test clicks next.
  "workbench.hover.delay": 3_600_000,
  "security.workspace.trust.startupPrompt": "never",
  "telemetry.telemetryLevel": "off",
  "update.mode": "none",
  "extensions.autoCheckUpdates": false,
  "extensions.autoUpdate": false,
  "chat.disableAIFeatures": true,
  "editor.cursorBlinking": "solid",
  "editor.minimap.enabled": false,
  "explorer.autoReveal": false,
  "git.enabled": false,
  "json.schemaDownload.enable": false,
  "files.autoSave": "off",
  "files.hotExit": "off",
};

const BROWSER_FLAGS = [
  // With no graphics card, Chromium's stand-in for one only costs time.
  "--disable-gpu",
  "--disable-software-rasterizer",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--disable-quic",
  "--no-first-run",
  "--no-proxy-server",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];

const SERVER_FLAGS = [
  ...["--bind-addr", "127.0.0.1:0", "--auth", "none"],
  ...["--disable-telemetry", "--disable-update-check", "--disable-proxy"],
  "--disable-getting-started-override",
];

export function findProgram(name: string): string {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const found = folders.map((folder) => path.join(folder, name)).find(fs.existsSync);
  if (!found) throw new Error(`${name} is not on PATH. “make test-editors” installs it.`);
  return found;
}

export class CodeServer {
  /** All that is on the editor's PATH. It starts empty: no server, and no Python. */
  readonly bin: string;
  private child: ChildProcess | undefined;
  private browser: Browser | undefined;

  constructor(readonly home: string) {
    this.bin = path.join(home, "bin");
    fs.mkdirSync(this.bin, { recursive: true });
  }

  configure(settings: object): void {
    const folder = path.join(this.home, "data/User");
    fs.mkdirSync(folder, { recursive: true });
    fs.writeFileSync(
      path.join(folder, "settings.json"),
      JSON.stringify({ ...SETTINGS, ...settings }),
    );
  }

  async open(folder: string, options: { trusted: boolean; env?: object }): Promise<Page> {
    const env = {
      HOME: this.home,
      PATH: this.bin,
      // VS Code would otherwise ask a login shell for its PATH.
      VSCODE_CLI: "1",
      EXTENSIONS_GALLERY: "{}",
      ...options.env,
    };
    // conda's wrapper would take whichever Node is on PATH.
    const node = path.join(EDITORS, "bin/node");
    const entry = [
      path.join(EDITORS, "share/code-server/out/node/entry.js"),
      ...["--user-data-dir", path.join(this.home, "data")],
      ...["--extensions-dir", path.join(this.home, "extensions")],
    ];
    const vsix = path.join(REPOSITORY, "dist/okf-lsp.vsix");
    execFileSync(node, [...entry, "--install-extension", vsix, "--force"], { env });

    const trust = options.trusted ? ["--disable-workspace-trust"] : [];
    const child = spawn(node, [...entry, ...SERVER_FLAGS, ...trust], {
      env,
      detached: true,
      stdio: ["ignore", "pipe", "ignore"],
    });
    this.child = child;
    const address = await new Promise<string>((resolve, reject) => {
      child.on("exit", (status) => reject(new Error(`code-server ended with status ${status}`)));
      readline.createInterface({ input: child.stdout }).on("line", (line) => {
        const match = /listening on (http:\/\/127\.0\.0\.1:\d+)/.exec(line);
        if (match?.[1]) resolve(match[1]);
      });
    });

    this.browser = await chromium.launch({
      executablePath: findProgram("chromium-headless-shell"),
      args: BROWSER_FLAGS,
    });
    const page = await this.browser.newPage({
      viewport: { width: 1440, height: 1000 },
      permissions: ["clipboard-read", "clipboard-write"],
    });
    page.setDefaultTimeout(30_000);
    await page.goto(`${address}/?folder=${encodeURIComponent(folder)}`);
    return page;
  }

  async close(): Promise<void> {
    await this.browser?.close();
    if (this.child?.pid && this.child.exitCode === null) {
      // The whole group that was started above: the extension host and its server too.
      process.kill(-this.child.pid, "SIGKILL");
      await once(this.child, "exit");
    }
  }
}
