// Writes to Lexical, which takes back a change to the page but carries out an edit that is announced to it.

import { isTooLongToType } from "prompthone-web/src/coach/editor.ts";
import { type Edit, editsBetween } from "prompthone-web/src/word-diff.ts";

import { type Part, readParts, shapeOf } from "./rich-text.ts";

/** Stands in an outline for each part that is neither text nor a line break. */
const FIXED = "\0";

/** Does nothing unless typing leads to `parts`, and back. Lexical commits in a microtask, so no key comes in between. */
export async function typeInLexical(root: HTMLElement, parts: Part[]): Promise<void> {
  const present = readParts(root);
  const formatting = (draft: Part[]): string => shapeOf(draft.filter((part) => outlineOfPart(part) === FIXED));
  if (formatting(present) !== formatting(parts)) return;

  const [before, after] = [outlineOf(present), outlineOf(parts).split(FIXED)];
  let offset = 0;
  const edits = before.split(FIXED).flatMap((run, at) => {
    const start = offset;
    offset += run.length + 1;
    return editsBetween(run, after[at] ?? "").map((edit) => ({
      ...edit,
      start: start + edit.start,
      end: start + edit.end,
    }));
  });
  const changed = edits.flatMap(({ start, end, text }) => [text, before.slice(start, end)]);
  if (changed.some(isTooLongToType)) return;
  for (const edit of edits.toReversed()) await carryOut(root, before, edit);
}

function outlineOf(parts: Part[]): string {
  return parts.map(outlineOfPart).join("");
}

/** The end of a paragraph is fixed, since a Lexical that is set up for plain text could not make it again. */
function outlineOfPart({ kind, key }: Part): string {
  if (kind === "text") return key;
  return kind === "break" ? "\n" : FIXED;
}

/** The words go in first and the line breaks after them, since the start of a line takes the format of what is near. */
async function carryOut(root: HTMLElement, before: string, { start, end, text }: Edit): Promise<void> {
  const words = text.replaceAll("\n", "");
  // New words take the format of the first character that they replace, so that has to be text of their own run.
  const [previous = ""] = /[^\0\n]$/u.exec(before.slice(Math.max(0, start - 2), start)) ?? [];
  if (!words) {
    if (start < end) await announce(root, "deleteByCut", start, end);
  } else if (start < end && before[start] !== "\n") {
    await announce(root, "insertReplacementText", start, end, words);
  } else if (previous) {
    await announce(root, "insertReplacementText", start - previous.length, end, previous + words);
  } else {
    await typeAtRunStart(root, { start, end, text: words });
  }
  for (const { index } of text.matchAll(/\n/g)) {
    await announce(root, "insertLineBreak", start + index, start + index);
  }
}

async function typeAtRunStart(root: HTMLElement, { start, end, text }: Edit): Promise<void> {
  const [next] = /^[^\0\n]/u.exec(outlineOf(readParts(root)).slice(end, end + 2)) ?? [];
  if (next && start === end) return announce(root, "insertReplacementText", start, end + next.length, text + next);
  // There is no text to take a format from. What replaces a line break between two others has none.
  await announce(root, "insertLineBreak", start, end);
  for (const at of [start + 1, start + 2]) await announce(root, "insertLineBreak", at, at);
  await announce(root, "insertReplacementText", start + 1, start + 2, text);
  for (const at of [start + 1 + text.length, start]) await announce(root, "deleteByCut", at, at + 1);
}

async function announce(
  root: HTMLElement,
  inputType: string,
  start: number,
  end: number,
  data?: string,
): Promise<void> {
  const parts = readParts(root);
  const from = pointAt(parts, start, false);
  const to = start === end ? from : pointAt(parts, end, true);
  if (!from || !to) return;
  getSelection()?.setBaseAndExtent(...from, ...to);
  document.dispatchEvent(new Event("selectionchange"));
  await Promise.resolve();
  root.dispatchEvent(new InputEvent("beforeinput", { inputType, data, bubbles: true, cancelable: true }));
  await Promise.resolve();
}

/** The place of an offset in the outline: in the part that ends there, or else in the one that starts there. */
function pointAt(parts: Part[], offset: number, isEnd: boolean): [Node, number] | undefined {
  let end = 0;
  for (const part of parts) {
    const start = end;
    end += outlineOfPart(part).length;
    if (isEnd ? end < offset : end <= offset) continue;
    const { kind, node } = part;
    if (kind === "text") return [node, offset - start];
    const closed = kind === "split" ? node.previousSibling : kind === "close" && node;
    if (closed) return [closed, closed.childNodes.length];
    const { parentNode } = node;
    return parentNode
      ? [parentNode, [...parentNode.childNodes].indexOf(node as ChildNode) + offset - start]
      : undefined;
  }
  return undefined;
}
