/** Draws the plan in the text: a rule and a depth for each cut, and the lines set aside dimmed. */
import * as vscode from "vscode";
import { setting } from "../notices";
import type { Plan } from "../protocol";
import type { Plans } from "./plans";
import { isReadingView } from "./readingView";

const RULES = ["2px solid", "1px solid", "1px dashed"];
const DEEPEST_DRAWN = 9;

function cutStyles(depth: number) {
  const level = Math.min(depth, RULES.length);
  const color = new vscode.ThemeColor(`okf.depth${level}`);
  const [width, borderStyle] = (RULES[level - 1] ?? "").split(" ");
  const create = vscode.window.createTextEditorDecorationType;
  return {
    rule: create({
      isWholeLine: true,
      borderWidth: `${width} 0 0 0`,
      borderStyle,
      borderColor: color,
      // Not in the gutter, where it would push the light bulb onto the text.
      after: {
        contentText: `depth ${depth}${depth === DEEPEST_DRAWN ? "+" : ""}`,
        color: new vscode.ThemeColor("editorCodeLens.foreground"),
        margin: "0 0 0 1.2em",
      },
      overviewRulerColor: depth === 1 ? color : undefined,
      overviewRulerLane: vscode.OverviewRulerLane.Left,
    }),
    // Minified HTML has many cuts on one line, where a rule above it would say nothing.
    bar: create({ borderWidth: "0 0 0 3px", borderStyle: "solid", borderColor: color }),
    // Markup sources have colours of their own, and a reading view has none.
    heading: create({ color, fontWeight: "bold" }),
  };
}

export function drawBoundaries(plans: Plans): vscode.Disposable[] {
  const cuts = Array.from({ length: DEEPEST_DRAWN }, (_, index) => cutStyles(index + 1));
  const aside = vscode.window.createTextEditorDecorationType({
    opacity: "0.5",
    fontStyle: "italic",
  });
  const drawn = new WeakMap<vscode.TextEditor, Plan | undefined>();

  function draw(editor: vscode.TextEditor, plan: Plan | undefined): void {
    const { document } = editor;
    cuts.forEach(({ rule, bar, heading }, index) => {
      const starts = (plan?.sections ?? [])
        .filter(
          ({ depth, line }) =>
            Math.min(depth, DEEPEST_DRAWN) === index + 1 && line < document.lineCount,
        )
        .map(({ line, character }) => new vscode.Position(line, character));
      const opensLine = (at: vscode.Position) =>
        at.character <= document.lineAt(at).firstNonWhitespaceCharacterIndex;
      const leading = starts.filter(opensLine);
      const within = starts.filter((at) => !opensLine(at));
      const plain = isReadingView(document) ? leading : [];
      editor.setDecorations(
        rule,
        leading.map((at) => new vscode.Range(at, at)),
      );
      editor.setDecorations(
        bar,
        within.map((at) => new vscode.Range(at, at.translate(0, 1))),
      );
      editor.setDecorations(
        heading,
        plain.map((at) => document.lineAt(at).range),
      );
    });
    editor.setDecorations(
      aside,
      (plan?.asides ?? []).map(
        (a) => new vscode.Range(a.line, a.character, a.end_line, a.end_character),
      ),
    );
  }

  function update(): void {
    for (const editor of vscode.window.visibleTextEditors) {
      const plan = setting("drawBoundaries") ? plans.of(editor)?.plan : undefined;
      if (drawn.get(editor) === plan) continue;
      drawn.set(editor, plan);
      draw(editor, plan);
    }
  }

  return [
    aside,
    ...cuts.flatMap((styles) => Object.values(styles)),
    plans.onChanged(update),
    vscode.workspace.onDidChangeConfiguration(update),
  ];
}
