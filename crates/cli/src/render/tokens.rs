//! Names the encoding beside a token figure.

use prompthone_project::results::basis::Basis;
use prompthone_project::text::visible;

use super::style::FAINT;

pub(crate) fn label(basis: &Basis) -> String {
    format!("{FAINT}({}){FAINT:#}", visible(&basis.encoding))
}
