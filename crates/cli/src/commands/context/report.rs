//! What one agent loads, with a bar for each file and section.

use std::cmp::Reverse;

use prompthone_project::results::context::{Context, Loaded};
use prompthone_project::text::{counted, head, visible};

use crate::render::list::remainder;
use crate::render::style::{CAUTION, FAINT, STRONG};
use crate::render::text::widest;
use crate::render::{money, tokens};

const BAR_CELLS: usize = 20;
const MOST_SECTIONS: usize = 5;
const MOST_ON_DEMAND: usize = 8;
const MOST_TITLE_CHARS: usize = 40;

struct Row {
    label: String,
    tokens: usize,
    is_section: bool,
    remark: String,
}

impl Row {
    fn of(file: &Loaded) -> Self {
        let cut = file.cut_at_line.map(|line| format!("; {CAUTION}cut at line {line}{CAUTION:#}")).unwrap_or_default();
        let remark = format!("{FAINT}{}{FAINT:#}{cut}", visible(&file.reason));
        Self { label: visible(&file.path), tokens: file.tokens, is_section: false, remark }
    }
}

pub(super) fn render(context: &Context, model: Option<&str>, shows_all: bool) -> String {
    let Context { title, always_tokens, basis, rules, .. } = context;
    let total = format!("{}{}", basis.qualifier(), counted(*always_tokens, "token"));
    let mut report =
        format!("{STRONG}{title}{STRONG:#} always loads {STRONG}{total}{STRONG:#} {}\n", tokens::label(basis));
    report += &table(&always(&context.always, shows_all), Some(*always_tokens));
    report += &match (model, &context.cost) {
        (_, Some(cost)) => {
            let sum = money::dollars(cost.without_caching);
            format!("  That is {}{sum} before caching, {}\n", basis.qualifier(), money::terms(cost))
        }
        (Some(model), None) => format!("  {}\n", money::no_price(model)),
        (None, None) => String::new(),
    };
    for (heading, files) in [("On demand", &context.on_demand), ("Never", &context.never)] {
        let most = if shows_all { files.len() } else { MOST_ON_DEMAND };
        if !files.is_empty() {
            let rows: Vec<Row> = files.iter().take(most).map(Row::of).collect();
            report += &format!(
                "{STRONG}{heading}{STRONG:#}\n{}{}",
                table(&rows, None),
                remainder(files.len(), most, "--all")
            );
        }
    }
    let evidence = rules.tried.map_or("Not tried".to_owned(), |version| format!("Tried with version {version}"));
    report + &format!("{FAINT}{evidence}; rules of {}.{FAINT:#}\n", rules.date)
}

fn always(files: &[Loaded], shows_all: bool) -> Vec<Row> {
    let (listed, whole): (Vec<&Loaded>, Vec<&Loaded>) =
        files.iter().partition(|file| file.is_description && !shows_all);
    let mut rows = Vec::new();
    for file in whole {
        rows.push(Row::of(file));
        let mut sections: Vec<_> = file.sections.iter().enumerate().collect();
        sections.sort_by_key(|(_, section)| Reverse(section.tokens));
        let rest = sections.split_off(if shows_all || sections.len() <= MOST_SECTIONS + 1 {
            sections.len()
        } else {
            MOST_SECTIONS
        });
        sections.sort_by_key(|&(at, _)| at);
        let named = sections.iter().map(|(_, section)| match &*section.title {
            "" => ("(opening)".to_owned(), section.tokens),
            title => (head(title, MOST_TITLE_CHARS), section.tokens),
        });
        let others = (counted(rest.len(), "smaller section"), rest.iter().map(|(_, section)| section.tokens).sum());
        let parts = named.chain((!rest.is_empty()).then_some(others));
        rows.extend(parts.map(|(title, tokens)| Row {
            label: format!("  {title}"),
            tokens,
            is_section: true,
            remark: String::new(),
        }));
    }
    rows.extend((!listed.is_empty()).then(|| Row {
        label: counted(listed.len(), "description"),
        tokens: listed.iter().map(|file| file.tokens).sum(),
        is_section: false,
        remark: format!("{FAINT}of skills, commands and subagents{FAINT:#}"),
    }));
    rows
}

/// With a `total`, each row has a bar for its share of that.
fn table(rows: &[Row], total: Option<usize>) -> String {
    let label_width = widest(rows.iter().map(|row| &row.label));
    let figure_width = widest(rows.iter().map(|row| row.tokens.to_string()));
    let line = |Row { label, tokens, is_section, remark }: &Row| {
        let bar = total.map(|total| {
            let cells = (BAR_CELLS * tokens).div_ceil(total.max(1)).min(BAR_CELLS);
            format!("{:BAR_CELLS$}  ", if *is_section { "░" } else { "█" }.repeat(cells))
        });
        format!("  {label:label_width$}  {tokens:>figure_width$}  {}{remark}", bar.unwrap_or_default())
            .trim_end()
            .to_owned()
            + "\n"
    };
    rows.iter().map(line).collect()
}
