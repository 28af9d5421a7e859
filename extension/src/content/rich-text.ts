// Reads a rich editor's DOM as a flat list of parts, which gives both its Markdown and its exact formatting.

export interface Part {
  /** A `split` ends one ordinary paragraph and starts the next of the same kind. A `break` is a `br`. */
  kind: "text" | "break" | "split" | "embed" | "open" | "close";
  markdown: string;
  /** A text's characters, or an element's name and attributes. */
  key: string;
  /** Where it was read from, or the pattern for a new element. */
  node: Node;
  /** Of an element that opens or closes. A `paragraph` is an ordinary one, directly in the editor. */
  role?: "paragraph" | "block" | "mark";
}

export const CODE_BLOCKS = "pre, .ql-code-block-container, [data-lexical-editor] > code";
const BLOCKS = `p, div, li, ul, ol, blockquote, h1, h2, h3, h4, h5, h6, ${CODE_BLOCKS}`;
/** Things that are kept whole. */
const EMBEDS = "[contenteditable='false'], [data-mention], [data-type='mention'], img, hr, table";
/** What an editor draws for its caret or beside the text. */
const SCAFFOLDING = ".ProseMirror-separator, .ProseMirror-widget, .ql-cursor, [data-lexical-cursor]";
const LEXICAL_PLAIN_TEXT = "span[data-lexical-text]:not([class], [style])";
/** These follow the caret or the text, and are no part of the draft. */
const PASSING_ATTRIBUTES = ["class", "dir", "draggable", "data-placeholder"];
const PASSING_CLASSES = /^(ProseMirror-|is-|has-|placeholder$)/;
const INLINE_MARKS: Partial<Record<string, string>> = { code: "`", strong: "**", b: "**", em: "*", i: "*", s: "~~" };

export function readParts(root: HTMLElement): Part[] {
  return new Reader(root).parts;
}

export function markdownOf(parts: Part[]): string {
  return parts.map(({ markdown }) => markdown).join("");
}

/** Equal for two drafts only if their text and all their formatting are. */
export function shapeOf(parts: Part[]): string {
  const shapes = parts.map(({ kind, key }) => {
    if (kind === "text") return key;
    const [open, close] = [`\0${key}\0`, "\0/\0"];
    if (kind === "split") return close + open;
    return kind === "close" ? close : open;
  });
  return shapes.join("");
}

/** Whether the part is text or the end of a line, which is all that a rewrite may add or remove. */
export function isTyped({ kind }: Part): boolean {
  return kind === "text" || kind === "break" || kind === "split";
}

class Reader {
  readonly parts: Part[] = [];

  constructor(private readonly root: HTMLElement) {
    this.readChildren(root, "\n");
  }

  /** @param newline starts a line, with the indent of a list or the sign of a quotation */
  private readChildren(parent: Element, newline: string): void {
    for (const node of parent.childNodes) {
      if (node instanceof Element) {
        this.readElement(node, newline);
      } else if (node instanceof Text && node.data) {
        this.addInline({ kind: "text", markdown: node.data.replaceAll("\u00a0", " "), key: node.data, node }, newline);
      }
    }
  }

  private readElement(node: Element, newline: string): void {
    if (node.matches(SCAFFOLDING) || this.isProp(node)) return;
    if (node.matches(LEXICAL_PLAIN_TEXT)) return this.readChildren(node, newline);
    if (node.localName === "br") return this.addInline({ kind: "break", markdown: newline, key: "br", node }, newline);
    if (node.matches(EMBEDS)) return this.readEmbed(node, newline);
    if (node.matches(BLOCKS)) return this.readBlock(node, newline);

    const [opening, closing] = signsOf(node);
    const mark = { key: keyOf(node), node, role: "mark" } as const;
    this.addInline({ ...mark, kind: "open", markdown: opening }, newline);
    this.readChildren(node, newline);
    this.parts.push({ ...mark, kind: "close", markdown: closing });
  }

  private readEmbed(node: Element, newline: string): void {
    const markdown = node.closest(CODE_BLOCKS) ? "" : embedText(node);
    this.addInline({ kind: "embed", markdown, key: keyOf(node), node }, newline);
  }

  private readBlock(node: Element, newline: string): void {
    const isCode = node.matches(CODE_BLOCKS);
    const isParagraph =
      !isCode && node.parentNode === this.root && node.matches("p, div") && !node.querySelector(BLOCKS);
    const block = { key: keyOf(node), node, role: isParagraph ? "paragraph" : "block" } as const;
    const marker = isCode ? `\`\`\`${languageOf(node)}${newline}` : markerOf(node);
    const last = this.parts.at(-1);
    if (isParagraph && last?.role === "paragraph" && last.key === block.key) {
      this.parts.splice(-1, 1, { ...block, kind: "split", markdown: newline });
    } else {
      const shown = this.parts.findLast(({ kind, markdown }) => kind !== "embed" || markdown);
      const isAtLineStart = !shown || (shown.kind === "open" && shown.role !== "mark");
      this.parts.push({ ...block, kind: "open", markdown: (isAtLineStart ? "" : newline) + marker });
    }
    const indent = node.localName === "li" ? " ".repeat(marker.length) : "";
    this.readChildren(node, newline + (node.localName === "blockquote" ? marker : indent));
    this.parts.push({ ...block, kind: "close", markdown: isCode ? `${newline}\`\`\`` : "" });
  }

  private addInline(part: Part, newline: string): void {
    const last = this.parts.at(-1);
    if (last?.kind === "close" && last.role !== "mark") last.markdown += newline;
    this.parts.push(part);
  }

  /** The last `br` of a block, or one just before a block, only props its own line open. */
  private isProp({ localName, nextSibling, parentElement }: Element): boolean {
    if (localName !== "br") return false;
    if (nextSibling) return nextSibling instanceof Element && nextSibling.matches(BLOCKS);
    return parentElement === this.root || parentElement?.matches(BLOCKS) === true;
  }
}

function keyOf(element: Element): string {
  const classes = [...element.classList].filter((name) => !PASSING_CLASSES.test(name));
  const attributes = [...element.attributes].filter(({ name }) => !PASSING_ATTRIBUTES.includes(name));
  return [
    element.localName,
    ...classes.sort(),
    ...attributes.map(({ name, value }) => `${name}=${value}`).sort(),
  ].join();
}

function signsOf(mark: Element): [string, string] {
  if (mark.closest(CODE_BLOCKS) || !mark.textContent) return ["", ""];
  const address = mark.localName === "a" ? mark.getAttribute("href") : null;
  if (address && bareAddress(address) !== bareAddress(mark.textContent)) {
    return ["[", /[\s()]/.test(address) ? `](<${address}>)` : `](${address})`];
  }
  const sign = INLINE_MARKS[mark.localName] ?? "";
  return [sign, sign];
}

/** Without what an editor adds when it makes a link of a typed address. */
function bareAddress(address: string): string {
  return address.replace(/^(https?:\/\/|mailto:)|\/$/g, "");
}

function embedText(embed: Element): string {
  if (embed instanceof HTMLTableElement) {
    const rows = Array.from(embed.rows, ({ cells }) => Array.from(cells, ({ textContent }) => textContent));
    return rows.map((cells) => `| ${cells.join(" | ")} |`).join("\n");
  }
  if (embed.localName === "hr") return "---";
  return embed.localName === "img" ? "[image]" : embed.textContent;
}

function languageOf(code: Element): string {
  return /\blanguage-(\S+)/.exec(code.querySelector("code")?.className ?? "")?.[1] ?? "";
}

function markerOf(block: Element): string {
  if (block.localName === "blockquote") return "> ";
  if (/^h\d$/.test(block.localName)) return `${"#".repeat(Number(block.localName[1]))} `;
  const list = block.parentElement;
  if (block.localName !== "li" || !list) return "";
  // Quill makes every list an `ol`.
  const isNumbered = list instanceof HTMLOListElement && block.getAttribute("data-list") !== "bullet";
  return isNumbered ? `${list.start + [...list.children].indexOf(block)}. ` : "- ";
}
