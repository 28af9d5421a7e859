use prompthone_core::DiffKind::{self, *};
use prompthone_core::{VerifyOptions, diff};

fn kinds(before: &str, after: &str) -> Vec<DiffKind> {
    diff(before, after, &VerifyOptions::default()).into_iter().map(|change| change.kind).collect()
}

#[test]
fn each_change_has_its_kind_and_its_undoing_has_the_mirrored_one() {
    for (before, after, kind, undone) in [
        ("Use tabs.", "Use tabs. Run the linter.", Added, Removed),
        ("Log each request.", "Log each request with its path, status and latency.", Added, Removed),
        ("Never force a push.", "Always force a push.", Reversed, Reversed),
        ("Sort the list in ascending order.", "Sort the list in descending order.", Reversed, Reversed),
        ("You must sign each tag.", "You may sign each tag.", Weakened, Strengthened),
        ("You must sign each tag.", "You should sign each tag.", Weakened, Strengthened),
        ("The default must keep the order.", "The default may keep the order.", Weakened, Strengthened),
        ("Run the tests.", "Run the tests if the build changes.", Weakened, Strengthened),
        ("Edit only the tests.", "Edit the tests.", Weakened, Strengthened),
        ("IMPORTANT: Sign each tag.", "Sign each tag.", Weakened, Strengthened),
        ("ÖNEMLİ: Her etiketi imzala.", "Her etiketi imzala.", Weakened, Strengthened),
        ("Retry 3 times.", "Retry 5 times.", Changed, Changed),
        ("Read docs/old.md first.", "Read docs/new.md first.", Changed, Changed),
        ("Keep each commit small.", "Keep each commit tiny.", Reworded, Reworded),
        ("Kayıtları silme.", "Kayıtları sil.", Reversed, Reversed),
    ] {
        assert_eq!((kinds(before, after), kinds(after, before)), (vec![kind], vec![undone]), "{before} -> {after}");
    }
}

#[test]
fn moves_and_layout_are_no_news() {
    for (before, after) in [
        ("Use tabs. Sign tags.", "- Sign tags\n- Use tabs"),
        ("# Style\nUse tabs.\n# Git\nSign tags.", "# Git\nSign tags.\nUse tabs."),
        ("# 1. Style\nUse tabs.", "# 2. Style\nUse tabs."),
        ("Use tabs.", "<style_notes>\nUse tabs.\n</style_notes>"),
        ("Please wrap each long line\nat eighty columns.", "Wrap each long line at 80 columns.\r\n"),
    ] {
        assert_eq!(kinds(before, after), [], "{before} -> {after}");
    }
}

#[test]
fn changes_come_in_the_old_order_and_a_new_number_is_no_change() {
    let before = "1. Read the ticket.\n2. You must write a test.\n3. Update the wiki.\n4. Wait 5 minutes.";
    let after = "1. Pull the branch.\n2. Read the ticket.\n3. You may write a test.\n4. Wait 9 minutes.";
    assert_eq!(kinds(before, after), [Added, Weakened, Removed, Changed]);
}

#[test]
fn an_instruction_that_takes_the_place_of_another_is_no_rewording() {
    assert_eq!(kinds("Be brief. Cite each source.", "Be brief. Avoid legal jargon."), [Removed, Added]);
}

#[test]
fn a_block_is_shown_by_its_changed_lines_and_without_secrets() {
    let block = |port: u16| format!("Run:\n```\ncd app\nserve --port {port} --password=hunter22x\nls\n```\n");
    let changes = diff(&block(80), &block(81), &VerifyOptions::default());
    assert_eq!(changes[0].after.as_ref().unwrap().text, "serve --port 81 --password=*********");
    assert!(!format!("{changes:?}").contains("hunter22x"));
}

#[test]
fn a_whole_part_is_named_with_its_heading() {
    let after = "# Git\nUse rebase.\nNever amend.\nYou must sign.\n\n# Data\nThe tables are old. They are big.\n```\nmake db\nmake seed\n```\n";
    let changes = diff("# Git\n# Data\n", after, &VerifyOptions::default());
    let named: Vec<_> = changes.iter().map(|change| (&*change.message, change.section.as_deref().unwrap())).collect();
    assert_eq!(named, [("text", "Git"), ("ban", "Git"), ("must", "Git"), ("text", "Data"), ("code", "Data")]);
}

#[test]
fn no_change_hides_in_a_repeat_or_an_unclosed_template() {
    assert_eq!(kinds("Run the tests. Fix it. Run the tests.", "Run the tests. Fix it."), [Removed]);
    let example = |key: &str| format!("Reply so: {{{{ \"a\": 1,\n  \"b\": 2,\n  \"{key}_step\": 0 }}}}\n");
    assert_eq!(kinds(&example("this"), &example("next")), [Changed]);
}

#[test]
fn a_new_instruction_points_at_an_old_one_on_its_subject() {
    let before = "Sign tags.\nPress enter to submit the search form.\n";
    let after = format!("{before}Never press enter in a search form.\nKeep the changelog current.\n");
    let changes = diff(before, &after, &VerifyOptions::default());
    let related: Vec<_> = changes.iter().map(|change| change.related.as_ref().map(|it| &*it.text)).collect();
    assert_eq!(related, [Some("Press enter to submit the search form."), None]);
}

#[test]
fn a_ban_that_gives_way_to_other_words_is_removed() {
    let before = "- Never mention scratch notes or temporary files in the `text` field.";
    assert!(
        kinds(before, "- Use the `text` field to list the files that readers should open next.").contains(&Removed)
    );
}

/// The kind, the message and the section of each change.
fn told(before: &str, after: &str) -> Vec<String> {
    let changes = diff(before, after, &VerifyOptions::default());
    changes.into_iter().map(|it| format!("{} {} in {}", it.kind, it.message, it.section.unwrap_or_default())).collect()
}

#[test]
fn a_direction_is_named_only_where_the_words_show_it() {
    for (before, after) in [
        ("Lint only: `make lint`", "Lint: `make lint`"),
        ("Sessions persist and the tab stays open.", "Sessions persist and the tab stays open until you close it."),
        ("If you are unsure, skip the ticket.", "If you are unsure, or if it looks stale, skip the ticket."),
        ("Copy the top section to the notes.", "Copy the matching section (not the top one) to the notes."),
        ("Queued runs block the deploy of a version.", "Only release runs wait for approval and block the deploy."),
    ] {
        for found in [kinds(before, after), kinds(after, before)] {
            let is_turned = found.iter().any(|kind| matches!(kind, Reversed | Weakened | Strengthened));
            assert!(!found.is_empty() && !is_turned, "{before} -> {after}: {found:?}");
        }
    }
}

#[test]
fn another_modal_shows_the_direction_among_other_edits() {
    let before = "Every plugin must have a manifest in the root folder of its package.";
    let after = "Plugins that ship binaries or fonts should have a manifest in the root folder of their package.";
    assert_eq!(kinds(before, after), [Weakened, Changed]);
}

#[test]
fn a_word_that_only_came_is_no_rewording() {
    assert_eq!(kinds("Restart the servers at night.", "Restart the idle servers at night."), [Changed]);
}

#[test]
fn lines_of_unrelated_sections_are_not_paired() {
    let text = |first: &str, second: &str| format!("# Build\nUse make.\n{first}\n# Release\nSign tags.\n{second}\n");
    let found = told(&text("Check the log for warnings.", ""), &text("", "Check the log for the version."));
    assert_eq!(found, ["removed text in Build", "added text in Release"]);
}

#[test]
fn of_equal_lines_the_one_that_went_is_shown() {
    let text = |first: &str| format!("# Start\n```\napp open\n{first}```\n# End\n```\napp save\napp close\n```\n");
    assert_eq!(told(&text("app close\n"), &text("")), ["removed code in Start"]);
}

#[test]
fn a_renamed_heading_is_told_and_keeps_its_section() {
    let found = told("# Style\nUse tabs.\nWrap lines.\n", "# Formatting\nUse tabs.\n");
    assert_eq!(found, ["reworded heading in Formatting", "removed text in Formatting"]);
    assert_eq!(kinds("# For Python\nUse tabs.", "# For Ruby\nUse tabs."), [Changed]);
    assert_eq!(told("# Style\nUse tabs.\n", "# Git\nSign tags.\n"), ["removed text in Style", "added text in Git"]);
}

#[test]
fn a_tag_or_the_front_matter_is_a_section() {
    let text = |name: &str, more: &str| format!("---\nname: {name}\n---\n<checks>\nSign tags.\n{more}</checks>\n");
    let sections: Vec<_> = diff(&text("a", ""), &text("b", "Run the linter.\n"), &VerifyOptions::default())
        .into_iter()
        .flat_map(|change| change.section)
        .collect();
    assert_eq!(sections, ["front matter", "<checks>"]);
}

#[test]
fn a_ban_inside_an_item_is_told_by_itself() {
    let found = told("- Bump the patch version. Never bump the major one.", "- Bump the patch version.");
    assert_eq!(found, ["removed ban in "]);
}

#[test]
fn a_statement_with_a_negation_is_no_ban() {
    for text in [
        "No manual setup needed.",
        "Temporary obstacles (popups, retried errors) do not count.",
        "You might have to repeat the action.",
        "They are listed here in case they must be recreated.",
        "Read the whole thread, since the author may have explained there why a suggestion should not be applied.",
    ] {
        assert_eq!(told("", text), ["added text in "], "{text}");
    }
}

#[test]
fn a_ban_or_a_must_is_found_behind_its_first_word() {
    for (text, nature) in [
        ("- or do not switch tabs twice.", "ban"),
        ("Mocks (of any kind) hide bugs, so do not use them.", "ban"),
        ("ALWAYS make sure to save it.", "must"),
        ("If the task repeats - always count the rounds.", "must"),
        ("If the build fails, you must stop.", "must"),
    ] {
        assert_eq!(told("", text), [format!("added {nature} in ")], "{text}");
    }
}

#[test]
fn a_tag_parts_sections_wherever_a_line_starts_with_it() {
    let rest = "<output>You must reply in JSON.</output>\n";
    assert_eq!(told(&format!("<wait>Wait a minute.</wait>\n{rest}"), rest), ["removed text in <wait>"]);
    let text = |word: &str| {
        format!(
            "<plan>\n  \"write\": {{{{\n    \"name\": \"a\"\n  }}}}\n</plan>\n<output>\nReply so:\n{{{{\n  \"{word}\": \"b\"\n}}}}\n</output>\n"
        )
    };
    let changes = diff(&text("goal"), &text("aim"), &VerifyOptions::default());
    assert!(!changes.is_empty() && changes.iter().all(|it| it.section.as_deref() == Some("<output>")), "{changes:?}");
}

#[test]
fn a_wrapped_command_is_one_instruction() {
    let block = |state: &str| format!("```\ngh issue list \\\n  --state {state}\n```\n");
    let changes = diff(&block("open"), &block("all"), &VerifyOptions::default());
    assert!(changes[0].after.as_ref().unwrap().text.starts_with("gh issue list"), "{changes:?}");
}

#[test]
fn a_shared_subject_or_tool_makes_no_pair() {
    let before = "The workflow needs these repository secrets.\n\nAsk the owner.";
    let after = "Adding one as a repository secret is the common mistake.\n\nCall support.";
    assert!(!kinds(before, after).contains(&Changed));
    let [before, after] = ["# Sync\n```\ngit fetch origin main\n```\n", "# Ship\n```\ngit push origin main\n```\n"];
    assert_eq!(told(before, after), ["removed code in Sync", "added code in Ship"]);
}

#[test]
fn steps_that_traded_places_are_changed() {
    assert_eq!(kinds("1. Build the image.\n2. Run the tests.", "1. Run the tests.\n2. Build the image."), [Changed]);
}

#[test]
fn a_like_path_is_no_related_instruction() {
    let before = "- docs/guide/api/agent/tools.md\n";
    let changes = diff(before, &format!("{before}- docs/guide/api/agent/more/tools.md\n"), &VerifyOptions::default());
    assert_eq!(changes[0].related, None);
}

/// The two texts of each change that has both.
fn pairs(before: &str, after: &str) -> Vec<(String, String)> {
    let changes = diff(before, after, &VerifyOptions::default()).into_iter();
    changes.filter_map(|change| Some((change.before?.text, change.after?.text))).collect()
}

#[test]
fn a_line_is_paired_with_the_one_that_opens_as_it_did() {
    let ban = "Do not use the file system if the task is";
    let found = pairs(
        &format!("- {ban} really short."),
        &format!("- {ban} under 5 steps.\n- Use the file system only for long tasks."),
    );
    assert!(!found.is_empty() && found.iter().all(|(_, after)| after.starts_with(ban)), "{found:?}");
    let found =
        pairs("```\ntool web close # Close this session\ntool web close --all\n```", "```\ntool web close\n```");
    assert_eq!(found, [("tool web close # Close this session".to_owned(), "tool web close".to_owned())]);
}

#[test]
fn a_condition_that_was_there_in_other_words_is_no_weakening() {
    let joined = kinds(
        "If you are allowed several actions:\n- You can list several actions.",
        "If you are allowed several actions, you can list several actions.",
    );
    let example =
        kinds("Check whether you are stuck on one goal.", "Check whether you are stuck, e.g. when you repeat a click.");
    assert!(
        !joined.contains(&Weakened) && !joined.contains(&Removed) && example == [Changed],
        "{joined:?} {example:?}"
    );
}

#[test]
fn a_blank_line_that_ends_code_is_no_news() {
    let (code, rule) = (
        "1. Reply so:\n{{\"state\": {{\"goal\": \"x\",\n\"memo\": \"y\"}},\n\"action\":[{{\"name\": {{// a}}}}]}}\n",
        "2. ACTIONS: List some. Use at most {{most}} actions.\nGo on.\n",
    );
    assert_eq!(kinds(&format!("{code}{rule}"), &format!("{code}\n{rule}")), []);
}

#[test]
fn a_state_or_a_page_beside_a_secrets_name_stays_readable() {
    let added = "If the API key is available, pass it.\n\n| Topic | Page |\n|---|---|\n| Profiles, 1Password | `docs/cloud/sessions.md` |";
    assert!(!format!("{:?}", diff("", added, &VerifyOptions::default())).contains("***"));
}

#[test]
fn one_edit_is_one_change() {
    for (before, after) in [
        (
            "If you post a review comment, start with `Bot here:`. Summarize:\n\n- the fix",
            "If you post a review comment, summarize:\n\n- the fix",
        ),
        (
            "- `cron`: Task orchestration.\n- Use tabs.\n- Sign tags.\n- Run tests.",
            "- Use tabs.\n- Sign tags.\n- Run tests.\n- `cron`: scheduled runs and their guards",
        ),
    ] {
        assert_eq!(kinds(before, after).len(), 1, "{before} -> {after}");
    }
    assert_eq!(kinds("NOTE: Sign each tag.", "Sign each tag.").first().filter(|kind| **kind == Weakened), None);
}

#[test]
fn a_ban_or_a_must_is_known_past_an_adverb_and_not_by_a_late_should() {
    let nature =
        |added: &str| diff("Use tabs.", &format!("Use tabs.\n\n{added}"), &VerifyOptions::default()).remove(0).message;
    assert_eq!(nature("NEVER proactively create documentation files."), "ban");
    assert_eq!(nature("Do NOT blindly tag the head."), "ban");
    assert_eq!(nature("Don't only list the faults."), "text");
    assert_eq!(nature("Always have one clear goal per step."), "must");
    assert_eq!(nature("Mark each parameter as optional in the docs — users shouldn't need to parse types."), "text");
}

#[test]
fn a_map_in_the_front_matter_changes_line_by_line() {
    let text = |version: &str| format!("---\nmetadata:\n  owner: web team\n  version: tool {version}\n---\nGo.");
    let change = diff(&text("1.0"), &text("2.0"), &VerifyOptions::default()).remove(0);
    assert_eq!(change.after.unwrap().text.trim(), "version: tool 2.0");
}

#[test]
fn a_rule_that_was_split_or_merged_is_one_change() {
    let whole =
        "# A\nBefore a refactor, write failing tests for the design, update the examples, and condense the logs.\n";
    let steps = "# A\nSteps:\n1. Failing tests come first.\n2. Update all examples.\n3. Condense noisy logs.\n";
    for found in [kinds(whole, steps), kinds(steps, whole)] {
        assert_eq!(found.iter().filter(|kind| **kind == Changed).count(), 1, "{found:?}");
        assert!(found.len() <= 2, "{found:?}");
    }
    let other = "# A\n1. Failing builds stop the line.\n2. Update all clocks.\n3. Mute noisy logs.\n";
    assert!(!kinds(whole, other).contains(&Changed));
}

#[test]
fn a_rule_is_found_again_where_one_version_is_read_as_code() {
    let text = |open: &str, close: &str| {
        format!(
            "1. Reply so:\n{open}\"state\": {open}\"goal\": \"x\",\n\"memo\": \"y\"{close},\n\"action\":[{open}\"name\": {open}// a{close}{close}]{close}\n\
             2. ACTIONS: You can list several actions in sequence. But always give one name per item. Use at most {open}most{close} actions.\n"
        )
    };
    let found = told(&text("{", "}"), &text("{{", "}}"));
    assert!(!found.is_empty() && found.iter().all(|change| change.starts_with("changed")), "{found:?}");
}

#[test]
fn items_that_were_joined_word_for_word_are_not_removed() {
    let before = "- `cd shared && bun publish`\n- `cd ../llms && bun publish`\n- `cd ../core && bun publish`\n";
    let after = "- Publish in order:\n  `cd shared && bun publish`\n  `cd ../llms && bun publish`\n  `cd ../core && bun publish`\n";
    assert!(!kinds(before, after).contains(&Removed));
}

#[test]
fn a_repeat_that_went_points_at_the_one_that_stays() {
    let block = "```\nagent = Agent(task=news)\nhistory = agent.run(steps)\n```\n";
    let changes = diff(&format!("{block}Go.\n{block}"), &format!("{block}Go.\n"), &VerifyOptions::default());
    assert_eq!(changes[0].related.as_ref().unwrap().text, "agent = Agent(task=news)\nhistory = agent.run(steps)");
    assert_eq!(diff("Go.\nUse tabs.\nGo.\n", "Go.\nUse tabs.\n", &VerifyOptions::default())[0].related, None);
}

#[test]
fn a_wrapped_item_is_one_instruction_though_a_line_starts_with_a_capital() {
    let item =
        |when: &str| format!("- Voice support is still in review, so mention it as coming to Acme\n  Cloud {when}.\n");
    let changes = diff(&item("in May"), &item("in June"), &VerifyOptions::default());
    assert!(changes[0].after.as_ref().unwrap().text.starts_with("Voice support"), "{changes:?}");
}

#[test]
fn the_month_of_may_permits_nothing() {
    assert_eq!(kinds("Ship it in May.", "Ship it in June."), [Changed]);
    assert_eq!(kinds("Ship it before noon, May 5.", "Ship it before noon, June 5."), [Changed]);
    assert_eq!(kinds("You Must Sign Tags.", "You May Sign Tags."), [Weakened]);
}

#[test]
fn a_new_entry_of_a_list_does_not_join_the_one_above() {
    let after = "- `bun run dev`: Build the kit in watch mode.\n- `bun run cli`: Start the shell interactively.";
    assert_eq!(kinds("- `bun run dev`: Build the kit and start the shell interactively.", after), [Changed, Added]);
}

#[test]
fn a_command_that_moved_and_got_another_comment_is_not_removed() {
    let before = "# A\n```\ntool click <index> # Press the element that has this number\n```\nGo.\n# B\nStay.\n";
    let after = "# A\nGo.\n# B\nStay.\n```\ntool click <index> # Tap it\n```\n";
    assert_eq!(kinds(before, after), [Changed]);
}
