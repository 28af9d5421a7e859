import type { Span } from "./api.ts";

/** The engine counts UTF-8 bytes and JavaScript UTF-16 units. This is the one place that converts. */
export function toUtf16<Item extends Span>(text: string, spans: readonly Item[]): Item[] {
  const bytes = new TextEncoder().encode(text);
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  const converted = new Map<number, number>();
  let [byte, unit] = [0, 0];
  for (const next of spans.flatMap(({ start, end }) => [start, end]).sort((a, b) => a - b)) {
    unit += decoder.decode(bytes.subarray(byte, next)).length;
    byte = next;
    converted.set(byte, unit);
  }
  return spans.map((span) => ({ ...span, start: converted.get(span.start) ?? 0, end: converted.get(span.end) ?? 0 }));
}
