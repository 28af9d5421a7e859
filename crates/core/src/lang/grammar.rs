//! What the engine asks of a language. A new language implements [`Grammar`] in a folder of its own.

use std::borrow::Cow;
use std::ops::Range;

use super::{Class, Language, Marker, Match, Referring, Table, Words};

/// Positions count the tokens of one sentence. A method with a body suits a language that has no endings to read.
pub(crate) trait Grammar: Sync {
    fn labels(&self) -> Labels;
    /// The marks between thousands, and before decimals.
    fn number_marks(&self) -> (char, char);
    /// The language in which the same text takes clearly fewer tokens.
    fn cheaper_language(&self) -> Option<Language>;

    // One word.

    fn has_telltale_ending(&self, _key: &str) -> bool {
        false
    }
    /// Gives a key the classes of its stem, where the word lists hold only stems.
    fn classes_of_stem(&self) -> Option<fn(&str) -> Class> {
        None
    }
    fn word<'d>(&self, words: Words<'d>, at: usize) -> Word<'d>;
    fn endings(&self, _words: Words<'_>, _at: usize) -> Endings {
        Endings::default()
    }
    /// For a word of no function class.
    fn part_of_speech(&self, words: Words<'_>, at: usize) -> PartOfSpeech;
    /// Equal for the words that are built on one root, as far as spelling tells.
    fn stem<'k>(&self, key: &'k str) -> Cow<'k, str>;
    /// Tries each word that a key may be a form of, likeliest first, with the language that would list it.
    fn any_base(&self, key: &str, fits: &mut dyn FnMut(&str, Language) -> bool) -> bool;
    /// The key of the noun of a table that the word is a form of, and its endings.
    fn noun<'d>(&self, _words: Words<'d>, _at: usize, _table: Table) -> Option<(&'d str, &'d str)> {
        None
    }
    fn number_word(&self, words: Words<'_>, at: usize) -> Option<Match<&'static str>> {
        words.phrase(at, Table::Numbers)
    }
    /// The marker at a position, in the sense that its neighbours give it.
    fn marker(&self, words: Words<'_>, at: usize) -> Option<Match<Marker>> {
        words.role(at)
    }
    /// The full words that a short form stands for, such as "not use" for "avoid using".
    fn full_form(&self, _words: Words<'_>, _at: usize) -> Option<Match<Cow<'static, str>>> {
        None
    }
    /// Whether a wordy phrase is meant word for word here.
    fn is_meant_literally(&self, _words: Words<'_>, _phrase: Range<usize>) -> bool {
        false
    }
    /// The words that a thesaurus relates to a lemma.
    fn related(&self, _lemma: &str, _relation: Relation) -> Vec<&'static str> {
        Vec::new()
    }

    /// What a prefix or a suffix may deny: the "read" of "unread", or the "end" of "endless".
    fn denied_root<'k>(&self, _key: &'k str) -> Option<&'k str> {
        None
    }

    /// Whether a noun names a thing that can be seen, and so is seldom put in other words. `None` if that is not known.
    fn is_tangible(&self, _lemma: &str) -> Option<bool> {
        None
    }

    /// Whether a prefix makes the first key the opposite of the second.
    fn negates(&self, _key: &str, _other: &str) -> bool {
        false
    }
    /// Whether two spellings of one key are different words.
    fn are_told_apart(&self, _spelling: &str, _other: &str) -> bool {
        false
    }
    /// The word's first letter, as a capital.
    fn capital(&self, words: Words<'_>, at: usize) -> String;
    /// The form that the article at a position takes before another word, if that differs.
    fn article_before(&self, _words: Words<'_>, _article: usize, _next: usize) -> Option<&'static str> {
        None
    }

    // A word among its neighbours.

    /// The nearest words that can govern the one at a position.
    fn governors(&self, at: usize, reach: usize) -> Range<usize>;
    /// Whether a verb or a preposition follows what it governs.
    fn verb_comes_last(&self) -> bool;
    /// The words that a phrase governs, up to `reach` of them.
    fn governed(&self, words: Words<'_>, phrase: Range<usize>, reach: usize) -> Range<usize>;
    /// Whether the word applies to those before it.
    fn governs_previous(&self, words: Words<'_>, at: usize) -> bool;
    /// Whether a marker bounds a number, as "under" and "up to" need not.
    fn bounds_number(&self, words: Words<'_>, marker: Range<usize>) -> bool;
    /// Whether a bound belongs to the number before it: "800 lines max".
    fn bounds_previous(&self, words: Words<'_>, marker: Range<usize>) -> bool;
    /// Whether a known thing is meant: "the table".
    fn is_definite(&self, words: Words<'_>, at: usize) -> bool;
    fn may_be_plural(&self, words: Words<'_>, at: usize) -> bool;
    /// Whether the sentence says that something is left out: "without".
    fn leaves_out(&self, words: Words<'_>) -> bool;
    /// Whether its endings say how a thing is to be done.
    fn states_means(&self, _words: Words<'_>, _at: usize) -> bool {
        false
    }
    /// Whether a noun's endings say in what form or size a thing is made.
    fn ends_as_measure(&self, _key: &str) -> bool {
        false
    }
    /// Whether the name of a language says what something is written in.
    fn is_medium(&self, words: Words<'_>, at: usize) -> bool;
    /// Whether the word says what must or should be, and not what the writer has to do.
    fn binds(&self, words: Words<'_>, at: usize) -> bool;
    /// Whether any word of the sentence binds.
    fn is_binding(&self, words: Words<'_>) -> bool {
        (0..words.len()).any(|at| self.binds(words, at))
    }
    /// Whether two capitalised words are a person's name, even at the start of a sentence.
    fn starts_full_name(&self, _words: Words<'_>, _at: usize) -> bool {
        false
    }

    // References.

    /// Whether a pronoun or a demonstrative stands for something here.
    fn stands_alone(&self, words: Words<'_>, at: usize, role: Referring) -> bool;
    /// Whether a content word could be what a later pronoun stands for.
    fn names_a_thing(&self, words: Words<'_>, at: usize) -> bool;
    /// Whether a pronoun needs nothing to stand for, as in "it seems that".
    fn is_self_explaining(&self, _words: Words<'_>, _at: usize) -> bool {
        false
    }
    /// Whether the sentence says which "something" or "other" is meant.
    fn is_narrowed(&self, words: Words<'_>, at: usize, role: Referring, has_antecedent: bool) -> bool;

    // The sentence.

    /// The courtesy around the request, in order. Use [`Words::courtesies`], which keeps the result.
    fn courtesies(&self, words: Words<'_>) -> Vec<Courtesy>;
    /// The run of intensifiers that starts at a position, if it only adds force to the word after it.
    fn intensifiers(&self, words: Words<'_>, at: usize) -> Option<Range<usize>>;
    /// Whether "etc." or its like leaves a list open here.
    fn leaves_list_open(&self, words: Words<'_>, phrase: Range<usize>) -> bool;
    /// False spares the reading of a sentence that cannot hold a ban.
    fn may_forbid(&self, _words: Words<'_>) -> bool {
        true
    }
    /// The first word of a run whose ending states a condition.
    fn condition(&self, _words: Words<'_>, _tokens: Range<usize>) -> Option<usize> {
        None
    }
    /// Every command and ban, in order.
    fn orders(&self, words: Words<'_>) -> Vec<Order>;
    /// The words between clauses that would mean the same as sentences of their own.
    fn joints(&self, words: Words<'_>) -> Vec<Range<usize>>;
    /// The noun phrase that a verb works on. Its last word is its head.
    fn object(&self, words: Words<'_>, verb: usize) -> Range<usize>;
    /// The sentence's bans, if it holds nothing else and none of them has a condition or an exception.
    fn plain_bans(&self, words: Words<'_>) -> Option<Vec<Ban>>;
    /// Whether the words ask a question, even without its mark.
    fn asks(&self, words: Words<'_>) -> bool;
    /// Whether the sentence has the verb of a plain statement.
    fn asserts(&self, words: Words<'_>) -> bool;
    /// Whether the sentence holds another's words without quotation marks.
    fn reports_speech(&self, _words: Words<'_>) -> bool {
        false
    }
    /// Whether the sentence may be the name of an activity that only looks like a ban.
    fn names_activity(&self, _words: Words<'_>) -> bool {
        false
    }
    /// Whether a sentence plainly ends before the next, though its last word may be an abbreviation.
    fn ends_before(&self, words: Words<'_>, next: Words<'_>) -> bool;
    /// The words that a closing colon completes.
    fn before_colon(&self, words: Words<'_>) -> Range<usize>;
    fn sets_role(&self, words: Words<'_>, verb: Option<usize>) -> bool;
    /// The verb of a goal that is stated and not ordered, or the word that asks a question.
    fn stated_goal(&self, words: Words<'_>) -> Option<usize>;
    /// Whether a polite question points at the user's own things, or describes the very answer.
    fn points_at_work(&self, words: Words<'_>, courtesy: &Courtesy) -> bool;
    /// Of the nouns at these positions, the one that names what is asked for.
    fn wanted(&self, words: Words<'_>, nouns: &[Range<usize>]) -> Option<usize>;
    /// What a command asks for, if that has a usual form.
    fn asked_for(&self, words: Words<'_>, verb: usize, object: Range<usize>) -> Option<Asked>;

    // Words that fixes write.

    /// A ban on one line, worded to stand under the head of a list of bans.
    fn ban_item(&self, words: Words<'_>, ban: &Ban) -> String;
    /// A command of the word lists, worded to take the place of a verb phrase.
    fn command_like(&self, words: Words<'_>, verb: Range<usize>, command: &str) -> String;
    fn format_hint(&self, words: Words<'_>, verb: usize, form: AnswerForm) -> String;
    /// Where words can be put that describe the noun of a new thing, if they could not be misread there.
    fn modifier_slot(&self, words: Words<'_>, noun: usize, modifier: Modifier) -> Option<Slot>;
    /// A value as it stands before a noun: "15-second" for "15 seconds".
    fn modifier(&self, value: &str, modifier: Modifier) -> Option<String>;
    /// The form of an article before some words. `None` if the key is no article that changes.
    fn article_for(&self, _key: &str, _words: &str) -> Option<&'static str> {
        None
    }
    fn capitalized(&self, words: &str) -> String {
        crate::text::capitalize(words)
    }
    /// The word as it is spelled inside a sentence.
    fn without_capital(&self, words: Words<'_>, at: usize) -> String {
        words.text(at).to_owned()
    }
}

/// What words before a noun can say of it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Modifier {
    Quality,
    Duration,
    /// The programming language.
    Means,
}

pub(crate) struct Slot {
    /// The token before which new words go.
    pub(crate) at: usize,
    /// The tokens among which such words may stand already.
    pub(crate) reach: Range<usize>,
}

/// The few fixed words that fixes add to a prompt.
pub(crate) struct Labels {
    pub(crate) ban_list: &'static str,
    /// Goal, context, constraints and output.
    pub(crate) sections: [&'static str; 4],
    /// Comes before a reference to a file.
    pub(crate) see: &'static str,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum PartOfSpeech {
    Noun,
    Verb,
    Adjective,
    Adverb,
    /// A word of grammar.
    Function,
}

impl PartOfSpeech {
    pub(super) const fn bit(self) -> u8 {
        1 << self as u8
    }
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Word<'d> {
    /// The key of its dictionary form. Empty for a word that only negates.
    pub(crate) lemma: Cow<'d, str>,
    /// Lower case with its diacritics. A polite plural command is spelled as the plain one.
    pub(crate) spelling: Cow<'d, str>,
    pub(crate) endings: Endings,
}

/// What a word's endings say.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Endings {
    pub(crate) is_negated: bool,
    /// The negation is a matter of form: "silmeden önce" is "before deleting".
    pub(crate) is_idiom: bool,
    /// A negated command.
    pub(crate) is_ban: bool,
    /// The name of the act is spelled the same.
    pub(crate) may_be_noun: bool,
    pub(crate) modality: Option<Marker>,
    pub(crate) is_condition: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Relation {
    /// A synonym, or a word that is built on the same one.
    Kin,
    Opposite,
}

/// Words that are polite or soften, and ask for nothing.
#[derive(Debug, Clone, Default)]
pub(crate) struct Courtesy {
    pub(crate) tokens: Range<usize>,
    pub(crate) is_hedge: bool,
    /// The words may also limit or remind, as "just" and "make sure you" do.
    pub(crate) may_matter: bool,
    /// Without it, the question is a command.
    pub(crate) ends_question: bool,
    /// Without it, a hope is a command.
    pub(crate) is_wish: bool,
    /// The command that it stands for, where the courtesy is part of the verb: "özetle" for "özetler misin".
    pub(crate) plain_verb: Option<(String, Word<'static>)>,
    /// The tied parts of a sentence change together, or its grammar would break.
    pub(crate) is_tied: bool,
}

impl Courtesy {
    pub(super) fn polite(tokens: Range<usize>) -> Self {
        Self { tokens, ..Self::default() }
    }

    pub(super) fn hedge(tokens: Range<usize>) -> Self {
        Self { tokens, is_hedge: true, ..Self::default() }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Polarity {
    Positive,
    Negative,
}

/// A command or a ban.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Order {
    /// Where its clause starts, if another comes before it.
    pub(crate) start: usize,
    /// "No tables" has none, and "don't worry" none that names any work.
    pub(crate) verb: Option<usize>,
    pub(crate) polarity: Polarity,
}

/// One prohibition, such as "never log tokens".
#[derive(Debug, Clone)]
pub(crate) struct Ban {
    /// With the words that forbid, without any joining word before them.
    pub(crate) tokens: Range<usize>,
    pub(crate) verb: usize,
    /// The verb as a command: "use" for "avoid using".
    pub(crate) plain_verb: String,
}

#[derive(Debug, Clone, Copy)]
pub(crate) enum Asked {
    /// With the position of the word that names it.
    Product(super::Product, usize),
    Explanation,
}

#[derive(Debug, Clone, Copy)]
pub(crate) enum AnswerForm {
    BulletedList,
    NumberedList,
    Prose,
    Diff,
    /// A fenced block in the named language.
    Code(&'static str),
}
