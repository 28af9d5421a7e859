//! Courtesy before a command: "please", "could you", "I want you to", in any chain.

use super::commands::{Evidence, is_command_at, verb_evidence};
use crate::lang::{Class, Courtesy, Opener, Sign, Words};

/// What a chain of openers holds so far.
#[derive(Debug, Clone, Copy, Default)]
struct Chain {
    is_polite: bool,
    asks: bool,
    supposes: bool,
    is_question: bool,
    /// It ends in a phrase that takes "to" and a verb.
    governs_verb: bool,
    helps: bool,
    wishes: bool,
    restricts: bool,
    ensures: bool,
    /// It holds "maybe" with no question before it, which makes the command optional.
    wavers: bool,
}

impl Chain {
    fn with(mut self, role: Opener) -> Self {
        match role {
            Opener::Polite => self.is_polite = true,
            Opener::Ask => (self.asks, self.is_question) = (true, true),
            Opener::Suppose => (self.supposes, self.is_question) = (true, true),
            Opener::Request | Opener::Plea => (self.governs_verb, self.is_question) = (true, true),
            Opener::Wish => (self.wishes, self.governs_verb) = (true, true),
            Opener::Want => self.governs_verb = true,
            Opener::Help => (self.helps, self.governs_verb) = (true, true),
            Opener::Only => self.restricts = true,
            Opener::Ensure => self.ensures = true,
            Opener::Softener => self.wavers |= !self.is_question,
            _ => {}
        }
        self
    }

    fn is_courtesy_alone(self) -> bool {
        self.is_polite && !(self.is_question || self.governs_verb || self.restricts || self.ensures)
    }
}

/// The longest chain at `start` that leaves a command behind. A safe cut beats a longer unsafe one.
pub(super) fn at(sentence: Words<'_>, start: usize, earlier: &[Courtesy]) -> Option<Courtesy> {
    sentence.role::<Opener>(start)?;
    let position = Position::of(sentence, start, earlier)?;
    let (mut chain, mut end) = (Chain::default(), start);
    let mut best: Option<Courtesy> = None;
    while let Some(opener) = sentence.role::<Opener>(end) {
        chain = chain.with(opener.value);
        end = opener.end
            + usize::from(sentence.key(opener.end) == "," && matches!(opener.value, Opener::Polite | Opener::Hedge));
        let Some(is_safe) = judge(sentence, chain, end, position) else { continue };
        if is_safe || best.as_ref().is_none_or(|shorter| shorter.may_matter) {
            best = Some(Courtesy {
                is_hedge: !(chain.is_polite || chain.is_question || chain.governs_verb),
                may_matter: !is_safe,
                ends_question: chain.is_question,
                is_wish: chain.wishes,
                ..Courtesy::polite(start..end)
            });
        }
    }
    best
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Position {
    SentenceStart,
    /// After a comma or a dash.
    ClauseStart,
    /// After "and" or "but", where a verb may share its subject with the one before.
    Joined,
}

impl Position {
    fn of(sentence: Words<'_>, at: usize, earlier: &[Courtesy]) -> Option<Self> {
        let is_cut =
            |before: usize| earlier.iter().any(|courtesy| !courtesy.may_matter && courtesy.tokens.contains(&before));
        let is_lead = |before: usize| {
            sentence.is(before, Class::CONNECTIVE) || matches!(sentence.key(before), "," | "always") || is_cut(before)
        };
        let before = at.wrapping_sub(1);
        if (0..at).all(is_lead) {
            Some(Self::SentenceStart)
        } else if matches!(sentence.key(before), "," | ";" | "-" | "--" | "—" | "–") {
            Some(Self::ClauseStart)
        } else {
            sentence.is(before, Class::CONNECTIVE).then_some(Self::Joined)
        }
    }
}

/// Whether the chain before `end` can go: `Some(true)` safely, `Some(false)` at a risk.
fn judge(sentence: Words<'_>, chain: Chain, end: usize, position: Position) -> Option<bool> {
    if chain.wavers || (chain.is_question && wants_yes_or_no(sentence)) {
        return None;
    }
    if sentence.role::<Opener>(end).is_some_and(|next| matches!(next.value, Opener::Ask | Opener::Suppose)) {
        return (chain.is_courtesy_alone() && position == Position::SentenceStart).then_some(true);
    }
    let verb = (end..sentence.len()).find(|&at| !sentence.is(at, Class::ADVERB))?;
    if chain.is_question && goes_on_asking(sentence, verb) {
        return None;
    }
    let is_ban = matches!(sentence.key(verb), "don't" | "dont")
        || sentence.key(end) == "never" && chain.is_courtesy_alone()
        || sentence.reads(verb, &["do", "not"]);
    let is_command = is_command_at(sentence, verb) || (is_ban && !chain.is_question && !chain.governs_verb);
    if chain.ensures {
        return (position == Position::SentenceStart && is_command).then_some(false);
    }
    if chain.is_courtesy_alone() {
        let may_be_verb = position == Position::SentenceStart
            && is_unlisted_verb(sentence, verb)
            && sentence.key(end - 1) != "kindly";
        return (is_command || may_be_verb).then_some(true);
    }
    // Nobody asks whether one is able to parallelize or to minify.
    let names_work =
        ["ize", "ify"].iter().any(|ending| sentence.key(verb).ends_with(ending)) && sentence.key(verb) != "recognize";
    let is_vouched_for = chain.governs_verb || (chain.is_question && (chain.is_polite || names_work));
    if !(is_command || (is_vouched_for && is_unlisted_verb(sentence, verb))) || !stands_alone(sentence, chain, verb) {
        return None;
    }
    let is_request = chain.is_polite
        || (!chain.supposes && (!chain.asks || chain.helps || names_work || asks_for_work(sentence, verb)));
    let fits_position = match position {
        Position::SentenceStart => true,
        Position::ClauseStart => {
            (chain.is_question || chain.governs_verb) && !chain.helps && follows_preamble(sentence)
        }
        Position::Joined => false,
    };
    if !is_request || !fits_position || (chain.helps && !is_delegable(sentence, verb)) {
        return None;
    }
    if chain.restricts {
        // Beside anything else that the prompt says, "just" may set this command against it.
        let runs_recipe = sentence.text(0) == "just" && sentence.len() == 2;
        let is_restrictive = runs_recipe || sentence.is(verb, Class::OUTPUT_VERB) || sentence.has(Class::NEGATION);
        return (!is_restrictive).then_some(sentence.index == 0);
    }
    Some(true)
}

/// After "would you please", the courtesy may go on: "mind updating", "care to", "be able to".
fn goes_on_asking(sentence: Words<'_>, verb: usize) -> bool {
    match sentence.key(verb) {
        "mind" => !sentence.is(verb + 1, Class::DETERMINER),
        "care" => sentence.key(verb + 1) == "to",
        "be" => matches!(sentence.key(verb + 1), "able" | "willing" | "available" | "happy"),
        _ => false,
    }
}

/// "Can you write a test?" asks for one. "Can you write code?" and "can you write to a closed channel?" ask what
/// is possible.
fn asks_for_work(sentence: Words<'_>, verb: usize) -> bool {
    let is_skill = sentence.is(verb, Class::PRODUCING)
        && verb + 2 == sentence.body_len()
        && !sentence.is(verb + 1, Class::FUNCTION)
        && sentence.is_word(verb + 1);
    let is_about_anyone = (sentence.key(verb + 1) == "your" && !sentence.has(Class::GENERIC | Class::MATERIAL))
        || sentence.reads(verb, &["make", "money"])
        || (sentence.key(verb + 1) == "to" && !sentence.is(verb + 2, Class::PRONOUN));

    sentence.is(verb, Class::REQUEST) && !is_skill && !is_about_anyone
}

/// "Can you fix it in one line? If not, stop." and "Ask yourself: can you explain it?" are real questions.
fn wants_yes_or_no(question: Words<'_>) -> bool {
    let takes_answer = |next: Words<'_>| {
        let branches = next.key(0) == "if"
            && match next.key(1) {
                "yes" | "so" | "no" | "not" => matches!(next.key(2), "," | ":" | "then"),
                "you" => matches!(next.key(2), "can" | "can't" | "cannot") && next.key(3) == ",",
                _ => false,
            };
        branches || (0..next.len()).any(|at| next.reads(at, &["yes", "or", "no"]))
    };
    let poses = |lead_in: Words<'_>| {
        lead_in.end_mark() == ":"
            && matches!(
                lead_in.key(lead_in.body_len().wrapping_sub(1)),
                "yourself" | "ask" | "check" | "consider" | "test"
            )
    };
    question.next().is_some_and(takes_answer) || question.previous().is_some_and(poses)
}

/// A lower-case word with an object, of which nothing says that it is no verb.
fn is_unlisted_verb(sentence: Words<'_>, at: usize) -> bool {
    verb_evidence(sentence, at) >= Evidence::Possible
        // In "Please build is failing", the two words are a name.
        && !sentence.is(at + 1, Class::COPULA)
        && sentence.text(at) == sentence.key(at)
        && sentence.key(at) != "understand"
        && at + 1 < sentence.body_len()
}

/// Whether the rest of the sentence still parses once the chain is gone.
fn stands_alone(sentence: Words<'_>, chain: Chain, verb: usize) -> bool {
    let is_bare_plea = sentence.key(verb) == "help" && verb + 2 >= sentence.body_len();
    if is_bare_plea || (sentence.is_question() && !chain.is_question) {
        return false;
    }
    (verb + 1..sentence.len()).all(|at| {
        let is_joined =
            sentence.is(at - 1, Class::CONJUNCTION) || matches!(sentence.key(at - 1), "," | ";" | "-" | "—");
        let asks_again = (sentence.is(at, Class::AUXILIARY) && sentence.is(at + 1, Class::PRONOUN | Class::DETERMINER))
            || (sentence.is(at, Class::QUESTION)
                && sentence.is(at + 1, Class::AUXILIARY)
                && sentence.key(at) != "which")
            || (sentence.key(at - 1) == "or" && sentence.key(at) == "not");
        let shares_to = (sentence.key(at) == "to" && sentence.is(at + 1, Class::VERB | Class::ADVERB))
            || (sentence.key(at) == "not" && (sentence.key(at + 1) == "to" || sentence.is(at + 1, Class::VERB)))
            || (sentence.key(at) == "that" && sentence.key(at - 1) == "and");
        // "…, not me" and "… and Sam to review it" set somebody against "you".
        let names_another = (sentence.key(at) == "not"
            && (sentence.is(at + 1, Class::PRONOUN) || sentence.key(at.wrapping_sub(2)) == "yourself"))
            || (sentence.stands_out(at) && sentence.key(at + 1) == "to" && sentence.is(at + 2, Class::VERB));
        !(is_joined && ((chain.is_question && asks_again) || (chain.governs_verb && (shares_to || names_another))))
    })
}

/// "If it fails, can you retry?" is a request; "What, can you tell me, is it?" is not.
fn follows_preamble(sentence: Words<'_>) -> bool {
    !sentence.is(0, Class::AUXILIARY) && (!sentence.is(0, Class::QUESTION) || sentence.is(0, Class::SUBORDINATOR))
}

/// "Help me fix it" hands the work over; "help me fix it and understand why" or "... myself" does not.
fn is_delegable(sentence: Words<'_>, verb: usize) -> bool {
    let keeps_a_part = |at: usize| {
        matches!(sentence.key(at), "myself" | "own" | "understand" | "learn" | "better" | "faster" | "by" | "more")
            || (sentence.key(at - 1) == "and" && sentence.is(at, Class::VERB) && !sentence.is(at, Class::DELEGABLE))
    };
    // "Help me fix my posture" and "help me write my essay" are the user's own to do.
    let is_personal = sentence.key(verb + 1) == "my"
        && (sentence.is(verb, Class::PRODUCING)
            || (sentence.key(verb) == "fix" && !sentence.has(Class::MATERIAL | Class::NAME)));
    let near = sentence.index.saturating_sub(2)..=sentence.index + 2;
    let wants_coaching = near.filter_map(|index| sentence.prompt.words(index)).any(|it| it.has_sign(Sign::Coached));
    sentence.is(verb, Class::DELEGABLE)
        && !(is_personal || wants_coaching || (verb + 1..sentence.len()).any(keeps_a_part))
}
