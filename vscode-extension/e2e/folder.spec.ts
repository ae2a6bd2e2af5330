/** Everyday work in a small folder. Each test sets up what it needs, so any can run alone. */
import fs from "node:fs";
import path from "node:path";
import { expect } from "@playwright/test";
import { findProgram } from "./codeServer";
import { startAfresh, test } from "./folderWindow";
import type { Session } from "./session";
import type { Workbench } from "./workbench";

// With this, the guide's bookmarks cut nothing, and two of them are findings.
const CONFIG = "format = 1\n[options]\npdf_outline = false\n";

let session: Session;
let code: Workbench;

const question = () => code.panel.getByRole("textbox", { name: "Question" });
const pageNumber = () => code.panel.getByRole("textbox", { name: "Page" });

test.beforeAll(({ folder }) => {
  [session, code] = [folder, folder.window];
});

test.describe("with the guide and its pages open", () => {
  test.beforeAll(async () => {
    await startAfresh(session);
    session.write("okf.toml", CONFIG);
    await code.inspect("guide.pdf");
    await expect(code.panel.locator(".sheet img").first()).toBeVisible({ timeout: 90_000 });
  });

  test.beforeEach(async () => {
    fs.rmSync(path.join(session.project, "guide.pdf.okf.toml"), { force: true });
    await code.goToLine(1);
    await expect(code.status).toContainText("4 sections, 3 warnings");
    await expect(pageNumber()).toHaveValue("1");
  });

  test("the pages follow Next Finding, even to a page with no text", async () => {
    for (const page of ["2", "3", "5", "2"]) {
      await code.chord("n");
      await expect(pageNumber()).toHaveValue(page);
    }
    await code.chord("p");
    await expect(code.panel.locator(".note")).toBeInViewport();
  });

  test("the toolbar shows a cut that is off the screen before it removes it", async () => {
    await code.goToLine(130);
    await expect(pageNumber()).toHaveValue("4");
    await pageNumber().fill("1");
    await pageNumber().press("Enter");
    const merge = code.panel.getByRole("button", { name: "Merge with the section before" });
    await merge.click();
    await expect(code.status).toContainText("was off the screen");
    await expect(code.panel.locator('.cut[title="3 Signals"]')).toBeInViewport();
    expect(session.read("guide.pdf.okf.toml")).toBe("");
    await merge.click();
    await expect(code.status).toContainText("Done: Merge “3 Signals”");
  });

  test("undo after a stray key spares the fix, and then names what it takes back", async () => {
    await code.goToLine(42);
    await code.chord("s");
    await expect(code.status).toContainText("5 sections");
    await code.page.keyboard.type("§");
    await expect(code.status).toContainText("can't be edited");
    await code.page.keyboard.press("Control+z");
    await expect(code.status).toContainText("Your typing is gone already");
    expect(session.read("guide.pdf.okf.toml")).toContain("Spare wicks");
    await code.page.keyboard.press("Control+z");
    await expect(code.status).toContainText("Undone: Start a section at “Spare wicks”");
    await code.chord("b");
    await expect(code.status).toContainText("Nothing changed");
  });

  test("the page's menu retitles, dismisses, and fixes all lines like one", async () => {
    const choose = async (line: number, item: string) => {
      await code.goToLine(line);
      await code.panel.locator(`.line.current[data-line="${line - 1}"]`).click({ button: "right" });
      await code.menu(item);
    };
    await choose(84, "Retitle Section");
    const title = code.quickInput.locator("input[type=text]");
    await expect(title).toHaveValue("2 Lenses");
    await title.fill("Prisms");
    await title.press("Enter");
    await expect(code.panel.locator('.cut[title="Prisms"]')).toBeVisible();
    await choose(42, "Fix All Like This");
    await code.choose("Do the same for all 2 missed-boundary findings");
    await expect(code.status).toContainText("6 sections, 1 warning");
    await code.chord("z");
    await expect(code.status).toContainText("4 sections, 3 warnings");
    await choose(94, "Dismiss Finding");
    await expect(code.status).toContainText("4 sections, 2 warnings");
  });

  test("the document takes another title", async () => {
    await code.run("OKF: Retitle Document…");
    const title = code.quickInput.locator("input[type=text]");
    await expect(title).not.toHaveValue("");
    await title.fill("Keeper's guide");
    await title.press("Enter");
    await expect(code.status).toContainText(/Done: .*document.*Keeper's guide/);
  });

  test("an open PDF that is replaced shows its new pages, and takes fixes", async () => {
    const guide = path.join(session.project, "guide.pdf");
    const first = fs.readFileSync(guide);
    fs.copyFileSync(path.join(session.root, "next-edition.pdf"), guide);
    await expect(code.panel.locator(".sheet")).toHaveCount(6);
    await expect(code.status).toContainText("5 sections");
    await code.line("1 Lamps").click({ position: { x: 9, y: 9 } });
    await code.chord("m");
    await expect(code.status).toContainText("Done: Merge “1 Lamps”");

    // The pages follow while another file covers their reading view, too.
    await code.file("stores.md").dblclick();
    await expect(code.line("Mondays")).toBeVisible();
    fs.writeFileSync(guide, first);
    await expect(code.panel.locator(".sheet")).toHaveCount(5);
  });
});

test.describe("with nothing open", () => {
  test.beforeEach(() => startAfresh(session));

  test("with no okf.toml, inspected files are sources after a reload, and a password is asked again", async () => {
    const unlock = async () => {
      const password = code.quickInput.locator("input[type=password]");
      await password.fill("sesame", { timeout: 90_000 });
      await password.press("Enter");
      await expect(code.status).toContainText("1 section");
    };
    const counts = { "tides.html": 3, "stores.md": 2, "rules.docx": 2 };
    await code.inspect("locked.pdf");
    await unlock();
    for (const [name, sections] of Object.entries(counts)) {
      await code.inspect(name);
      await expect(code.editor.getByRole("tab", { name, selected: true })).toBeVisible();
      await expect(code.status).toContainText(`${sections} sections`);
    }
    await code.reload();
    await expect(code.status).toContainText("2 sections", { timeout: 90_000 });
    for (const [name, sections] of Object.entries(counts)) {
      await code.editor.getByRole("tab", { name }).click();
      await expect(code.status).toContainText(`${sections} sections`);
    }
    await code.editor.getByRole("tab", { name: "locked.pdf" }).click();
    await unlock();
    await expect(code.line("1 Keys")).toBeVisible();
    await expect(code.panel.getByRole("img", { name: "Page 1" })).toBeVisible();
  });

  test("a key on an HTML line that closes a paragraph acts on the line's heading", async () => {
    await code.inspect("tides.html");
    await expect(code.status).toContainText("3 sections");
    await code.goToLine(5);
    await code.chord("m");
    await expect(code.status).toContainText("Done: Merge “Neaps”");
  });

  test("an excerpt of minified HTML is selected on the screen, and a key sets only it aside", async () => {
    await code.run("OKF: Preview Payload");
    await question().fill("winch trawler");
    await code.panel.getByRole("button", { name: "Slipway" }).click();
    await expect(code.line(/trawler/)).toBeInViewport();
    await question().fill("berth 7");
    await code.panel.getByRole("button", { name: "Berth 7", exact: true }).click();
    await code.inspect("berths.html");
    await expect(code.status).toContainText("252 sections");
    await code.chord("a");
    await expect(code.status).toContainText("251 sections");
  });

  test("a question is saved with the answer's words, beside unsaved text, and flagged when closed", async () => {
    await code.run("OKF: Preview Payload");
    await question().fill("how much paraffin");
    const save = code.panel.getByRole("button", { name: "Save the question" });
    await save.click();
    await code.choose("It brings 40 litres of paraffin.");
    await expect.poll(() => session.read("questions.jsonl")).toContain('"answer": "It brings 40');

    await code.toast("Saved to").getByRole("button", { name: "Open" }).click();
    await code.line("paraffin").click({ position: { x: 9, y: 9 } });
    await code.page.keyboard.press("Control+End");
    await code.page.keyboard.press("Enter");
    await question().fill("when does the boat come");
    await code.panel.locator(".excerpt .text mark", { hasText: "comes" }).dblclick();
    await save.first().click();
    await expect(code.line(/does.the.boat/)).toBeVisible();
    expect(session.read("questions.jsonl")).not.toContain("boat");
    await code.editor.getByRole("tab", { name: "questions.jsonl" }).click();
    await code.page.keyboard.press("Control+s");
    await expect.poll(() => session.read("questions.jsonl")).toMatch(/paraffin[\s\S]*"comes"/);

    await code.run("View: Close All Editors");
    const stores = session.read("stores.md");
    session.write("stores.md", stores.replace("40 litres", "400 litres"));
    await code.run("View: Toggle Problems");
    const problem = code.page.locator(".markers-panel").getByText("is no longer in stores.md");
    await expect(problem).toBeVisible();
    session.write("stores.md", stores);
    await expect(problem).toHaveCount(0);
    await code.run("View: Toggle Problems");
  });

  test("Sources marks a broken sidecar, and lists the documents beside a subfolder's project", async () => {
    session.write("stores.md.okf.toml", "[[fix]\n");
    session.write("annex/okf.toml", "");
    session.write("annex/sheds.md", "# Sheds\n\nTwo of them.\n");
    await code.run("OKF: Show Sources");
    const rows = await code.rowsOf("OKF Sources");
    await expect(rows.filter({ hasText: "stores.md" })).toContainText("bad-sidecar");
    await expect(rows.filter({ hasText: "sheds.md" })).toHaveText([/^sheds.md/]);
  });

  test("the payload follows okf.toml, and any section's card outlasts the typing of a budget", async () => {
    await code.run("OKF: Preview Payload");
    await question().fill("a berth for a visitor");
    await expect(code.panel.getByRole("status")).toContainText("of 32,000 bytes");
    session.write("okf.toml", "[consume]\nbudget = 9000\n");
    await expect(code.panel.getByRole("status")).toContainText("of 9,000 bytes");

    await code.panel.getByRole("button", { name: "Why not…" }).click();
    await expect(code.quickInput.getByRole("option").first()).toContainText("Berths");
    await code.page.keyboard.press("ArrowUp");
    await expect(code.quickInput.locator(".focused")).toContainText(/Show \d+ more/);
    await code.page.keyboard.press("Enter");
    await expect(code.quickInput.locator(".focused")).toContainText("Berth 199");
    await code.page.keyboard.press("Enter");
    const why = code.panel.getByRole("region", { name: "Why" });
    await expect(why).toContainText("berth-199");

    const budget = code.panel.getByRole("spinbutton", { name: "Budget" });
    await budget.fill("5");
    await expect(code.panel.getByRole("alert")).toBeVisible();
    await budget.fill("5000");
    await expect(code.panel.getByRole("status")).toContainText("of 5,000 bytes");
    await expect(why).toContainText("berth-199");
  });

  test("the payload keeps to the chosen sources, and matches by meaning on request", async () => {
    const titles = code.panel.locator(".excerpt h2");
    session.write("okf.toml", 'include = ["stores.md", "tides.html", "guide.pdf"]\n');
    await code.run("OKF: Preview Payload");
    await question().fill("lunar phases, prisms and lenses");
    await expect(code.panel.locator(".place")).toHaveText([/guide.pdf, page 3/, /guide.pdf/]);
    await code.panel.getByRole("textbox", { name: "Sources" }).fill("*.md, tides.*");
    await expect(code.panel.locator(".withheld")).toContainText("other_source");
    await expect(titles).toHaveCount(0);
    await code.panel.getByRole("checkbox", { name: "Meaning" }).check();
    await expect(titles.first()).toHaveText(/Springs|Neaps/, { timeout: 90_000 });
    await code.panel.getByRole("button", { name: "Why this rank?" }).first().click();
    await expect(code.panel.getByRole("term")).toHaveText(["Meaning", "Missing"]);
    session.write("okf.toml", '[consume]\nmodel = "./nowhere"\n');
    await expect(code.panel.getByRole("alert")).toContainText("There is no folder");
  });

  test("a concept in a bundle outside the folder leads to a source with unsaved edits", async () => {
    session.write("okf.toml", 'bundle = "../out"\ninclude = ["stores.md"]\n');
    await code.run("OKF: Build Bundle");
    await expect(code.toast("Built 2 concepts")).toBeVisible({ timeout: 90_000 });
    await code.file("stores.md").dblclick();
    await code.goToLine(2);
    await code.page.keyboard.type("\nNew.\n");
    await code.openFile(path.join(session.root, "out/stores/post.md"));
    await code.line(/^Letters/).click({ position: { x: 40, y: 8 } });
    await code.page.keyboard.press("F12");
    await expect(code.editor.getByRole("tab", { name: "stores.md", selected: true })).toBeVisible();
    await expect(code.editor.locator(".active-line-number")).toHaveText("17");
    await code.run("File: Revert File");
  });

  test("a scan offers to turn OCR on, and then has its sections and its page", async () => {
    fs.symlinkSync(findProgram("tesseract"), path.join(session.editor.bin, "tesseract"));
    fs.copyFileSync(path.join(session.root, "scan.pdf"), path.join(session.project, "scan.pdf"));
    await code.inspect("scan.pdf");
    await code.page.getByRole("button", { name: "Turn OCR On" }).click({ timeout: 90_000 });
    await expect(code.line("North")).toBeVisible({ timeout: 90_000 });
    await expect(code.panel.getByRole("img", { name: "Page 1" })).toBeVisible();
    expect(session.read("okf.toml")).toContain("ocr = true");
  });
});
