// Reads a rich editor's DOM as Markdown, and remembers where each piece of the text stands.

import type { Span } from "prompthone-web/src/api.ts";

const BLOCKS = "p, div, li, ul, ol, pre, blockquote, h1, h2, h3, h4, h5, h6, tr";
/** Things that typing cannot make again. */
const EMBEDS =
  "[contenteditable='false'], [data-mention], [data-type='mention'], img:not(.ProseMirror-separator), table";
const INLINE_MARKS: Partial<Record<string, string>> = { code: "`", strong: "**", b: "**", em: "*", i: "*", s: "~~" };

/** A text node, or an empty paragraph. */
export interface Piece extends Span {
  node: Node;
  /** It is in an ordinary paragraph, where a new line is just a new line. */
  isPlain: boolean;
}

export class RichText {
  text = "";
  readonly pieces: Piece[] = [];
  /** Text that stands for formatting or for an embed, and so cannot be typed over. */
  readonly fixed: Span[] = [];
  hasEmbeds = false;
  private lines = 0;
  private isLineOpen = false;
  /** Starts the next line. */
  private marker = "";

  constructor(root: HTMLElement) {
    this.readChildren(root, true);
    // All that is left is a placeholder.
    if (this.pieces.every(({ node }) => !node.textContent?.trim())) this.text = "";
  }

  private readChildren(parent: Element, isPlain: boolean): void {
    for (const node of parent.childNodes) {
      if (node instanceof Text) this.addPiece(node, node.data.replaceAll("\u00a0", " "), isPlain);
      else if (node instanceof HTMLElement) this.readElement(node, isPlain);
    }
  }

  private readElement(element: HTMLElement, isPlain: boolean): void {
    if (element.localName === "br") {
      this.openLine();
      // The next line exists only if something follows: a block's last break merely props its own line open.
      this.isLineOpen = false;
    } else if (isEmbed(element)) {
      if (element.closest("pre") || (element.localName !== "img" && !element.textContent)) return;
      this.hasEmbeds = true;
      this.addFixed(element.textContent || "[image]");
    } else if (element.matches(BLOCKS)) {
      this.readBlock(element, isPlain);
    } else {
      const mark = element.closest("pre") || !element.textContent ? undefined : INLINE_MARKS[element.localName];
      if (mark) this.addFixed(mark);
      this.readChildren(element, isPlain && !mark);
      if (mark) this.addFixed(mark);
    }
  }

  private readBlock(block: HTMLElement, isInPlain: boolean): void {
    const isCode = block.matches("pre, .ql-code-block-container");
    const marker = markerOf(block);
    const isPlain = isInPlain && !isCode && !marker;
    const fence = (): void => {
      this.isLineOpen = false;
      this.addFixed("```");
      this.isLineOpen = false;
    };
    this.isLineOpen = false;
    this.marker += marker;
    if (isCode) fence();
    if (block.textContent || block.querySelector(`${BLOCKS}, ${EMBEDS}, br + br`)) this.readChildren(block, isPlain);
    else this.addPiece(block, "", isPlain);
    if (isCode) fence();
    this.isLineOpen = false;
  }

  private openLine(): void {
    if (this.isLineOpen) return;
    this.isLineOpen = true;
    if (this.lines++ > 0) this.text += "\n";
    if (this.marker) this.addFixed(this.marker);
    this.marker = "";
  }

  private append(text: string): Span {
    this.openLine();
    const start = this.text.length;
    this.text += text;
    return { start, end: this.text.length };
  }

  private addPiece(node: Node, text: string, isPlain: boolean): void {
    this.pieces.push({ node, isPlain, ...this.append(text) });
  }

  private addFixed(text: string): void {
    this.fixed.push(this.append(text));
  }
}

function isEmbed(element: HTMLElement): boolean {
  // A link that shows its own address is only text.
  if (element instanceof HTMLAnchorElement) return !element.href.includes(element.textContent);
  return element.matches(EMBEDS);
}

function markerOf(block: HTMLElement): string {
  if (block.localName === "blockquote") return "> ";
  if (/^h\d$/.test(block.localName)) return `${"#".repeat(Number(block.localName[1]))} `;
  const list = block.parentElement;
  if (block.localName !== "li" || !list) return "";
  const indent = list.closest("li") ? "  " : "";
  // Quill makes every list an `ol`.
  const isNumbered = list instanceof HTMLOListElement && block.dataset.list !== "bullet";
  return indent + (isNumbered ? `${list.start + [...list.children].indexOf(block)}. ` : "- ");
}
