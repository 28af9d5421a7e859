//! Recognises a message that says the agent picked the wrong thing.

const TABLE: &str = include_str!("../../data/corrections.tsv");

/// A correction opens a message. Further in, the same words are more likely part of a new request.
const MAX_CHARS: usize = 300;
const MAX_CLAUSES: usize = 3;

pub(super) fn is_correction(message: &str) -> bool {
    let rows: Vec<(&str, Vec<&str>)> = TABLE.lines().filter(|line| !line.starts_with('#')).filter_map(row).collect();
    let phrases = |wanted: &'static str| {
        rows.iter().filter(move |(place, _)| *place == wanted).flat_map(|(_, phrases)| phrases.iter().copied())
    };
    let mut has_refused = false;
    for clause in opening_clauses(message) {
        let mut rest = clause.as_str();
        let mut opens_with_refusal = false;
        loop {
            let skip = |place| phrases(place).find_map(|word| after_opening(rest, word));
            opens_with_refusal |= skip("refusal").is_some();
            let Some(after) = skip("refusal").or_else(|| skip("lead")) else { break };
            rest = after;
        }
        let opens_with = |place| phrases(place).any(|phrase| after_opening(rest, phrase).is_some());
        let is_end =
            |phrase| rest.strip_suffix(phrase).is_some_and(|before| before.is_empty() || before.ends_with(' '));
        let matches = phrases("whole").any(|phrase| phrase == rest)
            || opens_with("start")
            || phrases("end").any(is_end)
            || ((has_refused || opens_with_refusal) && opens_with("after-refusal"));
        if matches && !opens_with("except") {
            return true;
        }
        // "No problem" and "no errors" refuse nothing.
        has_refused |= opens_with_refusal && rest.is_empty();
    }
    false
}

fn row(line: &str) -> Option<(&str, Vec<&str>)> {
    let mut cells = line.split('\t');
    Some((cells.next()?, cells.next()?.split('|').map(str::trim).collect()))
}

fn after_opening<'a>(clause: &'a str, phrase: &str) -> Option<&'a str> {
    let rest = clause.strip_prefix(phrase)?;
    if rest.is_empty() { Some(rest) } else { rest.strip_prefix(' ') }
}

/// The first clauses of the first line, spelled as the table is. What is quoted counts as one meaningless word.
fn opening_clauses(message: &str) -> Vec<String> {
    let line = message.lines().next().filter(|line| !line.starts_with(['>', '/', '<'])).unwrap_or_default();
    let mut plain = String::new();
    let mut in_quotes = false;
    let mut letters = line.chars().take(MAX_CHARS).peekable();
    while let Some(c) = letters.next() {
        match c {
            '"' | '`' | '“' | '”' => {
                in_quotes = !in_quotes;
                plain.push('_');
            }
            _ if in_quotes => {}
            '\'' | '’' | '\u{300}'..='\u{36f}' => {}
            // The dot of "a.rs" ends nothing.
            '.' | '-' if letters.peek().is_some_and(|next| next.is_alphanumeric()) => plain.push(c),
            '.' | ',' | ';' | ':' | '!' | '?' | '-' | '–' | '—' | '…' => plain.push('\n'),
            _ => plain.extend(c.to_lowercase().take(1).map(without_turkish_marks)),
        }
    }
    let clauses = plain.lines().map(|clause| clause.split_whitespace().collect::<Vec<_>>().join(" "));
    clauses.filter(|clause| !clause.is_empty()).take(MAX_CLAUSES).collect()
}

fn without_turkish_marks(letter: char) -> char {
    match letter {
        'ç' => 'c',
        'ğ' => 'g',
        'ı' => 'i',
        'ö' => 'o',
        'ş' => 's',
        'ü' => 'u',
        _ => letter,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn corrections_are_recognised() {
        for message in [
            "no, not that",
            "No not that one!",
            "I meant the tests",
            "Sorry, I meant `parser.rs`",
            "nope - wrong file",
            "That’s not what I meant.",
            "no, the other one",
            "Wait. You edited the wrong file",
            "hayır, onu değil",
            "HAYIR, ONU DEĞİL",
            "hayir onu degil testi duzelt",
            "Ben parser.rs dosyasını kastettim",
            "yok, diğerini",
            "Yanlış dosya.",
        ] {
            assert!(is_correction(message), "{message}");
        }
    }

    #[test]
    fn look_alikes_are_not() {
        for message in [
            "",
            "no",
            "No, that's fine",
            "no problem, the other tests can wait",
            "No other one is needed",
            "No errors now. The other tests are next",
            "Not that important, but add a test",
            "not this week",
            "I meant to ask: is the cache shared?",
            "I didn't mean to push that",
            "Wrong file permissions break the build",
            "the other one too",
            "Good. Now update the docs, not the tests",
            "Change the label to \"no, not that\"",
            "> no, not that\nReply to this review",
            "Add a test.\n\nI meant every word of the spec.",
            "hayır, teşekkürler",
            "sorun değil",
            "Bu doğru değil mi?",
            "Yanlış dosya adlarını listele",
            "diğerini de düzelt",
            "Hata yok, diğer teste geç",
        ] {
            assert!(!is_correction(message), "{message}");
        }
    }

    #[test]
    fn every_row_has_a_known_place_plain_phrases_and_a_reason() {
        for line in TABLE.lines().filter(|line| !line.starts_with('#')) {
            let (place, phrases) = row(line).unwrap();
            assert!(["refusal", "lead", "whole", "start", "end", "after-refusal", "except"].contains(&place), "{line}");
            assert!(phrases.iter().all(|phrase| opening_clauses(phrase) == [*phrase]), "{line}");
            assert!(line.split('\t').nth(2).is_some_and(|reason| reason.ends_with('.')), "{line}");
        }
    }
}
