//! The rows of `secrets.tsv`, read on first use.

use std::borrow::Cow;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::names::Name;
use crate::text::key_of;

pub(super) struct Signs {
    /// By a name's last word: the word that must come before it, if any, and what it names.
    pub(super) names: FxHashMap<&'static str, Vec<(Option<&'static str>, Name)>>,
    pub(super) prefixes: Row,
    pub(super) glued: Row,
    pub(super) attributes: Row,
    pub(super) harmless: Row,
    pub(super) schemes: Row,
    pub(super) flags: Row,
    pub(super) copulas: Row,
    pub(super) users: Row,
    pub(super) setting: Row,
    pub(super) keywords: Row,
    pub(super) grammar: Row,
    pub(super) states: Row,
    pub(super) samples: Row,
    pub(super) telltales: Row,
    pub(super) stock: Row,
}

pub(super) struct Row(Vec<&'static str>);

pub(super) static SIGNS: LazyLock<Signs> = LazyLock::new(|| {
    let mut names: FxHashMap<_, Vec<_>> = FxHashMap::default();
    for (sign, name) in [("password", Name::Password), ("token", Name::Token), ("vague", Name::Vague)] {
        for spelling in Row::of(sign).iter() {
            let (first, last) = spelling.split_once(' ').map_or((None, spelling), |(first, last)| (Some(first), last));
            names.entry(last).or_default().push((first, name));
        }
    }
    Signs {
        names,
        prefixes: Row::of("prefix"),
        glued: Row::of("glued"),
        attributes: Row::of("attribute"),
        harmless: Row::of("harmless"),
        schemes: Row::of("scheme"),
        flags: Row::of("flag"),
        copulas: Row::of("copula"),
        users: Row::of("user"),
        setting: Row::of("setting"),
        keywords: Row::of("keyword"),
        grammar: Row::of("grammar"),
        states: Row::of("state"),
        samples: Row::of("sample"),
        telltales: Row::of("telltale"),
        stock: Row::of("stock"),
    }
});

impl Row {
    fn of(sign: &str) -> Self {
        let rows = include_str!("../../data/secrets.tsv").lines();
        let rows = rows.filter_map(|row| row.strip_prefix(sign)?.strip_prefix('\t')?.split('\t').next());
        Self(rows.flat_map(|row| row.split(" | ")).collect())
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &'static str> {
        self.0.iter().copied()
    }

    /// In any case.
    pub(super) fn has(&self, word: &str) -> bool {
        self.0.contains(&&*folded(word))
    }
}

/// The look-up key of a word. Most words are their own.
pub(super) fn folded(word: &str) -> Cow<'_, str> {
    if word.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase()) {
        word.into()
    } else {
        key_of(word).into()
    }
}
