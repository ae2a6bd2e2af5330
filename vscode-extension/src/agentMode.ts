/** Offers `okf mcp` to VS Code's agent mode, once for each project. */
import * as vscode from "vscode";
import { report } from "./notices";
import { configuredRoots, labelOf, workspaceFolders } from "./projects";
import { codeOf, type Server } from "./server/connection";
import type { Launcher } from "./server/launcher";

const PROVIDER = "okf.mcp";
const FIRST_VERSION = "1.101";

interface Definition {
  label: string;
  command: string;
  args: string[];
  cwd?: vscode.Uri;
}

/** What VS Code has from that version on. The extension's types are those of its oldest version. */
interface McpApi {
  McpStdioServerDefinition?: new (label: string, command: string, args: string[]) => Definition;
  lm?: {
    registerMcpServerDefinitionProvider?(
      id: string,
      provider: {
        onDidChangeMcpServerDefinitions: vscode.Event<void>;
        provideMcpServerDefinitions(): Promise<Definition[]>;
        resolveMcpServerDefinition(definition: Definition): Promise<Definition | undefined>;
      },
    ): vscode.Disposable;
  };
}

export function offerToAgents(server: Server, launcher: Launcher): vscode.Disposable[] {
  const { McpStdioServerDefinition: Stdio, lm } = vscode as McpApi;
  // A version that still has the API on trial throws if an extension uses it.
  const isFinal = vscode.version.localeCompare(FIRST_VERSION, "en", { numeric: true }) >= 0;
  if (!isFinal || !Stdio || !lm?.registerMcpServerDefinitionProvider) return [];

  /** VS Code asks in every window, so this must neither start the server nor ask the user. */
  const provide = async (): Promise<Definition[]> => {
    const configured = await configuredRoots();
    const roots =
      configured.length || server.state === "unwanted" ? configured : workspaceFolders();
    return roots.map((cwd) =>
      Object.assign(new Stdio(`OKF: ${labelOf(cwd)}`, "okf", ["mcp"]), { cwd }),
    );
  };

  /** Just before a start. Only the language server knows which Python has okf. */
  async function resolve(definition: Definition): Promise<Definition | undefined> {
    const project = { uri: definition.cwd?.toString() };
    const { command, args } = await server.call("okf.mcpCommand", project).catch(async (error) => {
      if (codeOf(error) !== "missing-extra" || !launcher.runsPrivateCopy) throw error;
      await launcher.offerExtra("mcp", "Agent mode");
      return server.call("okf.mcpCommand", project);
    });
    return Object.assign(definition, { command, args });
  }

  const changed = new vscode.EventEmitter<void>();
  const configs = vscode.workspace.createFileSystemWatcher("**/okf.toml", false, true);
  const announce = () => changed.fire();
  return [
    configs,
    configs.onDidCreate(announce),
    configs.onDidDelete(announce),
    vscode.workspace.onDidChangeWorkspaceFolders(announce),
    server.onStateChanged(announce),
    lm.registerMcpServerDefinitionProvider(PROVIDER, {
      onDidChangeMcpServerDefinitions: changed.event,
      provideMcpServerDefinitions: provide,
      resolveMcpServerDefinition: (definition) =>
        resolve(definition).catch((error) => void report(error)),
    }),
  ];
}
