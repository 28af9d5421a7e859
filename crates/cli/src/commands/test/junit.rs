//! A run as JUnit XML: a suite for each version, and one for the comparisons.

use anyhow::Result;
use prompthone_lab::testing::{CaseResult, Report, Verdict, Version};
use prompthone_project::text::{visible, visible_lines};
use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};

use super::figures;

pub(super) struct Junit(Vec<TestSuite>);

impl Junit {
    pub(super) fn new(versions: &[Version]) -> Self {
        Self(versions.iter().map(|version| TestSuite::new(visible(&version.name))).collect())
    }

    pub(super) fn add(&mut self, case: &CaseResult) {
        for (suite, replies) in self.0.iter_mut().zip(&case.replies) {
            for (number, reply) in (1..).zip(replies) {
                let name = if replies.len() > 1 { format!("{}, repeat {number}", case.name()) } else { case.name() };
                let kind = reply
                    .passed
                    .map_or(Some(NonSuccessKind::Error), |passed| (!passed).then_some(NonSuccessKind::Failure));
                let mut test = test_case(&name, kind, &reply.faults.join("; "));
                if reply.passed != Some(true) {
                    test.set_system_out(writable(&visible_lines(&reply.answer)));
                }
                suite.add_test_case(test);
            }
        }
    }

    pub(super) fn render(&self, report: &Report) -> Result<String> {
        let mut verdicts = TestSuite::new("comparisons");
        for comparison in &report.comparisons {
            let name = format!("{}: {}", comparison.name, comparison.verdict.name());
            let kind = (comparison.verdict == Verdict::Worse).then_some(NonSuccessKind::Failure);
            verdicts.add_test_case(test_case(&name, kind, &figures::difference(comparison)));
        }
        verdicts.add_test_cases(
            report.stopped.iter().map(|cause| test_case("the whole run", Some(NonSuccessKind::Error), cause)),
        );
        let mut all = quick_junit::Report::new("hone test");
        all.add_test_suites(self.0.iter().cloned().chain((verdicts.tests > 0).then_some(verdicts)));
        Ok(all.to_string()?)
    }
}

fn test_case(name: &str, kind: Option<NonSuccessKind>, message: &str) -> TestCase {
    let mut status = kind.map_or_else(TestCaseStatus::success, TestCaseStatus::non_success);
    status.set_message(writable(&visible(message)));
    TestCase::new(writable(&visible(name)), status)
}

/// XML has no way to write these two.
fn writable(text: &str) -> String {
    text.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}
