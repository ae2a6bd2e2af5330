/** The question and its options. An option left empty has the project's default. */
import type { Query, QueryOptions } from "../../src/protocol";
import { element } from "../dom";

function field(label: string, help: string, input: HTMLInputElement): HTMLElement {
  const parts = input.type === "checkbox" ? [input, label] : [label, input];
  return element("label", { title: help }, ...parts);
}

const numberOf = ({ value }: HTMLInputElement) => (value === "" ? undefined : Number(value));

function globsOf({ value }: HTMLInputElement): string[] | undefined {
  const globs = value.split(",").flatMap((glob) => glob.trim() || []);
  return globs.length ? globs : undefined;
}

/** A checkbox that follows the project's default until the user sets it. */
class Switch {
  readonly input = element("input", { type: "checkbox" });
  chosen: boolean | undefined;

  constructor() {
    this.input.addEventListener("input", () => this.choose(this.input.checked));
  }

  choose(on: boolean | undefined): void {
    if (on !== undefined) this.input.checked = this.chosen = on;
  }

  showDefault(on = false): void {
    this.input.checked = this.chosen ?? on;
  }
}

export class Form {
  readonly question = element("input", {
    class: "question",
    placeholder: "Ask a question",
    "aria-label": "Question",
  });
  private readonly k = element("input", { type: "number", min: "1" });
  private readonly budget = element("input", {
    type: "number",
    min: "0",
    step: "1000",
    class: "wide",
  });
  private readonly quota = element("input", { type: "number", min: "0" });
  private readonly strict = new Switch();
  readonly meaning = new Switch();
  private readonly source = element("input", { class: "globs", placeholder: "all" });
  /** The concept whose fate is explained. */
  why: string | undefined;

  readonly element = element(
    "header",
    { role: "search" },
    this.question,
    element(
      "div",
      { class: "options" },
      field("k", "The most excerpts to deliver", this.k),
      field("Budget", "The most bytes in the payload", this.budget),
      field("Quota", "The places that one source may take; 0 for no limit", this.quota),
      field("Strict", "Apply the quota however far behind the next source is", this.strict.input),
      field(
        "Meaning",
        "Also match by meaning. The first time, this downloads a model.",
        this.meaning.input,
      ),
      field("Sources", "Search only these, as in: manuals/*, *.pdf", this.source),
    ),
  );

  constructor(onInput: () => void) {
    this.element.addEventListener("input", onInput);
  }

  get query(): Query {
    const quota = numberOf(this.quota);
    return {
      question: this.question.value,
      k: numberOf(this.k),
      budget: numberOf(this.budget),
      source_quota: quota === 0 ? null : quota,
      strict_quota: this.strict.chosen,
      semantic: this.meaning.chosen,
      source: globsOf(this.source),
      why: this.why,
    };
  }

  /** Takes over what is given. A new question drops the last one's `why`. */
  fill({
    question,
    k,
    budget,
    source_quota,
    strict_quota,
    source,
    semantic,
    why,
  }: Partial<Query>): void {
    if (question !== undefined) this.question.value = question;
    if (question !== undefined || why) this.why = why;
    if (k !== undefined) this.k.value = `${k}`;
    if (budget !== undefined) this.budget.value = `${budget}`;
    if (source_quota !== undefined) this.quota.value = `${source_quota ?? 0}`;
    this.strict.choose(strict_quota);
    this.meaning.choose(semantic);
    if (source !== undefined) this.source.value = source.join(", ");
  }

  showDefaults(options: QueryOptions): void {
    if (!this.k.value) this.k.placeholder = `${options.k}`;
    if (!this.budget.value) this.budget.placeholder = `${options.budget}`;
    if (!this.quota.value) this.quota.placeholder = `${options.source_quota ?? "none"}`;
    this.strict.showDefault(options.strict_quota);
    this.meaning.showDefault(options.semantic);
  }
}
