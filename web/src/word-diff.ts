import { diffArrays } from "diff";

import type { Span } from "./api.ts";

/** Text that stays, or else text that is replaced. Either side of a replacement may be empty. */
export type Part = { kept: string } | { removed: string; added: string };

/** The search takes time with the square of this. Beyond it, the whole text counts as replaced. */
const MOST_EDITS = 1500;
const WORD =
  /[\p{L}\p{M}\p{N}_]+(?:['’][\p{L}\p{M}]+)*|\n|[^\S\n]+|\P{M}[\p{M}\p{Emoji_Modifier}]*(?:\u200d\P{M}\p{M}*)*|\p{M}+/gu;

export function wordDiff(before: string, after: string): Part[] {
  const [old, next] = [before.match(WORD) ?? [], after.match(WORD) ?? []];
  const changes = diffArrays(old, next, { maxEditLength: MOST_EDITS });
  if (!changes) return [{ removed: before, added: after }];

  const parts: Part[] = [];
  changes.forEach((change, at) => {
    const text = change.value.join("");
    // A lone space between two changes would cut one reworded phrase into confetti.
    const isKept = !change.added && !change.removed && (text !== " " || at === 0 || at === changes.length - 1);
    const [removed, added] = [change.added ? "" : text, change.removed ? "" : text];
    const last = parts.at(-1);
    if (isKept) parts.push({ kept: text });
    else if (!last || "kept" in last) parts.push({ removed, added });
    else Object.assign(last, { removed: last.removed + removed, added: last.added + added });
  });
  return parts.flatMap(withoutSharedSpaces);
}

/** Replaces the text from `start` to `end`. */
export interface Edit extends Span {
  text: string;
}

/** In order, with offsets in `before`. */
export function editsBetween(before: string, after: string): Edit[] {
  let end = 0;
  return wordDiff(before, after).flatMap((part) => {
    const start = end;
    end += ("kept" in part ? part.kept : part.removed).length;
    return "kept" in part ? [] : [{ start, end, text: part.added }];
  });
}

function withoutSharedSpaces(part: Part): Part[] {
  if ("kept" in part) return [part];
  let { removed, added } = part;
  const lead = removed.startsWith(" ") && added.startsWith(" ") ? [{ kept: " " }] : [];
  [removed, added] = [removed.slice(lead.length), added.slice(lead.length)];
  if (!removed.endsWith(" ") || !added.endsWith(" ")) return [...lead, { removed, added }];
  return [...lead, { removed: removed.slice(0, -1), added: added.slice(0, -1) }, { kept: " " }];
}
