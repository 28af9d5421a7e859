//! Lists that hold in any language. Each becomes an enum of its signs, and the spellings of each sign.

use std::collections::BTreeMap;

use crate::{Result, lists, write};

pub(crate) fn compile(list: &str, type_name: &str) -> Result<()> {
    let mut signs: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for line in lists::read(".", list)? {
        signs.entry(lists::variant(&line.value)).or_default().push(line.entry);
    }
    let variants = signs.keys().map(String::as_str).collect::<Vec<_>>().join(", ");
    let spellings = signs.values().map(|spellings| format!("&{spellings:?}")).collect::<Vec<_>>().join(", ");
    let code = format!(
        "#[derive(Clone, Copy)]\npub(super) enum {type_name} {{ {variants} }}\n\
         static SPELLINGS: [&[&str]; {}] = [{spellings}];\n",
        signs.len()
    );
    write(&format!("{list}.rs"), code)
}
