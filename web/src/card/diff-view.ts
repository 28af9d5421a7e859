import type { Span } from "../api.ts";
import { el } from "../dom.ts";
import { wordDiff } from "../word-diff.ts";
import type { CardStrings } from "./strings.ts";

type Kind = keyof CardStrings["diff"];

/** Of a long stretch that did not change, this many characters are shown at each end. */
const CONTEXT = 160;

/** The change from `before` to `after`, with a legend. Text from `additions` is told apart from mere rewording. */
export function diffView(before: string, after: string, additions: string[], strings: CardStrings): HTMLElement {
  const added = additions.flatMap((addition): Span[] => {
    const start = after.lastIndexOf(addition);
    return start < 0 ? [] : [{ start, end: start + addition.length }];
  });
  added.sort((a, b) => a.start - b.start);
  const text = el("p", { class: "text", tabindex: 0, role: "group", "aria-label": strings.rewrite, dir: "auto" });
  const kinds = new Set<Kind>();
  const mark = (kind: Kind, words: string): void => {
    // A coloured line break would show as a stray sliver.
    for (const line of words.match(/\n|[^\n]+/g) ?? []) {
      if (line === "\n") {
        text.append(kind === "removed" ? " " : line);
      } else {
        kinds.add(kind);
        text.append(el(kind === "removed" ? "del" : "ins", { class: kind, "data-label": strings.diff[kind] }, line));
      }
    }
  };

  let at = 0;
  for (const part of wordDiff(before, after)) {
    if ("kept" in part) {
      text.append(abridged(part.kept));
      at += part.kept.length;
      continue;
    }
    const end = at + part.added.length;
    mark("removed", part.removed);
    for (const addition of added.filter(({ start }) => start < end)) {
      if (addition.end <= at) continue;
      const [from, to] = [Math.max(at, addition.start), Math.min(end, addition.end)];
      mark("reworded", after.slice(at, from));
      mark("added", after.slice(from, to));
      at = to;
    }
    mark("reworded", after.slice(at, end));
    at = end;
  }
  const legend = [...kinds].map((kind) => el("span", { class: kind }, strings.diff[kind]));
  return el("div", { class: "diff" }, text, el("p", { class: "legend", "aria-hidden": true }, ...legend));
}

function abridged(text: string): string {
  if (text.length < 3 * CONTEXT) return text;
  return `${text.slice(0, CONTEXT).replace(/\s+\S*$/, "")} […] ${text.slice(-CONTEXT).replace(/^\S*\s+/, "")}`.toWellFormed();
}
