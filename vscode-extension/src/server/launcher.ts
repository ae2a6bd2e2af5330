/** Gets a server running: the configured one, one on PATH, or the private copy. */
import * as vscode from "vscode";
import { command } from "../notices";
import { inert, messageOf } from "../words";
import type { Server } from "./connection";
import type { PrivateCopy } from "./privateCopy";
import { configured, onPath } from "./programs";
import { NoPython } from "./python";

const { executeCommand } = vscode.commands;

export class Launcher {
  private work: Promise<void> = Promise.resolve();
  private installing: Promise<void> | undefined;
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

  private async restart(): Promise<void> {
    await this.inTurn(() => this.server.stop());
    await this.ensure();
  }

  private async restartIfWanted(): Promise<void> {
    if (this.server.state !== "unwanted") await this.restart();
  }

  private inTurn(step: () => Promise<void>): Promise<void> {
    this.work = this.work.then(step);
    return this.work;
  }

  private async start(): Promise<void> {
    if (["running", "starting"].includes(this.server.state)) return;
    try {
      const program = configured("serverPath") ?? onPath("okf-lsp")[0] ?? this.copy.find();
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

  private install(): Promise<void> {
    this.installing ??= this.inTurn(async () => {
      await this.server.stop();
      this.server.state = "installing";
      const installed = await this.installWithProgress();
      await this.start();
      this.installing = undefined;
      if (installed) this.settleOffer();
    });
    return this.installing;
  }

  private async installWithProgress(): Promise<boolean> {
    const title = "Installing the OKF server";
    try {
      await vscode.window.withProgress(
        { location: vscode.ProgressLocation.Notification, title, cancellable: true },
        (progress, token) => this.copy.install((message) => progress.report({ message }), token),
      );
      return true;
    } catch (error) {
      const again = { "Try Again": () => this.install() };
      if (error instanceof NoPython) {
        void this.explain(error.message, {
          ...again,
          "Choose Python": () => executeCommand("workbench.action.openSettings", "okf.pythonPath"),
        });
      } else if (!(error instanceof vscode.CancellationError)) {
        void this.explain(`The OKF server could not be installed. ${messageOf(error)}`, {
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
