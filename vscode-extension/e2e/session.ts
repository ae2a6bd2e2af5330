/** One window on a fresh copy of a sample project. */
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { test } from "@playwright/test";
import { CodeServer, PYTHON } from "./codeServer";
import { Workbench } from "./workbench";

export class Session {
  readonly root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "okf-")));
  // A space and a letter outside ASCII, which Python and VS Code must escape alike.
  readonly project = path.join(this.root, "fyr på (skjær)");
  readonly editor = new CodeServer(path.join(this.root, "home"));
  window!: Workbench;

  constructor(maker: string) {
    execFileSync(PYTHON, [path.join(__dirname, maker), this.project]);
  }

  async open(options: Parameters<CodeServer["open"]>[1]): Promise<Workbench> {
    this.window = new Workbench(await this.editor.open(this.project, options));
    return this.window;
  }

  /** Opens the window with the repository's own server, so that nothing is installed. */
  openWithServer(env: object): Promise<Workbench> {
    const server = path.join(path.dirname(PYTHON), "okf-lsp");
    fs.symlinkSync(server, path.join(this.editor.bin, "okf-lsp"));
    this.editor.configure({});
    return this.open({ trusted: true, env });
  }

  write(name: string, text: string): void {
    const file = path.join(this.project, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, text);
  }

  read(name: string): string {
    const file = path.join(this.project, name);
    return fs.existsSync(file) ? fs.readFileSync(file, "utf8") : "";
  }

  async pictureIfFailed(): Promise<void> {
    const { status, expectedStatus } = test.info();
    if (status === expectedStatus) return;
    await this.window.page.screenshot({ path: test.info().outputPath("window.png") });
  }

  async close(): Promise<void> {
    await this.editor.close();
    fs.rmSync(this.root, { recursive: true, force: true, maxRetries: 3 });
  }
}
