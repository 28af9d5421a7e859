//! Whatever is spelt into a string, the file parses again with nothing but that string changed.

use prompthone_core::{Edit, Rule};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use serde::de::IgnoredAny;

use super::{Change, Rewritten, refine};
use crate::config::{ConfigFiles, Layer};
use crate::encoding::Decoded;
use crate::prompt::{self, Prompt};
use crate::settings::Resolver;
use crate::source::Source;

const CASES: u32 = 2000;

/// A file with `@` for the prompt, and what else may stand between its sentences there.
const FRAMES: &[(&str, &str, &[&str])] = &[
    (
        "a.py",
        "a = 'é'\nprompt = \"@\"  # b\nb = 'c d'\n",
        &[r"\n", r#"\""#, r"\\", r"\d", r"\0", "' ", "\" + name + \"", "\" \""],
    ),
    ("a.py", "prompt = f'@'\n", &["{name}", "{f(x)!r}", "{{", "}}", r"\'", r"\u00e9", "' f'"]),
    ("a.py", "prompt = r'''@'''\n", &["\n", r"\d ", "' ", "\"", r"\' "]),
    (
        "a.py",
        "def f():\n    prompt = f\"\"\"\\\n        Go.\n        @\n    \"\"\"\n",
        &["\n        ", "\n\n        ", "{name}", "\" ", r"\n"],
    ),
    (
        "a.ts",
        "const prompt = `@`;\nf('a b');\n",
        &["\n", "${name}", "${f(`a`)}", r"\`", "$ ", "{", r"\${", r"\u{1f600}"],
    ),
    ("a.js", "const prompt = [\n  '@',\n].join('\\n');\n", &["',\n  '", "' + '", r"\'", r"\x41"]),
    ("a.yaml", "prompt: |\n  @\nb: c d\n", &["\n  ", "\n\n  ", "\n    ", " # ", ": "]),
    ("a.yaml", "- prompt: >-\n    @\n  b: c d\n", &["\n    ", "\n\n    ", "\n      ", " # "]),
    ("a.yaml", "prompt: @ # b\nb: c d\n", &["\n  ", "\n\n  ", "'", "\"", "a:b", "a#b"]),
    ("a.yaml", "{prompt: '@', b: c d}\n", &["\n  ", "''", "\\", ": "]),
    ("a.yaml", "prompt: \"@\"\n", &["\n  ", "\\\n  ", r"\n", r#"\""#, r"\x41"]),
    ("a.toml", "prompt = \"\"\"\n@\"\"\"\nb = 'c d'\n", &["\n", "\\\n   ", "\" ", r"\\", r"\t"]),
    ("a.toml", "prompt = '@'\n", &["\\", "\""]),
    ("a.json", "{\"prompt\": \"@\", \"b\": \"c d\"}", &[r"\n", r#"\""#, r"\ud83d\ude00", r"\/"]),
];
const SENTENCES: &[&str] = &[
    "Please list 3 risks.",
    "Do not guess.",
    "Never swear.",
    "Could you please kindly fix the login page?",
    "Thanks in advance!",
    "Lütfen İzmir için 3 öneri yaz.",
];
const NEW_TEXTS: &[&str] =
    &["", "a", " ", "\n", "\n\n", "\"", "'", "`", "\\", "{", "}", "$", ":", "#", "7", "é", "- b", "\"\"\"", "\t"];

fn read(name: &str, text: &str) -> Vec<Prompt> {
    let config = ConfigFiles::new::<IgnoredAny>(None, true);
    let layer =
        Layer { field: (!matches!(name, "a.py" | "a.ts" | "a.js")).then(|| "prompt".to_owned()), ..Layer::default() };
    let settings = Resolver::new(&config, layer).unwrap().settings_for(None).unwrap();
    prompt::of_text(&Source::Part(name.into(), "prompt".to_owned()), Decoded::exact(text.to_owned()), settings).unwrap()
}

/// A file's name and text.
fn files() -> impl Strategy<Value = (&'static str, String)> {
    let steps =
        prop::collection::vec((prop::sample::select(SENTENCES), any::<prop::sample::Index>(), any::<bool>()), 1..5);
    (prop::sample::select(FRAMES), steps, any::<bool>()).prop_map(|((name, frame, joints), steps, has_crlf)| {
        let step = |(sentence, joint, is_plain): &(&str, prop::sample::Index, bool)| {
            format!("{}{sentence}", if *is_plain { " " } else { joint.get(joints) })
        };
        let text = frame.replace('@', &format!("Name the owner.{}", steps.iter().map(step).collect::<String>()));
        (name, if has_crlf { text.replace('\n', "\r\n") } else { text })
    })
}

fn runner() -> TestRunner {
    TestRunner::new(Config {
        cases: CASES,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })
}

/// Reads the new file afresh, apart from the check that `Rewritten` makes itself.
fn assert_only_prompt_changes(name: &str, prompt: &Prompt, change: &Change) {
    let rewritten = Rewritten::new(&[(prompt, change)])
        .unwrap_or_else(|error| panic!("{error}: {:?} in {:?}", change.edits, prompt.file.text));
    let (old, new, after) = (&prompt.file.text, &rewritten.new.text, &read(name, &rewritten.new.text)[0]);
    assert_eq!(*after.text, change.text);
    assert_eq!(old[..prompt.span().start], new[..after.span().start]);
    assert_eq!(old[prompt.span().end..], new[after.span().end..]);
}

#[test]
fn a_refined_file_parses_with_only_its_prompt_changed() {
    let changed = std::cell::Cell::new(0);
    let test = |(name, text): (&str, String)| {
        let prompt = &read(name, &text)[0];
        let (_, change) = refine(prompt, &prompt.settings);
        changed.set(changed.get() + u32::from(!change.edits.is_empty()));
        assert_only_prompt_changes(name, prompt, &change);
        Ok(())
    };
    runner().run(&files(), test).unwrap();
    assert!(changed.get() > CASES / 3, "only {} files were changed", changed.get());
}

#[test]
fn any_edit_that_is_spelt_has_that_effect_and_no_other() {
    let spelt = std::cell::Cell::new(0);
    let new_text = prop::collection::vec(prop::sample::select(NEW_TEXTS), 0..3).prop_map(|parts| parts.concat());
    let cases = (files(), any::<prop::sample::Index>(), 0..12_usize, new_text);
    let test = |((name, text), place, length, new): ((&str, String), prop::sample::Index, usize, String)| {
        let prompt = &read(name, &text)[0];
        let places: Vec<usize> = prompt.text.char_indices().map(|(at, _)| at).chain([prompt.text.len()]).collect();
        let first = place.index(places.len());
        let edit = Edit::new(Rule::Filler, places[first]..places[(first + length).min(places.len() - 1)], new);
        if let Some(change) = Change::new(prompt, &[edit]) {
            spelt.set(spelt.get() + 1);
            assert_only_prompt_changes(name, prompt, &change);
        }
        Ok(())
    };
    runner().run(&cases, test).unwrap();
    assert!(spelt.get() > CASES / 2, "only {} edits were spelt", spelt.get());
}

#[test]
fn a_change_that_reaches_beyond_its_string_is_refused() {
    let prompt = &read("a.py", "prompt = 'List 3 risks.'\n")[0];
    for replacement in ["'", "'; run(); '", "Do "] {
        let change =
            Change { text: "List 3 risks.".to_owned(), edits: vec![Edit::new(Rule::Filler, 10..10, replacement)] };
        assert!(Rewritten::new(&[(prompt, &change)]).is_err(), "{replacement}");
    }
}
