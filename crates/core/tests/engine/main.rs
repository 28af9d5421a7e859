//! The engine, through its public API.

#![cfg(test)]

mod cache_breaker;
mod coach;
mod coach_rewrite;
mod compile;
mod contract;
mod contradiction;
mod diff;
mod directives;
mod duplicate_block;
mod filler;
mod grade;
mod harness;
mod hidden_text;
mod large_code_block;
mod masking;
mod material;
mod messages;
mod missing_format;
mod missing_path;
mod model_reply;
mod outline;
mod paraphrase;
mod pipeline;
mod properties;
mod redaction;
mod references;
mod scattered_negatives;
mod score;
mod secret;
mod translation;
mod turkish_filler;
mod turkish_rules;
mod turkish_verify;
mod unstructured;
mod vague_verb;
mod variants;
mod verify;
mod voice;
mod word_lists;
