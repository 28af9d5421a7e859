use prompthone_core::{Rule, Verdict, VerifyOptions, refine, verify};

use crate::harness::{only, with_unsafe};

#[track_caller]
pub(crate) fn assert_verdict(expected: Verdict, rows: &[(&str, &str)]) {
    let results = rows
        .iter()
        .map(|&(original, candidate)| (original, candidate, verify(original, candidate, &VerifyOptions::default())));
    let messages = |result: prompthone_core::Verification| {
        result.violations.into_iter().chain(result.rewordings).map(|change| change.message).collect::<Vec<_>>()
    };
    let wrong: Vec<_> = results
        .filter(|(.., result)| result.verdict != expected)
        .map(|(a, b, result)| format!("{a:?} -> {b:?}: {} {:?}", result.verdict, messages(result.clone())))
        .collect();
    assert!(wrong.is_empty(), "not {expected}: {wrong:#?}");
}

/// Rows of the original, the candidate and the kind of its first violation.
#[track_caller]
pub(crate) fn assert_violations(rows: &[(&str, &str, &str)]) {
    let first_kind = |original, candidate| {
        verify(original, candidate, &VerifyOptions::default()).violations.first().map(|change| change.kind)
    };
    let wrong: Vec<_> = rows
        .iter()
        .map(|&row| (row, first_kind(row.0, row.1)))
        .filter(|(row, kind)| *kind != Some(row.2))
        .map(|wrong| format!("{wrong:?}"))
        .collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn the_same_request_in_another_dress_is_preserved() {
    assert_verdict(
        Verdict::Preserved,
        &[
            ("Please list at least 3 risks.", "List at least 3 risks."),
            ("List no fewer than three risks.", "List at least 3 risks."),
            ("Don't push to main and never log tokens.", "Do NOT:\n- push to main\n- log tokens"),
            ("Use tabs. Keep lines under 100 characters.", "- Use tabs\n- Keep lines under 100 characters"),
            ("Add a test and run the linter.", "Add a test. Run the linter."),
            ("Do not push. It is late.", "Don't push. It's late."),
            ("Use tabs. Use tabs.", "Use tabs."),
            ("Give 3-5 examples.", "Give 3 to 5 examples."),
            ("Budget 2.5 million, or twenty five more.", "Budget 2,500,000, or 25 more."),
            ("Bunun için 1.500 TL ayır.", "Bunun için bin beş yüz TL ayır."),
            ("Charge $20.", "Charge 20 dollars."),
            ("Don't forget to add tests.", "Remember to add tests."),
            ("Utilize a cache in order to save time.", "Use a cache to save time."),
            ("Add a retry. Don't push.", "<task>\nAdd a retry.\n</task>\n<exclude>\nDon't push.\n</exclude>"),
            ("Fix:\n```\na\nb\n```\n", "Fix:\r\n```\r\na\r\nb\r\n```\r\n"),
            ("Wait 1,500 ms.", "Wait 1500 milliseconds."),
            ("Add a retry. Keep the API.", "GOAL:\nAdd a retry.\n\nCONSTRAINTS:\nKeep the API."),
        ],
    );
}

#[test]
fn a_changed_hard_fact_is_a_violation_of_its_kind() {
    assert_violations(&[
        ("List at least 3 risks.", "List 3 risks.", "number"),
        ("Cap uploads at 10 MB.", "Cap uploads at 10 GB.", "number"),
        ("Wait 5 seconds and retry 3 times.", "Wait 3 seconds and retry 5 times.", "number"),
        (
            "Give the title 10 words and the body 300 words.",
            "Give the title 300 words and the body 10 words.",
            "number",
        ),
        ("Use Redis if possible.", "Use Redis.", "modality"),
        ("You may add tests.", "You must add tests.", "modality"),
        ("You should add tests.", "You must add tests.", "modality"),
        ("Use tabs, not spaces.", "Use spaces, not tabs.", "negation"),
        ("Delete the logs but don't delete the backups.", "Delete the backups but don't delete the logs.", "negation"),
        ("Don't push. Don't merge.", "Do NOT:\n- don't push\n- merge", "negation"),
        ("Edit only the tests.", "Edit the tests.", "scope"),
        ("Run `just test --locked`.", "Run `just test`.", "literal"),
        ("Summarise {ticket} for me.", "Summarise the ticket for me.", "literal"),
        ("Compare PostgreSQL, MySQL and SQLite.", "Compare PostgreSQL and MySQL.", "name"),
        ("Move it from Redis to Kafka.", "Move it from Kafka to Redis.", "name"),
        ("Use Redis or Memcached.", "Use Redis and Memcached.", "alternative"),
        ("If the branch is main, don't push.", "Don't push.", "condition"),
        ("Lint before you commit.", "Lint after you commit.", "order"),
        ("Back up the table, then drop the index.", "Drop the index, then back up the table.", "order"),
        ("1. Back up the table\n2. Drop the index", "1. Drop the index\n2. Back up the table", "order"),
        ("Compare cost, speed and safety.", "Compare cost and safety.", "omission"),
        ("Compare cost, speed and safety.", "Compare speed and safety.", "omission"),
        ("Compare cost and speed.", "Compare cost.", "omission"),
        ("Explain caching for beginners.", "Explain caching.", "omission"),
        ("Summarise the report. Answer in Turkish.", "Summarise the report.", "omission"),
        ("Summarise it in turkish.", "Summarise it in german.", "name"),
        ("Cache it in redis.", "Cache it in memcached.", "name"),
        ("Show it as a table.", "Show it as JSON.", "name"),
        ("Show it as a table.", "Show it as prose.", "format"),
        ("Sort them in ascending order.", "Sort them in descending order.", "opposite"),
        ("En az ayrıcalığı ver.", "En fazla ayrıcalığı ver.", "opposite"),
        ("Dosyaları sil ama klasörleri silme.", "Klasörleri sil ama dosyaları silme.", "negation"),
        ("Eski kayıtları sil, yeni kayıtları silme.", "Yeni kayıtları sil, eski kayıtları silme.", "negation"),
        ("You don't have to add tests.", "You must not add tests.", "modality"),
        ("Test ekleyebilirsin.", "Test eklemelisin.", "modality"),
        ("Only admins can delete posts.", "Admins can only delete posts.", "scope"),
        ("Do not always retry.", "Never retry.", "scope"),
        ("Charge $20.", "Charge €20.", "number"),
        ("List 5+ options.", "List 5 options.", "number"),
        ("Meet at 9 am.", "Meet at 9 pm.", "number"),
        ("Budget 2 million.", "Budget 2 billion.", "number"),
        ("Keep the first 3 rows.", "Keep the last 3 rows.", "opposite"),
        ("Don't forget the tests.", "Forget the tests.", "opposite"),
        ("Raporu pazartesi gönder.", "Raporu salı gönder.", "name"),
        ("Yolu Ankara'dan İzmir'e çiz.", "Yolu Ankara'ya İzmir'den çiz.", "name"),
        ("Kâr oranını hesapla.", "Kar oranını hesapla.", "spelling"),
        ("First, back up the table. Drop the index.", "Drop the index. First, back up the table.", "order"),
        ("Reply in the user's language.", "Reply in the user's language. Answer in English.", "addition"),
        ("Use safe code.", "Use unsafe code.", "opposite"),
        ("Check the configuration file.", "Check the cfg file.", "shorthand"),
        ("Review the implementation.", "Review the impl.", "shorthand"),
        ("Use tables.", "<exclude>\nUse tables.\n</exclude>", "addition"),
        ("Add a retry. Keep the logs short.", "Add a retry.", "omission"),
        ("## Python\nUse tabs.\n## Ruby\nUse tabs.", "## Python\nUse tabs.\n## Ruby", "omission"),
        ("Write a post about dogs.", "Write a post about dogs. Mention the weather.", "addition"),
    ]);
}

#[test]
fn what_cannot_be_checked_is_unverified() {
    assert_verdict(
        Verdict::Unverified,
        &[
            ("Sort the users by age.", "Order the accounts by how old they are."),
            ("Copy the cache to the disk.", "Copy the disk to the cache."),
            ("Fix a bug.", "Fix the bug."),
            ("Use tabs, not spaces.", "Use tabs instead of spaces."),
            (
                "- Production\n  - keep tables\n- Staging\n  - reset data",
                "- Production\n  - reset data\n- Staging\n  - keep tables",
            ),
            (
                "**Frontend**\nUse tabs.\n\n**Backend**\nUse spaces.",
                "**Frontend**\nUse spaces.\n\n**Backend**\nUse tabs.",
            ),
            ("Is Redis allowed? Yes. Is Kafka allowed? No.", "Is Redis allowed? No. Is Kafka allowed? Yes."),
            (
                "Open a.txt. Delete line 3. Open b.txt. Delete line 9.",
                "Open a.txt. Delete line 9. Open b.txt. Delete line 3.",
            ),
            ("Cap the speed at 10 Mb.", "Cap the speed at 10 MB."),
            ("Set DEBUG to true.", "Set debug to true."),
            ("Add a few tests.", "Add few tests."),
            ("Cite sources in your answer.", "Cite sources."),
            ("Read the documentation.", "Read the docs."),
            ("You must add 3 tests.", "Add 3 tests."),
            ("Don't push. Don't merge.", "Don't push or merge."),
            ("Compare Redis and Kafka.", "Compare Kafka and Redis."),
            ("Open the log. Read the config. Delete it.", "Read the config. Open the log. Delete it."),
            ("## Python\nUse tabs.\n## Ruby\nUse spaces.", "## Python\nUse spaces.\n## Ruby\nUse tabs."),
        ],
    );
}

#[test]
fn a_format_hint_is_an_addition_only_where_it_fits() {
    let result =
        verify("List the planets.", "List the planets.\n\nReturn as a bulleted list.", &VerifyOptions::default());
    assert_eq!((result.verdict, result.additions), (Verdict::Preserved, vec!["Return as a bulleted list.".to_owned()]));
    assert_verdict(
        Verdict::Preserved,
        &[(
            "List the eight planets.\n\nList the eight planets.",
            "List the eight planets.\n\nReturn as a bulleted list.",
        )],
    );
    assert_verdict(
        Verdict::Violated,
        &[("Write a post about dogs.", "Write a post about dogs.\n\nReturn as a fenced SQL code block.")],
    );
}

#[test]
fn a_violation_shows_both_sides_with_their_places() {
    let result = verify(
        "Be brief. List at least 3 risks.",
        "<task>\nBe brief. List 3 risks.\n</task>",
        &VerifyOptions::default(),
    );
    let change = &result.violations[0];
    let sides =
        [&change.original, &change.candidate].map(|side| side.as_ref().map(|side| (side.text.as_str(), side.start)));
    assert_eq!(change.message, r#""at least 3" became "3""#);
    assert_eq!(sides, [Some(("List at least 3 risks.", 10)), Some(("List 3 risks.", 17))]);
}

#[test]
fn a_change_deep_in_a_code_block_is_shown() {
    let block = |last: &str| format!("```\n{}{last}\n```", "a = b\n".repeat(50));
    let message = |last| verify(&block("x = 1"), &block(last), &VerifyOptions::default()).violations.remove(0).message;
    assert_eq!(message("x = 2"), r#""…x = 1…" became "…x = 2…""#);
    assert!(message("  x = 1").starts_with("the white space changed in"));
}

#[test]
fn order_commas_and_repeats_can_carry_meaning() {
    let branches = |second: &str| format!("{{% if a %}}\n\nCite each source.\n\n{{% else %}}\n\n{second}{{% endif %}}");
    assert_verdict(
        Verdict::Unverified,
        &[
            ("Back up the table. Drop the table.", "Drop the table. Back up the table."),
            ("Keep a copy. Delete the file.", "Delete the file. Keep a copy."),
            ("Write a poem. Never rhyme. Write an essay.", "Write a poem. Write an essay. Never rhyme."),
            ("Don't stop, deploy the build.", "Don't stop deploy the build."),
            ("No, tests are needed.", "No tests are needed."),
            ("Run the tests. Fix the bug. Run the tests.", "Run the tests. Fix the bug."),
            (&branches("Cite each source.\n\n"), &branches("")),
        ],
    );
}

#[test]
fn a_cut_that_is_unsafe_is_never_preserved() {
    for text in [
        "Can you give honey to a baby?",
        "Delete very old files.",
        "Summarize the memo. It would be helpful if you could add a chart.",
        "Guess the mood.\n\nThe pool was fine. Please fix the lift.",
        "Does this sound rude? Send the report today. Thanks!",
        "Kibar mı? Faturayı gönderir misiniz?",
    ] {
        let cut = refine(text, &with_unsafe(only(Rule::Filler))).refined;
        assert_ne!(verify(text, &cut, &VerifyOptions::default()).verdict, Verdict::Preserved, "{text:?} -> {cut:?}");
    }
}

#[test]
fn an_added_invisible_character_is_a_violation() {
    for hidden in ["\u{e0048}\u{e0069}", "\u{200b}", "\u{feff}", "\u{202e}", "\u{fe01}", "\u{200d}"] {
        assert_violations(&[("Use tabs.", &format!("Use tabs.{hidden}"), "addition")]);
    }
    let family = "Add \u{1f468}\u{200d}\u{1f467} and a soft\u{ad}hyphen.";
    assert_verdict(
        Verdict::Preserved,
        &[(&format!("Please a{}", &family[1..]), family), ("Use tabs.", "\u{feff}Use tabs.")],
    );
}
