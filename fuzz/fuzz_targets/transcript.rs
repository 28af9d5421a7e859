//! What the hook reads: an agent's payload, and the lines of its transcript. No file is opened.
#![cfg_attr(fuzzing, no_main)]

use prompthone_fuzz::target;

#[allow(dead_code, reason = "only the readers are fuzzed")]
#[path = "../../crates/cli/src/render"]
mod render {
    pub mod text;
}

// Stand-ins for two modules that would bring the whole command line with them.
mod encoding {
    pub fn without_mark(text: &str) -> &str {
        text.trim_start_matches('\u{feff}')
    }
}

mod install {
    pub enum Agent {
        Claude,
        Gemini,
    }

    impl Agent {
        pub const ALL: [Self; 2] = [Self::Claude, Self::Gemini];
        pub const START_EVENT: &str = "SessionStart";

        pub fn prompt_event(self) -> &'static str {
            match self {
                Self::Claude => "UserPromptSubmit",
                Self::Gemini => "BeforeAgent",
            }
        }
    }
}

#[allow(dead_code, reason = "only the readers are fuzzed")]
#[path = "../../crates/cli/src/hook"]
mod hook {
    mod message;
    mod payload;

    use self::message::Message;
    use self::payload::{Event, Payload};
    use self::transcript::{Action, Step};

    mod transcript {
        mod claude;
        mod codex;
        mod excerpt;
        mod gemini;
        mod record;
        mod tools;

        pub(super) use self::excerpt::{Excerpt, Step};
        pub(super) use self::tools::Action;

        pub(super) fn read(lines: &[u8]) -> Excerpt {
            let mut excerpt = Excerpt::new(true);
            lines.split_inclusive(|&byte| byte == b'\n').for_each(|line| record::read(line, &mut excerpt));
            excerpt.shorten_paths("/project".as_ref());
            excerpt
        }
    }

    pub fn test_payload(input: &str) {
        match Payload::parse(input) {
            Ok(Payload { event: Event::Prompt { text, .. }, .. }) => {
                let Some(message) = Message::typed(&text) else { return };
                assert!(message.text.len() <= text.len() && message.text == message.text.trim());
                let has_block = text.contains('<') || text.contains("\n--- ");
                assert!(has_block || message.text == text.trim(), "{text:?} has no block to remove");
            }
            Ok(_) => assert!(input.contains('{')),
            Err(error) => assert!(!error.to_string().contains(char::is_control), "{error:?}"),
        }
    }

    pub fn test_transcript(lines: &[u8]) {
        let steps = steps_of(lines);
        // A stretch can start and end in the middle of a line, which must cost that line alone.
        let cut = [b"ext\":\"a\"}]}}\n", lines, b"\n{\"type\":\"user\",\"mess"].concat();
        assert_eq!(steps_of(&cut), steps);
        assert!(!transcript::read(&cut).is_complete);
        assert!(transcript::read(lines).first_answer().iter().all(|step| !matches!(step, Step::Typed(_))));
    }

    fn steps_of(lines: &[u8]) -> Vec<(String, bool)> {
        let excerpt = transcript::read(lines);
        let describe = |step: &Step| match step {
            Step::Typed(text) | Step::Said(text) | Step::Call { action: Action::Run(text), failed: false, .. } => {
                assert!(!text.trim().is_empty(), "a blank step");
                (text.clone(), false)
            }
            Step::Call { id, failed, .. } => (id.clone().unwrap_or_default(), *failed),
            Step::Summary => Default::default(),
        };
        excerpt.before(&Message { text: String::new(), has_attachment: false }).iter().map(describe).collect()
    }
}

target!(test);

fn test(bytes: &[u8]) {
    hook::test_payload(&String::from_utf8_lossy(bytes));
    hook::test_transcript(bytes);
}
