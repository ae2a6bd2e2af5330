/** "1 section", "2,912 sections". */
export function count(number: number, noun: string): string {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/**
 * Text that stays text in a notification or the status bar. VS Code reads `[label](command:…)` and
 * `$(icon)` there, and titles and file names can hold both. A word joiner breaks them unseen.
 */
export function inert(text: string): string {
  return text.replace(/([\]$])\(/g, "$1\u2060(");
}
