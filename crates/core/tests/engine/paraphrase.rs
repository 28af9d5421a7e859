//! A rewrite in other words: what is a violation, what is only a rewording, and how that is shown.

use prompthone_core::{Change, Verdict, VerifyOptions, verify};

use crate::verify::{assert_verdict, assert_violations};

fn rewordings(original: &str, candidate: &str) -> Vec<Change> {
    let result = verify(original, candidate, &VerifyOptions::default());
    assert_eq!(result.verdict, Verdict::Unverified, "{result:#?}");
    result.rewordings
}

#[test]
fn the_same_fact_in_other_words_is_no_violation() {
    assert_verdict(
        Verdict::Unverified,
        &[
            ("You are allowed to skip the changelog.", "You may skip the changelog."),
            ("Refrain from naming suppliers.", "Do not name suppliers."),
            ("Avoid puns, avoid emoji.", "Avoid puns and emoji."),
            ("If a seat is not available, offer a later train.", "If a seat is unavailable, offer a later train."),
            ("If a guest is vegan, suggest the lentil soup.", "Suggest the lentil soup to vegan guests."),
            ("Do not delete the old branch.", "Preserve the old branch."),
            ("The title must not be longer than 8 words.", "Keep the title to 8 words at most."),
            ("Titles have no more than 8 words.", "Keep titles within 8 words."),
            ("Retry unless the server refuses.", "Retry if the server does not refuse."),
            ("Lint before you commit.", "Commit after you lint."),
            ("Only use metric units.", "Use only metric units."),
            ("Describe the user interface.", "Describe the UI."),
            ("Open config.toml now.", "Open `config.toml` now."),
            ("Try to keep the tone warm.", "Keep the tone warm."),
            ("It is important that you make sure the log is rotated.", "Rotate the log."),
            ("Eksik alanları işaretlemeyi unutma.", "Eksik alanları işaretle."),
            ("Yanıt 50 kelimeyi geçmesin.", "Yanıt en fazla 50 kelime olsun."),
        ],
    );
    assert_verdict(
        Verdict::Preserved,
        &[
            ("In cases where the build fails, stop.", "If the build fails, stop."),
            ("Explain tides to a 5 year old.", "Explain tides to a 5-year-old."),
            ("Draft a lease for twelve months.", "Draft a lease for 12 months."),
            ("Step 1: Lock the door.\nStep 2: Leave.", "1. Lock the door.\n2. Leave."),
            ("# Role\n\nHi there! Answer tax questions.", "# Role\n\nAnswer tax questions."),
            (
                "<house_style>\nWrite each date in full, with\nits year.\n</house_style>",
                "<house_style>\nWrite each date in full, with its year.\n</house_style>",
            ),
        ],
    );
}

#[test]
fn a_changed_fact_is_found_among_other_words() {
    assert_violations(&[
        ("You should never share the price list with anyone.", "Share the price list.", "negation"),
        ("Refrain from naming suppliers.", "Name suppliers.", "negation"),
        (
            "Feel free to edit test files. Please do not edit lock files.",
            "Edit lock files freely. Never edit test files.",
            "negation",
        ),
        ("Be sure not to discuss politics, religion or wages.", "Do not discuss politics or wages.", "omission"),
        ("If the tank is empty, you should close the valve.", "Close the valve.", "condition"),
        ("Retry if the server refuses.", "You should retry unless the server refuses.", "condition"),
        ("You should quote only the manual in your answers.", "Quote the manual.", "scope"),
        ("You may also attach a photo of the damage.", "Attach a damage photo.", "modality"),
        ("Each guest has to show a ticket.", "Guests may show a ticket.", "modality"),
        ("Send at most 3 reminders per day.", "Send at most 3 reminders per week.", "number"),
        ("Write a daily digest.", "Write a weekly digest.", "number"),
        ("The quiz has 8 questions. Each one needs 3 hints.", "- 3 questions\n- 8 hints each", "number"),
        ("The essay should run to at least 500 words.", "Write an essay of at most 500 words.", "number"),
        ("Send the totals to Priya in accounting.", "Send accounting the totals.", "name"),
        ("Step 1: Copy the logs.\nStep 2: Wipe the disk.", "Step 1: Wipe the disk.\nStep 2: Copy the logs.", "order"),
        ("First you should wash the rice, then boil the water.", "Boil the water, then wash the rice.", "order"),
        ("Sort the rows before you merge the sheets.", "Merge the sheets before sorting the rows.", "order"),
        ("Be sure to greet the guest. Mention the pool hours.", "Greet the guest.", "omission"),
        ("Answer billing questions about late invoices.", "Paint old fences white.", "omission"),
        ("Eski kayıtlar silinmesin.", "Eski kayıtlar silinsin.", "negation"),
        ("Dosyayı kaydetmeyi unutma.", "Dosyayı kaydetme.", "negation"),
    ]);
}

#[test]
fn prose_in_any_tag_is_compared_as_prose() {
    let checks =
        |ban: &str, tries: u8| format!("<last_look>\n- {ban} guess a date.\n- Retry {tries} times.\n</last_look>");
    let result = verify(&checks("Never", 2), &checks("Always", 20), &VerifyOptions::default());
    let found: Vec<_> = result.violations.iter().map(|change| (change.kind, change.message.as_str())).collect();
    assert_eq!(found, [("negation", r#""Never" became "Always""#), ("number", r#""2" became "20""#)]);
    assert_verdict(
        Verdict::Unverified,
        &[
            ("Rate the tone.\n<mail>\nPlease call me.\n</mail>", "Rate the tone.\n<mail>\nCall me.\n</mail>"),
            ("Sum these.\n<rows>\nred 4\nblue 5\n</rows>", "Sum these.\n<rows>\nred 4 blue 5\n</rows>"),
        ],
    );
}

#[test]
fn rewordings_mark_the_very_words_and_put_the_risky_ones_first() {
    let original = "Tests begin at noon. Archive the old mail. The tenant pays the owner. Greet male guests.";
    let candidate = "Tests start at noon. Shred the old mail. The owner pays the tenant. Greet female guests.";
    let found = rewordings(original, candidate);
    let marked = |change: &Change| {
        let marks = &change.candidate.as_ref().unwrap().marks;
        marks.iter().map(|mark| &candidate[mark.start..mark.end]).collect::<Vec<_>>()
    };
    let shown: Vec<_> = found.iter().map(|change| (change.risk, change.message.as_str(), marked(change))).collect();
    assert_eq!(
        shown,
        [
            (Some("opposite"), r#""male" became "female""#, vec!["female"]),
            (Some("roles"), r#""tenant" and "owner" traded places"#, vec!["owner", "tenant"]),
            (Some("verb"), r#""Archive" became "Shred""#, vec!["Shred"]),
            (None, r#""begin" became "start""#, vec!["start"]),
        ]
    );
}

#[test]
fn a_reworded_title_is_told_once() {
    let found = rewordings("## House rules\n- Use tabs\n- Sign tags", "## House conventions\n- Use tabs\n- Sign tags");
    assert_eq!(found.iter().map(|change| &*change.message).collect::<Vec<_>>(), [r#""rules" became "conventions""#]);
}
