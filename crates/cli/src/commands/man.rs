//! `hone man`: one page, with a section for each command.

use std::io::{self, Write};

use anyhow::Result;
use clap::Command;
use clap_mangen::Man;

use crate::output;
use crate::status::Status;

const EXIT_STATUS: &str = ".SH \"EXIT STATUS\"
.TP
0
Fine.
.TP
1
A check failed, or a verdict is not preserved.
.TP
2
The command could not run.
";

pub(super) fn run(hone: &Command) -> Result<Status> {
    output::print_exact(&page(hone)?)?;
    Ok(Status::Fine)
}

fn page(hone: &Command) -> io::Result<Vec<u8>> {
    let mut page = Vec::new();
    // An empty date would be left out, and the later fields would move up.
    let man = Man::new(hone.clone()).title("HONE").date("\"\"").manual("Prompthone");
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    man.render_options_section(&mut page)?;
    add_commands(&mut page, hone, hone.get_name())?;
    page.write_all(EXIT_STATUS.as_bytes())?;
    Ok(page)
}

fn add_commands(page: &mut Vec<u8>, parent: &Command, typed: &str) -> io::Result<()> {
    for command in parent.get_subcommands().filter(|command| !command.is_hide_set()) {
        let typed = format!("{typed} {}", command.get_name());
        let man = Man::new(command.clone().bin_name(&typed).disable_help_flag(true));
        let mut sections = Vec::new();
        man.render_description_section(&mut sections)?;
        man.render_synopsis_section(&mut sections)?;
        man.render_options_section(&mut sections)?;
        writeln!(page, ".SH \"{}\"", typed.to_uppercase())?;
        for line in String::from_utf8_lossy(&sections).lines() {
            match line.strip_prefix(".SH ") {
                Some("DESCRIPTION" | "SYNOPSIS") => writeln!(page, ".PP"),
                Some(heading) => writeln!(page, ".SS {heading}"),
                None => writeln!(page, "{line}"),
            }?;
        }
        add_commands(page, command, &typed)?;
    }
    Ok(())
}
