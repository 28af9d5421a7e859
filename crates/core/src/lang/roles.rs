//! The roles that phrases play. Within each set, a phrase has one role, and the longest phrase counts.

use super::lexicon::roles;

roles! {
    /// Courtesy around a command.
    Opener in Openers {
        /// Courtesy alone.
        Polite,
        /// A request when the verb names work, else a question about ability.
        Ask,
        /// A request only beside "please": "would you use X?" asks for an opinion.
        Suppose,
        /// Questions that are requests where they point at the user's own things.
        Request,
        /// Questions that are always requests.
        Plea,
        /// The command follows unchanged.
        Want,
        /// Polite frames around a command, or around an option.
        Wish,
        /// Removable only before work that a model does outright.
        Help,
        /// Soften nothing that a model could act on.
        Hedge,
        /// Courtesy inside a question; an option anywhere else.
        Softener,
        /// May mean "and nothing else".
        Only,
        /// The cut turns a check or a reminder into a command.
        Ensure,
        /// Softens a question.
        Wonder,
        /// Announce the request that follows.
        Frame,
        /// After -IrsAn, they do the same.
        Glad,
        /// After -mAn, they make a question of it.
        Possible,
        /// Turn "would you" into a question about the model itself.
        Doubt,
        /// With their verb, they ask what the model thinks or would do.
        Opinion,
        /// Follow words that are quoted without marks.
        Quote,
        /// Without "lütfen", a question with them may ask for advice or about a practice.
        Habit,
        /// Make the whole sentence another's words.
        Report,
    }
}

roles! {
    /// Words that stand apart from the request.
    Aside in Asides {
        /// Comment on the sentence; removable when a comma sets them off.
        Remark,
        /// The statement follows unchanged.
        Frame,
        /// Open a chat, and ask for nothing.
        Greeting,
        /// Close a chat, and ask for nothing.
        Thanks,
        /// Add force and no fact.
        Intensifier,
        /// May set a degree that matters.
        Degree,
        /// Leave a list open; the cut closes it.
        OpenEnd,
    }
}

roles! {
    /// A word that states a hard fact. The same marker serves every language, which is how translations are compared.
    Marker in Markers {
        /// Inclusive lower bounds.
        AtLeast,
        /// Inclusive upper bounds.
        AtMost,
        /// Exclusive lower bounds.
        MoreThan,
        /// Exclusive upper bounds.
        LessThan,
        /// No margin.
        Exactly,
        /// A margin either way.
        About,
        /// Shut out everything else.
        Only,
        /// Take something out.
        Except,
        /// Reject what follows.
        Instead,
        /// Cover the whole set.
        All,
        /// Covers a part of it.
        Some,
        /// Covers every occasion.
        Always,
        /// Cover some occasions.
        Sometimes,
        /// Bind as a command does.
        Required,
        /// Often bind, and sometimes advise.
        Advised,
        /// Leave the choice to the model.
        Optional,
        /// Limit a clause to some cases.
        If,
        /// Limits it to the other cases.
        Unless,
        /// Covers the cases left over.
        Otherwise,
        /// Limits it in time.
        Until,
        /// Put their clause after the last one.
        Then,
        /// Put their clause before the rest.
        First,
        /// Order two things.
        Before,
        /// Order two things the other way.
        After,
        /// One is enough.
        Or,
        /// All are meant.
        And,
    }
}

impl Marker {
    pub(crate) fn is_bound(self) -> bool {
        matches!(self, Self::AtLeast | Self::AtMost | Self::MoreThan | Self::LessThan | Self::Exactly | Self::About)
    }

    pub(crate) fn is_extent(self) -> bool {
        matches!(self, Self::All | Self::Some | Self::Always | Self::Sometimes)
    }
}

roles! {
    /// The part that a phrase has in an instruction.
    Demand in Demands {
        /// Allow no exception.
        Always,
        /// Make an instruction of a statement.
        Must,
        /// Forbid with no exception.
        Never,
        /// Forbid, when they open the instruction.
        Ban,
        /// Forbid what stands before them.
        Banned,
        /// Do not narrow what an instruction covers.
        Idle,
        /// Ask only that the thing be there.
        Light,
        /// Name the answer as a whole.
        Whole,
        /// Carry a limit or a form, and name nothing.
        Sizing,
        /// Set what is unwanted against what is wanted.
        Instead,
        /// Starts a reason, which narrows nothing.
        Reason,
    }
}

roles! {
    /// What a word does for a reference.
    Referring in References {
        /// Stand for something named elsewhere.
        Pronoun,
        /// Stand for something when no noun follows.
        Demonstrative,
        /// Name nothing in particular.
        Vague,
        /// Needs a first one to be told from.
        Other,
        /// Refer to nothing.
        Idiom,
        /// After a pronoun, they acknowledge the last answer and ask for nothing.
        Praise,
        /// Take a clause that opens with "that".
        Saying,
        /// Name nothing that a pronoun could stand for.
        Chatter,
        /// Complete a verb without giving it an object.
        Particle,
        /// Say how a thing should be, not which thing.
        Quality,
        /// Are whole commands in a conversation with an agent.
        Sufficient,
    }
}

roles! {
    /// A thing that has a usual form.
    Product in Products {
        /// Code, when a programming language is named too.
        Code,
        /// SQL, when a database language is named too.
        Query,
        /// Shell commands, when a shell is named too.
        Command,
        /// A change to existing files.
        Diff,
        /// Data in one named notation.
        Json,
        /// Items.
        List,
    }
}

roles! {
    /// The kind of work that a verb asks for.
    Work in Work {
        /// Ask for a new thing.
        Make,
        /// Ask for understanding.
        Explain,
        /// Ask for a judgement, and for no change.
        Judge,
        /// Ask for a fault to be mended.
        Fix,
        /// Ask for a changed version.
        Rework,
        /// Ask for less text.
        Summarize,
        /// Asks for another language.
        Translate,
        /// Cannot be undone, so no rewrite may add them.
        Destroy,
        /// Before a pronoun, they withdraw the request.
        Cancel,
    }
}

roles! {
    /// What a number counts.
    Unit in Units {
        Ms, Second, Minute, Hour, Day, Week, Month, Year, Am, Pm, Byte, Kb, Mb, Gb,
        Tb, Kib, Mib, Gib, Word, Sentence, Paragraph, Character, Line, Page, Token, Percent, Px, Mm,
        Cm, Metre, Km, Mile, Foot, Inch, Mg, Gram, Kg, Pound, Usd, Eur, Lira,
    }
}
