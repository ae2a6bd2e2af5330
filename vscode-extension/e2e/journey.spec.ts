/** A newcomer's whole way, from a machine with no server to a saved question. */
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { expect, type Locator } from "@playwright/test";
import { providePython, test } from "./newcomerWindow";
import type { Session } from "./session";
import type { Workbench } from "./workbench";

const SIDECAR = "handbook.pdf.okf.toml";
// Lines of the handbook's reading view, from 0.
const WINTER = 25;
const FOGHORN = 35;

let session: Session;
let code: Workbench;

const onPage = (line: number) => code.panel.locator(`.line[data-line="${line}"]`);
const titled = (title: string) => code.outline.filter({ hasText: title });
const question = () => code.panel.getByRole("textbox", { name: "Question" });
const excerptTitles = () => code.panel.locator(".excerpt h2");

async function goToPage(page: number): Promise<Locator> {
  const number = code.panel.getByRole("textbox", { name: "Page" });
  await number.fill(`${page}`);
  await number.press("Enter");
  const sheet = code.panel.locator(`.sheet[data-page="${page}"]`);
  await expect(sheet.locator("img")).toBeInViewport();
  return sheet;
}

test.describe.configure({ mode: "serial" });
test.beforeAll(({ newcomer }) => {
  [session, code] = [newcomer, newcomer.window];
});

test("with no Python, the install says what to get", async () => {
  const install = code
    .toast("OKF needs its language server")
    .getByRole("button", { name: "Install", exact: true });
  await install.click({ timeout: 90_000 });
  await expect(code.toast("OKF needs Python 3.11 or later, and none was found")).toBeVisible();
});

test("the carried wheel is installed, with progress, and its server starts", async () => {
  providePython(session);
  await code.toast("OKF needs Python").getByRole("button", { name: "Try Again" }).click();
  await expect(code.toast("Installing the OKF server")).toBeVisible();
  await expect(code.serverRunning).toBeVisible({ timeout: 150_000 });
});

test("Sources gives each source's sections and warnings, or its rejection", async () => {
  await code.run("OKF: Show Sources");
  await expect(code.sources.filter({ hasText: "handbook.pdf" })).toContainText(
    "6 sections, 1 warning",
  );
  await expect(code.sources.filter({ hasText: "broken.pdf" })).toContainText("damaged-file");
});

test("Sources counts the files that are no source, and follows them", async () => {
  const skipped = code.sources.filter({ hasText: "skipped" });
  await expect(skipped).toContainText("1 .png");
  fs.writeFileSync(path.join(session.project, "tides.tex"), "");
  await expect(skipped).toContainText("1 .png, 1 .tex");
  fs.rmSync(path.join(session.project, "tides.tex"));
});

test("inspecting a PDF shows its outline, its cuts and its pages", async () => {
  await code.inspect("handbook.pdf");
  await expect(code.outline.first()).toBeVisible();
  // VS Code drops its pending request for lenses when the editor loses the focus, so look first.
  await expect(code.editor.locator(".codelens-decoration").first()).toContainText("page 1");
  // A list holds only the rows that fit, so the Outline gets the room.
  await code.page
    .getByRole("button", { name: "OKF Sources Section" })
    .click({ position: { x: 9, y: 9 } });
  await expect(titled("1.1 Wicks")).toHaveAttribute("aria-level", "2");
  await expect(code.line("Lighthouse handbook").first().locator("span span").first()).toHaveCSS(
    "opacity",
    "0.5",
  );
  await expect(code.line("1 Lamps").locator("span span").first()).toHaveCSS("font-weight", "700");
  await expect(code.panel.getByRole("img", { name: "Page 1" })).toBeVisible();
  await expect(onPage(1)).toHaveClass(/cut depth1/);
  await expect(onPage(0)).toHaveClass(/aside/);
});

test("a missed boundary shows in the text, and the page follows the cursor to it", async () => {
  await code.line("1 Lamps").click({ position: { x: 9, y: 9 } });
  await code.chord("n");
  await expect(code.status).toContainText("Finding 1 of 1: “Winter storage” is in the bookmarks");
  await expect(onPage(WINTER)).toHaveClass(/finding warning current/);
  await expect(onPage(WINTER)).toBeInViewport();
  await code.page.keyboard.press("Escape");
});

test("its quick fix changes the Outline and the page", async () => {
  await expect(titled("Winter storage")).toHaveCount(0);
  await code.page.keyboard.press("Control+.");
  await expect(code.page.locator(".action-widget .focused")).toContainText("Start a section");
  await code.page.keyboard.press("Enter");
  await expect(titled("Winter storage")).toHaveAttribute("aria-level", "2");
  await expect(onPage(WINTER)).toHaveClass("line cut depth2 current");
  expect(session.read(SIDECAR)).toContain("Winter storage");
});

test("keys promote, demote, merge, split, undo and redo", async () => {
  const steps: [key: string, level: string | null][] = [
    ["ArrowLeft", "1"],
    ["ArrowRight", "2"],
    ["m", null],
    ["z", "2"],
    ["y", null],
    ["s", "2"],
  ];
  for (const [key, level] of steps) {
    await code.chord(key);
    if (level) await expect(titled("Winter storage")).toHaveAttribute("aria-level", level);
    else await expect(titled("Winter storage")).toHaveCount(0);
  }
});

test("a previewed retitling says that it was stored, and can be undone there", async () => {
  await code.page.keyboard.press("F2");
  const input = code.page.locator(".rename-box input");
  await expect(input).toHaveValue("Winter storage");
  await input.fill("Frost");
  await input.press("Control+Enter");
  await expect(titled("Frost")).toBeVisible();
  await code.toast("even if this was a preview").getByRole("button", { name: "Undo" }).click();
  await expect(titled("Winter storage")).toBeVisible();
  await code.page.keyboard.press("Control+1");
});

test("typing leaves a reading view as it was", async () => {
  await code.page.keyboard.type("§");
  await expect(code.status).toContainText("can't be edited");
  await expect(code.line("§")).toHaveCount(0);
});

test("a click on the page moves the cursor, and its handles make and remove a cut", async () => {
  await goToPage(3);
  await onPage(FOGHORN + 1).click();
  await expect(code.editor.locator(".active-line-number")).toHaveText(`${FOGHORN + 2}`);
  await onPage(FOGHORN + 1)
    .getByRole("button", { name: "Start a section here" })
    .click();
  await expect(code.status).toContainText("8 sections");
  await onPage(FOGHORN + 1)
    .getByRole("button", { name: "Remove the cut" })
    .click();
  await expect(code.status).toContainText("7 sections");
});

test("the page's menu sets a line aside, and its toolbar undoes that", async () => {
  await onPage(FOGHORN).click({ button: "right" });
  await code.menu("Set Lines Aside");
  await expect(onPage(FOGHORN)).toHaveClass(/aside/);
  await code.panel.getByRole("button", { name: "Undo fix" }).click();
  await expect(onPage(FOGHORN)).not.toHaveClass(/aside/);
});

test("the page view works from the keyboard", async () => {
  await code.page.keyboard.press("Control+2");
  await expect(code.panel.getByRole("main")).toBeFocused();
  await code.page.keyboard.press("ArrowDown");
  await expect(code.editor.locator(".active-line-number")).toHaveText(`${FOGHORN + 3}`);
  await code.chord("s");
  await expect(onPage(FOGHORN + 2)).toHaveClass(/cut/);
  await code.chord("z");
  await expect(onPage(FOGHORN + 2)).not.toHaveClass(/cut/);
});

test("a build reports what it wrote and what it could not read", async () => {
  await code.run("OKF: Build Bundle");
  await expect(
    code.toast(/Built \d+ concepts from 4 sources\. 2 sources could not be read/),
  ).toBeVisible({ timeout: 90_000 });
  expect(session.read("bundle/handbook/2-lenses/winter-storage.md")).toContain("every prism");
  await code.run("Notifications: Clear All Notifications");
});

test("go to definition from a concept highlights its line on the page", async () => {
  await code.run("View: Close All Editors");
  await code.openFile(path.join(session.project, "bundle/handbook/3-signals.md"));
  await code.line(/^The.foghorn/).click({ position: { x: 40, y: 8 } });
  await code.page.keyboard.press("F12");
  const highlight = code.panel.locator('.sheet[data-page="3"] .highlight').first();
  await expect(highlight).toBeInViewport();
  const [lit, line] = [await highlight.boundingBox(), await onPage(FOGHORN).boundingBox()];
  // A bundle rounds its boxes to whole points.
  for (const side of ["x", "y", "width", "height"] as const) {
    expect(Math.abs(Number(lit?.[side]) - Number(line?.[side]))).toBeLessThan(2);
  }
});

test("a question shows its excerpts, terms, budget and withheld sections", async () => {
  await code.run("OKF: Preview Payload");
  await question().fill("felt for the prisms");
  await expect(excerptTitles()).toHaveText(["Winter storage", "Stores"]);
  await expect(code.panel.locator(".excerpt").first().locator("mark")).toContainText([
    "prism",
    "felt",
  ]);
  await expect(code.panel.getByRole("status")).toContainText("of 32,000 bytes");
  await expect(code.panel.locator(".legend li")).toHaveText([/handbook.pdf \d+%/, /notes.md \d+%/]);
  await code.panel.getByRole("spinbutton", { name: "k", exact: true }).fill("1");
  await expect(excerptTitles()).toHaveText(["Winter storage"]);
  await expect(code.panel.locator(".withheld")).toContainText("below_cutoff");
});

test("meaning needs an extra, which the preview offers to install", async () => {
  const meaning = code.panel.getByRole("checkbox", { name: "Meaning" });
  await meaning.check();
  await expect(code.panel.getByRole("alert")).toContainText("okf-lsp[semantic]");
  await expect(code.panel.getByRole("button", { name: "Install" })).toBeVisible();
  await meaning.uncheck();
  await expect(excerptTitles()).toHaveText(["Winter storage"]);
});

test("the copied JSON is what the command line prints", async () => {
  await code.panel.getByRole("button", { name: "Copy JSON" }).click();
  await expect(code.status).toContainText("Copied the payload");
  const storage = path.join(session.editor.home, "data/User/globalStorage/okf-lsp.okf-lsp");
  const okf = path.join(storage, fs.readdirSync(storage)[0] ?? "", "bin/okf");
  const args = [
    "consume",
    path.join(session.project, "bundle"),
    "felt for the prisms",
    "-k",
    "1",
    "--json",
  ];
  const env = { ...process.env, OKF_CACHE_DIR: path.join(session.root, "cache") };
  const copied = await code.page.evaluate(() => navigator.clipboard.readText());
  expect(copied.trimEnd()).toBe(execFileSync(okf, args, { encoding: "utf8", env }).trimEnd());
});

test("any section can be asked about, and saved as the expected answer", async () => {
  await code.panel.getByRole("button", { name: "Why not…" }).click();
  await code.quickInput.locator("input[type=text]").fill("stores");
  await code.choose("Stores");
  const why = code.panel.getByRole("region", { name: "Why" });
  await expect(why).toContainText("below_cutoff");
  await expect(why).toContainText("winter-storage");
  await why.getByRole("button", { name: "Save the question" }).click();
  await code.choose("The boat brings felt, oil and flour.");
  await expect
    .poll(() => session.read("questions.jsonl"))
    .toMatch(/felt for the prisms.*notes\.md/);
  await code.run("Notifications: Clear All Notifications");
});

test("an excerpt leads to its source, and the payload follows a fix there", async () => {
  await excerptTitles().getByRole("button").click();
  await expect(code.editor.locator(".breadcrumbs-control")).toContainText("Winter storage");
  await code.chord("m");
  await expect(excerptTitles()).not.toHaveText(["Winter storage"]);
  await code.page.keyboard.press("Control+z");
  await expect(excerptTitles()).toHaveText(["Winter storage"]);
});

test("a heading that holds <script> stays text", async () => {
  await expect(titled("<script>document.title='run'</script>")).toBeVisible();
  await code.panel.getByRole("spinbutton", { name: "k", exact: true }).fill("");
  await question().fill("gulls script");
  await expect(excerptTitles()).toHaveText([/Gulls.*<script>/, /4 <script>document/]);
  await expect(code.panel.locator(".text").first()).toContainText("<img src=x onerror=");
  await expect(code.panel.locator("main script, main img")).toHaveCount(0);
});

test("a panel's policy refuses inline scripts", async () => {
  const ran = await code.panel.locator("body").evaluate((body) => {
    const script = document.createElement("script");
    script.textContent = "document.body.dataset.ran = 'yes'";
    body.append(script);
    return body.dataset.ran;
  });
  expect(ran).toBeUndefined();
});

test("a title that looks like an icon stays text in the status bar", async () => {
  await excerptTitles().first().getByRole("button").click();
  await expect(code.status).toContainText("3 sections");
  await code.chord("ArrowLeft");
  await expect(code.status).toContainText("Gulls");
  await expect(code.status.locator(".codicon-bug")).toHaveCount(0);
});

test("lines lie on their ink on rotated and cropped pages", async () => {
  await code.inspect("turned.pdf");
  await expect(code.page.getByRole("tab", { name: "Pages: turned.pdf" })).toBeVisible();
  await expect(code.panel.locator(".sheet")).toHaveCount(4);
  for (const page of [1, 2, 3, 4]) {
    const sheet = await goToPage(page);
    const gaps = await sheet.evaluate(async (frame) => {
      const image = frame.querySelector("img") as HTMLImageElement;
      await image.decode();
      const { offsetWidth: width, offsetHeight: height } = frame as HTMLElement;
      const canvas = new OffscreenCanvas(width, height).getContext("2d");
      canvas?.drawImage(image, 0, 0, width, height);
      const pixels = canvas?.getImageData(0, 0, width, height).data ?? new Uint8Array();
      const ink = [...Array(width * height).keys()].filter((at) => (pixels[at * 4] ?? 255) < 128);
      const [xs, ys] = [ink.map((at) => at % width), ink.map((at) => Math.floor(at / width))];
      const line = frame.querySelector(".line") as HTMLElement;
      return [
        Math.min(...xs) - line.offsetLeft,
        Math.min(...ys) - line.offsetTop,
        line.offsetLeft + line.offsetWidth - Math.max(...xs),
        line.offsetTop + line.offsetHeight - Math.max(...ys),
      ];
    });
    // A box spans the font's ascent and descent, which not every word fills.
    expect(Math.min(...gaps), `page ${page}`).toBeGreaterThanOrEqual(-2);
    expect(Math.max(...gaps), `page ${page}`).toBeLessThanOrEqual(14);
  }
});

test("a file of 2,415 pages scrolls with only a few of them rendered", async () => {
  await code.inspect("long.pdf");
  await expect(code.panel.locator(".sheet")).toHaveCount(2415, { timeout: 90_000 });
  for (const page of [1200, 2415]) {
    await goToPage(page);
    expect(await code.panel.locator(".sheet img").count()).toBeLessThanOrEqual(6);
  }
});

test("a protected PDF asks for its password until it is right", async () => {
  await code.inspect("locked.pdf");
  const password = code.quickInput.locator("input[type=password]");
  await password.fill("open");
  await password.press("Enter");
  await expect(code.quickInput).toContainText("That password is wrong");
  await password.fill("sesame");
  await password.press("Enter");
  await expect(titled("1 Keys")).toBeVisible();
});

test("the page view comes back after a reload, with no second install", async () => {
  await code.inspect("handbook.pdf");
  await expect(code.panel.locator(".sheet")).toHaveCount(3);
  await code.reload();
  await expect(code.status).toContainText("7 sections", { timeout: 90_000 });
  await expect(code.panel.locator(".cut").first()).toBeAttached();
});

test("a Markdown file that is no source is left alone until it is inspected", async () => {
  await code.run("View: Close All Editors");
  await code.file("diary.md").dblclick();
  // The Outline waits for every provider, so the server has answered by now.
  await expect(code.outline).toHaveText(["# Diary", "### Monday"]);
  await expect(code.status).not.toContainText("sections");
  await expect(code.editor.locator(".codelens-decoration")).toHaveCount(0);
  await code.inspect("diary.md");
  await expect(code.status).toContainText("2 sections");
  await expect(code.editor.locator(".codelens-decoration").first()).toBeVisible();
});

test("a source that is renamed in the Explorer takes its fixes along", async () => {
  await code.run("View: Close All Editors");
  await code.file("handbook.pdf").click({ button: "right" });
  await code.menu("Rename...");
  const name = code.page.getByRole("tree", { name: "Files Explorer" }).locator("input");
  await name.fill("guide.pdf");
  await name.press("Enter");
  await expect.poll(() => session.read("guide.pdf.okf.toml")).toContain("Winter storage");
  expect(session.read(SIDECAR)).toBe("");
});
