//! Counts with an open model's `tokenizer.json`.

use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};

use tokenizers::{ModelWrapper, Tokenizer};

use crate::Error;

pub(crate) struct OpenModel {
    label: String,
    tokenizer: Tokenizer,
}

impl OpenModel {
    pub(crate) fn load(label: &str, json: &[u8]) -> Result<Self, Error> {
        let tokenizer = guarded(|| plain_tokenizer(json))
            .map_err(|cause| one_line_error(&format!("{label} is not a valid tokenizer.json: {cause}")))?;
        Ok(Self { label: label.to_owned(), tokenizer })
    }

    pub(crate) fn label(&self) -> &str {
        &self.label
    }

    pub(crate) fn count(&self, text: &str) -> Result<usize, Error> {
        let add_special_tokens = false;
        guarded(|| Ok(self.tokenizer.encode_fast(text, add_special_tokens)?.len()))
            .map_err(|cause| one_line_error(&format!("{} cannot tokenize this text: {cause}", self.label)))
    }
}

/// Loads a tokenizer without the settings that prepare batches for training or inference, since they distort a count.
fn plain_tokenizer(json: &[u8]) -> tokenizers::Result<Tokenizer> {
    // `from_bytes` is generic, and would compile the whole deserialiser a second time, in this crate.
    let mut tokenizer: Tokenizer = str::from_utf8(json)?.parse()?;
    tokenizer.with_truncation(None)?.with_padding(None);
    // Despite its name, this makes a special token's text count as plain text.
    tokenizer.set_encode_special_tokens(true);
    if let ModelWrapper::BPE(model) = tokenizer.get_model()
        && model.dropout.is_some()
    {
        let mut model = model.clone();
        model.dropout = None;
        tokenizer.with_model(model);
    }
    Ok(tokenizer)
}

/// `tokenizers` panics on some malformed files instead of returning an error.
fn guarded<T>(work: impl FnOnce() -> tokenizers::Result<T>) -> tokenizers::Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err("the tokenizer's definition is malformed".into()))
}

fn one_line_error(message: &str) -> Error {
    Error::Tokenizer(message.replace(char::is_control, " "))
}

/// Leaves out the vocabulary.
impl fmt::Debug for OpenModel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("OpenModel").field("label", &self.label).finish_non_exhaustive()
    }
}
