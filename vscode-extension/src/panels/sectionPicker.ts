/** Lets the user pick any section of a project by typing words of its title. */
import * as vscode from "vscode";
import { report } from "../notices";
import type { Section } from "../protocol";
import type { Server } from "../server/connection";
import { inert } from "../words";

type Item = vscode.QuickPickItem & { id?: string };

/** Answers a concept id. `atCursor` is offered first. */
export function pickSection(
  server: Server,
  uri: string,
  title: string,
  atCursor: Section | undefined,
): Promise<string | undefined> {
  const picker = vscode.window.createQuickPick<Item>();
  picker.title = title;
  picker.placeholder = "Type words from its title";
  const item = ({ id, title }: { id: string; title: string }, detail?: string): Item => ({
    id,
    label: inert(title),
    description: id,
    detail,
    alwaysShow: true,
  });

  async function search(query: string, all = false): Promise<void> {
    picker.busy = true;
    const { concepts, more } = await server.call("okf.concepts", { uri, query, all });
    if (query !== picker.value) return;
    const first = atCursor && !query ? [item(atCursor, "At the cursor")] : [];
    const listed = picker.items.length - 1;
    picker.items = [
      ...first,
      ...concepts.filter(({ id }) => id !== first[0]?.id).map((c) => item(c)),
      ...(more ? [{ label: `Show ${more.toLocaleString("en")} more…`, alwaysShow: true }] : []),
    ];
    if (all) picker.activeItems = picker.items.slice(listed, listed + 1);
    picker.busy = false;
  }

  return new Promise((resolve) => {
    picker.onDidChangeValue((query) => search(query).catch(report));
    picker.onDidAccept(() => {
      const [picked] = picker.selectedItems;
      if (picked?.id) {
        resolve(picked.id);
        picker.hide();
      } else if (picked) search(picker.value, true).catch(report);
    });
    picker.onDidHide(() => {
      resolve(undefined);
      picker.dispose();
    });
    picker.show();
    search("").catch(report);
  });
}
