/** Puts the parts together. Whatever is plain LSP needs no code here. */
import * as vscode from "vscode";
import { offerToAgents } from "./agentMode";
import { drawBoundaries } from "./editor/boundaries";
import { walkFindings } from "./editor/findings";
import { fixCommands } from "./editor/fixCommands";
import { announceRetitling, fix, retrace } from "./editor/fixing";
import { hoverOnDecisionsOnly } from "./editor/hover";
import { inspecting, reopenViews } from "./editor/inspect";
import { refreshOutline } from "./editor/outline";
import { Plans } from "./editor/plans";
import { highlightDefinitions } from "./editor/provenance";
import { revertEdits } from "./editor/readingView";
import { FindingsView } from "./findings/view";
import { Listing } from "./listing";
import { Memory } from "./memory";
import { report } from "./notices";
import { ConceptPreview } from "./panels/conceptPreview";
import { PageView } from "./panels/pageView";
import { PayloadPreview } from "./panels/payloadPreview";
import { build, holdsProject, projectCommands } from "./projects";
import { Server } from "./server/connection";
import { Launcher } from "./server/launcher";
import { PrivateCopy } from "./server/privateCopy";
import { SourcesView } from "./sourcesView";
import { statusItem } from "./statusItem";

let running: Server | undefined;

/** The server's lenses and code actions get the same presentation as the extension's commands. */
function presentCommands(server: Server, preview: PayloadPreview): void {
  server.middleware.executeCommand = (command, args, next) => {
    const [argument = {}] = args;
    const presented: Record<string, () => Promise<unknown>> = {
      "okf.fix": () => fix(server, argument),
      "okf.undo": () => retrace(server, "undo", argument),
      "okf.redo": () => retrace(server, "redo", argument),
      "okf.build": () => build(server, argument),
      "okf.payloadPage": () => preview.show(argument),
    };
    return presented[command]?.().catch(report) ?? next(command, args);
  };
}

export function activate(context: vscode.ExtensionContext): void {
  const log = vscode.window.createOutputChannel("OKF", { log: true });
  const memory = new Memory(context.workspaceState);
  const server = new Server(log, memory);
  const launcher = new Launcher(server, new PrivateCopy(context, log));
  const plans = new Plans(server);
  const pages = new PageView(context.extensionUri, server, plans);
  const concept = new ConceptPreview(context.extensionUri, server, plans, pages);
  const listing = new Listing(server);
  const current = () => plans.active ?? pages.focused ?? concept.focused;
  const inUse = () => {
    const shown = current();
    if (!shown) throw new Error("Open a source with Inspect Segmentation first.");
    return shown;
  };
  const source = () => current()?.plan.source;
  const preview = new PayloadPreview(context.extensionUri, server, launcher, plans, source);
  presentCommands(server, preview);
  hoverOnDecisionsOnly(server, plans);
  announceRetitling(server);

  context.subscriptions.push(
    log,
    ...launcher.register(),
    ...plans.register(),
    ...pages.register(),
    ...preview.register(),
    ...concept.register(inUse),
    ...listing.register(),
    ...new SourcesView(server, listing).register(),
    ...new FindingsView(server, listing, plans, pages, memory).register(),
    ...statusItem(server, plans, current),
    ...projectCommands(server, source),
    ...drawBoundaries(plans),
    ...fixCommands(server, pages, inUse),
    ...walkFindings(server, plans, pages, inUse),
    ...highlightDefinitions(server, plans, pages),
    ...offerToAgents(server, launcher),
    inspecting(server, plans, pages, memory),
    ...reopenViews(server, plans, memory),
    refreshOutline(plans),
    revertEdits(),
  );
  running = server;
  // VS Code activates the extension in every window, since only then can it read its memory.
  void (async () => {
    if (memory.has("used") || (await holdsProject())) await launcher.ensure();
  })();
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}
