/** The parts of VS Code's window, and the things a user does there. */
import path from "node:path";
import { expect, type Frame, type FrameLocator, type Locator, type Page } from "@playwright/test";

/** For a step that is tried again if it fails. */
const BRIEFLY = { timeout: 4000 };

export class Workbench {
  constructor(readonly page: Page) {}

  get status(): Locator {
    return this.page.locator(".part.statusbar");
  }

  get serverRunning(): Locator {
    return this.status.getByRole("button", { name: "Show OKF sources" });
  }

  /** The first group of tabs that shows no panel. */
  get editor(): Locator {
    const panel = this.page.locator("[id^=webview-editor-element]");
    return this.page.locator(".editor-group-container").filter({ hasNot: panel }).first();
  }

  get quickInput(): Locator {
    return this.page.locator(".quick-input-widget");
  }

  get outline(): Locator {
    return this.page.getByRole("tree", { name: "Document Symbols" }).getByRole("treeitem");
  }

  get sources(): Locator {
    return this.page.getByRole("tree", { name: "OKF Sources" }).getByRole("treeitem");
  }

  /** A list holds only the rows that fit, so the other views of the Explorer give it their room. */
  async rowsOf(view: string): Promise<Locator> {
    for (const header of await this.page.locator(".part.sidebar .pane-header").all()) {
      const wanted = (await header.getAttribute("aria-label"))?.startsWith(view);
      if (`${wanted}` !== (await header.getAttribute("aria-expanded"))) {
        await header.click({ position: { x: 9, y: 9 } });
      }
    }
    return this.page.getByRole("tree", { name: view }).getByRole("treeitem");
  }

  file(name: string): Locator {
    const tree = this.page.getByRole("tree", { name: "Files Explorer" });
    return tree.getByRole("treeitem", { name, exact: true });
  }

  line(text: string | RegExp): Locator {
    return this.editor.locator(".view-line", { hasText: text });
  }

  toast(text: string | RegExp): Locator {
    return this.page.locator(".notification-toast", { hasText: text });
  }

  /** The content of the webview that is on screen. */
  get panel(): FrameLocator {
    return this.page.frameLocator("iframe.webview.ready:visible").frameLocator("#active-frame");
  }

  /** The content of one of several webviews: the one that has this script. */
  async panelOf(name: "pages" | "concept"): Promise<Frame> {
    let found: Frame | undefined;
    await expect(async () => {
      // A webview's content is a frame in a frame.
      for (const frame of this.page.frames().filter((one) => one.parentFrame()?.parentFrame())) {
        if (await frame.locator(`script[src$="/${name}.js"]`).count()) found = frame;
      }
      expect(found).toBeDefined();
    }).toPass({ intervals: [100] });
    return found as Frame;
  }

  async run(command: string): Promise<void> {
    // The palette closes if a panel takes the focus late, and lacks the commands that came late.
    await expect(async () => {
      if (await this.quickInput.isVisible()) await this.page.keyboard.press("Escape");
      await this.page.keyboard.press("F1");
      await this.quickInput.locator("input[type=text]").fill(`>${command}`, BRIEFLY);
      await expect(this.option(command)).toBeVisible(BRIEFLY);
    }).toPass();
    await this.choose(command);
  }

  choose(label: string): Promise<void> {
    return this.option(label).click();
  }

  private option(label: string): Locator {
    const rows = this.quickInput.getByRole("option");
    return rows.filter({ has: this.page.getByText(label, { exact: true }) }).first();
  }

  /** A menu ignores the mouse for a moment after it opens, so the keyboard confirms. */
  async menu(label: string, patience = {}): Promise<void> {
    const item = this.page.getByRole("menuitem", { name: label });
    await item.hover(patience);
    await expect(item).toBeFocused(patience);
    await this.page.keyboard.press("Enter");
  }

  async inspect(name: string): Promise<void> {
    // A file that comes or goes moves the rows under the pointer, and closes the menu.
    await expect(async () => {
      await this.page.keyboard.press("Escape");
      await this.file(name).click({ button: "right" });
      await expect(this.file(name)).toHaveClass(/focused/, BRIEFLY);
      await this.menu("Inspect Segmentation", BRIEFLY);
    }).toPass();
  }

  /** Opens any file by its path, since a search by name may pick a similar one. */
  async openFile(file: string): Promise<void> {
    await this.page.keyboard.press("Control+p");
    await this.quickInput.locator("input[type=text]").fill(file);
    await this.choose(path.basename(file));
  }

  /** Puts the cursor at the start of a line of the first editor, counted from 1. */
  async goToLine(line: number): Promise<void> {
    // The box closes if a panel takes the focus late.
    await expect(async () => {
      await this.page.keyboard.press("Control+1");
      await this.page.keyboard.press("Control+g");
      await this.quickInput.locator("input[type=text]").fill(`:${line}`, BRIEFLY);
      await expect(this.quickInput.getByRole("option")).toContainText(`${line}`, BRIEFLY);
      await this.quickInput.locator("input[type=text]").press("Enter", BRIEFLY);
      await expect(this.editor.locator(".active-line-number")).toHaveText(`${line}`, BRIEFLY);
    }).toPass();
    await this.timersDue();
  }

  /**
   * Lets the timers that are due run. VS Code notes by one that a box has lost the focus, and until
   * then gives it each Enter. Chromium runs no timer while keys keep coming.
   */
  private async timersDue(): Promise<void> {
    await this.page.evaluate(() => new Promise((resolve) => setTimeout(resolve)));
  }

  async reload(): Promise<void> {
    await Promise.all([this.page.waitForEvent("load"), this.run("Developer: Reload Window")]);
  }

  async chord(key: string): Promise<void> {
    // The first inspection shows the views, and only then gives the focus back to the text.
    await expect(async () => {
      await this.page.keyboard.press("Alt+k");
      await expect(this.status).toContainText("Waiting for second key", BRIEFLY);
    }).toPass({ timeout: 30_000 });
    await this.page.keyboard.press(key);
  }
}
