//! The faults that the hook kept from the agent.

use prompthone_hook::store::Store;
use prompthone_hook::store::faults::{self, Fault};

use super::section::{Health, Section};

const MAX_SHOWN: usize = 10;

pub(super) fn examine(store: &Store) -> Section {
    let mut section = Section::new("Faults that the hook swallowed");
    let path = faults::path(store);
    match faults::read(store) {
        Err(error) => section.add_result("log", Err(error)),
        Ok(faults) if faults.is_empty() => section.add("log", Health::Ok, "none recorded"),
        Ok(faults) => {
            for (fault, times) in latest_of_each(&faults).into_iter().take(MAX_SHOWN) {
                let repeats = if times > 1 { format!("{times} times: ") } else { String::new() };
                section.add(fault.timestamp, Health::Warning, format_args!("{repeats}{}", fault.message));
            }
            section.add("log", Health::Ok, format_args!("{}; delete it to start afresh", path.display()));
        }
    }
    section
}

/// With the number of times that it happened, the latest first.
fn latest_of_each(faults: &[Fault]) -> Vec<(&Fault, usize)> {
    let mut distinct: Vec<(&Fault, usize)> = Vec::new();
    for fault in faults.iter().rev() {
        match distinct.iter_mut().find(|(seen, _)| seen.message == fault.message) {
            Some((_, times)) => *times += 1,
            None => distinct.push((fault, 1)),
        }
    }
    distinct
}
