//! The evidence that a phrase can give.

use super::lexicon::roles;

roles! {
    /// A phrase may give several signs, and each is looked up by itself.
    Sign in Signs {
        /// At the start of a clause, only adds it to the last.
        Additive,
        /// Set a sentence against the ban before it.
        Alternative,
        /// Has a capital wherever it stands.
        AlwaysCapital,
        /// Speak of the answer itself.
        Answer,
        /// Names parts of an answer, which a request may count.
        AnswerPart,
        /// Heads what holds for every answer.
 AnswerTitle,
 /// Covers every one, as after a ban.
        Any,
        /// Is more often an article than a count.
        ArticleOrOne,
        /// Come before a question that the model is to put.
        Asking,
        /// Opens a question about the prompt itself.
        AsksAboutPrompt,
        /// Belong to a text that the request does not name, so that text comes next.
        Aspect,
        /// Bound the number before them from above.
        AtMost,
        /// Labels the answer's readers.
        Audience,
        /// Turn the items below into bans.
        BanTitle,
        /// Comes before the two ends of a range.
        Between,
        /// May stand for a bound.
        Bounding,
        /// At the end of a line, leads to the very words on the next.
        BreaksOff,
        /// As a label, open the prompt's own words.
        Briefing,
        /// Head one case among several, or what not to do.
        CaseTitle,
        /// Head a list of which one item is to be taken.
        ChoiceTitle,
        /// May be followed by the closing words themselves.
        Closing,
        /// Show that the user wants to do the work.
        Coached,
        /// Follow a name from code, whose case matters.
        CodeNoun,
        /// Inside a clause it compares two things, and sets no condition.
        Comparing,
        /// Count a unit of length.
        Count,
        /// May stand for a number.
        Counted,
        /// Ask about the letters or words of a text.
        Counting,
        /// Say what the answer must take in.
        Coverage,
        /// After "can you" they may ask what anyone can do.
        Deed,
        /// Marks a known thing.
        Definite,
        /// Announce the very words.
        Dictating,
        /// Makes a size that of each part.
        Distributive,
        /// Head an example.
        Example,
        /// Bounds the number after it from below.
        Exceeding,
        /// Say what must be left out.
        Exclusion,
        /// Says what thanks are for.
        Favour,
        /// Speaks of the writer.
        FirstPerson,
        /// Announces a condition that the verb's ending states.
        ForeshadowsCondition,
        /// After a plural, says that texts come next: "Sample lines follow."
        Foretelling,
        /// Come before the name of a form.
        FormOf,
        /// Ask for a form of answer.
        Format,
        /// Belong to a letter, and read badly without their "please".
        Formula,
        /// Frames a request, and a rewrite may leave it out.
        Framing,
        /// Head instructions that hold everywhere.
        GeneralTitle,
        /// The next verb is the goal.
        Goal,
        /// Opens a list of mere examples.
        Illustrating,
        /// May stand for a negation.
        Lacking,
        /// Labels the answer's language.
        LanguageLabel,
        /// A unit that stands before its number.
        LeadingUnit,
        /// Limit the work.
        Limit,
        /// Links a subject to praise, as a copula does.
        Linking,
        /// Is often no marker at all: "just written", "optional chaining".
        LooseMarker,
        /// As a label, opens a pasted message.
        MailHeader,
        /// Ask what a word means.
        Meaning,
        /// Say how a thing is to be done.
        Means,
        /// Comes before what a thing is written in.
        Medium,
        /// Mention words that may come next.
        Message,
        /// Say how to work, not what to make.
        Method,
        /// May stand for the answer, or for another piece of work.
        Neuter,
        /// Sets the depth of an answer and not its length.
        NoLength,
        /// As a subject, opens a statement about the work and hands nothing over.
        OpensRule,
        /// Leave the choice to the reader, or ask for no deed.
        Optional,
        /// Ask for items in an order.
        Ordered,
        /// Point at somebody else's words.
        OtherSpeaker,
        /// Ranks two things only after a verb of preferring.
        Over,
        /// May point at the prompt itself.
        OwnPrompt,
        /// After it, a limit may belong to a part of the task and not to its result.
        Part,
        /// May stand for "may".
        Permission,
        /// Set the scene and ask for nothing.
        Persona,
        /// Ask how a message in the prompt is put.
        Phrasing,
        /// Inside a sentence, names a place and points at no text.
        Place,
        /// Stand where content is missing.
        Placeholder,
        /// Is plural, or may stand for several, without an ending that shows it.
        Plural,
        /// Never points ahead.
        PointsBack,
        /// Ranks one thing over another.
        Preferring,
        /// Open a sentence that presents a text.
        Presenting,
        /// Titles context that many prompts share.
        Project,
        /// Its article is part of its sense.
        Quantifier,
        /// Joins the two ends of a range.
        Range,
        /// Asks for a reason, which prose suits.
        Reason,
        /// Names no text, so that text comes next.
        Recasting,
        /// Stands beside the one whom an answer is for.
        Recipient,
        /// Open a sentence that builds on the ban before it.
        Rejoinder,
        /// Opens a clause about the noun before it.
        Relative,
        /// Takes something away, perhaps for good.
        Removing,
        /// Name acts that a procedure may well do twice.
        Repeatable,
        /// Ask for words to be said again.
        Repetition,
        /// Report somebody's message, which may come next.
        Reported,
        /// Makes a format that of the whole answer.
        Returning,
        /// Anywhere in a sentence, narrows it to one case.
        Scope,
        /// Head words that somebody is to say.
        Scripted,
        /// A label of the structure that `unstructured` suggests.
        SectionLabel,
        /// Open a sentence that goes on from the last.
        Sequel,
        /// Says where a rule holds, and is no part of its subject.
        Setting,
        /// Speak of the answer's form.
        Shaping,
        /// End a lead-in to the very words to show.
        Showing,
        /// Forbids with no negation.
        Shunning,
        /// Before a list, says that its items are things that people say.
        Spoken,
        /// Titles a part of staged work.
        Stage,
        /// Open a standing rule or a role.
        Standing,
        /// Titles a part of staged work, or of one stage.
        StepTitle,
        /// Its intensifier stresses an instruction and grades no thing.
        Stress,
        /// Opens the subject of the thing asked for.
        SubjectMatter,
        /// State an outcome that can be checked.
        Success,
        /// Names nothing.
        Thing,
        /// Judge the wording of a message that may come next.
        Tone,
        /// Comes before what a thing is for or about.
        Topic,
        /// As a heading, it more often opens rules about these than the things themselves.
        TopicTitle,
        /// Starts a part of the sentence that no negation or condition before it reaches.
        Turning,
        /// Head a list of things that people say.
        Utterances,
        /// Make an object of a "lütfen" right before them.
        Uttering,
        /// As a marker, it is often only a manner of speaking.
        WeakMarker,
        /// Bounds the number after it from above.
        Within,
        /// Asks for every word.
        WordForWord,
        /// Name a short text that is to be shown as it stands.
        Wording,
        /// Ask for more than prose.
        Worked,
    }
}
