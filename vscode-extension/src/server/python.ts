/** A Python that can install the server. */
import { configured, onPath, run, WINDOWS } from "./programs";

const OLDEST_MINOR = 11;
const NAMES = ["python3", "python", "py", "python3.14", "python3.13", "python3.12", "python3.11"];
const PROBE_MS = 20_000;
const PROBE = `import sys, importlib.util as u
print("probe", sys.version_info[0], sys.version_info[1], bool(u.find_spec("ensurepip")))`;

export class NoPython extends Error {}

async function probe(python: string): Promise<{ minor: number; venv: boolean } | undefined> {
  let output = "";
  const collect = (line: string) => {
    output += line;
  };
  // What can't be run, such as the stand-in that Windows puts on PATH, is no candidate.
  await run(python, ["-I", "-c", PROBE], collect, AbortSignal.timeout(PROBE_MS)).catch(() => {});
  const match = /probe 3 (\d+) (True|False)/.exec(output);
  return match ? { minor: Number(match[1]), venv: match[2] === "True" } : undefined;
}

function howToGet(): string {
  if (WINDOWS) return "Install it from python.org or with “winget install Python.Python.3.13”";
  if (process.platform === "darwin")
    return "Install it from python.org or with “brew install python”";
  return "Install it with your package manager (on Debian and Ubuntu: python3 and python3-venv)";
}

export async function findPython(): Promise<string> {
  const named = configured("pythonPath");
  let tooOld: string | undefined;
  let noVenv: string | undefined;
  for (const python of named ? [named] : NAMES.flatMap(onPath)) {
    const found = await probe(python);
    if (!found) continue;
    if (found.minor < OLDEST_MINOR) tooOld ??= `${python} is 3.${found.minor}`;
    else if (found.venv) return python;
    else noVenv ??= `${python} can't make environments. Install python3.${found.minor}-venv.`;
  }
  const problem = tooOld ?? (named ? `${named} is not Python 3` : "none was found");
  throw new NoPython(
    noVenv ??
      `OKF needs Python 3.${OLDEST_MINOR} or later, and ${problem}. ${howToGet()}, then try again.`,
  );
}
