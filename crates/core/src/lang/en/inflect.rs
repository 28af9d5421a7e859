//! Word forms.

use crate::lang::{Class, Language};

/// "use" for "using", "commit" for "committing". Only for listed verbs, since spelling alone cannot tell.
pub(crate) fn base_of_gerund(key: &str) -> Option<String> {
    let stem = key.strip_suffix("ing")?;
    let mut last_two = stem.chars().rev();
    let undoubled =
        last_two.next().filter(|&last| last_two.next() == Some(last)).and_then(|last| stem.strip_suffix(last));
    let forms = [Some(stem.to_owned()), Some(format!("{stem}e")), undoubled.map(str::to_owned)];
    forms.into_iter().flatten().find(|form| Language::English.class(form).contains(Class::VERB) && form != "be")
}

/// "a" or "an" before a lower-case word, by its sound.
pub(crate) fn indefinite_article(word: &str) -> &'static str {
    let starts = |prefixes: &[&str]| prefixes.iter().any(|prefix| word.starts_with(prefix));
    let has_silent_h = starts(&["honest", "honor", "honour", "hour", "heir"]);
    let is_negated = starts(&["unim", "unin", "unid"]);
    let sounds_like_y_or_w = starts(&["uni", "use", "usu", "usa", "uti", "ubi", "eu", "one-", "unani"]) && !is_negated;
    if has_silent_h || (word.starts_with(['a', 'e', 'i', 'o', 'u']) && !sounds_like_y_or_w) { "an" } else { "a" }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gerunds_give_their_verbs() {
        let bases = ["using", "committing", "adding", "making", "calling", "running", "string"].map(base_of_gerund);
        let expected = [Some("use"), Some("commit"), Some("add"), Some("make"), Some("call"), Some("run"), None];
        assert_eq!(bases.each_ref().map(Option::as_deref), expected);
    }

    #[test]
    fn the_article_goes_by_sound() {
        let words = ["old", "honest", "unusual", "uninformed", "useful", "unique", "european", "hard"];
        assert_eq!(words.map(indefinite_article), ["an", "an", "an", "an", "a", "a", "a", "a"]);
    }
}
