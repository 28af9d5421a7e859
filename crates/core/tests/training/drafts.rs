//! Reads the model-written and model-labelled drafts in `drafts/`.

use std::fs;
use std::path::Path;

use prompthone_core::{Intent, Task};

pub(crate) struct Draft {
    /// The name of its file.
    pub(crate) set: &'static str,
    pub(crate) intent: Intent,
    pub(crate) task: Task,
    /// The keys of the questions that are worth asking. A ready draft has none.
    pub(crate) open: Vec<String>,
    pub(crate) text: String,
}

pub(crate) fn read(name: &'static str) -> Vec<Draft> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/training/drafts/{name}.tsv"));
    let draft = |line: &str| {
        let [intent, task, open, text] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("not four columns: {line}")
        };
        let unescaped: Vec<String> = text.split(r"\\").map(|part| part.replace(r"\n", "\n")).collect();
        Draft {
            set: name,
            intent: intent.parse().unwrap(),
            task: task.parse().unwrap(),
            open: open.split(' ').filter(|&key| key != "-").map(str::to_owned).collect(),
            text: unescaped.join("\\"),
        }
    };
    fs::read_to_string(path).unwrap().lines().map(draft).collect()
}

pub(crate) fn for_training() -> Vec<Draft> {
    ["en", "tr"].into_iter().flat_map(read).collect()
}
