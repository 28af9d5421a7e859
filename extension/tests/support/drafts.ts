// Generated rich drafts, and rewrites of them. Each word is a letter and a number of its own, so it can be followed.

/** `w` starts a word of the draft, `r` one that replaces the word of its number, and `n` one on a new line. */
export const WORD = /[wrn]\d+/g;

const MARKS = ["strong", "em", "u", "s", "code"];

export class Drafts {
  private count = 0;

  constructor(private seed: number) {}

  /** With no formatting if `isPlain`. */
  html(isPlain: boolean): string {
    const line = (): string =>
      this.several(5, () => (isPlain ? this.words() : this.inline()), " ") + this.pick(["", ".", "?"]);
    const paragraph = (): string => `<p>${line()}</p>`;
    const items = (): string => this.several(3, () => `<li>${line()}</li>`, "");
    const blocks = [
      () => `<p></p>${paragraph()}`,
      () => `<p>${line()}<br>${line()}</p>`,
      () => `<ul>${items()}</ul>`,
      () => `<ol>${items()}</ol>`,
      () => `<h2>${line()}</h2>`,
      () => `<blockquote>${line()}</blockquote>`,
      () => `<pre><code>${this.words()}\n\n  ${this.words()}</code></pre>`,
    ];
    const block = (): string => (this.below(2) ? paragraph : this.pick(blocks.slice(0, isPlain ? 2 : undefined)))();
    // One paragraph is long enough for a card.
    const long = `<p>${this.several(2, line, " ")} and so on, at length ${line()}</p>`;
    return (this.below(3) ? "" : block()) + long + (this.below(3) ? this.several(3, block, "") : "");
  }

  /** As a model might: it takes no care of the formatting. */
  rewrite(markdown: string): string {
    const newLine = (): string => `n${++this.count}: n${++this.count}`;
    const atWord = (change: (word: string) => string) => (text: string) => {
      const chosen = this.pick(text.match(/w\d+/g) ?? ["none"]);
      return text.replace(new RegExp(`${chosen}\\b ?`), change);
    };
    const changes = [
      atWord((word) => word.replace("w", "r")),
      atWord((word) => word.replace("w", "r")),
      atWord(() => ""),
      atWord((word) => word.replace(" ", "\n")),
      atWord((word) => `🙂 ${word}`),
      (text: string) => text.replace(/^(w\d+ )+/, ""),
      (text: string) => text.replace(/ w\d+([.?])/, "$1"),
      (text: string) => text.replace("\n", " "),
      (text: string) => `${text.replace(/\?$/, ".")}\n\n${newLine()}`,
      (text: string) => `${text}\n\n${newLine()}\n${newLine()}`,
      (text: string) => `${newLine()}\n\n${text}`,
    ];
    let text = markdown;
    for (let left = 1 + this.below(2); left > 0 || text.trimEnd() === markdown; left--) text = this.pick(changes)(text);
    return text.trimEnd();
  }

  private inline(): string {
    const marked = (text: string, tag = this.pick(MARKS)): string => `<${tag}>${text}</${tag}>`;
    const formatted = [
      () => marked(this.words()),
      () => marked(this.words()),
      () => marked(`${this.words()} ${marked(this.words(), "em")}`, "strong"),
      () => `<a href="https://example.com/${++this.count}">${this.words()}</a>`,
      () => '<a href="https://example.com/pricing">pricing</a>',
      () => '<span data-type="mention" data-id="ada">@ada</span>',
      () => this.pick(["example.org", "Şükrü\u00a0🙂", "1 &lt; 2"]),
    ];
    return this.below(2) ? this.words() : this.pick(formatted)();
  }

  private words(): string {
    return this.several(3, () => `w${++this.count}`, " ");
  }

  private several(most: number, make: () => string, separator: string): string {
    return Array.from({ length: 1 + this.below(most) }, make).join(separator);
  }

  private pick<Item>(items: Item[]): Item {
    return items[this.below(items.length)] as Item;
  }

  private below(limit: number): number {
    this.seed = (Math.imul(this.seed, 1664525) + 1013904223) >>> 0;
    return Math.floor((this.seed / 2 ** 32) * limit);
  }
}
