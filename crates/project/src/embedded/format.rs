//! The kinds of file whose strings are read.

use std::path::Path;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Format {
    Python,
    TypeScript,
    /// TypeScript with JSX, whose grammar also covers JavaScript.
    Tsx,
    Yaml,
    Toml,
    Json,
    JsonLines,
    /// With the byte that separates its columns.
    Table(u8),
}

impl Format {
    pub(crate) fn of(path: &Path) -> Option<Self> {
        Some(match &*path.extension()?.to_str()?.to_ascii_lowercase() {
            "py" => Self::Python,
            "ts" | "mts" | "cts" => Self::TypeScript,
            "tsx" | "js" | "jsx" | "mjs" | "cjs" => Self::Tsx,
            "yaml" | "yml" => Self::Yaml,
            "toml" => Self::Toml,
            "json" | "jsonc" => Self::Json,
            "jsonl" | "ndjson" => Self::JsonLines,
            "csv" => Self::Table(b','),
            "tsv" => Self::Table(b'\t'),
            _ => return None,
        })
    }

    pub(crate) fn is_program(self) -> bool {
        matches!(self, Self::Python | Self::TypeScript | Self::Tsx)
    }

    pub(crate) fn title(self) -> &'static str {
        match self {
            Self::Python => "Python",
            Self::TypeScript => "TypeScript",
            Self::Tsx => "JavaScript or TSX",
            Self::Yaml => "YAML",
            Self::Toml => "TOML",
            Self::Json => "JSON",
            Self::JsonLines => "JSON lines",
            Self::Table(b',') => "CSV",
            Self::Table(_) => "TSV",
        }
    }

    /// What opens a comment that runs to the end of its line.
    pub(crate) fn comment(self) -> Option<&'static str> {
        match self {
            Self::Python | Self::Yaml | Self::Toml => Some("#"),
            Self::TypeScript | Self::Tsx | Self::Json => Some("//"),
            Self::JsonLines | Self::Table(_) => None,
        }
    }
}
