/** A webview beside the text, under a policy that lets only the extension's own files run. */
import * as vscode from "vscode";
import { report } from "../notices";

function page(webview: vscode.Webview, folder: vscode.Uri, name: string): string {
  const file = (extension: string) =>
    webview.asWebviewUri(vscode.Uri.joinPath(folder, `${name}.${extension}`));
  const own = webview.cspSource;
  const policy = `default-src 'none'; script-src ${own}; style-src ${own}; font-src ${own}; img-src data:; base-uri 'none'; form-action 'none'`;
  return `<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<link rel="stylesheet" href="${file("css")}">
</head>
<body><script src="${file("js")}"></script></body>
</html>`;
}

/** The column that already holds one of our panels, so that they share it. */
function panelColumn(): vscode.ViewColumn {
  const ours = ({ input }: vscode.Tab) =>
    input instanceof vscode.TabInputWebview && /okf\.(pages|payload)$/.test(input.viewType);
  const { all } = vscode.window.tabGroups;
  const group = all.find(({ tabs }) => tabs.some(ours));
  return group && all.length > 1 ? group.viewColumn : vscode.ViewColumn.Beside;
}

export abstract class Panel<Out, In extends { type: string }> {
  protected panel: vscode.WebviewPanel | undefined;
  private listening = false;

  constructor(
    private readonly extension: vscode.Uri,
    private readonly name: "pages" | "payload" | "concept",
  ) {}

  /** The webview has loaded, for the first time or after being moved to another window. */
  protected abstract loaded(): void;
  protected abstract receive(message: In): Promise<unknown>;
  protected shownAgain(): void {}
  protected restored(_state: unknown): void {}

  get open(): boolean {
    return this.panel !== undefined;
  }

  protected get ready(): boolean {
    return this.listening;
  }

  protected serializer(): vscode.Disposable {
    return vscode.window.registerWebviewPanelSerializer(`okf.${this.name}`, {
      deserializeWebviewPanel: async (panel, state) => {
        if (this.panel) return void panel.dispose();
        this.restored(state);
        this.adopt(panel);
      },
    });
  }

  /** `column` is for a panel that isn't open yet. */
  protected reveal(title: string, preserveFocus: boolean, column = panelColumn()): void {
    if (this.panel) this.panel.reveal(this.panel.viewColumn, preserveFocus);
    else {
      const place = { viewColumn: column, preserveFocus };
      const options = { retainContextWhenHidden: true, enableFindWidget: this.name !== "pages" };
      this.adopt(vscode.window.createWebviewPanel(`okf.${this.name}`, title, place, options));
    }
  }

  protected post(message: Out): void {
    if (this.listening) void this.panel?.webview.postMessage(message);
  }

  private adopt(panel: vscode.WebviewPanel): void {
    const folder = vscode.Uri.joinPath(this.extension, "dist", "webview");
    let visible = panel.visible;
    this.panel = panel;
    panel.webview.options = {
      enableScripts: true,
      enableForms: false,
      localResourceRoots: [folder],
    };
    panel.webview.onDidReceiveMessage((message: In) => {
      if (message.type !== "ready") return this.receive(message).catch(report);
      this.listening = true;
      return this.loaded();
    });
    panel.onDidChangeViewState(() => {
      if (panel.visible && !visible) this.shownAgain();
      visible = panel.visible;
    });
    panel.onDidDispose(() => {
      this.panel = undefined;
      this.listening = false;
    });
    panel.webview.html = page(panel.webview, folder, this.name);
  }
}
