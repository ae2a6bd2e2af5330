/** The Findings view: warnings and hints to walk, with one key to accept and one to dismiss. */
import { setTimeout } from "node:timers/promises";
import * as vscode from "vscode";
import { showFinding } from "../editor/findings";
import { fix, retrace } from "../editor/fixing";
import { openSource } from "../editor/inspect";
import type { Plans } from "../editor/plans";
import type { Listing } from "../listing";
import type { Memory } from "../memory";
import { command, flash } from "../notices";
import type { PageView } from "../panels/pageView";
import { normal, type Server } from "../server/connection";
import { showView } from "../sourcesView";
import {
  byCode,
  type CodeNode,
  type FindingNode,
  itemOf,
  type Node,
  type SourceNode,
} from "./rows";

// The sources may still be read when the view opens. To start much later would steal the focus.
const [MOST_TRIES, RETRY_MS] = [30, 300];

const NO_OFFER = {
  accept: "This finding has no fix of its own",
  dismiss: "A stale fix can't be dismissed. Move it or delete it.",
};

export class FindingsView implements vscode.TreeDataProvider<Node> {
  private readonly changed = new vscode.EventEmitter<Node[] | undefined>();
  readonly onDidChangeTreeData = this.changed.event;
  private readonly view = vscode.window.createTreeView("okf.findings", { treeDataProvider: this });
  /** VS Code refreshes a row by itself only if it stays the same object. */
  private readonly known = new Map<string, SourceNode>();
  private listed = "";
  private readonly replanned = new Set<string>();
  private unread = 0;
  /** The finding on screen. Keys act on it, since the tree's own selection comes late. */
  private current: FindingNode | undefined;
  /** What was accepted or dismissed here, the latest last. */
  private readonly settled: FindingNode[] = [];
  private busy = false;

  constructor(
    private readonly server: Server,
    private readonly listing: Listing,
    private readonly plans: Plans,
    private readonly pages: PageView,
    private readonly memory: Memory,
  ) {}

  register(): vscode.Disposable[] {
    return [
      this.view,
      this.server.onPlanChanged(({ source }) => this.replanned.add(source)),
      this.listing.onChanged(() => this.refresh()),
      command("showFindings", () => this.begin()),
      command("showListed", (node: Node) => this.show(node)),
      command("acceptListed", (node?: Node) => this.alone(() => this.settle("accept", node))),
      command("dismissListed", (node?: Node) => this.alone(() => this.settle("dismiss", node))),
      command("undoListed", () => this.alone(() => this.undo())),
    ];
  }

  getTreeItem = itemOf;

  getParent(node: Node): Node | undefined {
    return "parent" in node ? node.parent : undefined;
  }

  async getChildren(node?: Node): Promise<Node[]> {
    if (node) return "row" in node ? this.codesOf(node) : "children" in node ? node.children : [];
    const sources = await this.sources();
    this.listed = idsOf(sources);
    return sources;
  }

  /** Those with warnings come first. */
  private async sources(): Promise<SourceNode[]> {
    const { projects } = await this.listing.list();
    const rows = projects.flatMap(({ sources }) => sources);
    this.unread = rows.filter((row) => row.findings === null && !row.rejected).length;
    this.view.description = this.unread ? `${this.unread} still to read` : "A accepts, D dismisses";
    return rows
      .filter((row) => row.findings)
      .sort((a, b) => Number(!a.warnings) - Number(!b.warnings))
      .map((row) => {
        const id = normal(row.uri);
        const node = Object.assign(this.known.get(id) ?? { id }, { row });
        this.known.set(id, node);
        return node;
      });
  }

  private async codesOf(source: SourceNode): Promise<CodeNode[]> {
    return byCode(source, (await this.server.call("okf.findings", { uri: source.id })).findings);
  }

  private async findingsOf(source: SourceNode | undefined): Promise<FindingNode[]> {
    return source ? (await this.codesOf(source)).flatMap(({ children }) => children) : [];
  }

  /** Only the sources that have changed, since every open one is asked for its findings. */
  private async refresh(): Promise<void> {
    const sources = this.view.visible ? await this.sources() : undefined;
    const replanned = sources?.filter(({ id }) => this.replanned.has(id)) ?? [];
    this.replanned.clear();
    if (!sources || idsOf(sources) !== this.listed) this.changed.fire(undefined);
    else if (replanned.length) this.changed.fire(replanned);
  }

  /** A key that comes before the next finding is on screen is dropped: none is settled unseen. */
  private async alone(work: () => Promise<void>): Promise<void> {
    if (this.busy) return;
    this.busy = true;
    try {
      await work();
    } finally {
      this.busy = false;
    }
  }

  /** Starts at the likeliest finding of the source in use, or else of the first. */
  private async begin(): Promise<void> {
    const inUse = (this.plans.active ?? this.pages.focused)?.plan.source;
    await showView(this.server, "okf.findings");
    await this.server.ready();
    let sources = await this.sources();
    const lacksIt = () => !sources.some(({ id }) => !inUse || id === inUse);
    for (let tries = 0; tries < MOST_TRIES && this.unread && lacksIt(); tries++) {
      await setTimeout(RETRY_MS);
      sources = await this.sources();
    }
    const [first] = await this.findingsOf(sources.find(({ id }) => id === inUse) ?? sources[0]);
    await this.refresh();
    await this.goTo(first);
  }

  private async settle(how: "accept" | "dismiss", clicked?: Node): Promise<void> {
    const node = clicked ?? this.current;
    if (!node || !("finding" in node)) return flash("Select a finding first");
    const source = node.parent.parent;
    const before = await this.findingsOf(source);
    const finding = before.find(({ id }) => id === node.id)?.finding;
    if (!finding) return flash("This finding is settled already");
    const offer = finding[how];
    if (!offer) return flash(NO_OFFER[how]);
    const others = await this.sources();
    await fix(this.server, offer.arguments[0]);
    // OCR is turned on in okf.toml, where no undo reaches.
    if (offer.arguments[0].action !== "ocr") this.settled.push(node);

    // One fix can settle several findings, and bring new ones.
    const left = await this.findingsOf(source);
    const later = new Set(after(before, node).map(({ id }) => id));
    const next =
      left.find(({ id }) => later.has(id)) ??
      left[0] ??
      (await this.findingsOf(after(others, source)[0] ?? others[0]))[0];
    this.changed.fire([source]);
    await this.goTo(next, how === "accept" ? "Accepted. Next:" : "Dismissed. Next:");
  }

  private async undo(): Promise<void> {
    const node = this.settled.pop();
    if (!node) return flash("Nothing has been accepted or dismissed here");
    const source = node.parent.parent;
    const undone = await retrace(this.server, "undo", { uri: source.id });
    const back = (await this.findingsOf(source)).find(({ id }) => id === node.id);
    this.replanned.add(source.id);
    await this.refresh();
    await this.goTo(back, `${undone}.`);
  }

  private async goTo(node: FindingNode | undefined, done?: string): Promise<void> {
    await this.show(node, done);
    void this.select();
  }

  /** Has the tree select the current finding, which may change while the tree is refreshed. */
  private async select(): Promise<void> {
    for (let node = this.current, tries = 0; node && tries < MOST_TRIES; tries++) {
      const wasFound = await this.view.reveal(node, { select: true, focus: true }).then(
        () => this.view.selection[0]?.id === node?.id,
        () => false,
      );
      if (wasFound && node === this.current) return;
      if (!wasFound) await setTimeout(RETRY_MS);
      node = this.current;
    }
  }

  /** Shows a finding in its text and on its page. Of several in quick succession, the last wins. */
  private async show(node: Node | undefined, done?: string): Promise<void> {
    this.current = node && "finding" in node ? node : undefined;
    const { current } = this;
    if (!current) return;
    const source = current.parent.parent.id;
    const onScreen = vscode.window.visibleTextEditors.map((editor) => this.plans.of(editor)?.plan);
    const uri =
      onScreen.find((plan) => plan?.source === source)?.uri ??
      (await openSource(this.server, this.memory, source));
    if (this.current !== current) return;
    const { message, accept } = current.finding;
    flash([done, message, accept && `A: ${accept.title}`].filter(Boolean).join(" "));
    await showFinding(this.plans, this.pages, uri, current.finding, { preserveFocus: true });
  }
}

const idsOf = (nodes: Node[]) => nodes.map(({ id }) => id).join(" ");

function after<One extends Node>(nodes: One[], node: One): One[] {
  return nodes.slice(nodes.findIndex(({ id }) => id === node.id) + 1);
}
