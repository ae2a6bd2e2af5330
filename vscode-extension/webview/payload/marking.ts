import { element } from "../dom";

// These scripts put no spaces between words, so a term may stand anywhere in a run of them.
const UNSPACED = "\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Hangul}\\p{sc=Thai}";
const LETTER = `(?![${UNSPACED}])[\\p{L}\\p{N}]`;

function pattern(term: string): string {
  const literal = term.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
  const opens = new RegExp(`^${LETTER}`, "u").test(term);
  const closes = new RegExp(`${LETTER}$`, "u").test(term);
  return `${opens ? `(?<!${LETTER})` : ""}${literal}${closes ? `(?!${LETTER})` : ""}`;
}

/** Answers a function that marks the terms in a text, wherever they stand as whole words. */
export function marker(terms: string[]): (text: string) => (Node | string)[] {
  const longestFirst = terms.filter(Boolean).toSorted((a, b) => b.length - a.length);
  if (!longestFirst.length) return (text) => [text];
  const any = new RegExp(`(${longestFirst.map(pattern).join("|")})`, "iu");
  return (text) =>
    text.split(any).map((part, index) => (index % 2 ? element("mark", {}, part) : part));
}
