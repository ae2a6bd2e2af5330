/** The server explains any line, which suits a key. Under a mouse it would cover the text. */
import type { Server } from "../server/connection";
import type { Plans } from "./plans";

export function hoverOnDecisionsOnly(server: Server, plans: Plans): void {
  server.middleware.provideHover = (document, position, token, next) => {
    const plan = plans.forDocument(document);
    const decided =
      plan?.sections.some(({ line }) => line === position.line) ||
      plan?.asides.some(({ line, end_line }) => line <= position.line && position.line <= end_line);
    return !plan || decided ? next(document, position, token) : undefined;
  };
}
