//! One module for each command, holding its flags and its flow.

mod check;
mod compile;
mod completions;
mod context;
mod contract;
mod count;
mod diff;
mod doctor;
mod enhance;
mod grade;
pub(crate) mod hook;
mod ledger;
mod list;
mod lsp;
mod man;
mod mcp;
mod refine;
mod rule;
mod serve;
mod test;
mod verify;

use anyhow::Result;
use prompthone_project::config::ConfigFiles;

use crate::status::Status;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Tighten a prompt without changing what it asks for
    Refine(refine::Args),
    /// Report the problems in prompts, files and folders
    Check(check::Args),
    /// List the prompts in a repository, with their places and tokens
    List(list::Args),
    /// Show which instruction files each coding agent loads, and what they cost
    Context(context::Args),
    /// Show what a prompt asks for, and the facts that no rewrite may change
    Contract(contract::Args),
    /// Check that a rewrite still asks for the same thing
    Verify(verify::Args),
    /// List the instructions that have changed since a git revision
    Diff(diff::Args),
    /// Check whether an answer obeys a prompt
    Grade(grade::Args),
    /// Run a prompt on your cases, and compare versions of it
    Test(test::Args),
    /// Pick the cheapest version of a prompt that still asks for the same thing
    Compile(compile::Args),
    /// Score a draft, ask what it leaves open, and rewrite it
    Enhance(enhance::Args),
    /// Count tokens
    Count(count::Args),
    /// Answer these commands over HTTP
    Serve(serve::Args),
    /// Answer these commands as MCP tools, over standard input and output
    Mcp(mcp::Args),
    /// Show the findings and fixes in an editor, as a language server
    Lsp(lsp::Args),
    /// List the rules, or explain one
    Rule(rule::Args),
    /// Flag ambiguous references in each message to a coding agent
    Hook(hook::Args),
    /// Show or change what the hook has learned
    Ledger(ledger::Args),
    /// Check the set-up, and show the faults that the hook kept to itself
    Doctor(doctor::Args),
    /// Print a completion script for a shell
    Completions(completions::Args),
    /// Print the manual page, in roff
    Man,
}

impl Command {
    /// `command_line` builds the description of all the commands, for those that print it.
    pub(crate) fn run(self, config: &ConfigFiles, command_line: fn() -> clap::Command) -> Result<Status> {
        match self {
            Self::Refine(args) => refine::run(args, config),
            Self::Check(args) => check::run(args, config),
            Self::List(args) => list::run(args, config),
            Self::Context(args) => context::run(args, config),
            Self::Contract(args) => contract::run(args, config),
            Self::Verify(args) => verify::run(args, config),
            Self::Diff(args) => diff::run(args, config),
            Self::Grade(args) => grade::run(args, config),
            Self::Test(args) => test::run(args, config),
            Self::Compile(args) => compile::run(args, config),
            Self::Enhance(args) => enhance::run(args, config),
            Self::Count(args) => count::run(args, config),
            Self::Serve(args) => serve::run(args, config),
            Self::Mcp(args) => mcp::run(&args, config),
            Self::Lsp(_) => lsp::run(config),
            Self::Rule(args) => rule::run(&args),
            Self::Hook(args) => hook::run(args, config),
            Self::Ledger(args) => ledger::run(args),
            Self::Doctor(args) => doctor::run(&args, config),
            Self::Completions(args) => completions::run(&args, command_line()),
            Self::Man => man::run(&command_line()),
        }
    }
}
