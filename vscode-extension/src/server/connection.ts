/** The running server: its state, its commands and its news. */
import * as vscode from "vscode";
import * as lsp from "vscode-languageclient/node";
import { SELECTOR } from "../formats";
import type { Memory } from "../memory";
import { report, setContext } from "../notices";
import type { Commands, Offer, Opened } from "../protocol";
import { NEUTRAL_FOLDER } from "./programs";

/** `unwanted` is the state of a window in which nothing has called for the server yet. */
export type ServerState =
  "unwanted" | "missing" | "installing" | "starting" | "running" | "stopped";

/** The stable code of a command that the server refused. */
export function codeOf(error: unknown): string | undefined {
  return error instanceof lsp.ResponseError ? error.data?.code : undefined;
}

/** Python and VS Code escape URIs differently, so they are compared in VS Code's spelling. */
export const normal = (uri: string): string => vscode.Uri.parse(uri).toString();

export class Server {
  /** Features add their hooks here before the server starts. */
  readonly middleware: lsp.Middleware = {};
  /** Called by a command that finds the server not running. */
  revive: () => Promise<void> = async () => {};

  private client: lsp.LanguageClient | undefined;
  private current: ServerState = "unwanted";
  private readonly stateChanged = new vscode.EventEmitter<ServerState>();
  private readonly planChanged = new vscode.EventEmitter<Opened>();
  private readonly sourcesChanged = new vscode.EventEmitter<void>();
  readonly onStateChanged = this.stateChanged.event;
  readonly onPlanChanged = this.planChanged.event;
  readonly onSourcesChanged = this.sourcesChanged.event;

  constructor(
    readonly log: vscode.LogOutputChannel,
    private readonly memory: Memory,
  ) {}

  get state(): ServerState {
    return this.current;
  }

  set state(state: ServerState) {
    this.current = state;
    setContext("active", true);
    setContext("server", state);
    if (state === "running") void this.memory.note("used");
    this.stateChanged.fire(state);
  }

  async start(program: string): Promise<void> {
    this.log.info(`Starting ${program}`);
    const client = new lsp.LanguageClient(
      "okf",
      "OKF",
      { command: program, options: { cwd: NEUTRAL_FOLDER } },
      {
        documentSelector: SELECTOR,
        initializationOptions: () => ({
          onlyProjects: true,
          quiet: true,
          inspected: this.memory.inspected.map(({ uri }) => uri),
        }),
        outputChannel: this.log,
        revealOutputChannelOn: lsp.RevealOutputChannelOn.Never,
        middleware: this.middleware,
      },
    );
    this.client = client;
    this.state = "starting";
    client.onNotification("okf/planChanged", ({ uri, source }: Opened) =>
      this.planChanged.fire({ uri: normal(uri), source: normal(source) }),
    );
    client.onNotification("okf/sourcesChanged", () => this.sourcesChanged.fire());
    // The client's own handler would let a file's name become a link.
    client.onNotification(lsp.ShowMessageNotification.type, ({ message }) => report(message));
    client.onDidChangeState(({ newState }) => {
      if (this.client !== client) return;
      if (newState === lsp.State.Starting) this.state = "starting";
      else if (newState !== lsp.State.Running) this.state = "stopped";
      // After a crash the client starts again by itself. It is ready once its documents are sent.
      else {
        client.start().then(() => {
          this.state = "running";
        }, this.log.error);
      }
    });
    await client.start();
  }

  async stop(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    this.state = "stopped";
    if (client?.isRunning()) await client.dispose().catch((error) => this.log.warn(String(error)));
  }

  /** Resolves once the server runs. If it can't, the user has been told why. */
  async ready(): Promise<lsp.LanguageClient> {
    if (this.state !== "running") await this.revive();
    if (this.state === "starting") await this.client?.start();
    if (!this.client?.isRunning()) throw new vscode.CancellationError();
    return this.client;
  }

  /** The fixes that the light bulb has at a position. */
  async offersAt(uri: string, at: { line: number; character: number }): Promise<Offer[]> {
    const client = await this.ready();
    const actions = await client.sendRequest(lsp.CodeActionRequest.type, {
      textDocument: { uri },
      range: { start: at, end: at },
      context: { diagnostics: [] },
    });
    const commands = (actions ?? []).map((action) => (action as lsp.CodeAction).command);
    return commands.filter((one) => one?.command === "okf.fix") as unknown as Offer[];
  }

  async call<Name extends keyof Commands>(
    command: Name,
    argument: Commands[Name][0],
    { workDoneToken, token }: { workDoneToken?: string; token?: vscode.CancellationToken } = {},
  ): Promise<Commands[Name][1]> {
    const client = await this.ready();
    try {
      return await client.sendRequest(
        lsp.ExecuteCommandRequest.type,
        { command, arguments: [argument], workDoneToken },
        token,
      );
    } catch (error) {
      const cancelled = token?.isCancellationRequested || codeOf(error) === "cancelled";
      throw cancelled ? new vscode.CancellationError() : error;
    }
  }
}
