//! What a word processor or a web page puts in place of the spaces and quotes that TOML and JSON need.

pub fn plain(c: char) -> char {
    match c {
        '\u{a0}' | '\u{2007}' | '\u{202f}' => ' ',
        '“' | '”' | '„' => '"',
        '‘' | '’' => '\'',
        _ => c,
    }
}

/// Names the lookalike at which parsing `json` stopped, since nobody would see it. Empty if there is none.
pub fn remark(json: &str, error: &serde_json::Error) -> &'static str {
    let line = json.split('\n').nth(error.line().saturating_sub(1)).unwrap_or_default();
    let found = line.get(error.column().saturating_sub(1)..).and_then(|rest| rest.chars().next());
    match found.filter(|&c| plain(c) != c).map(plain) {
        Some(' ') => ": a non-breaking space stands where a plain one must",
        Some(_) => ": a curly quote stands where a straight one must",
        None => "",
    }
}
