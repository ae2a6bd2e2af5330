/** One window on a small folder. Starting one is slow, so it serves the tests of several files. */
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test as base } from "@playwright/test";
import { PYTHON } from "./codeServer";
import { Session } from "./session";

const MADE_BY_TESTS = /okf\.toml$|^questions\.jsonl$|^annex$|^scan\.pdf$/;
const FETCH_MODEL = `from huggingface_hub.constants import HF_HUB_CACHE
from okf_core.consume.meaning.model_files import model_files
from okf_core.model.payload import QueryOptions
model_files(QueryOptions().model, lambda message: None)
print(HF_HUB_CACHE, end="")`;

/** The default model is fetched beforehand, so that the editor needs no network. */
function withModel(): object {
  const cache = execFileSync(PYTHON, ["-c", FETCH_MODEL], { encoding: "utf8" });
  return { HF_HUB_CACHE: cache, HF_HUB_OFFLINE: "1" };
}

export const test = base.extend<{ picture: undefined }, { folder: Session }>({
  folder: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads the needed fixtures from it.
    async ({}, use) => {
      const session = new Session("make_folder.py");
      try {
        const code = await session.openWithServer(withModel());
        await code.file("guide.pdf").waitFor({ timeout: 90_000 });
        await use(session);
      } finally {
        await session.close();
      }
    },
    { scope: "worker", timeout: 180_000 },
  ],
  picture: [
    async ({ folder }, use) => {
      await use(undefined);
      await folder.pictureIfFailed();
    },
    { auto: true },
  ],
});

/** Closes what earlier tests opened, and removes the files that they made. */
export async function startAfresh({ window, project }: Session): Promise<void> {
  if (await window.page.locator(".tabs-container .tab").count()) {
    await window.run("View: Close All Editor Groups");
  }
  await window.rowsOf("Explorer");
  for (const name of fs.readdirSync(project).filter((one) => MADE_BY_TESTS.test(one))) {
    fs.rmSync(path.join(project, name), { recursive: true });
  }
}
