//! The words in which a prompt describes the form of its answer.

use super::lexicon::roles;

roles! {
    /// A word that has none of these names a subject of its own, and so keeps a demand from being checked.
    Feature in Features {
        /// Adds nothing to a demand.
        Idle,
        /// Names the answer, or the act of giving it.
        Whole,
        /// May stand for the answer.
        It,
        /// Asks only that a thing be there.
        Have,
        /// Dictates words, and is otherwise like `Have`.
        Say,
        /// Asks for a thing among others.
        Contain,
        /// Stands beside the form or size of a thing.
        Medium,
        /// Limits a demand to a part of the answer.
        Part,
        /// Says how the answer should read, which narrows nothing and cannot be checked.
        Manner,
        /// Asks for one of several labels.
        Classify,
        /// Asks for work that may be set out as a table or a list.
        Arrange,
        /// Covers the whole.
        All,
        /// Forbids with no negation.
        Without,
        /// Starts an example or a reason.
        Aside,
        /// Governs words that set no condition and name no subject: "even if", "based on".
        Regardless,
        /// Leads from a reason to its demand.
        Hence,
        /// Names work that is no prose, so a form or size may be that of its input or output.
        Artifact,
        /// Counts one time.
        Once,
        /// Counts two.
        Twice,
        /// Counts one.
        Single,
        /// Follows how often a thing occurs.
        Times,
        /// Is the last of its kind.
        Last,
        Word,
        /// Introduces words that are quoted.
        Keyword,
        /// One of the answers of a task of classifying, and otherwise like `Keyword`.
        Label,
        Letter,
        Character,
        Line,
        Sentence,
        Paragraph,
        Bullet,
        Section,
        Heading,
        Title,
        Placeholder,
        Highlight,
        Postscript,
        Json,
        Key,
        Table,
        CodeBlock,
        Markdown,
        /// Bans Markdown.
        PlainText,
        Emoji,
        Hashtag,
        Url,
        Comma,
        Semicolon,
        Exclamation,
        QuestionMark,
        Parentheses,
        Dash,
        Asterisk,
        QuotationMarks,
        AngleBrackets,
        Upper,
        Lower,
        Begin,
        End,
        Wrap,
        Separate,
        Repeat,
        /// Names what is answered, or who asked it.
        Request,
        /// Asks for one of several.
        Choice,
        /// Starts and ends with the two answers that it allows.
        YesOrNo,
        /// The word for a language as such.
        Tongue,
    }
}
