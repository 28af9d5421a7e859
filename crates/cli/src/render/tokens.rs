//! Names the encoding beside a token figure.

use prompthone_project::results::basis::Basis;
use prompthone_project::results::refine::TokenChange;

use super::style::{CAUTION, GOOD};
use prompthone_project::text::visible;

use super::style::FAINT;

pub(crate) fn label(basis: &Basis) -> String {
    format!("{FAINT}({}){FAINT:#}", visible(&basis.encoding))
}

pub(crate) fn change(TokenChange { before, after, basis }: &TokenChange) -> String {
    let about = basis.qualifier();
    let (style, sign) = if after > before { (CAUTION, '+') } else { (GOOD, '-') };
    let change = match before.abs_diff(*after) {
        difference if difference == 0 || *before == 0 => String::new(),
        difference => {
            let percent = 100.0 * difference as f64 / *before as f64;
            format!(", {style}{sign}{percent:.1}%{style:#}")
        }
    };
    format!("{about}{before} → {about}{after}{change} {}", label(basis))
}
