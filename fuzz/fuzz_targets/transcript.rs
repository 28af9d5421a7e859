//! What the hook reads: an agent's payload, and the lines of its transcript. No file is opened.
#![cfg_attr(fuzzing, no_main)]

use prompthone_fuzz::target;
use prompthone_hook::event::message::Message;
use prompthone_hook::event::payload::{Event, Payload};
use prompthone_hook::event::transcript::{Action, Excerpt, Step, read_lines};

target!(test);

fn test(bytes: &[u8]) {
    test_payload(&String::from_utf8_lossy(bytes));
    test_transcript(bytes);
}

fn test_payload(input: &str) {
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

fn test_transcript(lines: &[u8]) {
    let steps = steps_of(lines);
    // A stretch can start and end in the middle of a line, which must cost that line alone.
    let cut = [b"ext\":\"a\"}]}}\n", lines, b"\n{\"type\":\"user\",\"mess"].concat();
    assert_eq!(steps_of(&cut), steps);
    assert!(!read(&cut).is_complete);
    assert!(read(lines).first_answer().iter().all(|step| !matches!(step, Step::Typed(_))));
}

fn steps_of(lines: &[u8]) -> Vec<(String, bool)> {
    let excerpt = read(lines);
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

fn read(lines: &[u8]) -> Excerpt {
    read_lines(lines, true, "/project".as_ref()).expect("a slice can be read")
}
