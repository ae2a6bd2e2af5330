/** The concept preview's side in the extension: it follows the cursor, and each new plan. */
import * as vscode from "vscode";
import { type Plans, type Shown, sectionAt } from "../editor/plans";
import { showText } from "../editor/show";
import { command } from "../notices";
import type { Plan, Section } from "../protocol";
import type { Server } from "../server/connection";
import { messageOf } from "../words";
import type { FromConcept, ToConcept } from "./messages";
import type { PageView } from "./pageView";
import { Panel } from "./panel";

export class ConceptPreview extends Panel<ToConcept, FromConcept> {
  /** The section that was asked for last. A new plan has new sections. */
  private asked: { plan: Plan; section: Section | undefined } | undefined;

  constructor(
    extension: vscode.Uri,
    private readonly server: Server,
    private readonly plans: Plans,
    private readonly pages: PageView,
  ) {
    super(extension, "concept");
  }

  register(inUse: () => Shown): vscode.Disposable[] {
    return [
      this.serializer(),
      command("previewConcept", () => this.show(inUse())),
      this.plans.onChanged(() => this.follow()),
      vscode.window.onDidChangeTextEditorSelection(() => this.follow()),
    ];
  }

  /** The source behind the preview, while that has the focus. */
  get focused(): Shown | undefined {
    return this.panel?.active ? this.source : undefined;
  }

  protected loaded(): void {
    this.asked = undefined;
    void this.follow();
  }

  protected override shownAgain(): void {
    void this.follow();
  }

  protected async receive({ line }: FromConcept): Promise<void> {
    const selection = new vscode.Range(line, 0, line, 0);
    if (this.asked) await showText(this.asked.plan.uri, { selection });
  }

  private async show({ plan }: Shown): Promise<void> {
    if (this.open || !plan.pages.length || !this.pages.open) return this.reveal("Concept", true);
    // A third column would leave no room for a table, so it goes under the text, beside the page.
    const wasOnPages = this.pages.focused;
    await showText(plan.uri);
    await vscode.commands.executeCommand("workbench.action.newGroupBelow");
    this.reveal("Concept", true, vscode.ViewColumn.Active);
    await showText(plan.uri);
    if (wasOnPages) await vscode.commands.executeCommand("okf-lsp.showPages");
  }

  /** The source in use, else the one that was shown last, else any on screen. */
  private get source(): Shown | undefined {
    const visible = vscode.window.visibleTextEditors.flatMap((one) => this.plans.of(one) ?? []);
    const last = visible.find(({ plan }) => plan.uri === this.asked?.plan.uri);
    return this.plans.active ?? this.pages.focused ?? last ?? visible[0];
  }

  private async follow(): Promise<void> {
    const { source } = this;
    if (!this.ready || !this.panel?.visible) return;
    if (!source) {
      this.asked = undefined;
      return this.post({
        type: "failed",
        message: "The section at the cursor appears here while a source is open.",
      });
    }
    const { plan, editor } = source;
    const { line, character } = editor.selection.active;
    const section = sectionAt(plan, editor.selection.active);
    this.post({ type: "cursor", line });
    if (plan === this.asked?.plan && section === this.asked.section) return;
    const asked = { plan, section };
    this.asked = asked;
    const answer = await this.fetch(plan, line, character);
    if (this.asked !== asked || !this.panel) return;
    this.panel.title = answer.type === "concept" ? `Concept: ${answer.concept.title}` : "Concept";
    this.post(answer);
  }

  private async fetch(plan: Plan, line: number, character: number): Promise<ToConcept> {
    try {
      const concept = await this.server.call("okf.concept", { uri: plan.uri, line, character });
      if (!concept) return { type: "failed", message: "This source has no section." };
      // A PDF declares no formulas, so its dollar signs are money.
      return { type: "concept", concept, hasLatex: !plan.pages.length };
    } catch (error) {
      return { type: "failed", message: messageOf(error) };
    }
  }
}
