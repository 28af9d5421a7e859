//! The few words that fixes add to a prompt, in each language.

use super::Language;

pub(crate) struct Labels {
    /// Heads a list of bans. Turkish items keep their own negation, so that head has none.
    pub(crate) ban_list: &'static str,
    /// Goal, context, constraints and output.
    pub(crate) sections: [&'static str; 4],
    /// Comes before a reference to a file.
    pub(crate) see: &'static str,
}

impl Language {
    pub(crate) fn labels(self) -> Labels {
        match self {
            Self::English => {
                Labels { ban_list: "Do NOT:", sections: ["GOAL", "CONTEXT", "CONSTRAINTS", "OUTPUT"], see: "see" }
            }
            Self::Turkish => {
                Labels { ban_list: "Kısıtlar:", sections: ["AMAÇ", "BAĞLAM", "KISITLAR", "ÇIKTI"], see: "bkz." }
            }
        }
    }
}
