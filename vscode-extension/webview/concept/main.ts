/** The concept preview: one section as the bundle will have it, with the cursor's place marked. */
import type { FromConcept, ToConcept } from "../../src/panels/messages";
import { element, iconButton } from "../dom";
import { asWritten, rendered } from "./markdown";

const api = acquireVsCodeApi();
const send = (message: FromConcept | { type: "ready" }) => api.postMessage(message);

const name = element("span", { class: "quiet" });
const toggle = iconButton("code", "Show the Markdown", () => {
  showsMarkdown = !showsMarkdown;
  draw();
});
const main = element("main", { tabindex: "0", "aria-label": "Concept" });
let shown: Extract<ToConcept, { type: "concept" }> | undefined;
let showsMarkdown = false;
let cursor = 0;

/** The line of the source that a block or a table row starts on. */
function lineOf(block: HTMLElement | null): number | undefined {
  return shown?.concept.lines[Number(block?.dataset.row)] ?? undefined;
}

function draw(): void {
  toggle.setAttribute("aria-pressed", `${showsMarkdown}`);
  if (!shown) return;
  const { id, markdown } = shown.concept;
  name.textContent = `${id}.md`;
  main.replaceChildren(showsMarkdown ? asWritten(markdown) : rendered(markdown, shown.hasLatex));
  mark();
}

/** Marks the innermost block that starts nearest before the cursor. */
function mark(): void {
  main.querySelector(".current")?.classList.remove("current");
  let nearest: { block: HTMLElement; line: number } | undefined;
  for (const block of main.querySelectorAll<HTMLElement>("[data-row]")) {
    const line = lineOf(block) ?? Infinity;
    if (line <= cursor && line >= (nearest?.line ?? 0)) nearest = { block, line };
  }
  nearest?.block.classList.add("current");
  nearest?.block.scrollIntoView({ block: "nearest" });
}

main.addEventListener("dblclick", ({ target }) => {
  const line = lineOf((target as Element).closest("[data-row]"));
  if (line !== undefined) send({ type: "select", line });
});

window.addEventListener("message", ({ data }: MessageEvent<ToConcept>) => {
  if (data.type === "cursor") {
    if (cursor === data.line) return;
    cursor = data.line;
    mark();
  } else if (data.type === "concept") {
    if (data.concept.id !== shown?.concept.id) main.scrollTo(0, 0);
    shown = data;
    draw();
  } else {
    shown = undefined;
    name.textContent = "";
    main.replaceChildren(element("p", { class: "quiet", role: "status" }, data.message));
  }
});

document.body.append(element("header", {}, name, toggle), main);
send({ type: "ready" });
