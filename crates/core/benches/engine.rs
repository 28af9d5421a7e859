//! Each rule, then whole pipelines at two sizes: equal throughput at both means time in proportion to size.

#![allow(missing_docs, reason = "criterion's macros make undocumented functions")]

use std::hint::black_box;

use criterion::{BenchmarkId, Criterion, Throughput, criterion_group, criterion_main};
use prompthone_core::{EnhanceOptions, Options, Rule, VerifyOptions, check, enhance, refine, verify};

const ENGLISH: &str = "Could you please add a retry to `upload_#()` in src/net.rs? It fails on very slow links. \
                       Wait at least # seconds between tries. Don't change the API. Never log tokens.\n\n";
const TURKISH: &str =
    "Lütfen `upload_#()` fonksiyonuna yeniden deneme ekler misin? En az # saniye bekle. API'yi değiştirme.\n\n";

/// Numbered copies of a paragraph, so that no two are equal.
fn prompt(paragraph: &str, bytes: usize) -> String {
    (0..bytes / paragraph.len()).map(|number| paragraph.replace('#', &number.to_string())).collect()
}

fn rules(criterion: &mut Criterion) {
    let text = prompt(ENGLISH, 10_000);
    let mut group = criterion.benchmark_group("rule");
    group.throughput(Throughput::Bytes(text.len() as u64));
    for &rule in Rule::ALL {
        let mut options = Options::default();
        options.rules = [rule].into_iter().collect();
        group.bench_function(rule.name(), |bencher| bencher.iter(|| check(black_box(&text), &options)));
    }
}

fn pipelines(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("pipeline");
    group.sample_size(10);
    for bytes in [100_000, 1_000_000] {
        let (english, turkish) = (prompt(ENGLISH, bytes), prompt(TURKISH, bytes));
        let reworded = english.replace("Wait at least", "Pause for").replace("fails", "breaks");
        group.throughput(Throughput::Bytes(bytes as u64));
        for (name, text) in [("refine-en", &english), ("refine-tr", &turkish)] {
            group.bench_function(BenchmarkId::new(name, bytes), |bencher| {
                bencher.iter(|| refine(text, &Options::default()))
            });
        }
        for (name, original, candidate) in
            [("verify-reworded", &english, &reworded), ("verify-translated", &turkish, &english)]
        {
            let run = || verify(original, candidate, &VerifyOptions::default());
            group.bench_function(BenchmarkId::new(name, bytes), |bencher| bencher.iter(run));
        }
    }
}

fn coach(criterion: &mut Criterion) {
    for (name, text) in [("enhance-en", ENGLISH), ("enhance-tr", TURKISH)] {
        criterion.bench_function(name, |bencher| bencher.iter(|| enhance(black_box(text), &EnhanceOptions::default())));
    }
}

criterion_group!(benches, coach, rules, pipelines);
criterion_main!(benches);
