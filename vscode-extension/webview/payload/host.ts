import type { FromPayload } from "../../src/panels/messages";
import type { Query } from "../../src/protocol";

/** What outlives a reload of the window. */
interface State {
  project: string;
  query: Query;
}

export const host = acquireVsCodeApi<State>();

export function send(message: FromPayload | { type: "ready" }): void {
  host.postMessage(message);
}
