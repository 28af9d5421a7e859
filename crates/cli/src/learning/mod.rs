//! What the hook learns, apart from where it is kept.

mod calibration;
mod ledger;
pub(crate) mod names;
mod signal;
mod tier;

pub(crate) use calibration::Calibration;
pub(crate) use ledger::{Entry, Ledger, UNKNOWN};
pub(crate) use signal::Signal;
pub(crate) use tier::{Bands, Tier, percent};
