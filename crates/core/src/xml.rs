//! The flat XML that `compile` writes and `verify` reads back.

use crate::analysis::Document;
use crate::lang::Class;
use crate::lang::Sign;
use crate::{Edit, Rule};

const TAGS: [&str; 6] = ["task", "coverage", "active_stage", "deliver", "exclude", "rule"];
const CDATA: (&str, &str) = ("<![CDATA[", "]]>");
const ENTITIES: [(&str, &str); 3] = [("&", "&amp;"), ("<", "&lt;"), (">", "&gt;")];

/// A well-formed element. Its text stays byte for byte, in CDATA if need be, unless it could pass for one of our
/// tags or end the CDATA: then it is escaped.
pub(crate) fn element(name: &str, text: &str, newline: &str) -> String {
    let could_forge = text.contains(CDATA.1)
        || text.split('<').skip(1).any(|rest| {
            let name = rest.trim_start().trim_start_matches('/').trim_start().as_bytes();
            TAGS.iter().any(|tag| name.get(..tag.len()).is_some_and(|start| start.eq_ignore_ascii_case(tag.as_bytes())))
        });
    if could_forge {
        let escaped = ENTITIES.iter().fold(text.to_owned(), |text, (plain, entity)| text.replace(plain, entity));
        format!("<{name}>{newline}{escaped}{newline}</{name}>")
    } else if text.contains(['<', '&']) {
        format!("<{name}>{}{newline}{text}{newline}{}</{name}>", CDATA.0, CDATA.1)
    } else {
        format!("<{name}>{newline}{text}{newline}</{name}>")
    }
}

/// The edits that turn such elements back into plain text. `None` if `text` is anything else.
pub(crate) fn unwrapping(text: &str) -> Option<Vec<Edit>> {
    let mut edits = Vec::new();
    let mut done = 0;
    let mut rest = text.trim_start();
    while !rest.is_empty() {
        let (name, inside) = rest.strip_prefix('<')?.split_once('>').filter(|(name, _)| TAGS.contains(name))?;
        let (content, after) = inside.split_once(&format!("</{name}>"))?;
        let raw = content.strip_prefix(CDATA.0).and_then(|content| content.strip_suffix(CDATA.1));
        let body = raw.unwrap_or(content).trim_start_matches(['\r', '\n']);
        let start =
            text.len() - inside.len() + raw.map_or(0, |_| CDATA.0.len()) + (raw.unwrap_or(content).len() - body.len());
        // Text that only its tag excludes says something that its words do not.
        let lead = if name == "exclude" && !is_negative(body) { "Exclude:\n" } else { "" };
        edits.push(Edit::new(Rule::Filler, done..start, format!("{}{lead}", if done == 0 { "" } else { "\n\n" })));
        for (at, _) in body.match_indices('&').filter(|_| raw.is_none()) {
            let entity = ENTITIES.iter().find(|(_, entity)| body[at..].starts_with(entity));
            edits.extend(
                entity.map(|(plain, entity)| Edit::new(Rule::Filler, start + at..start + at + entity.len(), *plain)),
            );
        }
        done = start + body.trim_end().len();
        rest = after.trim_start();
    }
    edits.push(Edit::new(Rule::Filler, done..text.len(), ""));
    Some(edits).filter(|_| done > 0)
}

fn is_negative(text: &str) -> bool {
    let document = Document::parse(text, None);
    document.sentence(0).is_some_and(|first| {
        first.forbids() || first.has(Class::NEGATION | Class::REFUSING) || first.has_sign(Sign::Exclusion)
    })
}
