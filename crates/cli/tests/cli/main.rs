//! Sessions with the real `hone` binary.
//!
//! After changing what a command prints, run the tests with `INSTA_UPDATE=always` and read the diff of `snapshots/`.
#![cfg(test)]

mod check;
mod compatibility;
mod compile;
mod config;
mod context;
mod contract;
mod count;
mod diff;
mod diff_companions;
mod diff_consequences;
mod diff_files;
mod diff_history;
mod diff_quoting;
mod diff_repository;
mod doctor;
mod embedded;
mod encodings;
mod enhance;
#[cfg(target_os = "linux")]
mod faults;
mod grade;
mod help;
mod hook;
mod hostile_text;
mod input;
mod interactive;
mod jsonl;
mod locator;
mod lsp;
mod manual;
mod mcp;
mod models;
mod money;
mod plugin;
mod refine;
mod rule;
mod rule_reference;
mod sandbox;
mod serve;
#[cfg(unix)]
mod terminal;
mod tokenizer;
mod verify;
mod verify_git;
mod workflow_commands;
mod write;
