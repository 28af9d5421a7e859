export type Child = Node | string | false | undefined;
type Attributes = Record<string, string | number | boolean | undefined>;

/** Every view is built with this, and a string child is always a text node: no text is ever parsed as markup. */
export function el<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("aria-") ? value === undefined : value === undefined || value === false) continue;
    element.setAttribute(name, String(value));
  }
  fill(element, ...children);
  return element;
}

export function fill(parent: ParentNode, ...children: Child[]): void {
  parent.replaceChildren(...children.filter((child) => child !== false && child !== undefined));
}

export function button(attributes: Attributes, label: Child, onClick: (event: MouseEvent) => void): HTMLButtonElement {
  const element = el("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", onClick);
  return element;
}

export function form(attributes: Attributes, onSubmit: () => void, ...children: Child[]): HTMLFormElement {
  const element = el("form", attributes, ...children);
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    onSubmit();
  });
  return element;
}

/** A bar filled to `share`, from 0 to 1. */
export function bar(share: number, attributes: Attributes): HTMLElement {
  const element = el("span", { class: "bar", ...attributes });
  // Unlike a style attribute, this is allowed under any content security policy.
  element.style.setProperty("--share", String(share));
  return element;
}

/** Resolves to whether the text reached the clipboard. */
export async function copy(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // Plain HTTP has no clipboard API, and a site's permissions policy can switch it off.
    const supply = (event: ClipboardEvent): void => {
      event.clipboardData?.setData("text/plain", text);
      event.preventDefault();
      event.stopImmediatePropagation();
    };
    addEventListener("copy", supply, true);
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- nothing else works there
    const copied = document.execCommand("copy");
    removeEventListener("copy", supply, true);
    return copied;
  }
}
