/** Markdown as elements. They are built from its tokens, so a document's HTML stays text. */
import math from "@vscode/markdown-it-katex";
import katex from "katex";
import markdownIt, { type Token } from "markdown-it";
import footnotes from "markdown-it-footnote";
import { element, icon } from "../dom";

// The tags that a build writes.
const SCRIPT = /^<(\/?)(su[bp])>$/;
const BREAK = /^<br ?\/?>$/;

/** Notes stay where the concept has them, and are not gathered at its end. */
function parser() {
  return markdownIt({ html: true }).use(footnotes).disable(["footnote_tail", "footnote_inline"]);
}
const [plain, withLatex] = [parser(), parser().use(math)];

function formula({ content, block }: Token): HTMLElement {
  const made = element(block ? "div" : "span", { title: content });
  katex.render(content, made, { output: "mathml", displayMode: block, throwOnError: false });
  return made;
}

function leaf(token: Token): Node | string {
  const { type, content, meta } = token;
  if (type === "softbreak") return " ";
  if (type === "hardbreak" || (type === "html_inline" && BREAK.test(content))) return element("br");
  if (type === "hr") return element("hr");
  if (type === "code_inline" || type === "html_inline") return element("code", {}, content);
  if (type === "footnote_ref") return element("sup", { class: "call" }, `[${meta?.label}]`);
  if (type === "image")
    return element("span", { class: "quiet" }, icon("file-media"), ` ${content}`);
  if (type.startsWith("math_")) return formula(token);
  return token.block ? element("pre", {}, content) : content;
}

function opened(token: Token): HTMLElement {
  if (token.type === "footnote_reference_open") {
    return element("aside", {}, element("span", { class: "call" }, `[${token.meta?.label}]`));
  }
  // A link shows its target and leads nowhere.
  if (token.type === "link_open") return element("a", { title: `${token.attrGet("href")}` });
  const made = document.createElement(token.hidden ? "span" : token.tag);
  if (token.tag === "ol") made.setAttribute("start", `${token.attrGet("start") ?? 1}`);
  made.style.textAlign = /text-align:(\w+)/.exec(`${token.attrGet("style")}`)?.[1] ?? "";
  return made;
}

function append(tokens: Token[], root: HTMLElement): void {
  const open: HTMLElement[] = [];
  for (const token of tokens) {
    const parent = open.at(-1) ?? root;
    const [, closes, script] = (token.type === "html_inline" && SCRIPT.exec(token.content)) || [];
    if (token.type === "inline") append(token.children ?? [], parent);
    else if (token.nesting < 0 || (closes && parent.localName === script)) open.pop();
    else {
      const opens = token.nesting > 0 || (script && !closes);
      const made = !opens ? leaf(token) : script ? document.createElement(script) : opened(token);
      if (made instanceof HTMLElement && token.map) made.dataset.row = `${token.map[0]}`;
      if (made instanceof HTMLElement && opens) open.push(made);
      parent.append(made);
    }
  }
}

/** Each block and table row has the line of the Markdown that it starts on, as `data-row`. */
export function rendered(markdown: string, hasLatex: boolean): HTMLElement {
  const root = element("article");
  append((hasLatex ? withLatex : plain).parse(markdown, {}), root);
  return root;
}

export function asWritten(markdown: string): HTMLElement {
  const rows = markdown.split("\n");
  const row = (text: string, place: number) =>
    element("div", { "data-row": `${place}` }, text || " ");
  return element("article", { class: "written" }, ...rows.map(row));
}
