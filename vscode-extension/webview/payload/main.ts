/** The payload preview: it asks as the user types, and draws the answer. */
import type { ToPayload } from "../../src/panels/messages";
import type { Preview } from "../../src/protocol";
import { button, type Child, element, icon } from "../dom";
import { budget, verdict, withheld } from "./account";
import { excerpts, save } from "./excerpts";
import { Form } from "./form";
import { host, send } from "./host";

const TYPING_MS = 200;
const INTRODUCTION =
  "See which excerpts a model would get for a question, and why the other sections were withheld. The answer follows your fixes, and needs no build.";

/** The failures that only matching by meaning has. */
const OF_MEANING = ["missing-extra", "bad-model"];

const results = element("main");
let project = "";
let timer: number | undefined;
/** One question at a time. What changes meanwhile is asked when its answer has come. */
let asking: "no" | "yes" | "outdated" = "no";
let drawn = "";

const form = new Form(() => {
  clearTimeout(timer);
  timer = setTimeout(ask, TYPING_MS);
});

function show(key: string, ...content: Child[]): void {
  // Drawing the same answer again would take the focus and the selection from the user.
  if (key !== drawn) results.replaceChildren(element("div", {}, ...content));
  drawn = key;
}

function ask(): void {
  const { query } = form;
  host.setState({ project, query });
  if (asking !== "no") asking = "outdated";
  else if (query.question.trim()) {
    asking = "yes";
    send({ type: "query", query });
  } else show("introduction", element("p", { class: "quiet" }, INTRODUCTION));
  results.ariaBusy = `${asking !== "no"}`;
}

function explain(concept: string | undefined): void {
  form.why = concept;
  window.scrollTo(0, 0);
  ask();
}

const action = (name: string, label: string, onClick: () => void) =>
  button({ class: "action" }, onClick, icon(name), label);

function draw(preview: Preview): void {
  const { question, why, note } = preview.payload;
  form.showDefaults(preview.options);
  show(
    JSON.stringify(preview),
    budget(preview),
    element(
      "div",
      { class: "actions" },
      action("question", "Why not…", () => send({ type: "pickSection" })),
      action("save", "Save question…", () => save(question)),
      action("copy", "Copy JSON", () => send({ type: "copy", json: preview.json })),
    ),
    why && verdict(why, explain, () => save(question, why.concept)),
    note && element("p", {}, note),
    excerpts(preview, explain),
    withheld(preview, explain),
  );
}

/** Shows a failure, or drops the option that caused it. Answers whether to ask again. */
function failed({ code, message, canInstall }: Extract<ToPayload, { type: "failed" }>): boolean {
  // A fix can take away the section that was being explained. The question still stands.
  if (code === "unknown-concept" && asking === "yes" && form.why !== undefined) {
    form.why = undefined;
    return true;
  }
  // Else the next key would start the download or the embedding again.
  if (code === "cancelled") {
    form.meaning.choose(false);
    return true;
  }
  if (OF_MEANING.includes(code ?? "")) form.meaning.showDefault(true);
  const install = action("cloud-download", "Install", () => send({ type: "install" }));
  show(
    message,
    element("p", { class: "problem", role: "alert" }, message),
    canInstall && element("div", { class: "actions" }, install),
  );
  return false;
}

function answered(message: Extract<ToPayload, { type: "preview" | "failed" }>): void {
  let again = asking === "outdated";
  if (message.type === "preview") draw(message.preview);
  else if (failed(message)) again = true;
  asking = "no";
  results.ariaBusy = "false";
  if (again) ask();
}

window.addEventListener("message", ({ data }: MessageEvent<ToPayload>) => {
  if (data.type === "preview" || data.type === "failed") return answered(data);
  if (data.type === "ask") {
    project = data.project;
    form.fill(data.query);
    if (document.hasFocus()) form.question.focus();
  }
  ask();
});

window.addEventListener("focus", () => {
  if (document.activeElement === document.body) form.question.focus({ preventScroll: true });
});

form.fill(host.getState()?.query ?? {});
document.body.append(form.element, results);
send({ type: "ready" });
