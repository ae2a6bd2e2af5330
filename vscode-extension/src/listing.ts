/** The sources of the window's projects, for the views that list them. */
import * as vscode from "vscode";
import { command } from "./notices";
import { projectRoots, withoutOverlap } from "./projects";
import type { Sources } from "./protocol";
import type { Server } from "./server/connection";
import { messageOf } from "./words";

const SETTLE_MS = 250;

export class Listing {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onChanged = this.changed.event;
  private roots: Promise<vscode.Uri[]> | undefined;
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly server: Server) {}

  register(): vscode.Disposable[] {
    const configs = vscode.workspace.createFileSystemWatcher("**/okf.toml");
    const rediscover = () => {
      this.roots = undefined;
      this.refresh();
    };
    return [
      configs,
      configs.onDidCreate(rediscover),
      configs.onDidChange(rediscover),
      configs.onDidDelete(rediscover),
      vscode.workspace.onDidChangeWorkspaceFolders(rediscover),
      this.server.onStateChanged(() => this.refresh()),
      this.server.onPlanChanged(() => this.refresh()),
      this.server.onSourcesChanged(() => this.refresh()),
      command("refreshSources", rediscover),
    ];
  }

  /** `trouble` says why a project is missing, or isn't listed as its okf.toml wants. */
  async list(): Promise<{ projects: Sources[]; trouble?: string }> {
    if (this.server.state !== "running") return { projects: [] };
    this.roots ??= projectRoots();
    const answers = await Promise.allSettled(
      (await this.roots).map((root) => this.server.call("okf.sources", { uri: root.toString() })),
    );
    const failure = answers.find((answer) => answer.status === "rejected");
    const projects = withoutOverlap(
      answers.flatMap((answer) => (answer.status === "fulfilled" ? answer.value : [])),
    );
    if (failure) return { projects, trouble: messageOf(failure.reason) };
    const broken = projects.find(({ error }) => error)?.error;
    return { projects, trouble: broken ? `okf.toml can't be used. ${broken.message}` : undefined };
  }

  /** Planning a large project sends hundreds of changes, so they are taken in batches. */
  private refresh(): void {
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      this.changed.fire();
    }, SETTLE_MS);
  }
}
