// Puts the engine's messages into the page's language.

import type { CodedMessage } from "../../api.ts";
import type { Language } from "../../language.ts";
import { PAGE_STRINGS } from "../strings.ts";
import type { MessageCode } from "./codes.ts";
import { TURKISH } from "./turkish.ts";

/** The engine's own English is used, except where it speaks of the command line. */
const ENGLISH: Partial<Record<MessageCode, string>> = {
  "cheaper-language":
    "Long {own} prompts are often shorter in {cheaper}. Write an {cheaper} version, keeping names and code as they " +
    "are, and paste it under “Your own version”.",
};

const WORDINGS: Record<Language, Partial<Record<string, string>>> = { en: ENGLISH, tr: TURKISH };

/** An argument's name, and for a list its separator. */
export const GAP = /\{(\w+)(?:\|([^}]*))?\}/g;

export function wordsOf(message: CodedMessage & { message: string }, language: Language): string {
  return worded(message, language) ?? message.message;
}

function worded({ code, args }: CodedMessage, language: Language): string | undefined {
  if (code === "language") return languageName(String(args.name), language);
  if (code === "candidate") return PAGE_STRINGS[language].compile.names[String(args.name)] ?? String(args.name);
  const show = (value: unknown, separator = ""): string => {
    if (typeof value === "string") return value;
    if (typeof value === "number") return value.toLocaleString(language);
    if (Array.isArray(value)) return value.map((item) => show(item)).join(separator);
    return (value ? worded(value as CodedMessage, language) : undefined) ?? "";
  };
  return WORDINGS[language][code]?.replace(GAP, (_, name: string, separator?: string) => show(args[name], separator));
}

/** The engine names a language in English, and the browser knows names only by their two-letter tag. */
function languageName(english: string, language: Language): string {
  const [inEnglish, inOwn] = ["en", language].map((locale) => new Intl.DisplayNames(locale, { type: "language" }));
  const letters = Array.from("abcdefghijklmnopqrstuvwxyz");
  const tags = letters.flatMap((first) => letters.map((second) => first + second));
  const tag = tags.find((tag) => inEnglish?.of(tag) === english);
  return (tag && inOwn?.of(tag)) ?? english;
}
