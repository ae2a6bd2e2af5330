/** Gets a server running: the configured one, one on PATH, or the private copy. */
import * as vscode from "vscode";
import { command } from "../notices";
import { inert, messageOf } from "../words";
import type { Server } from "./connection";
import type { Extra, PrivateCopy } from "./privateCopy";
import { configured, onPath } from "./programs";
import { NoPython } from "./python";

const { executeCommand } = vscode.commands;

export class Launcher {
  private work: Promise<unknown> = Promise.resolve();
  private program: string | undefined;
  /** The installs under way, by their extra. */
  private readonly installing = new Map<Extra | undefined, Promise<boolean>>();
  private offer: Promise<void> | undefined;
  private settleOffer: () => void = () => {};

  constructor(
    private readonly server: Server,
    private readonly copy: PrivateCopy,
  ) {
    server.revive = () => this.ensure();
  }

  register(): vscode.Disposable[] {
    return [
      command("installServer", () => this.install()),
      command("restartServer", () => this.restart()),
      command("showLog", () => this.server.log.show()),
      vscode.workspace.onDidChangeConfiguration((event) => {
        if (event.affectsConfiguration("okf.serverPath")) void this.restartIfWanted();
      }),
      vscode.workspace.onDidGrantWorkspaceTrust(() => this.restartIfWanted()),
    ];
  }

  /** Starts the server unless it runs. One that is missing is offered, and waited for. */
  async ensure(): Promise<void> {
    await this.inTurn(() => this.start());
    if (this.server.state === "missing") await this.offerInstall();
  }

  /** Whether the server is one that the extension installed, so that it can add an extra to it. */
  get runsPrivateCopy(): boolean {
    return this.program !== undefined && this.program === this.copy.find();
  }

  /** Asks whether to add an extra to the private copy. It is cancelled unless that succeeds. */
  async offerExtra(extra: Extra, feature: string): Promise<void> {
    const text = `${feature} needs okf-lsp[${extra}]. pip downloads its libraries into OKF's private environment.`;
    const choice = await vscode.window.showInformationMessage(inert(text), "Install", "Not Now");
    if (choice !== "Install" || !(await this.install(extra))) throw new vscode.CancellationError();
  }

  private async restart(): Promise<void> {
    await this.inTurn(() => this.server.stop());
    await this.ensure();
  }

  private async restartIfWanted(): Promise<void> {
    if (this.server.state !== "unwanted") await this.restart();
  }

  private inTurn<Result>(step: () => Promise<Result>): Promise<Result> {
    const done = this.work.then(step);
    this.work = done;
    return done;
  }

  private async start(): Promise<void> {
    if (["running", "starting"].includes(this.server.state)) return;
    try {
      const program = configured("serverPath") ?? onPath("okf-lsp")[0] ?? this.copy.find();
      this.program = program;
      if (program) await this.server.start(program);
      else this.server.state = "missing";
    } catch (error) {
      this.server.state = "stopped";
      void this.explain(`OKF could not start its server. ${messageOf(error)}`, {
        "Open Settings": () => executeCommand("workbench.action.openSettings", "okf.serverPath"),
        "Show Log": () => this.server.log.show(),
      });
    }
  }

  /** Resolves when the offer is declined, or an install has succeeded, wherever it was started. */
  private offerInstall(): Promise<void> {
    const [need, accept] = this.copy.outdated
      ? ["OKF needs to update its language server.", "Update"]
      : ["OKF needs its language server.", "Install"];
    const text = `${need} It goes into a private Python environment, and pip downloads the libraries that it uses.`;
    // Asked again each time: the last notification may have slipped out of sight unanswered.
    const answer = vscode.window.showInformationMessage(text, accept, "Not Now");
    this.offer ??= new Promise<void>((resolve) => {
      this.settleOffer = () => {
        this.offer = undefined;
        resolve();
      };
    });
    void answer.then((choice) => {
      if (choice === accept) void this.install();
      else if (choice) this.settleOffer();
    });
    return this.offer;
  }

  /** Installs the private copy, or adds an extra to it. Answers whether that succeeded. */
  install(extra?: Extra): Promise<boolean> {
    const steps = async () => {
      // Windows would not let pip replace a library that the server has loaded.
      await this.server.stop();
      this.server.state = "installing";
      const installed = await this.installWithProgress(extra);
      await this.start();
      this.installing.delete(extra);
      if (installed) this.settleOffer();
      return installed;
    };
    const done = this.installing.get(extra) ?? this.inTurn(steps);
    this.installing.set(extra, done);
    return done;
  }

  private async installWithProgress(extra?: Extra): Promise<boolean> {
    const title = extra ? `Installing OKF's ${extra} extra` : "Installing the OKF server";
    const stop = new AbortController();
    try {
      await vscode.window.withProgress(
        { location: vscode.ProgressLocation.Notification, title, cancellable: true },
        (progress, token) => {
          token.onCancellationRequested(() => stop.abort());
          const say = (message: string) => progress.report({ message });
          return extra
            ? this.copy.add(extra, say, stop.signal)
            : this.copy.install(say, stop.signal);
        },
      );
      return true;
    } catch (error) {
      const again = { "Try Again": () => this.install(extra) };
      if (error instanceof NoPython) {
        void this.explain(error.message, {
          ...again,
          "Choose Python": () => executeCommand("workbench.action.openSettings", "okf.pythonPath"),
        });
      } else if (!stop.signal.aborted) {
        const what = extra ? `The ${extra} extra` : "The OKF server";
        void this.explain(`${what} could not be installed. ${messageOf(error)}`, {
          ...again,
          "Show Log": () => this.server.log.show(),
        });
      }
      return false;
    }
  }

  private async explain(problem: string, remedies: Record<string, () => unknown>): Promise<void> {
    this.server.log.error(problem);
    const choice = await vscode.window.showErrorMessage(inert(problem), ...Object.keys(remedies));
    if (choice) remedies[choice]?.();
  }
}
