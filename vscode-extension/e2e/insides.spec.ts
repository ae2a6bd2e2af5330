/** Blocks and cells on the page, the concept preview, and the Findings view. */
import fs from "node:fs";
import path from "node:path";
import { expect, type Frame } from "@playwright/test";
import { startAfresh, test } from "./folderWindow";
import type { Session } from "./session";
import type { Workbench } from "./workbench";

const PAGE_WIDTH = 595;

let session: Session;
let code: Workbench;
let pages: Frame;
let concept: Frame;

const sheet = (number = 1) => pages.locator(`.sheet[data-page="${number}"]`);
const wick = () => concept.getByRole("row", { name: /^Wick/ }).getByRole("cell");
const press = async (...keys: string[]) => {
  for (const key of keys) await code.page.keyboard.press(key);
};

test.beforeAll(({ folder }) => {
  [session, code] = [folder, folder.window];
});

/** Where a part of the first page is on the screen, at so many points from the page's left. */
async function spot(part: string, points?: number): Promise<[x: number, y: number]> {
  const [page, own] = [await sheet().boundingBox(), await sheet().locator(part).boundingBox()];
  // It was drawn anew just then.
  if (!page || !own) return spot(part, points);
  const x = points === undefined ? own.x : page.x + (points * page.width) / PAGE_WIDTH;
  return [x, own.y + own.height / 2];
}

async function drag(from: [number, number], to: [number, number]): Promise<void> {
  await code.page.mouse.move(...from);
  await code.page.mouse.down();
  await code.page.mouse.move(...to, { steps: 4 });
  await code.page.mouse.up();
}

test.describe("with a table on its page and in the preview", () => {
  test.beforeAll(async () => {
    await startAfresh(session);
    await code.inspect("depots.pdf");
    pages = await code.panelOf("pages");
    await code.goToLine(6);
    await expect(sheet().locator(".edge")).toHaveCount(2, { timeout: 90_000 });
    await code.chord("v");
    concept = await code.panelOf("concept");
  });

  test.beforeEach(async () => {
    fs.rmSync(path.join(session.project, "depots.pdf.okf.toml"), { force: true });
    await code.goToLine(6);
    await expect(sheet().locator(".edge")).toHaveCount(2);
    await expect(sheet().locator(".cell")).toHaveCount(12);
    await expect(wick()).toHaveText(["Wick", "12", "20"]);
  });

  test("the mouse removes, adds and drags a column's edge, and the preview follows", async () => {
    await expect(sheet().locator(".cell")).toHaveCount(12);
    await expect(sheet().locator(".cell.header")).toHaveCount(3);
    await sheet().getByRole("button", { name: "Remove edge 2" }).click();
    await expect(wick()).toHaveText(["Wick", "12 20"]);
    await expect(sheet().locator(".cell")).toHaveCount(8);

    await drag(await spot(".edge"), await spot(".edge", 270));
    await expect(wick()).toHaveText(["Wick 12", "20"]);
    await code.page.mouse.click(...(await spot(".ruler", 150)));
    await expect(wick()).toHaveText(["Wick", "12", "20"]);
    expect(session.read("depots.pdf.okf.toml").match(/action = "columns"/g)).toHaveLength(1);

    await pages.getByRole("button", { name: "All tables like this" }).click();
    await expect(code.quickInput.getByRole("option")).toHaveText([/in 2 other tables/]);
    await press("Escape");

    await pages.getByRole("button", { name: "Undo fix" }).click();
    await expect(wick()).toHaveText(["Wick 12", "20"]);
    await expect(sheet().locator(".edge")).toHaveCount(1);
    await pages.getByRole("button", { name: "Redo fix" }).click();
    await expect(sheet().locator(".cell")).toHaveCount(12);
    await drag(await spot(".ruler", 90), await spot(".ruler", 310));
    await expect(wick()).toHaveText(["Wick 12 20"]);
  });

  test("the keyboard does the same, sets the header, and carries both to the tables like it", async () => {
    await code.chord("g");
    await expect(pages.getByRole("main")).toBeFocused();
    await press("ArrowRight");
    await expect(pages.getByRole("status")).toContainText(/Space/);
    // From the right, the first stop is the last edge.
    await press("Escape", "ArrowLeft");
    await expect(pages.getByRole("status")).toContainText("Edge 2 of 2");
    await press("Space");
    await expect(wick()).toHaveText(["Wick", "12 20"]);
    await press("ArrowLeft", "Shift+ArrowRight");
    await expect(wick()).toHaveText(["Wick 12", "20"]);
    // Two changes in quick succession: the second builds on the first.
    await press("ArrowLeft", "Space", "ArrowRight", "Space");
    await expect(wick()).toHaveText(["Wick", "12 20"]);

    await code.chord("h");
    await code.choose("0 header rows");
    await expect(sheet().locator(".cell.header")).toHaveCount(0);
    await code.chord("l");
    await expect(code.quickInput.getByRole("option").first()).toContainText("in 2 other tables");
    await press("Enter");
    await expect(code.status).toContainText("Done: Do the same");
    await code.goToLine(46);
    await expect(concept.getByRole("heading")).toHaveText("3 West");
    await expect(wick()).toHaveText(["Wick", "12 20"]);
    await expect(concept.getByRole("cell", { name: "Least Most" })).toBeVisible();
  });

  test("lines that are selected on the page become another kind", async () => {
    await drag(await spot('.line[data-line="8"]', 100), await spot('.line[data-line="10"]', 150));
    await expect(pages.getByRole("status")).toContainText("these 3 lines");
    await pages.locator("footer").getByRole("button", { name: "code" }).click();
    await expect(sheet().locator(".block.code.fixed")).toBeVisible();
    await expect(concept.locator("pre")).toContainText("at step 3.");

    await code.chord("g");
    await expect(pages.getByRole("main")).toBeFocused();
    await press("ArrowUp", "ArrowUp", "Shift+ArrowDown");
    await expect(pages.getByRole("status")).toContainText("these 2 lines");
    await code.chord("k");
    await code.choose("Caption");
    await expect(concept.getByRole("paragraph").filter({ hasText: "Lens 3 4 Oil" })).toBeVisible();
    await expect(sheet().locator(".cell")).toHaveCount(6);

    await sheet().locator(".block.code .name").click();
    await sheet().locator('.line[data-line="9"]').click({ button: "right" });
    await code.menu("Take Lines As");
    await code.choose("Figure");
    await expect(concept.getByRole("blockquote")).toContainText("at step 3.");
  });

  test("an edge that is refused goes back, and the last edge can be removed", async () => {
    session.write("depots.pdf.okf.toml", "[[fix]\n");
    await expect(concept.getByRole("status")).toContainText("depots.pdf.okf.toml");
    await sheet().getByRole("button", { name: "Remove edge 2" }).click();
    await expect(code.page.locator(".notification-toast")).toBeVisible();
    await code.run("Notifications: Clear All Notifications");
    session.write("depots.pdf.okf.toml", "");
    await expect(wick()).toHaveCount(3);
    await expect(sheet().locator(".edge")).toHaveCount(2);
    await sheet().getByRole("button", { name: "Remove edge 2" }).click();
    await sheet().getByRole("button", { name: "Remove edge 1" }).click();
    await expect(wick()).toHaveText(["Wick 12 20"]);
  });
});

test.describe("with nothing open", () => {
  test.beforeEach(() => startAfresh(session));

  test("the preview renders tables, notes and formulas, follows typing, and runs nothing", async () => {
    await code.inspect("stores.md");
    await expect(code.status).toContainText("2 sections");
    await code.goToLine(7);
    await code.chord("v");
    concept = await code.panelOf("concept");
    await expect(concept.locator("tr.current td")).toHaveText(["Flour[1]", "12"]);
    await expect(concept.getByRole("complementary")).toContainText("Keep it dry.");
    await expect(concept.locator("math msup")).toHaveText("x2");
    await expect(concept.locator("code")).toContainText("<img src=x");
    await expect(concept.locator("img")).toHaveCount(0);

    await code.goToLine(15);
    await code.page.keyboard.type("Most ");
    await expect(concept.getByRole("article")).toHaveText("PostMost Letters leave with the boat.");
    await concept.getByRole("button", { name: "Show the Markdown" }).click();
    await expect(concept.getByRole("article")).toContainText("# Post");
    await concept.getByText("# Post").dblclick();
    await expect(code.editor.locator(".active-line-number")).toHaveText("13");
    await code.run("File: Revert File");
  });

  test("in the Findings view one key accepts, another dismisses, and each moves on", async () => {
    session.write("okf.toml", 'include = ["guide.pdf"]\n[options]\npdf_outline = false\n');
    await code.inspect("guide.pdf");
    await expect(code.status).toContainText("4 sections, 3 warnings", { timeout: 90_000 });
    pages = await code.panelOf("pages");
    const rows = await code.rowsOf("OKF Findings");
    await expect(rows).toHaveText([/guide.pdf.*3 findings/]);
    await code.run("OKF: Show Findings");
    const selected = rows.and(code.page.locator(".selected"));
    await expect(selected).toContainText("Spare wicks");
    await expect(rows).toHaveText([
      /guide/,
      /missed-boundary/,
      /Spare/,
      /Salt/,
      /unreadable-page/,
      /Page 5/,
    ]);

    await press("ArrowDown");
    await expect(pages.getByRole("textbox", { name: "Page" })).toHaveValue("3");
    await press("ArrowUp");
    await expect(pages.getByRole("textbox", { name: "Page" })).toHaveValue("2");
    await press("a");
    await expect(selected).toContainText("Salt crust");
    await expect(code.status).toContainText("5 sections, 2 warnings");
    await press("d");
    await expect(selected).toContainText("Page 5");
    await expect(pages.locator(".sheet > .note")).toBeInViewport();
    expect(session.read("guide.pdf.okf.toml")).toMatch(
      /"split"[\s\S]*Spare[\s\S]*"dismiss"[\s\S]*Salt/,
    );
    await press("z");
    await expect(code.status).toContainText("Undone: Dismiss this missed-boundary finding");
    await expect(selected).toContainText("Salt crust");
  });

  test("a build's message has a dropped fix and an unread page, whatever other notes there are", async () => {
    const stale = '[[fix]]\naction = "merge"\ntext = "Gone for good"\n';
    session.write("okf.toml", 'include = ["depots.pdf", "guide.pdf"]\nbundle = "../noted"\n');
    session.write("depots.pdf.okf.toml", stale);
    session.write("guide.pdf.okf.toml", stale);
    await code.run("OKF: Build Bundle");
    const toast = code.toast("Built");
    await expect(toast).toContainText(/depots.pdf: .*Gone for good/, { timeout: 90_000 });
    await expect(toast).toContainText("guide.pdf: Page 5 can't be read");
    await toast.getByRole("button", { name: "Show Findings" }).click();
    await expect(code.page.getByRole("treeitem", { name: "stale-fix" })).toBeVisible();
  });
});
