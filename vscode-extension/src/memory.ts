/** What a workspace remembers when its window is reloaded. */
import type * as vscode from "vscode";
import type { Opened } from "./protocol";

const MOST_INSPECTED = 500;

export class Memory {
  constructor(private readonly state: vscode.Memento) {}

  /** The files that the user has inspected, the latest last. */
  get inspected(): Opened[] {
    return this.state.get("inspected", []);
  }

  async noteInspected(file: Opened): Promise<void> {
    const others = this.inspected.filter(({ uri }) => uri !== file.uri);
    await this.state.update("inspected", [...others, file].slice(-MOST_INSPECTED));
  }

  /** `used`: the server has run here. `introduced`: the views have been unfolded once. */
  has(event: "used" | "introduced"): boolean {
    return this.state.get(event, false);
  }

  async note(event: "used" | "introduced"): Promise<void> {
    await this.state.update(event, true);
  }
}
