// Reads an editor's own state, so that a test does not depend on how the extension reads the page.

import { WORD } from "./drafts.ts";

/** A node of ProseMirror or Lexical, or a step of a Quill delta. */
interface Item {
  type?: string;
  text?: string;
  root?: Item;
  content?: Item[];
  children?: Item[];
  insert?: string;
  attributes?: object;
  attrs?: object;
  marks?: object[];
  format?: number | string;
  tag?: string;
  url?: string;
}

/** For each word, its marks and the blocks around it. It is empty for plain text in an ordinary paragraph. */
export function formatsOf(content: unknown): Map<string, string> {
  const runs = Array.isArray(content)
    ? deltaRuns(content as Item[])
    : treeRuns(typeof content === "string" ? { text: content } : (content as Item), []);
  return new Map(runs.flatMap(([text, format]) => (text.match(WORD) ?? []).map((word) => [word, format])));
}

function treeRuns(item: Item, around: unknown[]): [string, string][] {
  const { type, text, root, content, children, attrs, marks, format, tag, url } = item;
  const isOrdinary = ["doc", "root", "paragraph", "text"].includes(type ?? "");
  const formats = [...around, !isOrdinary && type, attrs, marks, format, tag, url].filter(Boolean);
  if (text !== undefined) return [[text, formats.map((each) => JSON.stringify(each)).join("")]];
  return (root ? [root] : (content ?? children ?? [])).flatMap((child) => treeRuns(child, formats));
}

/** A line's format is on the line break that ends it. */
function deltaRuns(steps: Item[]): [string, string][] {
  const pieces = steps.flatMap(({ insert = "", attributes }) =>
    (insert.match(/\n|[^\n]+/g) ?? []).map((text) => ({ text, format: attributes ? JSON.stringify(attributes) : "" })),
  );
  return pieces.map(({ text, format }, at) => [
    text,
    format + (pieces.slice(at).find((piece) => piece.text === "\n")?.format ?? ""),
  ]);
}
