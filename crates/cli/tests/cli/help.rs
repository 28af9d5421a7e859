//! What `--help` says that the binary takes.

use crate::sandbox::Sandbox;

pub(crate) struct Help {
    /// The words after `hone`.
    pub(crate) command: Vec<String>,
    pub(crate) long_flags: Vec<String>,
}

/// The help of `hone` itself, then that of each command at any depth.
pub(crate) fn of_every_command() -> Vec<Help> {
    let (sandbox, mut helps, mut pending) = (Sandbox::new(), Vec::new(), vec![Vec::<String>::new()]);
    while let Some(command) = pending.pop() {
        let args: Vec<&str> = command.iter().map(String::as_str).chain(["-h"]).collect();
        let text = sandbox.run(&args).output();
        let listed = text.lines().skip_while(|&line| line != "Commands:").skip(1).take_while(|line| !line.is_empty());
        let names = listed.filter(|line| !line.starts_with("   ")).filter_map(|line| line.split_whitespace().next());
        pending.extend(names.filter(|&name| name != "help").map(|name| [&command[..], &[name.to_owned()]].concat()));
        let flags = text.lines().filter(|line| line.starts_with("  -") || line.starts_with("      --"));
        let long_flags = flags.filter_map(|line| line.split_whitespace().find(|word| word.starts_with("--")));
        helps.push(Help { command, long_flags: long_flags.map(str::to_owned).collect() });
    }
    assert!(helps.iter().any(|help| help.command == ["hook", "install"] && help.long_flags[0] == "--agent"));
    helps
}
