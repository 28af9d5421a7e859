//! The pre-tokenizer and the merges, against `bpe-openai`.
#![cfg_attr(fuzzing, no_main)]

use prompthone_fuzz::{Input, target};
use prompthone_tokens::Encoding;

target!(test);

fn test(bytes: &[u8]) {
    let text = &*Input::new(bytes).text;
    assert_eq!(Encoding::O200kBase.count(text), bpe_openai::o200k_base().count(text), "o200k_base: {text:?}");
    assert_eq!(Encoding::Cl100kBase.count(text), bpe_openai::cl100k_base().count(text), "cl100k_base: {text:?}");
}
