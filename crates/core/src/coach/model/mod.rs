//! Holds a model's rewrite to the draft. It may add, but not answer, lose, alter or invent.

mod answers;
mod inventions;
mod losses;
mod proposal;
mod rejection;
mod request;
mod verbs;
mod vocabulary;

pub use rejection::Rejection;

use super::notes::Note;
use super::{EnhanceOptions, Enhancement, Intent, ModelQuestion};
use crate::Language;
use crate::analysis::{Document, Sentence};
use crate::guard::Draft;
use crate::lang::Class;
use crate::mask::Masked;
use crate::redaction::redacted;
use crate::reply::clean_reply;
use proposal::Proposal;
use vocabulary::{Vocabulary, content_words};

impl Enhancement {
    /// This offline result for `text` and `options`, with the rewrite from a model's raw `reply` in its place.
    ///
    /// The reply may hold the placeholders of [`Masked::answered`], which are restored. A rejection quotes no secret.
    ///
    /// # Errors
    /// When the reply holds no rewrite, or one that changes the request.
    #[doc(hidden)]
    pub fn with_model_reply(
        &self,
        text: &str,
        options: &EnhanceOptions,
        source: &str,
        reply: &str,
    ) -> Result<Self, Rejection> {
        let proposal = Proposal::parse(reply)?;
        let answers = options.labelled_answers();
        let masked = Masked::answered(text, &answers);
        let mut options = options.clone();
        options.answers.values_mut().for_each(|answer| *answer = masked.mask(answer));
        // What looks like a wrapper is part of the rewrite if the draft has one too.
        let is_bare = clean_reply(text) == text.trim();
        let rewrite = masked.mask(if is_bare { clean_reply(&proposal.rewrite) } else { proposal.rewrite.trim() });

        let draft = Draft::new(masked.text(), options.language);
        let intent = proposal.intent.filter(|_| self.intent == Intent::General).unwrap_or(self.intent);
        let additions = check(&draft, &options, intent, &rewrite)?;
        let is_foreign = draft.document.language.is_none();
        // A placeholder would mean nothing to the user, and the secret that it stands for must not be shown.
        let is_open = |question: &ModelQuestion| {
            (!self.ready || is_foreign)
                && !options.given_answers().any(|(key, _)| key.to_lowercase() == question.key.to_lowercase())
                && [&question.key, &question.text].into_iter().all(|text| masked.restore(text) == *text)
        };
        let model_questions: Vec<ModelQuestion> = proposal.questions.into_iter().filter(is_open).collect();
        Ok(Self {
            intent: if is_foreign || self.task.intents().contains(&intent) { intent } else { self.intent },
            ready: self.ready && model_questions.is_empty(),
            scores: proposal.scores.filter(|_| is_foreign).unwrap_or(self.scores),
            questions: self.questions.clone(),
            settled: self.settled.clone(),
            model_questions,
            rewrite: masked.restore(&rewrite),
            additions: redacted(additions.iter().map(|addition| masked.restore(addition)).collect(), &[text, &answers]),
            source: source.to_owned(),
            ..*self
        })
    }
}

/// What a sound rewrite adds.
fn check(draft: &Draft<'_>, options: &EnhanceOptions, intent: Intent, rewrite: &str) -> Result<Vec<String>, Rejection> {
    let original = &draft.document;
    // Read as prose, so that nothing hides in what looks like handed-over text.
    let candidate = Document::parse_as_prose(rewrite, None);
    let answers: Vec<String> = Note::given(options, original.language).into_iter().map(|note| note.text).collect();
    let answers = answers.join("\n");
    let supplied = Document::parse_as_prose(format!("{answers}\n\n{}", original.text), draft.language);
    let (known, written) = (Vocabulary::of(&supplied), Vocabulary::of(&candidate));

    if breaks_off(&candidate) && !breaks_off(original) {
        return Err(Rejection::new("cut-off", "the rewrite stops in the middle of a sentence; finish it"));
    }
    check_language(draft, rewrite)?;
    // A rough draft may show what it is for only once it is rewritten.
    let shown = (intent == Intent::General).then(|| super::enhance(rewrite, &EnhanceOptions::default()).intent);
    let intent = shown.unwrap_or(intent);
    request::check(original, &candidate, intent, &known)?;
    losses::check(draft, &candidate, &written)?;
    answers::check(options, &candidate)?;
    verbs::check(original, &candidate, &written)?;
    inventions::check(&candidate, intent, &known)?;
    Ok(additions(&candidate, &Vocabulary::of(original)))
}

fn breaks_off(document: &Document<'_>) -> bool {
    let ends_open = |last: Sentence<'_>| {
        last.is(last.len() - 1, Class::ARTICLE | Class::CONJUNCTION) && !last.stands_out(last.len() - 1)
    };
    document.sentences().next_back().is_some_and(ends_open)
}

fn check_language(draft: &Draft<'_>, rewrite: &str) -> Result<(), Rejection> {
    let original = &draft.document;
    // A few words with no grammar among them are read as English for want of evidence.
    let is_guess = draft.language.is_none()
        && original.language == Some(Language::DEFAULT)
        && !original.sentences().any(|sentence| sentence.has(Class::FUNCTION | Class::VERB));
    let written = Document::parse(rewrite, None).language;
    if written == original.language || is_guess || written == Document::parse(&*original.text, None).language {
        return Ok(());
    }
    let name = original.language.map_or("the prompt's own language", Language::name);
    Err(Rejection::new("language", format!("the rewrite changes language; write it in {name}")))
}

/// Each sentence that has a word which the draft lacks, with any label on its line.
fn additions(candidate: &Document<'_>, original: &Vocabulary<'_>) -> Vec<String> {
    let is_new = |sentence: &Sentence<'_>| {
        !sentence.is_label() && content_words(*sentence).any(|at| !original.has_word(sentence.text(at)))
    };
    let line = |sentence: Sentence<'_>| {
        let label = sentence.previous().filter(|previous| previous.is_label() && !sentence.starts_line());
        label.into_iter().chain([sentence]).map(|part| part.one_line(0..part.len())).collect::<Vec<_>>().join(" ")
    };
    candidate.sentences().filter(is_new).map(line).collect()
}
