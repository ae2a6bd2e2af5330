/** The wheel that the extension carries, installed in an environment of its own. */
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import type * as vscode from "vscode";
import { run, WINDOWS } from "./programs";
import { findPython } from "./python";

const PREFIX = "server-";
// Written last, so that an install that was cut short is never used. It lists the extras.
const COMPLETE = "complete";
const PIP = "-I -m pip install --no-input --prefer-binary --disable-pip-version-check".split(" ");
const EXTRAS = ["mcp", "semantic"] as const;

export type Extra = (typeof EXTRAS)[number];
type Say = (message: string) => void;

function extrasOf(environment: string): Extra[] {
  const file = path.join(environment, COMPLETE);
  const listed = fs.existsSync(file) ? fs.readFileSync(file, "utf8").split(",") : [];
  return EXTRAS.filter((extra) => listed.includes(extra));
}

const inside = (environment: string, program: string) =>
  WINDOWS
    ? path.join(environment, "Scripts", `${program}.exe`)
    : path.join(environment, "bin", program);

export class PrivateCopy {
  private readonly storage: string;
  private readonly wheel: string;
  /** How the environments of this very wheel are named, so that an update gets a new one. */
  private readonly stem: string;

  constructor(
    context: vscode.ExtensionContext,
    private readonly log: vscode.LogOutputChannel,
  ) {
    const folder = context.asAbsolutePath("dist/server");
    this.storage = context.globalStorageUri.fsPath;
    this.wheel = path.join(folder, fs.readdirSync(folder)[0] ?? "");
    const hash = createHash("sha256").update(fs.readFileSync(this.wheel)).digest("hex");
    this.stem = `${PREFIX}${hash.slice(0, 8)}-`;
  }

  /** The server, if it is installed and the Python behind it is still there. */
  find(): string | undefined {
    const { usable } = this;
    return usable && inside(usable, "okf-lsp");
  }

  /** Whether another version of the extension installed one. */
  get outdated(): boolean {
    return this.environments(PREFIX).some((folder) => fs.existsSync(path.join(folder, COMPLETE)));
  }

  /** Makes a new environment, with the extras that the earlier ones had. */
  async install(say: Say, signal: AbortSignal): Promise<void> {
    say("looking for Python");
    const python = await findPython();
    const earlier = this.environments(PREFIX).filter(
      (folder) =>
        !path.basename(folder).startsWith(this.stem) || fs.existsSync(path.join(folder, COMPLETE)),
    );
    fs.mkdirSync(this.storage, { recursive: true });
    // Two windows may install at once, so each takes a folder of its own.
    const folder = fs.mkdtempSync(path.join(this.storage, this.stem));
    try {
      say("making its environment");
      await run(python, ["-I", "-m", "venv", folder], (line) => this.log.info(line), signal);
      await this.fill(folder, earlier.flatMap(extrasOf), say, signal);
    } catch (error) {
      await this.remove(folder);
      throw error;
    }
    await Promise.all(earlier.map((old) => this.remove(old)));
  }

  async add(extra: Extra, say: Say, signal: AbortSignal): Promise<void> {
    const { usable } = this;
    if (!usable) throw new Error("Its environment is gone. Run Install Server first.");
    await this.fill(usable, [...extrasOf(usable), extra], say, signal);
  }

  private get usable(): string | undefined {
    return this.environments(this.stem).find(
      (folder) =>
        fs.existsSync(path.join(folder, COMPLETE)) && fs.existsSync(inside(folder, "python")),
    );
  }

  /** Has pip install what an environment lacks of the wheel and of these extras. */
  private async fill(folder: string, extras: Extra[], say: Say, signal: AbortSignal) {
    const onLine = (line: string) => {
      this.log.info(line);
      const name = /^Collecting ([\w.-]+)/.exec(line)?.[1];
      if (name) say(`fetching ${name}`);
      else if (line.startsWith("Installing collected")) say("unpacking");
    };
    const listed = [...new Set(extras)].join(",");
    const wanted = listed ? `${this.wheel}[${listed}]` : this.wheel;
    await run(inside(folder, "python"), [...PIP, wanted], onLine, signal);
    fs.writeFileSync(path.join(folder, COMPLETE), listed);
  }

  private environments(prefix: string): string[] {
    const names = fs.existsSync(this.storage) ? fs.readdirSync(this.storage) : [];
    return names
      .filter((name) => name.startsWith(prefix))
      .map((name) => path.join(this.storage, name));
  }

  private async remove(folder: string): Promise<void> {
    try {
      await fs.promises.rm(path.join(folder, COMPLETE), { force: true });
      await fs.promises.rm(folder, { recursive: true, force: true });
    } catch (error) {
      // Windows keeps the files of a running server. The next install tries again.
      this.log.warn(`Could not remove ${folder}: ${error}`);
    }
  }
}
