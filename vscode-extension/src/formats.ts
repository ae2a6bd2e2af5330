/** Which files concern the server. Whether one of them is a source is for the server to say. */

// tests/vscode holds these lists, and the menus in package.json, to the engine's reader table.
const TEXT =
  "md markdown mdx qmd rst adoc asciidoc txt text html htm xhtml xml nxml csv tsv json".split(" ");
const BINARY = "pdf docx docm xlsx xlsm pptx pptm epub odt rtf png jpg jpeg tif tiff".split(" ");
export const SOURCE_EXTENSIONS = [...BINARY, ...TEXT];

const anyCase = (word: string) => word.replace(/./g, (c) => `[${c}${c.toUpperCase()}]`);

export const SELECTOR = [
  ...TEXT.map((extension) => `**/*.${anyCase(extension)}`),
  "**/*.{okftext,okfpayload,jsonl}",
  "**/okf.toml",
  "**/*.okf.toml",
].map((pattern) => ({ scheme: "file", pattern }));
