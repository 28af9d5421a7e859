//! What both ways to verify share: how much to print, and the exit status.

use prompthone_core::{Verdict, Verification};

use crate::status::Status;

#[derive(Clone, Copy)]
pub(super) enum Detail {
    Verdict,
    Report,
    Json,
}

pub(super) fn gate(verification: &Verification) -> Status {
    if verification.verdict == Verdict::Preserved { Status::Fine } else { Status::Failed }
}
