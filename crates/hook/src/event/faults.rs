//! Keeps every fault, a panic included, away from the agent.

use std::panic::{self, AssertUnwindSafe};

use anyhow::Result;

use crate::store::{Store, faults};

/// Writes to the file that `hone doctor` reads. Standard error is no option: agents pass it on to the model.
pub struct Faults(Option<Store>);

impl Faults {
    /// Runs `work` and returns, whatever it does.
    pub fn contain(work: impl FnOnce(&Self) -> Result<()>) {
        let faults = || Self(Store::locate().ok());
        // A panic's message can quote the prompt, so only its place is kept.
        panic::set_hook(Box::new(move |panic| {
            faults()
                .record(&panic.location().map_or("a bug in hone".to_owned(), |at| format!("a bug in hone at {at}")));
        }));
        let faults = faults();
        let _ = panic::catch_unwind(AssertUnwindSafe(|| faults.swallow(work(&faults))));
    }

    pub(crate) fn swallow<T>(&self, result: Result<T>) -> Option<T> {
        result.inspect_err(|fault| self.note(fault)).ok()
    }

    pub fn note(&self, fault: &anyhow::Error) {
        self.record(format!("{fault:#}").trim_end());
    }

    fn record(&self, message: &str) {
        // If this fails too, `hone doctor` finds out by trying the folder itself.
        let _ = self.0.as_ref().map(|store| faults::append(store, message));
    }
}

#[cfg(test)]
mod tests {
    use std::process::Command;

    use super::*;

    const IN_CHILD: &str = "HONE_TEST_PANIC";

    /// The panic hook belongs to the whole process, so the test starts itself again.
    #[test]
    fn a_panic_is_recorded_without_its_message() {
        if std::env::var_os(IN_CHILD).is_some() {
            return Faults::contain(|_| panic!("words of a prompt"));
        }
        let home = tempfile::tempdir().unwrap();
        let mut child = Command::new(std::env::current_exe().unwrap());
        child.args(["a_panic_is_recorded_without_its_message", "--nocapture"]);
        let output = child.env(IN_CHILD, "1").env("HONE_HOME", home.path()).output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
        let recorded = std::fs::read_to_string(home.path().join("hook-faults.jsonl")).unwrap();
        assert!(recorded.contains("a bug in hone at ") && !recorded.contains("words"), "{recorded}");
    }
}
