import { el } from "../dom.ts";
import cardCss from "./card.css" with { type: "text" };
import themeCss from "../theme.css" with { type: "text" };

/** A shadow root with the card's styles, added in a way that a page's content security policy allows. */
export function attachStyledShadow(host: HTMLElement, extraCss = ""): ShadowRoot {
  const root = host.attachShadow({ mode: "open" });
  const css = themeCss + cardCss + extraCss;
  try {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(css);
    root.adoptedStyleSheets = [sheet];
  } catch {
    // Firefox does not let a content script adopt a sheet, but it exempts the script's own elements from the policy.
    root.append(el("style", {}, css));
  }
  return root;
}
