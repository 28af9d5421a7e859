//! What the hook learns, apart from where it is kept.

mod calibration;
mod ledger;
pub mod names;
mod signal;
mod tier;

pub use calibration::Calibration;
pub use ledger::{Entry, Ledger, UNKNOWN};
pub use signal::Signal;
pub use tier::{Bands, Tier, percent};
