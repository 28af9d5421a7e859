//! Finds the prompts among the strings of a program or a data file.
//!
//! A reader turns the file into an [`Outline`], which is the same for every format, and `evidence` judges that.

mod evidence;
mod format;
mod literal;
mod outline;
mod readers;
pub(crate) mod sieve;

pub(crate) use self::evidence::{Candidate, Circumstances, Speaker, candidates};
pub(crate) use self::format::Format;
pub(crate) use self::literal::Literal;
pub(crate) use self::outline::Outline;
pub use self::readers::Unparsed;
pub(crate) use self::readers::read;
