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

export class FindingsView implements vscode.TreeDataProvider<Node> {
  private readonly changed = new vscode.EventEmitter<undefined>();
  readonly onDidChangeTreeData = this.changed.event;
  private readonly view = vscode.window.createTreeView("okf.findings", { treeDataProvider: this });
  /** What was accepted or dismissed here, the latest last. */
  private readonly settled: FindingNode[] = [];
  /** What a key has set going, and whether the finding that it moves on to is on screen yet. */
  private step: { done: Promise<void>; hasArrived: boolean } | undefined;
  private unread = 0;
  private wanted: FindingNode | undefined;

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
      this.listing.onChanged(() => this.step || this.changed.fire(undefined)),
      command("showFindings", () => this.alone(() => this.begin())),
      command("showListed", (node: Node) => "finding" in node && this.show(node)),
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
    if (!node) return this.sources();
    if ("row" in node) return this.codesOf(node);
    return "children" in node ? node.children : [];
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
      .map((row) => ({ id: normal(row.uri), row }));
  }

  private async codesOf(source: SourceNode): Promise<CodeNode[]> {
    return byCode(source, (await this.server.call("okf.findings", { uri: source.id })).findings);
  }

  private async findingsOf(source: SourceNode | undefined): Promise<FindingNode[]> {
    return source ? (await this.codesOf(source)).flatMap(({ children }) => children) : [];
  }

  /** A key that comes before the next finding is on screen is dropped: none is settled unseen. */
  private async alone(work: () => Promise<void>): Promise<void> {
    if (this.step?.hasArrived) await Promise.allSettled([this.step.done]);
    if (this.step) return;
    const done = work().finally(() => {
      this.step = undefined;
      this.changed.fire(undefined);
    });
    this.step = { done, hasArrived: false };
    await done;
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
    if (first) await this.goTo(first);
  }

  private async settle(how: "accept" | "dismiss", clicked?: Node): Promise<void> {
    const node = clicked ?? this.view.selection[0];
    if (!node || !("finding" in node)) return flash("Select a finding first");
    const offer = node.finding[how];
    if (!offer) {
      return flash(
        how === "accept" ? "This finding has no fix of its own" : "A stale fix can't be dismissed",
      );
    }
    const source = node.parent.parent;
    const [before, sources] = await Promise.all([this.findingsOf(source), this.sources()]);
    await fix(this.server, offer.arguments[0]);
    this.settled.push(node);

    // One fix can settle several findings, and bring new ones.
    const left = await this.findingsOf(source);
    const later = new Set(after(before, node).map(({ id }) => id));
    const next =
      left.find(({ id }) => later.has(id)) ??
      (await this.findingsOf(after(sources, source)[0]))[0] ??
      left[0];
    if (next) await this.goTo(next, false);
  }

  private async undo(): Promise<void> {
    const node = this.settled.pop();
    if (!node) return flash("Nothing has been accepted or dismissed here");
    const source = node.parent.parent;
    await retrace(this.server, "undo", { uri: source.id });
    const back = (await this.findingsOf(source)).find(({ id }) => id === node.id);
    if (back) await this.goTo(back, false);
  }

  private async goTo(node: FindingNode, tell = true): Promise<void> {
    this.changed.fire(undefined);
    await this.show(node, tell);
    if (this.step) this.step.hasArrived = true;
    await this.view.reveal(node, { select: true, focus: true });
  }

  /** Shows a finding in its text and on its page. Of several in quick succession, the last wins. */
  private async show(node: FindingNode, tell = true): Promise<void> {
    this.wanted = node;
    const uri = await openSource(this.server, this.memory, node.parent.parent.id);
    if (this.wanted !== node) return;
    const { message, accept } = node.finding;
    if (tell) flash(accept ? `${message} A: ${accept.title}` : message);
    await showFinding(this.plans, this.pages, uri, node.finding, { preserveFocus: true });
  }
}

function after<One extends Node>(nodes: One[], node: One): One[] {
  return nodes.slice(nodes.findIndex(({ id }) => id === node.id) + 1);
}
