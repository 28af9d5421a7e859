//! Counting throughput beside `bpe-openai`. Set `PROMPTHONE_BENCH_TEXT` to a UTF-8 file to measure that instead.

use std::{env, fs, hint::black_box, io, time::Duration};

use criterion::{Criterion, SamplingMode, Throughput};
use prompthone_tokens::Encoding;

fn texts() -> io::Result<Vec<(&'static str, String)>> {
    Ok(match env::var_os("PROMPTHONE_BENCH_TEXT") {
        Some(path) => vec![("file", fs::read_to_string(path)?)],
        None => vec![
            ("english", include_str!("texts/english.txt").to_owned()),
            ("turkish", include_str!("texts/turkish.txt").to_owned()),
            ("one-letter", "a".repeat(1 << 20)),
            ("spaces", " ".repeat(1 << 20)),
        ],
    })
}

fn main() -> io::Result<()> {
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(1))
        .configure_from_args();
    let baselines =
        [(Encoding::O200kBase, bpe_openai::o200k_base()), (Encoding::Cl100kBase, bpe_openai::cl100k_base())];
    for (name, text) in texts()? {
        let text = text.as_str();
        for (encoding, baseline) in baselines {
            assert_eq!(encoding.count(text), baseline.count(text), "the two must do the same work");
            let mut group = criterion.benchmark_group(format!("{encoding}/{name}"));
            group.sampling_mode(SamplingMode::Flat).throughput(Throughput::Bytes(text.len() as u64));
            group.bench_function("prompthone", |bencher| bencher.iter(|| encoding.count(black_box(text))));
            group.bench_function("bpe-openai", |bencher| bencher.iter(|| baseline.count(black_box(text))));
            group.finish();
        }
    }
    criterion.final_summary();
    Ok(())
}
