//! Finds a model's price in `data/prices.tsv`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use crate::price_names::spellings;

const TABLE: &str = include_str!("../data/prices.tsv");

/// For each name its prices, each with the input tokens from which it holds, in rising order.
static PRICES: LazyLock<BTreeMap<&str, Vec<(usize, Price)>>> = LazyLock::new(|| {
    let mut prices: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (names, from, price) in lines().filter_map(row) {
        names.split(' ').for_each(|name| prices.entry(name).or_default().push((from, price)));
    }
    prices
});

/// What a model's maker charges, in US dollars for a million tokens, by Pydantic's `genai-prices`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Price {
    /// For input that no cache holds.
    pub input: f64,
    /// For output.
    pub output: f64,
    /// For input that is read from the cache. `None` if no such price is known.
    pub cache_read: Option<f64>,
    /// For input that is written to the cache. `None` if that costs the same as other input.
    pub cache_write: Option<f64>,
    /// The fewest tokens that the cache takes. Where the maker does not say, it is the highest of its other models.
    pub cache_minimum: Option<usize>,
    /// The most tokens that the model reads.
    pub context: Option<usize>,
    /// The day on which the price was in force, as `YYYY-MM-DD`.
    pub date: &'static str,
}

impl Price {
    /// The price of a call with `input_tokens`, since some models charge more for every token of a long prompt.
    ///
    /// A dated snapshot or a host's spelling gets the model's price. A fine-tune or any other name gets none.
    ///
    /// ```
    /// use prompthone_tokens::Price;
    ///
    /// assert!(Price::for_model("openai/gpt-4o", 2000).is_some());
    /// assert_eq!(Price::for_model("ft:gpt-4o:acme::1", 2000), None);
    /// ```
    pub fn for_model(name: &str, input_tokens: usize) -> Option<Self> {
        let tiers = spellings(name).iter().find_map(|name| PRICES.get(name.as_str()))?;
        tiers.iter().rfind(|(from, _)| input_tokens >= *from).map(|&(_, price)| price)
    }
}

fn lines() -> impl Iterator<Item = &'static str> {
    TABLE.lines().filter(|line| !line.starts_with('#'))
}

fn row(line: &str) -> Option<(&str, usize, Price)> {
    let cells: Vec<&str> = line.split('\t').collect();
    let [names, from, input, output, cache_read, cache_write, cache_minimum, context] = cells[..] else { return None };
    let price = Price {
        input: input.parse().ok()?,
        output: output.parse().ok()?,
        cache_read: cache_read.parse().ok(),
        cache_write: cache_write.parse().ok(),
        cache_minimum: cache_minimum.parse().ok(),
        context: context.parse().ok(),
        date: TABLE.lines().find_map(|line| line.strip_prefix("# date: "))?,
    };
    Some((names, from.parse().ok()?, price))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_row_parses_is_in_order_and_is_found_by_each_of_its_names() {
        let rows: Vec<_> = lines().map(|line| row(line).expect(line)).collect();
        assert!(rows.len() > 100 && rows.is_sorted_by_key(|&(names, from, _)| (names, from)));
        for (names, from, price) in rows {
            assert_eq!(price.cache_read.is_some(), price.cache_minimum.is_some(), "{names}");
            assert_eq!(price.date.len(), "YYYY-MM-DD".len());
            for name in names.split(' ') {
                assert_eq!(Price::for_model(name, from), Some(price), "{name}");
                assert!(Price::for_model(name, 0).is_some(), "{name}");
            }
        }
    }
}
