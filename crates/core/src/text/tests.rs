use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use pulldown_cmark::{Event, Parser};

use super::*;

fn protected(text: &str) -> Vec<&str> {
    let tokens = Layout::parse(text, Elements::Instructions).tokens.into_iter();
    tokens.filter(|token| matches!(token.kind, TokenKind::Protected(_))).map(|token| &text[token.span()]).collect()
}

fn sentences(text: &str) -> Vec<&str> {
    let layout = Layout::parse(text, Elements::Instructions);
    let span =
        |tokens: &Range<usize>| layout.tokens[tokens.start].span().start..layout.tokens[tokens.end - 1].span().end;
    layout.sentences.iter().map(|sentence| &text[span(&sentence.tokens())]).collect()
}

#[test]
fn literals_in_running_text_are_protected() {
    for literal in [
        "`just build`",
        "``a ` b``",
        "https://example.com/a_(b)?x=1",
        "src/auth/middleware.ts:42-90",
        "/etc/hosts",
        "C:\\Users\\me",
        "src/**/*.rs",
        ".gitignore.bak",
        "fetchUser",
        "API_KEY",
        "std::fs",
        "upload(path, retries)",
        "--dry-run",
        "\"please wait\"",
        "“very good”",
        "'just do it'",
        "{ticket}",
        "{{ user.please }}",
        "${very_long}",
        "{% if x %}",
        "%(name)s",
        "$ARGUMENTS",
        "{\"a\": {\"just\": true}}",
        "[your topic]",
        "[the docs](https://example.com)",
        "<b>really</b>",
    ] {
        assert_eq!(protected(&format!("Look at {literal}, then stop.")), [literal]);
    }
}

#[test]
fn ordinary_prose_is_not_protected() {
    for text in [
        "Use async/await and/or callbacks, e.g. for the user's file(s).",
        "It's the dogs' bowl, isn't it? A 5\" nail costs $3.50.",
        "Keep **bold** and *italic* words; 2 < 3 and 5 > 4.",
        "API'yi 2. maddede İsmail'e anlat.",
        "SELECT is slow on this table.",
        "git keeps failing here",
        "- One\n  wrapped here\n    - Two",
    ] {
        assert_eq!(protected(text), [""; 0], "{text}");
    }
}

#[test]
fn pasted_blocks_are_protected_whole() {
    for block in [
        "```python\nx = 1\n\n# please\n```",
        "~~~\nplease\n~~~",
        "```\nRun:\n    ```\n    ls\n    ```\nplease\n```",
        "```markdown\n```sh\nls\n```\nplease\n```",
        "def f(x):\n    # really just a stub\n\n    return x",
        "prompt = \"\"\"\nPlease answer this one.\n\nPlease be very brief.\n\"\"\"",
        "# please keep this comment\nplt.show()",
        "{\n  \"a\": \"please\",\n\n  \"b\": 1\n}",
        "SELECT name\nFROM users\nWHERE just = 1;",
        "$ just build",
        "git commit -m please",
        "2024-01-05 10:00:01 please retry the job",
        "TypeError: really not a function",
        "name: demo\ndescription: please just deploy",
        "    please indent",
        "> Please quote\nand go on",
        "<email>\nPlease reply.\n\nThanks\n</email>",
        "\"\"\"\nPlease reply.\n\nThanks\n\"\"\"",
        "<!-- please\n\nkeep -->",
    ] {
        assert_eq!(protected(&format!("Before it.\n\n{block}\n\nAfter it all.")), [block]);
    }
}

#[test]
fn code_after_a_lead_in_is_protected_to_the_line_end() {
    assert_eq!(protected("Please fix this: x = very + old;\nThanks a lot."), ["x = very + old;"]);
    assert_eq!(protected("Then run: git commit -m please"), ["git commit -m please"]);
}

#[test]
fn what_is_never_closed_is_protected_to_the_end() {
    assert_eq!(protected("Fix:\n```\nplease\n\njust\n"), ["```\nplease\n\njust"]);
    assert_eq!(protected("Fix ```please\n\njust go"), ["```please", "just go"]);
    assert_eq!(protected("He said \"please go"), ["\"please go"]);
}

#[test]
fn a_quotation_may_span_paragraphs() {
    assert_eq!(protected("He wrote \"Hi.\n\nPlease come.\"\n\nReply."), ["\"Hi.", "Please come.\""]);
}

#[test]
fn front_matter_counts_only_at_the_top() {
    assert_eq!(protected("\u{feff}---\na: please\n---\nGo."), ["---\na: please\n---"]);
    assert_eq!(protected("Go.\n\n---\nPlease stop.\n---"), [""; 0]);
}

#[test]
fn instruction_tags_leave_their_content_as_prose() {
    assert_eq!(protected("<task>\n    Rename it.\n</task>"), ["<task>", "</task>"]);
    assert_eq!(sentences("<output_rules>Be brief.</output_rules>"), ["<output_rules>", "Be brief.", "</output_rules>"]);
}

#[test]
fn sentences_end_where_a_reader_stops() {
    assert_eq!(sentences("Read a.rs, e.g. with cat. Done? Yes!"), ["Read a.rs, e.g. with cat.", "Done?", "Yes!"]);
    assert_eq!(sentences("Note: use 3.11 etc. today"), ["Note:", "use 3.11 etc. today"]);
    assert_eq!(sentences("Önce 2. ve 3. maddeyi oku"), ["Önce 2. ve 3. maddeyi oku"]);
    assert_eq!(sentences("Write to\nplease the king\nKeep it short"), ["Write to\nplease the king", "Keep it short"]);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn no_word_comes_from_what_markdown_calls_code(
        blocks in prop::collection::vec(prop::sample::select(vec![
            "Some words here.", "Run `a b` or ``c ` d`` now.", "# Title `x y`", "- item `x y`\n- two", "```\na b\n\nc\n```",
            "1. Step:\n   ```sh\n   a b\n   ```", "````\n```\na b\n```\n````", "~~~\na b\n~~~", "Text.\n\n    a b\n    c d",
            "> quote `a b`", "| a | `b c` |\n|---|---|",
        ]), 1..8)
    ) {
        let text = blocks.join("\n\n");
        let words: Vec<_> = Layout::parse(&text, Elements::Instructions).tokens.into_iter().filter(|token| token.kind == TokenKind::Word).collect();
        for (event, code) in Parser::new(&text).into_offset_iter() {
            if matches!(event, Event::Code(_) | Event::Start(pulldown_cmark::Tag::CodeBlock(_))) {
                prop_assert!(!words.iter().any(|word| code.contains(&word.span().start)), "{:?}", &text[code]);
            }
        }
    }
}
