// Works out what a rich draft becomes when only the words of the diff change. It does not touch the page.

import { type Edit, editsBetween } from "prompthone-web/src/word-diff.ts";

import { CODE_BLOCKS, isTyped, markdownOf, type Part } from "./rich-text.ts";

/** How an editor ends a line in an ordinary paragraph. */
export type LineEnd = "break" | "split";

/** The place before the part at `index`. */
interface Slot {
  index: number;
  /** In the Markdown. */
  offset: number;
  /** The elements around it, the outermost first. */
  within: Part[];
}

const VERBATIM = `a, code, ${CODE_BLOCKS}`;

/** The parts that read as `text`, or nothing if that takes a change to formatting, a link, code or an embed. */
export function reword(draft: Part[], text: string, lineEnd: LineEnd): Part[] | undefined {
  const before = markdownOf(draft).trimEnd();
  let parts: Part[] | undefined = draft;
  for (const edit of editsBetween(before, text.trimEnd()).toReversed()) {
    parts &&= edit.start < edit.end ? replace(parts, edit, lineEnd) : insert(parts, atLineEnd(before, edit), lineEnd);
  }
  return parts;
}

/** New lines after a line break are the same as new lines before it, where no list marker is in the way. */
function atLineEnd(before: string, edit: Edit): Edit {
  const { start, text } = edit;
  if (before[start - 1] !== "\n" || !text.endsWith("\n")) return edit;
  return { start: start - 1, end: start - 1, text: `\n${text.slice(0, -1)}` };
}

function replace(draft: Part[], { start, end, text }: Edit, lineEnd: LineEnd): Part[] | undefined {
  const parts = cutAt(cutAt(draft, start), end);
  const slots = slotsOf(parts);
  const from = slots.findLast(({ offset }) => offset === start);
  const to = slots.find(({ offset }) => offset === end);
  if (!from || !to || isVerbatim(from) || !parts.slice(from.index, to.index).every(isTyped)) return undefined;
  if (!text && losesMark(parts[from.index - 1], parts[to.index])) return undefined;
  if (!text.includes("\n") || takesLines(from)) {
    return parts.toSpliced(from.index, to.index - from.index, ...typed(text, from, lineEnd));
  }

  // One line takes the place of the old words, with their formatting. The others go beside it, with none.
  const line = start === 0 ? text.slice(text.lastIndexOf("\n") + 1) : text.slice(0, text.indexOf("\n"));
  const [at, others] =
    start === 0 ? [0, text.slice(0, text.length - line.length)] : [start + line.length, text.slice(line.length)];
  const replaced = replace(parts, { start, end, text: line }, lineEnd);
  return replaced && insert(replaced, { start: at, end: at, text: others }, lineEnd);
}

function insert(draft: Part[], { start, text }: Edit, lineEnd: LineEnd): Part[] | undefined {
  const parts = cutAt(draft, start);
  const slots = slotsOf(parts).filter(({ offset }) => offset === start);
  const inLine = slots.filter(({ index }) => isInLine(parts[index - 1], parts[index]));
  // The one with the least formatting.
  const slot = inLine.sort((a, b) => a.within.length - b.within.length || b.index - a.index)[0];
  if (slot && !isVerbatim(slot) && (!text.includes("\n") || takesLines(slot))) {
    return parts.toSpliced(slot.index, 0, ...typed(text, slot, lineEnd));
  }

  // Whole lines can be new paragraphs beside a list, a heading or a code block.
  const between = slots.find(({ within }) => within.length === 0);
  if (!between || !(start === 0 ? text.endsWith("\n") : text.startsWith("\n"))) return undefined;
  const pattern = parts.find(({ role }) => role === "paragraph") ?? { key: "p", node: document.createElement("p") };
  const open: Part = { ...pattern, role: "paragraph", kind: "open", markdown: start === 0 ? "" : "\n" };
  const close: Part = { ...open, kind: "close", markdown: start === 0 ? "\n" : "" };
  const lines = typed(start === 0 ? text.slice(0, -1) : text.slice(1), { ...between, within: [open] }, lineEnd);
  return parts.toSpliced(between.index, 0, open, ...lines, close);
}

function typed(text: string, { within: [paragraph] }: Slot, lineEnd: LineEnd): Part[] {
  return (text.match(/\n|[^\n]+/g) ?? []).map((markdown): Part => {
    if (markdown !== "\n") return { kind: "text", markdown, key: markdown, node: new Text(markdown) };
    if (paragraph && lineEnd === "split") return { ...paragraph, kind: "split", markdown };
    return { kind: "break", markdown, key: "br", node: document.createElement("br") };
  });
}

/** Cuts in two the text that runs across `offset`. */
function cutAt(parts: Part[], offset: number): Part[] {
  let end = 0;
  return parts.flatMap((part) => {
    const at = offset - end;
    end += part.markdown.length;
    if (part.kind !== "text" || at <= 0 || offset >= end) return part;
    const slice = (from: number, to?: number): Part => {
      return { ...part, markdown: part.markdown.slice(from, to), key: part.key.slice(from, to) };
    };
    return [slice(0, at), slice(at)];
  });
}

function slotsOf(parts: Part[]): Slot[] {
  let [offset, within]: [number, Part[]] = [0, []];
  const slots = [{ index: 0, offset, within }];
  for (const part of parts) {
    offset += part.markdown.length;
    if (part.kind === "open") within = [...within, part];
    if (part.kind === "close") within = within.slice(0, -1);
    slots.push({ index: slots.length, offset, within });
  }
  return slots;
}

/** Whether text can stand between the two, which it cannot between blocks. */
function isInLine(before?: Part, after?: Part): boolean {
  const isInline = (part?: Part): boolean => part !== undefined && (isTyped(part) || (part.role ?? "mark") === "mark");
  return isInline(before) || isInline(after) || (before?.kind === "open" && after?.kind === "close");
}

/** Whether a new line there is only a new line, and takes no formatting. */
function takesLines({ within }: Slot): boolean {
  return within.every(({ role }) => role === "paragraph");
}

function isVerbatim({ within }: Slot): boolean {
  return within.some(({ node }) => node instanceof Element && node.matches(VERBATIM));
}

/** With nothing between these two, the editor would drop an empty mark or join two equal ones. */
function losesMark(before?: Part, after?: Part): boolean {
  return before?.role === "mark" && after?.key === before.key && after.kind !== before.kind;
}
