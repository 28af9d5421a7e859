// A text with some of its passages marked.

import { el } from "../dom.ts";
import { toUtf16 } from "../offsets.ts";

export interface Passage {
  start: number;
  end: number;
  message: string;
  band: string;
}

/** Where passages overlap, the one that starts first keeps the shared text. */
export function marked(text: string, passages: Passage[]): HTMLElement {
  const element = el("p", { class: "text", dir: "auto" });
  let at = 0;
  for (const { start, end, message, band } of toUtf16(text, passages).sort((a, b) => a.start - b.start)) {
    const from = Math.max(at, start);
    if (end <= from) continue;
    element.append(text.slice(at, from), el("mark", { "data-band": band, title: message }, text.slice(from, end)));
    at = end;
  }
  element.append(text.slice(at));
  return element;
}
