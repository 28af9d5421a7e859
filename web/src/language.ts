export type Language = "en" | "tr";

/** Each language's name for itself. */
export const LANGUAGE_NAMES: Record<Language, string> = { en: "English", tr: "Türkçe" };

/** The language that was chosen if we speak it, or else the browser's. */
export function languageOf(choice: string | null): Language {
  const known = [choice, ...navigator.languages].map((tag) => tag?.split("-")[0]);
  return known.find((tag) => tag === "en" || tag === "tr") ?? "en";
}
