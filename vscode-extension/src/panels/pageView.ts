/** The page view's side in the extension: it follows a PDF's reading view and fetches pages. */
import * as vscode from "vscode";
import { fix } from "../editor/fixing";
import type { Plans, Shown } from "../editor/plans";
import { nameOf, showText } from "../editor/show";
import { command } from "../notices";
import type { Plan, Region } from "../protocol";
import type { Server } from "../server/connection";
import { messageOf } from "../words";
import type { FromPages, Lines, PageFix, ToPages } from "./messages";
import { Panel } from "./panel";

export class PageView extends Panel<ToPages, FromPages> {
  /** The plan of the PDF whose pages are shown. */
  plan: Plan | undefined;
  /** Lines to highlight, for as long as the cursor stays on the line that they belong to. */
  private highlight: { line: number; regions: Region[] } | undefined;
  /** The page of the finding at the cursor, which needn't be that of the cursor's line. */
  private turned: { line: number; page: number } | undefined;
  /** Whether the text was scrolled away from its cursor, and the pages with it. */
  private strayed = false;
  /** The last fix that was made on a page. Each waits for the one before, since it builds on it. */
  private fixing: Promise<unknown> = Promise.resolve();
  /** The last request for each page's blocks. An earlier one may be answered later. */
  private readonly blockRequests = new Map<number, object>();
  private watcher: vscode.Disposable | undefined;
  private broughtIntoView: ((wasInView: boolean) => void) | undefined;

  constructor(
    extension: vscode.Uri,
    private readonly server: Server,
    private readonly plans: Plans,
  ) {
    super(extension, "pages");
  }

  register(): vscode.Disposable[] {
    return [
      this.serializer(),
      { dispose: () => this.watcher?.dispose() },
      command("showPages", async () => {
        await this.server.ready();
        const shown = await this.plans.awaited(vscode.window.activeTextEditor ?? this.editor);
        if (!shown?.plan.pages.length) throw new Error("Inspect a PDF first.");
        this.show(shown);
        this.panel?.reveal();
      }),
      this.plans.onChanged(() => this.catchUp()),
      this.server.onPlanChanged(({ uri, source }) => {
        if (source !== this.plan?.source || !this.open) return;
        // A source that can't be read any more says so on its pages.
        if (uri === source) this.sendPlan();
        else if (!this.editor) void this.followUnseen(uri);
      }),
      vscode.window.onDidChangeTextEditorSelection(({ textEditor }) => {
        if (textEditor === this.editor) this.sendSelection();
      }),
      vscode.window.onDidChangeTextEditorVisibleRanges(({ textEditor, visibleRanges }) => {
        const [top, bottom] = [visibleRanges[0]?.start.line, visibleRanges.at(-1)?.end.line];
        if (textEditor !== this.editor || top === undefined || bottom === undefined) return;
        const { line } = textEditor.selection.active;
        const strayed = line < top || line > bottom;
        if (strayed) this.post({ type: "scrolled", line: (top + bottom) >> 1 });
        // On its way to the cursor, the text may have passed other pages.
        else if (this.strayed) this.sendSelection();
        this.strayed = strayed;
      }),
    ];
  }

  /** The source behind the page view, while the view has the focus. */
  get focused(): Shown | undefined {
    return this.panel?.active ? this.plans.of(this.editor) : undefined;
  }

  show({ editor, plan }: Shown, regions: Region[] = []): void {
    this.highlight = regions.length ? { line: editor.selection.start.line, regions } : undefined;
    // In the text's own column, the pages would cover it.
    if (this.panel?.viewColumn === editor.viewColumn)
      this.panel?.reveal(vscode.ViewColumn.Beside, true);
    else this.reveal("Pages", true);
    this.follow(plan);
    this.sendSelection();
  }

  /** Shows the page of a finding at the cursor, if the pages are open. */
  turnTo({ editor, plan }: Shown, page: number): void {
    this.follow(plan);
    this.turned = { line: editor.selection.start.line, page };
    this.sendSelection();
  }

  /** Scrolls to a line, and answers whether it was on the screen already. */
  bringIntoView(line: number): Promise<boolean> {
    if (!this.ready) return Promise.resolve(true);
    return new Promise((resolve) => {
      this.broughtIntoView = resolve;
      this.post({ type: "bringIntoView", line });
    });
  }

  protected loaded(): void {
    this.catchUp();
    this.sendPlan();
    this.sendSelection();
  }

  protected override shownAgain(): void {
    this.sendSelection();
  }

  protected async receive(message: FromPages): Promise<unknown> {
    const uri = this.plan?.uri;
    if (!uri) return;
    switch (message.type) {
      case "load": {
        const { source, page, scale, image } = message;
        void this.sendBlocks(source, page, message.fixes);
        return this.server.call("okf.page", { uri: source, page, scale, image }).then(
          (answer) => this.post({ type: "page", source, page: answer, scale }),
          (error) => this.post({ type: "failed", source, page, message: messageOf(error) }),
        );
      }
      case "broughtIntoView":
        return this.broughtIntoView?.(message.wasInView);
      case "select":
        return this.select(uri, message, message.focus);
      case "fix": {
        const stored = this.fixing.then(() => this.store(uri, message.fix, message.version));
        this.fixing = stored.catch(() => {});
        return stored;
      }
      case "run":
        if (!this.focused) await this.plans.awaited(await showText(uri));
        return vscode.commands.executeCommand(`okf-lsp.${message.command}`, { toolbar: true });
    }
  }

  /** The reading view of the pages, if it is on screen. */
  get editor(): vscode.TextEditor | undefined {
    const { activeTextEditor, visibleTextEditors } = vscode.window;
    return [activeTextEditor, ...visibleTextEditors].find(
      (editor) => editor && editor.document.uri.toString() === this.plan?.uri,
    );
  }

  private async select(uri: string, { anchor, active }: Lines, focus: boolean): Promise<void> {
    const editor = (!focus && this.editor) || (await showText(uri, { preserveFocus: !focus }));
    const at = (line: number, other: number) =>
      editor.document.lineAt(line).range[line > other ? "end" : "start"];
    editor.selection = new vscode.Selection(at(anchor, active), at(active, anchor));
    const cursor = new vscode.Range(active, 0, active, 0);
    editor.revealRange(cursor, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
  }

  private async store(uri: string, wanted: PageFix, version: string): Promise<void> {
    let changed = false;
    try {
      changed = await fix(this.server, { uri, ...wanted, version });
    } finally {
      // The page shows a dragged edge at once, so it has to be told if that came to nothing.
      if (!changed) this.sendPlan();
    }
  }

  /** Blocks follow their page, since a long PDF's tables take seconds to read. */
  private async sendBlocks(source: string, page: number, fixes: number): Promise<void> {
    const request = {};
    this.blockRequests.set(page, request);
    await this.fixing;
    try {
      const blocks = await this.server.call("okf.blocks", { uri: source, page });
      const isLatest = this.blockRequests.get(page) === request;
      if (isLatest) this.post({ type: "blocks", source, blocks, fixes });
    } catch (error) {
      // The page itself says why a source can't be read.
      this.server.log.debug(`No blocks for page ${page}: ${messageOf(error)}`);
    }
  }

  private catchUp(): void {
    const editors = [
      vscode.window.activeTextEditor,
      this.editor,
      ...vscode.window.visibleTextEditors,
    ];
    const plan = editors.map((editor) => this.plans.of(editor)?.plan).find((p) => p?.pages.length);
    if (plan) this.follow(plan);
  }

  /** With its reading view out of sight, nobody else keeps this plan fresh. */
  private async followUnseen(uri: string): Promise<void> {
    const plan = await this.plans.fetch(uri);
    if (plan && uri === this.plan?.uri) this.follow(plan);
  }

  private follow(plan: Plan): void {
    if (plan === this.plan) return;
    const another = plan.source !== this.plan?.source;
    if (another) {
      this.turned = undefined;
      // VS Code reloads a file that is out of sight only if something watches it.
      const folder = vscode.Uri.joinPath(vscode.Uri.parse(plan.uri), "..");
      this.watcher?.dispose();
      this.watcher = vscode.workspace.createFileSystemWatcher(
        new vscode.RelativePattern(folder, "*"),
      );
    }
    this.plan = plan;
    this.sendPlan();
    if (another) this.sendSelection();
  }

  private sendPlan(): void {
    if (!this.plan || !this.panel) return;
    const { source, version, pages } = this.plan;
    this.panel.title = `Pages: ${nameOf(source)}`;
    this.post({ type: "plan", source, version, pages });
  }

  private sendSelection(): void {
    if (!this.editor) return;
    const { start, end, isReversed } = this.editor.selection;
    const last = end.character || end.line === start.line ? end.line : end.line - 1;
    if (this.highlight?.line !== start.line) this.highlight = undefined;
    this.post({
      type: "selection",
      anchor: isReversed ? last : start.line,
      active: isReversed ? start.line : last,
      regions: this.highlight?.regions ?? [],
    });
    if (this.turned?.line !== start.line) this.turned = undefined;
    if (this.turned) this.post({ type: "turn", ...this.turned });
  }
}
