/** Where the budget went, and what became of the sections that were not delivered. */
import type { Preview, Why } from "../../src/protocol";
import { count } from "../../src/words";
import { button, type Child, element, icon, iconButton } from "../dom";

const COLOURS = 6;

export type Explain = (concept: string | undefined) => void;

const figure = (number: number) => number.toLocaleString("en");
const bytesOf = (value: unknown) => new TextEncoder().encode(JSON.stringify(value)).length;

/** Each source's bytes, in the order in which the sources are first delivered. */
export function shares({ payload }: Preview): Map<string, number> {
  const bytes = new Map<string, number>();
  for (const excerpt of payload.excerpts) {
    bytes.set(excerpt.source, (bytes.get(excerpt.source) ?? 0) + bytesOf(excerpt));
  }
  return bytes;
}

export function colourOf(source: string, bytes: Map<string, number>): string {
  return `source${[...bytes.keys()].indexOf(source) % COLOURS}`;
}

export function budget(preview: Preview): HTMLElement {
  const bytes = shares(preview);
  const delivered = [...bytes.values()].reduce((sum, part) => sum + part, 0);
  const parts = [...bytes].map(([source, size]) => {
    const part = element("span", {
      class: colourOf(source, bytes),
      title: `${source}: ${figure(size)} bytes`,
    });
    part.style.width = `${(100 * size) / preview.budget}%`;
    return part;
  });
  const rest = element("span", { title: "The question, and the account of what was withheld" });
  rest.style.width = `${(100 * Math.max(0, preview.bytes - delivered)) / preview.budget}%`;
  const legend = [...bytes].map(([source, size]) =>
    element(
      "li",
      {},
      element("span", { class: `swatch ${colourOf(source, bytes)}` }),
      `${source} `,
      element("span", { class: "quiet" }, `${Math.round((100 * size) / delivered)}%`),
    ),
  );
  const used = `${figure(preview.bytes)} of ${figure(preview.budget)} bytes`;
  const { excerpts, considered } = preview.payload;
  return element(
    "section",
    { class: "budget" },
    element(
      "p",
      { role: "status" },
      element("b", {}, `${excerpts.length} of ${count(considered, "section")}`),
      element("span", { class: "quiet" }, used),
    ),
    element("div", { class: "meter", role: "img", "aria-label": used }, ...parts, rest),
    element("ul", { class: "legend", "aria-label": "Share by source" }, ...legend),
  );
}

function conceptLink(concept: string, rank: number | null, explain: Explain): HTMLElement {
  const link = button({ class: "link", title: "Why this rank?" }, () => explain(concept), concept);
  return element(
    "li",
    {},
    rank !== null && element("span", { class: "quiet" }, `rank ${rank} `),
    link,
  );
}

export function withheld({ payload, meanings }: Preview, explain: Explain): Child {
  const rules = Object.entries(payload.withheld).filter(([, number]) => number > 0);
  const rows = rules.map(([rule, number]) => {
    const misses = payload.nearest_misses.filter((miss) => miss.rule === rule);
    return element(
      "tr",
      {},
      element("td", { class: "number" }, figure(number)),
      element(
        "td",
        {},
        element("code", {}, rule),
        element("span", { class: "quiet" }, ` ${meanings[rule] ?? ""}`),
        element(
          "ul",
          {},
          ...misses.map(({ concept, rank }) => conceptLink(concept, rank, explain)),
        ),
      ),
    );
  });
  return (
    rows.length > 0 &&
    element(
      "section",
      { class: "withheld" },
      element("h2", {}, "Withheld"),
      element("table", {}, ...rows),
    )
  );
}

export function verdict(why: Why, explain: Explain, save: () => void): HTMLElement {
  const row = (name: string, ...content: Child[]) => [
    element("dt", {}, name),
    element("dd", {}, ...content),
  ];
  const matched = why.matched.map(({ term, score, evidence }) => {
    const kinds = Object.entries(evidence).map(([kind, part]) => `${kind} ${part.toFixed(2)}`);
    const quiet = element("span", { class: "quiet" }, ` ${kinds.join(", ")}`);
    return element("li", {}, `${term} (${score.toFixed(2)})`, quiet);
  });
  const rivals = why.beaten_by.map(({ concept, rank }) => conceptLink(concept, rank, explain));
  return element(
    "section",
    { class: "why", "aria-label": "Why" },
    element(
      "div",
      { class: "heading" },
      icon(why.delivered ? "pass" : "circle-slash"),
      element("h2", {}, why.concept),
      iconButton("save", "Save the question, expecting words of this section", save),
      iconButton("close", "Close", () => explain(undefined)),
    ),
    element("p", {}, why.message),
    element(
      "dl",
      {},
      ...(why.rule ? row("Rule", element("code", {}, why.rule)) : []),
      ...(matched.length ? row("Matched", element("ul", {}, ...matched)) : []),
      ...(why.meaning ? row("Meaning", why.meaning.toFixed(2)) : []),
      ...(why.missing.length ? row("Missing", why.missing.join(", ")) : []),
      ...(rivals.length ? row("Beaten by", element("ul", {}, ...rivals)) : []),
    ),
  );
}
