//! Inputs of any size, each hard in its own way.

use std::io::{self, Write};

/// In a unit, `§` stands for its number and `¤` for a word that no other unit has.
pub(crate) struct Shape {
    pub(crate) name: &'static str,
    /// Each is repeated equally often, one after the other.
    units: &'static [&'static str],
    head: &'static str,
    /// Stands once between the run of one unit and that of the next.
    joint: &'static str,
    tail: &'static str,
}

const ENGLISH: &str = "## Report §\n\nPlease review the ¤ module, and list at least 3 risks for a new reader. Keep the \
tone plain. When a ¤ test fails, quote the error from `logs/¤.txt` and say what it means.\n\n- Do not rename ¤.\n\n";
const TURKISH: &str = "## Rapor §\n\nLütfen ¤ modülünü inceler misin? Yeni başlayanlar için en az 3 riski sırala. Bir \
¤ testi başarısız olursa hatayı açıkla ve ne anlama geldiğini yaz.\n\n- Mevcut ¤ imzalarını değiştirme.\n\n";
const NEAR_DUPLICATE: &str =
    "Each handler writes one log line per request and then returns the status ¤ to the caller.\n\n";
const RECORD: &str = "{\"text\":\"Could you please review the ¤ module? List at least § risks, and do not push.\"}\n";

const fn repeated(name: &'static str, units: &'static [&'static str]) -> Shape {
    Shape { name, units, head: "", joint: "", tail: "" }
}

const fn framed(name: &'static str, head: &'static str, units: &'static [&'static str], tail: &'static str) -> Shape {
    Shape { name, units, head, joint: "", tail }
}

pub(crate) const PROSE: &[Shape] = &[repeated("english", &[ENGLISH]), repeated("turkish", &[TURKISH])];

pub(crate) const PROMPTS: &[Shape] = &[
    repeated("one-line", &["Please fix the ¤ page. Handle it. "]),
    repeated("one-sentence", &["please just fix it and the very old ¤, "]),
    repeated("one-turkish-sentence", &["lütfen bu ¤ kodunu silme ve çok iyi düzelt, "]),
    Shape { joint: "more\n- ", ..repeated("long-list-head", &["the count of ¤ and ", "Please fix ¤. "]) },
    repeated("one-word", &["a"]),
    repeated("one-path", &["a/b.c-"]),
    repeated("punctuation", &["!?.,;:*_-"]),
    framed("blanks", "Please fix", &[" ", "\n"], "the page."),
    repeated("short-lines", &["Go.\n"]),
    framed("nested-lists", "", &["- "], "Please fix it."),
    framed("nested-quotes", "", &["> "], "Please fix it."),
    repeated("nested-tags", &["<task>\nPlease fix ¤.\n", "</task>\n"]),
    repeated("nested-brackets", &["([{", "}])"]),
    repeated("nested-json", &["{\"a\":[", "]}"]),
    repeated("open-fences", &["Please run ```¤ now.\n", "```sh\nPlease fix ¤.\n"]),
    repeated("open-quotes", &["Say “¤ and 'go «now. "]),
    repeated("open-comments", &["Fix <!-- hone: ¤ /* it {# now.\n"]),
    repeated("open-tags", &["<¤> Fix <a b=\"it.\n"]),
    repeated("open-brackets", &["Fix [¤]( {{ ${ {% it. "]),
    repeated("duplicates", &["Each handler writes one log line per request.\n\n"]),
    repeated("near-duplicates", &[NEAR_DUPLICATE]),
    repeated("headings", &["# Stage §\n## ¤\n"]),
    repeated("table", &["| Please fix ¤ | § |\n"]),
    repeated("code-blocks", &["Fix this:\n```\nlet ¤ = §;\n```\n"]),
    repeated("directives", &["<!-- hone: disable-next-line filler -->\nPlease fix ¤.\n<!-- hone: enable ¤ -->\n"]),
    repeated("paths", &["Read `src/¤/main.rs:§` and ./docs/¤.md.\n"]),
    repeated("one-sentence-of-paths", &["see `src/¤.rs`, "]),
    repeated("list-of-paths", &["- `src/¤.rs`\n"]),
    repeated("secrets", &["Use password=tR7¤q2LmX9 now. "]),
    repeated("limits", &["Write at most § words. Write at least § words.\n"]),
    repeated("bans", &["Do not use ¤. Add a test. Always use ¤.\n"]),
    repeated("names", &["Ask Dr ¤ McDonald§ about § km by 2025-01-31.\n"]),
];

pub(crate) const STREAMS: &[Shape] = &[
    repeated("records", &[RECORD]),
    framed("nested-record", "{\"text\":\"Please go.\",\"other\":", &["[", "]"], "}\n"),
    framed("wide-record", "{\"text\":\"Please go.\"", &[",\"¤\":§"], "}\n"),
];

pub(crate) const TRANSCRIPTS: &[Shape] = &[
    repeated("turns", &["{\"type\":\"assistant\",\"message\":{\"content\":\"See `¤`.\"}}\n"]),
    framed("nested-turn", "{\"type\":\"user\",\"message\":{\"content\":", &["[{\"content\":", "}]"], "}}\n"),
];

pub(crate) const CONFIGS: &[Shape] = &[
    framed("nested-toml", "ignore = ", &["[", "]"], "\n"),
    framed("long-toml", "ignore = [", &["\"filler\","], "]\n"),
];

impl Shape {
    /// Another `first` number gives a text that differs in every unit.
    pub(crate) fn write(&self, bytes: usize, first: usize, out: impl Write) -> io::Result<()> {
        let mut out = io::BufWriter::new(out);
        out.write_all(self.head.as_bytes())?;
        let fill = |unit: &str, number: usize| unit.replace('§', &number.to_string()).replace('¤', &word(number));
        let mut size = 0;
        let fits = |&number: &usize| {
            size += self.units.iter().map(|unit| fill(unit, number).len()).sum::<usize>();
            size <= bytes
        };
        let count = (first..).take_while(fits).count();
        for (index, unit) in self.units.iter().enumerate() {
            if index > 0 {
                out.write_all(self.joint.as_bytes())?;
            }
            (first..first + count).try_for_each(|number| out.write_all(fill(unit, number).as_bytes()))?;
        }
        out.write_all(self.tail.as_bytes())?;
        out.flush()
    }
}

/// Of one length, so that ten times the bytes hold ten times the words.
fn word(number: usize) -> String {
    let syllable = |place: u32| {
        let digit = number / 50_usize.pow(place) % 50;
        [b"bdfgklnprt"[digit / 5], b"aeiou"[digit % 5]].map(char::from)
    };
    (0..4).flat_map(syllable).collect()
}
