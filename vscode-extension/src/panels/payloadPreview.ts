/** The payload preview's side in the extension: it asks the server, and acts on clicks. */
import * as vscode from "vscode";
import { type Plans, sectionAt } from "../editor/plans";
import { nameOf, showText, wrapIfUndrawn } from "../editor/show";
import { command, flash } from "../notices";
import { chooseProject } from "../projects";
import type { Query } from "../protocol";
import { codeOf, type Server } from "../server/connection";
import type { Launcher } from "../server/launcher";
import { callWithProgress } from "../server/progress";
import { inert, messageOf } from "../words";
import { pickAnswer } from "./answerPicker";
import type { FromPayload, ToPayload } from "./messages";
import { Panel } from "./panel";
import { pickSection } from "./sectionPicker";

/** Of an excerpt that starts far along a line, as in minified HTML. */
const REVEALED_CHARACTERS = 30;
const NEEDS_EXTRA =
  "Matching by meaning needs okf-lsp[semantic]. pip downloads its libraries into OKF's private environment.";

export class PayloadPreview extends Panel<ToPayload, FromPayload> {
  /** Any file or folder of the project that is asked. */
  private project = "";
  /** A question for a webview that hasn't loaded yet. */
  private waiting: Partial<Query> = {};

  constructor(
    extension: vscode.Uri,
    private readonly server: Server,
    private readonly launcher: Launcher,
    private readonly plans: Plans,
    private readonly source: () => string | undefined,
  ) {
    super(extension, "payload");
  }

  register(): vscode.Disposable[] {
    const refresh = () => {
      if (this.panel?.visible && this.server.state === "running") this.post({ type: "refresh" });
    };
    return [
      this.serializer(),
      command("ask", () => this.show()),
      this.server.onPlanChanged(refresh),
      this.server.onSourcesChanged(refresh),
      this.server.onStateChanged(refresh),
    ];
  }

  async show({ uri, ...query }: Partial<Query> & { uri?: string } = {}): Promise<void> {
    this.project = await chooseProject(this.server, uri ?? this.source());
    await this.server.ready();
    this.waiting = query;
    this.reveal("Payload Preview", false);
    if (this.ready) this.loaded();
  }

  protected loaded(): void {
    this.post({ type: "ask", project: this.project, query: this.waiting });
    this.waiting = {};
  }

  protected override shownAgain(): void {
    this.post({ type: "refresh" });
  }

  protected override restored(state: unknown): void {
    this.project = (state as { project?: string } | undefined)?.project ?? "";
  }

  protected async receive(message: FromPayload): Promise<unknown> {
    switch (message.type) {
      case "query":
        return this.post(await this.answer(message.query));
      case "install":
        return this.launcher.install("semantic");
      case "open": {
        const { start, end } = message.range;
        // Selected backwards, so that the cursor and the screen go to its beginning.
        const editor = await showText(message.uri);
        editor.selection = new vscode.Selection(
          end.line,
          end.character,
          start.line,
          start.character,
        );
        const { active } = editor.selection;
        await wrapIfUndrawn(editor);
        const top = new vscode.Range(active, active.translate(0, REVEALED_CHARACTERS));
        return editor.revealRange(top, vscode.TextEditorRevealType.AtTop);
      }
      case "copy":
        await vscode.env.clipboard.writeText(message.json);
        return flash("Copied the payload");
      case "pickSection": {
        const why = await this.pick("Why not this section?");
        return why && this.show({ uri: this.project, why });
      }
      case "save":
        return this.save(message);
    }
  }

  private async answer(query: Query): Promise<ToPayload> {
    const [title, request] = ["Matching by meaning", { ...query, uri: this.project }];
    let isCancelled = false;
    try {
      const preview = await callWithProgress(this.server, title, "okf.preview", request, {
        onlyIfReported: true,
        onCancel: () => {
          isCancelled = true;
        },
      });
      return { type: "preview", preview };
    } catch (error) {
      const code = isCancelled ? "cancelled" : codeOf(error);
      const canInstall = code === "missing-extra" && this.launcher.runsPrivateCopy;
      const message = canInstall ? NEEDS_EXTRA : messageOf(error);
      return { type: "failed", code, message, canInstall };
    }
  }

  private pick(title: string): Promise<string | undefined> {
    const [shown] = vscode.window.visibleTextEditors.flatMap(
      (editor) => this.plans.of(editor) ?? [],
    );
    const atCursor = shown && sectionAt(shown.plan, shown.editor.selection.start);
    return pickSection(this.server, this.project, title, atCursor);
  }

  private async save(asked: Extract<FromPayload, { type: "save" }>): Promise<void> {
    const concept = asked.concept ?? (await this.pick("Which section should answer it?"));
    if (!concept) return;
    const answer = asked.answer ?? (await pickAnswer(this.server, this.project, concept));
    if (!answer) return;
    const request = { uri: this.project, question: asked.question, concept, answer };
    const { uri, unsaved } = await this.server.call("okf.saveQuestion", request);
    const text = unsaved
      ? `Added to ${nameOf(uri)}, which has unsaved changes. Save it to keep the question.`
      : `Saved to ${nameOf(uri)}, expecting “${answer}”.`;
    if (await vscode.window.showInformationMessage(inert(text), "Open")) await showText(uri);
  }
}
