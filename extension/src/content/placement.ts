// Where the dot and the card go. They keep clear of the composer: the editor with its frame and its buttons.

export const DOT_HEIGHT = 26;
const GAP = 8;
const CARD_WIDTH = 700;
const ENOUGH_HEIGHT = 340;
/** With less, the rewrite cannot be read between the scores and the buttons. */
const LEAST_HEIGHT = 260;
/** How much taller than the editor its frame can be, with a toolbar and attachments. */
const FRAME_REACH = 240;
const BUTTON_REACH = 72;
const BUTTONS = "button, [role='button'], input[type='submit']";

export interface Box {
  top: number;
  right: number;
  bottom: number;
  left: number;
}

export interface Composer extends Box {
  /** The top of the buttons that are below the text. */
  buttonsTop: number;
}

/** Each in pixels from the viewport's edge of that name. */
export interface Placement {
  dot: { top: number; right: number };
  card: { top?: number; bottom?: number; right: number; width: number; maxHeight: number };
  /** The card lies over the text. */
  covers: boolean;
}

export function measureComposer(editor: HTMLElement): Composer {
  let { top, right, bottom, left } = editor.getBoundingClientRect();
  let frame: DOMRect | undefined;
  let scope: Element = editor;
  for (let parent = editor.parentElement; parent && parent !== document.body; parent = parent.parentElement) {
    const [box, style] = [parent.getBoundingClientRect(), getComputedStyle(parent)];
    // A long draft scrolls inside one of these.
    if (style.overflowY !== "visible") [top, bottom] = [Math.max(top, box.top), Math.min(bottom, box.bottom)];
    if (box.height > bottom - top + FRAME_REACH) break;
    scope = parent;
    if (parseFloat(style.borderTopRightRadius) > 0) frame = box;
  }
  while (scope.parentElement && !scope.querySelector(BUTTONS)) scope = scope.parentElement;

  const isNear = (box: DOMRect): boolean =>
    box.height > 0 &&
    Math.max(box.top - bottom, top - box.bottom, box.left - right, left - box.right) <= BUTTON_REACH &&
    box.height < FRAME_REACH;
  const buttons = Array.from(scope.querySelectorAll(BUTTONS), (button) => button.getBoundingClientRect()).filter(
    isNear,
  );
  const boxes = [{ top, right, bottom, left }, ...buttons, ...(frame ? [frame] : [])];
  const lowButtons = buttons.filter((box) => box.bottom > (top + bottom) / 2);
  [left, right] = [Math.min(left, frame?.left ?? left), Math.max(right, frame?.right ?? right)];
  return {
    top: Math.min(...boxes.map((box) => box.top)),
    bottom: Math.max(...boxes.map((box) => box.bottom)),
    left,
    right,
    buttonsTop: Math.min(bottom, ...lowButtons.map((box) => box.top)),
  };
}

export function place(composer: Composer, viewport: { width: number; height: number }): Placement {
  const step = DOT_HEIGHT + GAP;
  const width = Math.min(CARD_WIDTH, viewport.width - 2 * GAP);
  const right = Math.max(GAP, viewport.width - composer.right);
  const card = { width, right: Math.min(right, viewport.width - width - GAP) };
  const above = composer.top - step - 2 * GAP;
  const below = viewport.height - composer.bottom - step - 2 * GAP;
  const isAbove = above >= Math.min(below, ENOUGH_HEIGHT);
  const dot = { top: isAbove ? composer.top - step : composer.bottom + GAP, right };

  if (Math.max(above, below) >= LEAST_HEIGHT) {
    const edge = isAbove ? { bottom: viewport.height - dot.top + GAP } : { top: dot.top + step };
    return { dot, card: { ...card, ...edge, maxHeight: isAbove ? above : below }, covers: false };
  }
  // The card has to lie over the text. It still ends above the buttons, unless the window is too low even for that.
  const top = Math.max(GAP, composer.top - step);
  const maxHeight = Math.min(composer.buttonsTop, viewport.height) - top - step - GAP;
  const room =
    maxHeight >= LEAST_HEIGHT ? { top: top + step, maxHeight } : { top: GAP, maxHeight: viewport.height - 2 * GAP };
  return { dot: Math.max(above, below) >= 0 ? dot : { top, right }, card: { ...card, ...room }, covers: true };
}
