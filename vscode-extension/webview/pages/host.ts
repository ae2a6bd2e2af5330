import type { FromPages } from "../../src/panels/messages";

const api = acquireVsCodeApi();

export function send(message: FromPages | { type: "ready" }): void {
  api.postMessage(message);
}
