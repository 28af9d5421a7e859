// Writes to an editor that reads its state back from the page: ProseMirror, Tiptap, Quill or a bare `contenteditable`.

import { el } from "prompthone-web/src/dom.ts";

import { CODE_BLOCKS, type Part, readParts } from "./rich-text.ts";

/** An element, and what it is to hold. */
interface Layout {
  element: Element;
  isBlock: boolean;
  children: (Node | string)[];
}

const LEAD = "(Prompthone is writing)";

/** It waits only for microtasks, in which these editors read a change, so no key can come in between. */
export async function redraw(root: HTMLElement, parts: Part[]): Promise<void> {
  if (root.matches(".ProseMirror")) {
    if (readParts(root).some(hasRawLineEnd)) return;
    // ProseMirror takes a small change for a key: it runs input rules, extends marks, makes links, or presses Enter,
    // which sends the message. A change that starts with a whole new paragraph is taken as it is.
    arrange(root, parts);
    const lead = el("p", {}, LEAD);
    // All children are put in anew, or it would read only some of them back.
    root.replaceChildren(lead, ...root.childNodes);
    getSelection()?.collapse(lead.firstChild);
    await Promise.resolve();
    if (root.firstElementChild?.textContent === LEAD) root.firstElementChild.remove();
  }
  arrange(root, parts);
  await Promise.resolve();
  root.dispatchEvent(new InputEvent("input", { inputType: "insertReplacementText", bubbles: true }));
}

/** A site's script can put one in a paragraph, where ProseMirror would read it back as a space or a `br`. */
function hasRawLineEnd({ kind, key, node }: Part): boolean {
  return kind === "text" && /[\n\r]/.test(key) && !node.parentElement?.closest(CODE_BLOCKS);
}

/** Uses the elements that are there, in their order, since an editor keeps more on them than the page shows. */
function arrange(root: HTMLElement, parts: Part[]): void {
  const present = readParts(root);
  const elements = present.filter(({ kind }) => kind !== "text" && kind !== "close");
  const unused = Map.groupBy(elements, kindOf);
  const take = (part: Part): Node =>
    unused.get(kindOf(part))?.shift()?.node ?? part.node.cloneNode(part.kind === "embed");

  const layouts: Layout[] = [{ element: root, isBlock: true, children: [] }];
  const open = [...layouts];
  for (const part of parts) {
    if (part.kind === "close" || part.kind === "split") open.pop();
    if (part.kind === "close") continue;
    const child = part.kind === "text" ? part.key : take(part);
    open.at(-1)?.children.push(child);
    if (part.role && child instanceof Element) {
      const layout = { element: child, isBlock: part.role !== "mark", children: [] };
      layouts.push(layout);
      open.push(layout);
    }
  }
  const content = new Set(present.map(({ node }) => node));
  for (const layout of layouts) setChildren(layout.element, nodesFor(layout, content));
}

function kindOf({ role, key }: Part): string {
  return `${role ?? ""} ${key}`;
}

function nodesFor({ element, isBlock, children }: Layout, content: Set<Node>): Node[] {
  const present = [...element.childNodes];
  const texts = present.filter((node) => node instanceof Text);
  const nodes: Node[] = [];
  let text = "";
  for (const [at, child] of children.entries()) {
    if (typeof child !== "string") {
      nodes.push(child);
      continue;
    }
    text += child;
    if (typeof children[at + 1] === "string") continue;
    const node = texts.shift() ?? new Text();
    if (node.data !== text) node.data = text;
    nodes.push(node);
    text = "";
  }
  // An empty last line needs a `br` to prop it open.
  if (isBlock && (nodes.at(-1)?.nodeName ?? "BR") === "BR") {
    nodes.push(present.find((node) => node.nodeName === "BR" && !content.has(node)) ?? el("br"));
  }
  return nodes;
}

/** Leaves alone each child that is in its place already. */
function setChildren(parent: Element, nodes: Node[]): void {
  const wanted = new Set(nodes);
  for (const child of [...parent.childNodes]) if (!wanted.has(child)) child.remove();
  let next: Node | null = parent.firstChild;
  for (const node of nodes) {
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
  }
}
