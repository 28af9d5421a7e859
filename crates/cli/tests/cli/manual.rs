//! `hone man` and `hone completions`

use crate::help;
use crate::sandbox::Sandbox;

#[test]
fn the_manual_has_a_section_for_each_command_with_its_flags() {
    let page = Sandbox::new().run(&["man"]).output().replace("\\-", "-");
    assert!(page.contains(&format!(".TH HONE 1 \"\" \"hone {}\" Prompthone\n", env!("CARGO_PKG_VERSION"))), "{page}");
    let helps = help::of_every_command();
    let (general, commands) = helps.split_first().unwrap();
    for help in commands {
        let heading = format!("\"HONE {}\"\n", help.command.join(" ").to_uppercase());
        let section = page.split("\n.SH ").find(|section| section.starts_with(&heading)).expect(&heading);
        for flag in help.long_flags.iter().filter(|flag| !general.long_flags.contains(flag)) {
            assert!(section.contains(&format!("\\fB{flag}\\fR")), "{flag} is not under {heading}");
        }
    }
}

#[test]
fn each_shell_is_told_of_every_command_and_flag() {
    let helps = help::of_every_command();
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        let script = Sandbox::new().run(&["completions", shell]).output();
        for word in helps.iter().flat_map(|help| help.command.iter().chain(&help.long_flags)) {
            let word = if shell == "fish" { word.replace("--", "-l ") } else { word.clone() };
            assert!(script.contains(&word), "{shell} lacks {word}");
        }
    }
}

#[cfg(unix)]
#[test]
fn bash_completes_commands_flags_and_values() {
    let sandbox = Sandbox::new();
    sandbox.file("hone.bash", sandbox.run(&["completions", "bash"]).output());
    let ask = r#". ./hone.bash; COMP_WORDS=(hone "$@"); COMP_CWORD=$#
        _hone hone "${COMP_WORDS[$#]}" "${COMP_WORDS[$#-1]}"; echo "${COMPREPLY[*]}""#;
    for (typed, offered) in
        [("ref", "refine\n"), ("compile --acc", "--accept-unverified\n"), ("hook install --agent c", "claude codex\n")]
    {
        let mut bash = std::process::Command::new("bash");
        let output = bash.args(["-c", ask, "bash"]).args(typed.split(' ')).current_dir(sandbox.path("")).output();
        assert_eq!(String::from_utf8(output.unwrap().stdout).unwrap(), offered);
    }
}

#[test]
fn an_unknown_shell_is_refused_with_the_known_ones() {
    let run = Sandbox::new().run(&["completions", "csh"]);
    assert!(run.status == 2 && run.stderr.contains("bash, elvish, fish, powershell, zsh"), "{run:?}");
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let sandbox = Sandbox::new();
    for args in [&["man"][..], &["completions", "zsh"]] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = sandbox.command(args).stdout(writer).output().unwrap();
        assert_eq!((output.status.code(), &*output.stderr), (Some(0), &b""[..]));
    }
}
