//! Exact token counts, with no start-up cost and no I/O.
//!
//! ```
//! use prompthone_tokens::{Counter, Encoding};
//!
//! assert_eq!(Encoding::O200kBase.count("Hello, world!"), 4);
//!
//! let counter = Counter::for_model("gpt-4")?;
//! assert_eq!((counter.label(), counter.is_exact()), ("cl100k_base", true));
//! assert_eq!(counter.count("Hello, world!")?, 4);
//! # Ok::<(), prompthone_tokens::Error>(())
//! ```
//!
//! The feature `open-models` adds `Counter::from_tokenizer_json`. Without it, the crate has no run-time dependencies.
//! The feature `prices` adds `Price`, and the table behind it.

mod classes;
mod count;
mod counter;
mod encoding;
mod error;
mod estimate;
mod layout;
mod merge_batch;
mod merge_long;
mod min_tree;
mod models;
#[cfg(feature = "open-models")]
mod open_model;
#[cfg(feature = "prices")]
mod price;
#[cfg(feature = "prices")]
mod price_names;
mod split;
mod vocabulary;

pub use counter::Counter;
pub use encoding::Encoding;
pub use error::Error;
#[cfg(feature = "prices")]
pub use price::Price;
