// Bundles the extension and the server's wheel into ../dist/okf-lsp.vsix.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { createVSIX } from "@vscode/vsce";
import { build } from "esbuild";

const venv = process.platform === "win32" ? "../.venv/Scripts/python.exe" : "../.venv/bin/python";
const python = process.env.OKF_PYTHON ?? (fs.existsSync(venv) ? venv : "python3");

/** The licence of each package that has code or data in the bundles. */
function notices(builds) {
  const inputs = builds.flatMap((result) => Object.keys(result.metafile.inputs));
  const folders = inputs.flatMap(
    (input) => input.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? [],
  );
  return [...new Set(folders)].sort().map((folder) => {
    const { name, version } = JSON.parse(fs.readFileSync(path.join(folder, "package.json")));
    const files = fs.readdirSync(folder).filter((file) => /^licen[cs]e/i.test(file));
    const texts = files.map((file) => fs.readFileSync(path.join(folder, file), "utf8"));
    return [`${name} ${version}`, ...texts].join("\n\n");
  });
}

fs.rmSync("dist", { recursive: true, force: true });
const common = { bundle: true, minify: true, metafile: true, outdir: "dist", target: "es2022" };
const builds = await Promise.all([
  build({ ...common, entryPoints: ["src/extension.ts"], platform: "node", external: ["vscode"] }),
  build({
    ...common,
    entryPoints: ["pages", "payload", "concept"].flatMap((name) => [
      { in: `webview/${name}/main.ts`, out: name },
      { in: `webview/${name}/style.css`, out: name },
    ]),
    outdir: "dist/webview",
    loader: { ".ttf": "file" },
  }),
]);
fs.writeFileSync("dist/NOTICES.txt", notices(builds).join(`\n${"-".repeat(80)}\n\n`));
fs.copyFileSync("../LICENSE", "dist/LICENSE.txt");

const wheel = ["-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", "dist/server", ".."];
execFileSync(python, wheel, { stdio: "inherit" });

fs.mkdirSync("../dist", { recursive: true });
await createVSIX({
  packagePath: "../dist/okf-lsp.vsix",
  dependencies: false,
  allowMissingRepository: true,
  skipLicense: true,
});
