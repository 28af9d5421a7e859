// Keeps what the views' fields hold over a reload and a change of language, for as long as the tab lives.

/** The token's field is not among them. */
const FIELDS = ".inputs :is(input, textarea)";

type Field = HTMLInputElement | HTMLTextAreaElement;

/** The browser may refuse its storage, or a text that is too long for it. */
const inMemory = new Map<string, string>();

export function fieldsIn(parent: ParentNode): Field[] {
  return [...parent.querySelectorAll<Field>(FIELDS)];
}

export function valueOf(field: Field): string {
  return isCheckbox(field) ? String(field.checked) : field.value;
}

export function saveField(field: EventTarget | null): void {
  if (!(field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) || !field.matches(FIELDS)) return;
  inMemory.set(field.id, valueOf(field));
  inStorage((storage) => {
    // If the new text does not fit, an older one must not come back in its place.
    storage.removeItem(field.id);
    storage.setItem(field.id, valueOf(field));
  });
}

export function restoreFields(): void {
  for (const field of fieldsIn(document)) {
    const value = inMemory.get(field.id) ?? inStorage((storage) => storage.getItem(field.id));
    if (typeof value !== "string") continue;
    if (isCheckbox(field)) field.checked = value === "true";
    else field.value = value;
  }
}

function isCheckbox(field: Field): field is HTMLInputElement & { type: "checkbox" } {
  return field.type === "checkbox";
}

function inStorage<Result>(use: (storage: Storage) => Result): Result | undefined {
  try {
    return use(sessionStorage);
  } catch (error) {
    console.warn("This text will not outlast a reload.", error);
    return undefined;
  }
}
