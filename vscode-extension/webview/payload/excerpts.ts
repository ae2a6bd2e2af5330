/** The delivered excerpts, with their Markdown as text, never rendered. */
import type { Excerpt, Preview } from "../../src/protocol";
import { button, element, iconButton } from "../dom";
import { colourOf, type Explain, shares } from "./account";
import { send } from "./host";
import { marker } from "./marking";

const FOLDED_CHARACTERS = 420;
const LEAD_CHARACTERS = 90;

/** The concepts that the user unfolded. They stay so when the payload is drawn again. */
const unfolded = new Set<string>();

/** The stretch of a long text that holds the most different terms. */
function bestStretch(text: string, terms: string[]): string {
  const at = (term: string) => Math.max(0, text.indexOf(term) - LEAD_CHARACTERS);
  const held = (start: number) =>
    terms.filter((term) => text.slice(start, start + FOLDED_CHARACTERS).includes(term)).length;
  const [start = 0] = [0, ...terms.map(at)].sort((a, b) => held(b) - held(a) || a - b);
  const end = start + FOLDED_CHARACTERS;
  let stretch = text.slice(start, end);
  if (start > 0) stretch = `… ${stretch.replace(/^\S{0,20}\s+/, "")}`;
  if (end < text.length) stretch = `${stretch.replace(/\s+\S{0,20}$/, "")} …`;
  return stretch.replace(/\n{2,}/g, "\n");
}

/** Without the title, which the card has, and with the lines of a wrapped sentence joined. */
function readable(exact: string): string {
  const text = exact.replace(/^# .*\n/, "").trim();
  return /^(```|~~~)/m.test(text) ? text : text.replace(/(?<=\S)\n(?=\p{Ll})/gu, " ");
}

function body({ text: exact, concept }: Excerpt, terms: string[]): HTMLElement[] {
  const text = readable(exact);
  const mark = marker(terms);
  const shown = element("p", { class: "text", dir: "auto" });
  const long = text.length > FOLDED_CHARACTERS + LEAD_CHARACTERS;
  const toggle = button({ class: "link" }, () => {
    if (!unfolded.delete(concept)) unfolded.add(concept);
    draw();
  });
  function draw(): void {
    const whole = !long || unfolded.has(concept);
    shown.replaceChildren(...mark(whole ? text : bestStretch(text, terms)));
    toggle.textContent = whole
      ? "Show less"
      : `Show all ${text.length.toLocaleString("en")} characters`;
    toggle.ariaExpanded = `${whole}`;
  }
  draw();
  return long ? [shown, toggle] : [shown];
}

/** Words that the user has selected in the section's excerpt are the expected answer. */
export function save(question: string, concept?: string): void {
  const selection = getSelection();
  const within = selection?.rangeCount ? selection.getRangeAt(0).commonAncestorContainer : null;
  const text = (within instanceof Element ? within : within?.parentElement)?.closest(".text");
  const marked = text?.closest<HTMLElement>(".excerpt")?.dataset.concept;
  const answer = `${selection}`.trim();
  const isAnswer = marked && answer && (concept ?? marked) === marked;
  send({ type: "save", question, ...(isAnswer ? { concept: marked, answer } : { concept }) });
}

function placeOf({ source, page, line, end_line }: Excerpt, pages?: string | null): string {
  if (page !== null) return `${source}, ${pages ?? `page ${page}`}`;
  return line === end_line ? `${source}, line ${line}` : `${source}, lines ${line}–${end_line}`;
}

export function excerpts(preview: Preview, explain: Explain): HTMLElement {
  const { question } = preview.payload;
  const bytes = shares(preview);
  const cards = preview.payload.excerpts.flatMap((excerpt, index) => {
    const extra = preview.excerpts[index];
    if (!extra) return [];
    const { concept, title } = excerpt;
    const { uri, range, terms, pages } = extra;
    const open = () => send({ type: "open", uri, range });
    // The first heading is the document's own title.
    const above = excerpt.headings.slice(1);
    return element(
      "li",
      { class: `excerpt ${colourOf(excerpt.source, bytes)}`, "data-concept": concept },
      element(
        "div",
        { class: "heading" },
        element(
          "span",
          { class: "rank", title: `Rank ${excerpt.rank}, score ${excerpt.score}` },
          `#${excerpt.rank}`,
        ),
        element(
          "h2",
          {},
          button({ class: "link", title: "Show in the source" }, open, ...marker(terms)(title)),
        ),
        excerpt.cut &&
          element("span", { class: "tag", title: "Only a passage of the section fits" }, "passage"),
        excerpt.ocr &&
          element(
            "span",
            {
              class: "tag",
              title: `Read from a scan by ${excerpt.ocr}. Check its figures on the page.`,
            },
            "OCR",
          ),
        iconButton("question", "Why this rank?", () => explain(concept)),
        iconButton("save", "Save the question, expecting words of this section", () =>
          save(question, concept),
        ),
      ),
      element("p", { class: "quiet place" }, [placeOf(excerpt, pages), ...above].join(" › ")),
      ...body(excerpt, terms),
    );
  });
  return element("ol", { class: "excerpts", "aria-label": "Excerpts" }, ...cards);
}
