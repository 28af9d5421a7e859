//! Puts sums of money, and what they rest on, into words.

use prompthone_project::results::cost::Cost;
use prompthone_project::text::{counted, visible};

use super::style::{CAUTION, FAINT};

/// Cents from a dime up, and two significant digits below that, so that no small sum reads as nothing.
pub(crate) fn dollars(sum: f64) -> String {
    const MOST_DECIMALS: f64 = 12.0;
    let decimals = if sum == 0.0 { 2.0 } else { (1.0 - sum.abs().log10().floor()).clamp(2.0, MOST_DECIMALS) };
    let digits = format!("{:.*}", decimals as usize, sum.abs());
    let cents_end = digits.len().saturating_sub(decimals as usize - 2);
    let shown = &digits[..digits.trim_end_matches('0').len().max(cents_end)];
    format!("{}${shown}", if sum < 0.0 { "-" } else { "" })
}

/// `about` is the qualifier of the count that the cost rests on.
pub(crate) fn sums(without_caching: f64, with_caching: f64, about: &str) -> String {
    let (without, with) = (dollars(without_caching), dollars(with_caching));
    if without == with {
        format!("{about}{without} with or without caching")
    } else {
        format!("{about}{without} without caching, {about}{with} with it")
    }
}

/// What the sums are for, and where the prices come from.
pub(crate) fn terms(cost: &Cost) -> String {
    let source = match (cost.prices_date, cost.configured) {
        (Some(date), false) => format!("prices of {date}"),
        (Some(date), true) => format!("configured prices over those of {date}"),
        (None, _) => "configured prices".to_owned(),
    };
    let share =
        if cost.output > 0.0 { format!("{} of it for output", dollars(cost.output)) } else { "input only".to_owned() };
    format!("for {} to {} {FAINT}({share}; {source}){FAINT:#}", counted(cost.calls, "call"), visible(&cost.model))
}

/// Why caching gains nothing, or may not.
pub(crate) fn cache_remark(cost: &Cost) -> Option<String> {
    match cost.cache_minimum {
        _ if cost.calls == 0 => None,
        _ if !cost.has_cache => Some("No price for caching is known.".to_owned()),
        None => Some("The cache's minimum is not known, so any length counts as cached.".to_owned()),
        Some(minimum) => (cost.cached_tokens == 0)
            .then(|| format!("Caching needs a stable start of at least {}.", counted(minimum, "token"))),
    }
}

pub(crate) fn context_warning(cost: &Cost) -> Option<String> {
    let context = counted(cost.context.filter(|_| cost.exceeds_context)?, "token");
    Some(format!("{CAUTION}The prompt does not fit the context of {context}.{CAUTION:#}"))
}

pub(crate) fn no_price(model: &str) -> String {
    format!("No price is known for {}.", visible(model))
}

/// All of the above, in whole lines.
pub(crate) fn describe(model: &str, cost: Option<&Cost>, about: &str) -> String {
    let Some(cost) = cost else { return no_price(model) + "\n" };
    let first = format!("{}, {}", sums(cost.without_caching, cost.with_caching, about), terms(cost));
    [Some(first), cache_remark(cost), context_warning(cost)].into_iter().flatten().map(|line| line + "\n").collect()
}

#[cfg(test)]
mod tests {
    use super::dollars;

    #[test]
    fn small_sums_keep_two_digits() {
        let shown = [0.0, 1234.567, 0.5, 0.0999, 0.05, 0.0126, 0.000_012_6, 1e-10, -0.004].map(dollars);
        let expected =
            ["$0.00", "$1234.57", "$0.50", "$0.10", "$0.05", "$0.013", "$0.000013", "$0.0000000001", "-$0.004"];
        assert_eq!(shown, expected);
    }
}
