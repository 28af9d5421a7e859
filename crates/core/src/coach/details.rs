//! The things that a prompt can settle.

use crate::analysis::Sentence;
use crate::lang::{Class, Sign, Table, Unit};
use crate::text::{Protection, TokenKind};

bitflags::bitflags! {
    /// Named as in `details.tsv`. Those up to `TARGET_LANGUAGE` have a question; the rest only count in scores.
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
    pub(super) struct Details: u64 {
        const LANGUAGE = 1;
        const RUNTIME = 1 << 1;
        const INPUT_SHAPE = 1 << 2;
        const EXPECTED_OUTPUT = 1 << 3;
        const LENGTH = 1 << 4;
        const TONE = 1 << 5;
        const AUDIENCE = 1 << 6;
        const FORMAT = 1 << 7;
        const ASPECT_RATIO = 1 << 8;
        const STYLE = 1 << 9;
        const LIGHTING = 1 << 10;
        const SUBJECT = 1 << 11;
        const DURATION = 1 << 12;
        const CAMERA = 1 << 13;
        const MOTION = 1 << 14;
        const SETTING = 1 << 15;
        const GENRE = 1 << 16;
        const MOOD = 1 << 17;
        const VOICE_TYPE = 1 << 18;
        const DEPTH = 1 << 19;
        const CITATIONS = 1 << 20;
        const RECENCY = 1 << 21;
        const DATA_SOURCE = 1 << 22;
        const AXES = 1 << 23;
        const DECISION_CONTEXT = 1 << 24;
        const TEXT = 1 << 25;
        const CODE = 1 << 26;
        const ERROR = 1 << 27;
        const PRODUCT = 1 << 28;
        const LEVEL = 1 << 29;
        const GOAL = 1 << 30;
        const PLACE = 1 << 31;
        const BUDGET = 1 << 32;
        const DATES = 1 << 33;
        const TIME_AVAILABLE = 1 << 34;
        const PEOPLE = 1 << 35;
        const PREFERENCES = 1 << 36;
        const SITUATION = 1 << 37;
        const MODEL = 1 << 38;
        const OPTIONS = 1 << 39;
        const FOCUS = 1 << 40;
        const RECIPIENT = 1 << 41;
        const BACKGROUND = 1 << 42;
        const TARGET_LANGUAGE = 1 << 43;
        const REASON = 1 << 44;
        const EXAMPLE = 1 << 45;
        const EDGE_CASE = 1 << 46;
        const CONSTRAINT = 1 << 47;
        const LAYOUT = 1 << 48;
        const SPELLING = 1 << 49;
        const FRAME = 1 << 50;
        const WORDING = 1 << 51;
        const ANSWER = 1 << 52;
        const MEDIA_SPEC = 1 << 53;
        const COURTESY = 1 << 54;
        /// Code, data or a text to work on.
        const MATERIAL = 1 << 55;
        /// A path or a URL.
        const REFERENCE = 1 << 56;
        /// A length as a number.
        const MEASURE = 1 << 57;
        const ANSWER_LANGUAGE = 1 << 58;
        const COMMON_NAME = 1 << 59;
    }
}

impl Details {
    pub(super) fn count_among(self, wanted: Self) -> usize {
        (self & wanted).bits().count_ones() as usize
    }

    /// What a token settles through its kind, its class or its neighbours, as opposed to a listed phrase.
    pub(super) fn shown_by(sentence: Sentence<'_>, at: usize) -> Self {
        match sentence.kind(at) {
            Some(TokenKind::Number) => Self::of_digits(sentence, at) | Self::of_quantity(sentence, at + 1),
            Some(TokenKind::Word) => Self::of_word(sentence, at),
            Some(TokenKind::Protected(protection)) => {
                Self::of_protected(sentence, at, protection) | Self::of_error_name(sentence.text(at))
            }
            Some(TokenKind::Punctuation) if sentence.text(at).contains(['$', '€', '£', '₺']) => Self::BUDGET,
            _ => Self::empty(),
        }
    }

    fn of_word(sentence: Sentence<'_>, at: usize) -> Self {
        if let Some(number) = sentence.phrase(at, Table::Numbers) {
            Self::of_quantity(sentence, number.end)
        } else if sentence.is(at, Class::FORMAT) && !sentence.is_definite(at) {
            Self::FORMAT
        } else if sentence.is(at, Class::ANSWER_SIZE) && !sentence.signals(at, Sign::NoLength) {
            Self::LENGTH | Self::DEPTH
        } else if sentence.is(at, Class::READER)
            && sentence.grammar().governors(at, 3).any(|near| sentence.signals(near, Sign::Recipient))
        {
            Self::AUDIENCE
        } else if at > 0 && matches!(sentence.text(at), "Go" | "C" | "R") {
            Self::LANGUAGE
        } else if sentence.noun(at, Table::Languages).is_some() {
            Self::TARGET_LANGUAGE
        } else {
            Self::of_error_name(sentence.text(at))
        }
    }

    /// `TypeError` and `NullPointerException` say what went wrong; "an error" does not.
    fn of_error_name(text: &str) -> Self {
        let is_named = |ending: &str| text.find(ending).is_some_and(|at| text[..at].ends_with(char::is_alphabetic));
        if is_named("Error") || is_named("Exception") { Self::ERROR } else { Self::empty() }
    }

    fn of_digits(sentence: Sentence<'_>, at: usize) -> Self {
        let digits = sentence.text(at);
        let is_side = |side: &str| side.parse().is_ok_and(|side: u8| side <= 21) && !side.starts_with('0');
        let is_size =
            digits.len() >= 3 && sentence.key(at + 1).strip_prefix('x').is_some_and(|rest| rest.parse::<u16>().is_ok());
        if is_size || digits.split_once(':').is_some_and(|(width, height)| is_side(width) && is_side(height)) {
            Self::ASPECT_RATIO
        } else if digits.get(..4).and_then(|year| year.parse().ok()).is_some_and(|year| (1900..2100).contains(&year)) {
            Self::RECENCY
        } else {
            Self::empty()
        }
    }

    /// The unit may stand a word or two after its number: "100-word", "3 short paragraphs".
    fn of_quantity(sentence: Sentence<'_>, after_number: usize) -> Self {
        let of_unit = |at: usize| match sentence.noun_role(at).map(|(unit, _)| unit.value) {
            Some(Unit::Second | Unit::Minute | Unit::Hour) => {
                Some(Self::DURATION | Self::LENGTH | Self::TIME_AVAILABLE)
            }
            Some(Unit::Day | Unit::Week) => Some(Self::DATES),
            Some(Unit::Year | Unit::Month) => Some(Self::RECENCY),
            _ => sentence.is(at, Class::LENGTH).then_some(Self::LENGTH | Self::DEPTH | Self::MEASURE),
        };
        (after_number..after_number + 3).find_map(of_unit).unwrap_or_default()
    }

    fn of_protected(sentence: Sentence<'_>, at: usize, protection: Protection) -> Self {
        match protection {
            _ if is_blank_form(sentence.text(at)) => Self::empty(),
            Protection::Fence | Protection::Code if is_pasted(sentence, at) => {
                Self::MATERIAL | Self::CODE | Self::LANGUAGE | Self::INPUT_SHAPE | Self::DATA_SOURCE
            }
            Protection::Data | Protection::Material => {
                Self::MATERIAL | Self::TEXT | Self::INPUT_SHAPE | Self::DATA_SOURCE
            }
            Protection::Quotation if is_pasted(sentence, at) => Self::MATERIAL | Self::TEXT | Self::SUBJECT,
            Protection::Quotation | Protection::Template => Self::SUBJECT,
            Protection::Path | Protection::Url => Self::REFERENCE,
            Protection::Identifier if sentence.text(at) == "--ar" => Self::ASPECT_RATIO,
            _ => Self::empty(),
        }
    }
}

/// Whether a protected span is a body of text, and no mere name or phrase.
pub(super) fn is_pasted(sentence: Sentence<'_>, at: usize) -> bool {
    const LONGEST_PHRASE: usize = 80;
    let text = sentence.text(at);
    (sentence.block().is_protected() || text.len() > LONGEST_PHRASE) && text.contains(char::is_alphanumeric)
}

/// Labels and placeholders alone, which follow "review this" as a handed-over text would.
pub(super) fn is_blank_form(text: &str) -> bool {
    text.lines().all(|line| {
        let value = line.split_once(':').map_or(line, |(_, value)| value).trim();
        value.is_empty()
            || (value.starts_with(['<', '[']) && value.ends_with(['>', ']']) && !value.contains(['/', ',', '"']))
    })
}
