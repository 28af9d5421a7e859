//! The classes of single words.

bitflags::bitflags! {
    /// What a word can be. A word may have several classes; its neighbours decide.
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
    pub(crate) struct Class: u64 {
        /// Open a noun phrase and carry no fact of their own.
        const ARTICLE = 1 << 0;
        /// Opens a noun phrase.
        const DETERMINER = 1 << 1;
        /// Stand for a noun phrase.
        const PRONOUN = 1 << 2;
        /// Point back, so their sentence cannot be moved.
        const ANAPHOR = 1 << 3;
        /// Give the next phrase its role.
        const PREPOSITION = 1 << 4;
        /// Join equals.
        const CONJUNCTION = 1 << 5;
        /// Open a clause that limits another.
        const SUBORDINATOR = 1 << 6;
        /// Comes before a main verb.
        const AUXILIARY = 1 << 7;
        /// Links a subject to a description.
        const COPULA = 1 << 8;
        /// Open a question.
        const QUESTION = 1 << 9;
        /// Reverse what follows.
        const NEGATION = 1 << 10;
        /// May stand before a command without changing it.
        const CONNECTIVE = 1 << 11;
        /// May stand right before the verb of a command.
        const ADVERB = 1 << 12;
        /// Mostly a command. A word that the dictionary knows chiefly as a verb needs no listing.
        const VERB = 1 << 13;
        /// Asks for a piece of work, never about an ability or a fact.
        const REQUEST = 1 << 14;
        /// "Help me to X" and "X" ask a model for the same work.
        const DELEGABLE = 1 << 15;
        /// "Just" before them means "and nothing else".
        const OUTPUT_VERB = 1 << 16;
        /// Ask for a new thing.
        const PRODUCING = 1 << 17;
        /// Before a noun they may describe it: "breaking changes".
        const DESCRIBING_ING = 1 << 18;
        /// After "don't" they remind, reassure or report; they forbid nothing.
        const NO_BAN = 1 << 19;
        /// "Very" singles these out or places them on a scale; it adds no mere force.
        const ABSOLUTE = 1 << 20;
        /// Their degree sets the size or depth of an answer.
        const ANSWER_SIZE = 1 << 21;
        /// The sentence talks about words, so none of them is filler.
        const MENTION = 1 << 22;
        /// Work on a text that the prompt supplies.
        const HANDOVER = 1 << 23;
        /// Work on a supplied text when the sentence also points to one.
        const EXAMINING = 1 << 24;
        /// Name a text that is handed over.
        const MATERIAL = 1 << 25;
        /// As a label, open a quoted turn or an example.
        const SPEAKER = 1 << 26;
        /// Say that a text comes next.
        const POINTER = 1 << 27;
        /// Say that a text came before.
        const BACK_POINTER = 1 << 28;
        /// Before a colon, introduce exact words.
        const SPEECH = 1 << 29;
        /// Open a pasted letter.
        const SALUTATION = 1 << 30;
        /// Names by which a prompt refers to itself.
        const WORDING = 1 << 31;
        /// Name the form of an answer.
        const FORMAT = 1 << 32;
        /// Units in which an answer is measured.
        const LENGTH = 1 << 33;
        /// Frequent words of languages that have no rules here.
        const FOREIGN = 1 << 34;
        /// Say that the text comes at once.
        const FORWARD = 1 << 35;
        /// Name writing whose repeats are meant.
        const VERSE = 1 << 36;
        /// Verbs with a tense: the words before them are a subject.
        const FINITE = 1 << 37;
        /// Name who an answer is for.
        const READER = 1 << 38;
        /// The prompt talks about Markdown marks, so its own may be examples.
        const MARKUP = 1 << 39;
        /// Forbid without a negation.
        const REFUSING = 1 << 40;
        /// Leave a choice.
        const PERMITTING = 1 << 41;
        /// Names, however they are capitalised.
        const NAME = 1 << 42;
        /// Stand for the answer or the asker, which go without saying.
        const GENERIC = 1 << 43;
        /// Short forms that are words in their own right.
        const CLIPPED = 1 << 44;
        /// Can translate "sadece".
        const SINGLING = 1 << 45;
        /// Can put a condition as a phrase: "on failure".
        const OCCASION = 1 << 46;
        /// Govern the word before them.
        const POSTPOSED = 1 << 47;
        /// A Turkish verb root.
        const ROOT = 1 << 48;
        /// A Turkish noun that ends like a form of a verb.
        const NOUN = 1 << 49;
        /// Their t is a d before a vowel.
        const SOFTENING = 1 << 50;
        /// Name a state of mind, which is asked about and not commanded.
        const STATIVE = 1 << 51;
        /// Even after a bare noun, their form in -mA is far more often a ban than a noun.
        const FORBIDDABLE = 1 << 52;
        /// After "çok", which before other words may mean "many" or "too".
        const GRADED = 1 << 53;
        /// Speak of the writer or the reader.
        const PERSONAL = 1 << 54;
        /// Its proper spelling has a diacritic. The build script sets this one.
        const ACCENTED = 1 << 55;
        /// Speaks of form without naming one.
        const ANY_FORMAT = 1 << 56;
        /// A short verb of the dictionary, which tells no language. The build script sets this one.
        const INTERNATIONAL = 1 << 57;

        /// Words of grammar, as opposed to content.
        const FUNCTION = Self::DETERMINER.bits() | Self::PRONOUN.bits() | Self::PREPOSITION.bits()
            | Self::CONJUNCTION.bits() | Self::SUBORDINATOR.bits() | Self::AUXILIARY.bits() | Self::QUESTION.bits()
            | Self::NEGATION.bits();
    }
}
