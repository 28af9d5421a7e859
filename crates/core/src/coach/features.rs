//! What the classifier is told about a draft. Any change here needs new weights: see `tests/training`.

use super::survey::Survey;
use super::task::Task;
use super::{Intent, clues};
use crate::analysis::{Document, Sentence};
use crate::lang::Class;
use crate::text::{TokenKind, is_capitalized};

/// Words that share this many letters count as related, which serves both languages' endings.
const STEM_LETTERS: usize = 5;
const SHORT_STEM_LETTERS: usize = 4;
const ENDING_LETTERS: usize = 3;
/// What each fact weighs against all the words together.
const FACT_VALUE: f32 = 0.1;

/// The names of all that is true of a draft.
#[derive(Debug, Default)]
pub struct Features {
    /// Its words and pairs of words. They share one unit of weight, so that a long draft cannot drown the facts.
    words: Vec<String>,
    /// What the analysis found.
    facts: Vec<String>,
    /// How much it says, which means something else in each task.
    amounts: Vec<String>,
}

impl Features {
    /// Those of a draft that holds no answers.
    pub fn of_text(text: &str) -> Self {
        let document = Document::parse(text, None);
        Self::of(&document, &Survey::of(&document))
    }

    pub(super) fn of(document: &Document<'_>, survey: &Survey) -> Self {
        let mut features = Self::default();
        let tokens = survey.telling_tokens().filter_map(|(sentence, at)| Some((document.sentence(sentence)?, at)));
        features.read(&tokens.collect::<Vec<_>>());
        let facts = &mut features.facts;
        facts.push("always".to_owned());
        facts.extend(survey.details.iter_names().map(|(name, _)| format!("has={}", name.to_lowercase())));
        facts.push(format!("lists={}", survey.votes.winner()));
        for intent in Intent::ALL {
            facts.extend(steps(&format!("votes-{intent}"), survey.votes.weight(intent), &[1, 2, 4, 7, 12]));
            facts.extend(survey.votes.names_product(intent).then(|| format!("asks-for={intent}")));
        }
        let amounts = &mut features.amounts;
        amounts.extend(steps("words", survey.content_words, &[2, 3, 4, 5, 7, 9, 12, 16, 22, 32]));
        amounts.extend(steps("particulars", survey.particulars, &[1, 2, 3, 5]));
        amounts.extend(steps("details", survey.details.iter().count(), &[2, 3, 4, 6]));
        amounts.extend(steps("constraints", survey.constraints, &[1, 2]));
        amounts.extend(steps("statements", survey.statements, &[1, 2]));
        for names in [&mut features.words, &mut features.facts, &mut features.amounts] {
            names.sort_unstable();
            names.dedup();
        }
        features
    }

    fn read(&mut self, tokens: &[(Sentence<'_>, usize)]) {
        let (mut last_word, mut last_shape) = ("^".to_owned(), "^".to_owned());
        let (mut commas, mut numbers, mut rare_words) = (0, 0, 0);
        let mut fields = Vec::new();
        for (position, &(sentence, at)) in tokens.iter().enumerate() {
            let (key, shape) = (sentence.key(at), shape(sentence, at));
            let word = if sentence.is_word(at) { start_of(key, STEM_LETTERS).to_owned() } else { shape.clone() };
            commas += usize::from(key == ",");
            numbers += usize::from(sentence.kind(at) == Some(TokenKind::Number));
            rare_words += usize::from(shape == "<name>" || shape == "<unknown>");
            if sentence.is_word(at) {
                self.words.extend([
                    key.to_owned(),
                    format!("{word}-"),
                    format!("{}--", start_of(key, SHORT_STEM_LETTERS)),
                ]);
                self.words.push(format!("-{}", end_of(key, ENDING_LETTERS)));
                fields.extend(clues::fields(sentence, at));
            } else {
                self.facts.push(format!("token={shape}"));
            }
            self.words.extend([format!("{last_word}+{word}"), format!("{last_shape}+{shape}")]);
            if position == 0 {
                self.facts.push(format!("first={word}"));
            }
            if sentence.goal_verb() == Some(at) {
                self.facts.push(format!("verb={word}"));
            }
            if at == 0 {
                self.facts.push(format!("mood={:?}", sentence.mood()).to_lowercase());
            }
            if sentence.protection(at).is_some() {
                self.amounts.extend(steps("pasted", sentence.text(at).len(), &[1, 20, 60]));
            }
            (last_word, last_shape) = (word, shape);
        }
        if let Some(&(sentence, at)) = tokens.iter().rfind(|(sentence, at)| sentence.is_word(*at)) {
            self.facts.push(format!("last={}", start_of(sentence.key(at), STEM_LETTERS)));
        }
        // What is asked for stands near the verb.
        let mut by_weight = fields.iter().copied();
        let is_verb_last = tokens.first().is_some_and(|(sentence, _)| sentence.grammar().verb_comes_last());
        let chief = if is_verb_last { by_weight.next_back() } else { by_weight.next() };
        self.facts.push(format!("chief-field={}", chief.unwrap_or("none")));
        fields.sort_unstable();
        for same in fields.chunk_by(|one, other| one == other) {
            self.facts.extend(steps(&format!("field-{}", same[0]), same.len(), &[1, 2, 3]));
            self.facts.extend((2 * same.len() >= fields.len()).then(|| format!("main-field={}", same[0])));
        }
        self.amounts.extend(steps("commas", commas, &[1, 2, 4]));
        self.amounts.extend(steps("numbers", numbers, &[1, 2, 4]));
        self.amounts.extend(steps("rare", rare_words, &[1, 2, 4]));
    }

    /// Each name with its value. Once the task is known, it is a feature too.
    pub fn values(&self, task: Option<Task>) -> Vec<(String, f32)> {
        let word_value = 1.0 / (self.words.len().max(1) as f32).sqrt();
        let of_task = task.into_iter().flat_map(|task| {
            self.amounts.iter().map(move |amount| format!("{task}&{amount}")).chain([format!("task={task}")])
        });
        let facts = self.facts.iter().chain(&self.amounts).cloned().chain(of_task).map(|fact| (fact, FACT_VALUE));
        self.words.iter().map(|word| (word.clone(), word_value)).chain(facts).collect()
    }
}

/// A word of grammar stands for itself, and any other token for its kind, so that "in Lisbon" is like "in Oslo".
fn shape(sentence: Sentence<'_>, at: usize) -> String {
    match sentence.kind(at) {
        Some(TokenKind::Number) => "<number>".to_owned(),
        Some(TokenKind::Protected(protection)) => format!("<{protection:?}>").to_lowercase(),
        Some(TokenKind::Word) if !sentence.is(at, Class::FUNCTION) => {
            if at > 0 && is_capitalized(sentence.text(at)) {
                "<name>".to_owned()
            } else if let Some(part) = sentence.part_of_speech(at).filter(|_| sentence.is_known(at)) {
                format!("<{part:?}>").to_lowercase()
            } else {
                "<unknown>".to_owned()
            }
        }
        _ => start_of(sentence.key(at), STEM_LETTERS).to_owned(),
    }
}

/// A feature for each step that an amount reaches.
fn steps(name: &str, amount: usize, steps: &[usize]) -> Vec<String> {
    steps.iter().filter(|&&step| amount >= step).map(|step| format!("{name}>={step}")).collect()
}

fn start_of(key: &str, letters: usize) -> &str {
    key.char_indices().nth(letters).map_or(key, |(end, _)| &key[..end])
}

fn end_of(key: &str, letters: usize) -> &str {
    key.char_indices().nth_back(letters - 1).map_or(key, |(start, _)| &key[start..])
}
