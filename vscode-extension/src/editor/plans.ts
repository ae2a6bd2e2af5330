/** The plan of each file on screen, kept up to date, and the source that the user is in. */
import * as vscode from "vscode";
import { SELECTOR } from "../formats";
import { setContext } from "../notices";
import type { Plan, Section } from "../protocol";
import { normal, type Server } from "../server/connection";
import { messageOf } from "../words";

export interface Shown {
  editor: vscode.TextEditor;
  plan: Plan;
}

export function sectionAt(plan: Plan, at: vscode.Position): Section | undefined {
  return plan.sections.findLast(({ line, character }) =>
    at.isAfterOrEqual(new vscode.Position(line, character)),
  );
}

export class Plans {
  private readonly plans = new Map<string, Plan | null>();
  private readonly requests = new Map<string, Promise<Plan | null>>();
  private readonly changed = new vscode.EventEmitter<void>();
  /** A plan came or went, or another editor is on screen or active. */
  readonly onChanged = this.changed.event;

  constructor(private readonly server: Server) {}

  register(): vscode.Disposable[] {
    return [
      vscode.window.onDidChangeVisibleTextEditors(() => this.catchUp()),
      vscode.window.onDidChangeActiveTextEditor(() => this.announce()),
      this.server.onStateChanged(() => {
        this.requests.clear();
        this.plans.clear();
        this.catchUp();
      }),
      this.server.onPlanChanged(({ uri, source }) => {
        // A rejection names the source, and not the reading view that is on screen.
        const shown = [...this.plans.values()].find((plan) => plan?.source === source);
        this.refresh(shown?.uri ?? uri);
      }),
    ];
  }

  /** Null if the file is no source, and undefined until the server has said. */
  forDocument({ uri }: vscode.TextDocument): Plan | null | undefined {
    return this.plans.get(uri.toString());
  }

  of(editor: vscode.TextEditor | undefined): Shown | undefined {
    const plan = editor && this.forDocument(editor.document);
    return editor && plan ? { editor, plan } : undefined;
  }

  get active(): Shown | undefined {
    return this.of(vscode.window.activeTextEditor);
  }

  /** Like `of`, but waits for a plan that is on its way. */
  async awaited(editor: vscode.TextEditor | undefined): Promise<Shown | undefined> {
    if (editor) await this.requests.get(editor.document.uri.toString());
    return this.of(editor);
  }

  refresh(uri: string): void {
    this.requests.delete(uri);
    this.catchUp();
  }

  /** Asks for the plan of a file, on screen or not. Null if it has none now. */
  async fetch(uri: string): Promise<Plan | null> {
    try {
      const plan = await this.server.call("okf.plan", { uri });
      return plan && normal(plan.uri) === uri
        ? { ...plan, uri, source: normal(plan.source) }
        : null;
    } catch (error) {
      // The user sees a rejection as a diagnostic.
      this.server.log.debug(`No plan for ${uri}: ${messageOf(error)}`);
      return null;
    }
  }

  private catchUp(): void {
    const visible = vscode.window.visibleTextEditors
      .filter(({ document }) => vscode.languages.match(SELECTOR, document))
      .map(({ document }) => document.uri.toString());
    for (const uri of [...this.requests.keys(), ...this.plans.keys()]) {
      if (visible.includes(uri)) continue;
      this.requests.delete(uri);
      this.plans.delete(uri);
    }
    for (const uri of visible) {
      if (this.server.state === "running" && !this.requests.has(uri)) void this.load(uri);
    }
    this.announce();
  }

  private async load(uri: string): Promise<void> {
    const request = this.fetch(uri);
    this.requests.set(uri, request);
    const plan = await request;
    if (this.requests.get(uri) !== request) return;
    this.plans.set(uri, plan);
    this.announce();
  }

  private announce(): void {
    const plan = this.active?.plan;
    setContext("inSource", plan !== undefined);
    setContext("inPdf", Boolean(plan?.pages.length));
    this.changed.fire();
  }
}
