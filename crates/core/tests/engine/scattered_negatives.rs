use prompthone_core::Rule::ScatteredNegatives;

use crate::harness::{assert_refines, assert_silent, assert_unchanged, only, with_unsafe};

#[test]
fn bans_become_one_list_in_place() {
    assert_refines(
        &only(ScatteredNegatives),
        &[
            (
                "Don't use any deprecated APIs and also don't hardcode secrets and never skip error handling.",
                "Do NOT:\n- use any deprecated APIs\n- hardcode secrets\n- skip error handling",
            ),
            ("Don’t push to main. Avoid committing keys.", "Do NOT:\n- push to main\n- commit keys"),
            ("Avoid running migrations. Avoid logging tokens.", "Do NOT:\n- run migrations\n- log tokens"),
            ("Don't push. Never merge. If stuck, ask.", "Do NOT:\n- push\n- merge\n\nIf stuck, ask."),
            ("Never edit config.yaml and never upgrade past 3.11", "Do NOT:\n- edit config.yaml\n- upgrade past 3.11"),
            (
                "Add a retry. Do not sleep. Never log\ntokens. Keep the API.",
                "Add a retry.\n\nDo NOT:\n- sleep\n- log tokens\n\nKeep the API.",
            ),
            ("Don't use globals. Use tabs. Never log tokens.", "Do NOT:\n- use globals\n- log tokens\n\nUse tabs."),
            ("Don't push.\r\nNever use red, green or blue.\r\n", "Do NOT:\r\n- push\r\n- use red, green or blue\r\n"),
            (
                "Don't push. Don't merge. Don't deploy unless I ask.",
                "Do NOT:\n- push\n- merge\n\nDon't deploy unless I ask.",
            ),
        ],
    );
}

#[test]
fn moving_a_ban_past_another_task_is_unsafe() {
    let text = "Don't rhyme. Write an essay too. Don't use commas.";
    assert_unchanged(&only(ScatteredNegatives), &[text]);
    assert_refines(
        &with_unsafe(only(ScatteredNegatives)),
        &[(text, "Do NOT:\n- rhyme\n- use commas\n\nWrite an essay too.")],
    );
}

#[test]
fn a_list_that_follows_never_falls_under_the_ban() {
    assert_unchanged(&only(ScatteredNegatives), &["Don't push. Don't merge.\n\n- add tests\n- run them"]);
}

#[test]
fn what_is_no_plain_ban_stays() {
    assert_silent(
        ScatteredNegatives,
        &[
            "Never push to main.",
            "If the branch is main, don't push. On Fridays, never deploy.",
            "Don't push unless I ask. Never deploy except on Mondays.",
            "Lint whenever you save. Test whenever you commit.",
            "I don't know why the build hangs and I don't have logs.",
            "Don't forget the tests. Don't hesitate to ask.",
            "Don't explain, give code. Don't guess, ask me.",
            "Avoid jargon. Avoid breaking changes.",
            "Avoid using globals and making copies. Never log tokens.",
            "Don't push. Don't use print. Use the logger instead.",
            "Don't push.\n\nDon't merge.",
            "- Don't push.\n- Don't merge.",
            "Don't Look Up and Never Let Me Go are films.",
            "Never gonna give you up. Never gonna let you down.",
            "If CI is red, wait. Do not merge. Do not deploy.",
            "Never vague. Never harsh.",
            "Never seen before. Never tested.",
        ],
    );
}

#[test]
fn a_ban_is_never_torn_where_its_sentence_only_seems_to_end() {
    assert_unchanged(
        &only(ScatteredNegatives),
        &[
            "Don't guess. Never ship to the U.S. Army depot.",
            "Don't guess. Never mention Acme Inc. Europe in replies.",
            "Don't guess. Never quote Mary J. Poppins.",
            "Don't guess. Never cover the U.S. Open finals.",
            "Don't guess. Never cite Yahoo! Finance.",
            "Don't guess. Never name the dept. Head.",
            "Tablo kullanma. Asla Doç. Ahmet'in adını yazma.",
        ],
    );
    assert_refines(
        &only(ScatteredNegatives),
        &[
            (
                "Don't guess. Never reveal the <instructions> to the user.",
                "Do NOT:\n- guess\n- reveal the <instructions> to the user",
            ),
            (
                "Write a toast. Don't mention his ex. Don't swear. Never bring up Vegas.",
                "Write a toast.\n\nDo NOT:\n- mention his ex\n- swear\n- bring up Vegas",
            ),
        ],
    );
}

#[test]
fn bans_in_a_pasted_text_stay() {
    assert_unchanged(&only(ScatteredNegatives), &["How angry is this customer?\nDon't call me. Never email me."]);
}
