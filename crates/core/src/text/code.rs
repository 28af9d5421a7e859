//! Recognises code, data, commands and logs that were pasted without a fence.

const LINE_STARTS: &[&str] = &[
    "#!",
    "#include",
    "#define",
    "#pragma",
    "#ifdef",
    "#ifndef",
    "#endif",
    "#import",
    "#[",
    "//",
    "/*",
    "*/",
    "<?",
    "<!D",
    "<!d",
    "$ ",
    ">>> ",
    "PS ",
    "@@ ",
    "diff --git",
    "--- a/",
    "+++ ",
    "-- ",
    "Traceback (",
    "File \"",
    "Caused by:",
    "npm ERR",
    "error[",
    "error: ",
    "warning: ",
    "fatal: ",
    "├",
    "└",
    "│",
    "}",
    "\\begin{",
    "\\end{",
    "{\"",
    "[{",
    "[\"",
    "elif ",
    "else:",
    "try:",
    "except:",
    "finally:",
];

const DECLARATIONS: &[&str] = &[
    "def",
    "class",
    "function",
    "fn",
    "func",
    "pub",
    "public",
    "private",
    "protected",
    "static",
    "void",
    "int",
    "const",
    "let",
    "var",
    "val",
    "async",
    "export",
    "struct",
    "enum",
    "impl",
    "interface",
    "local",
    "if",
    "for",
    "while",
    "with",
    "except",
    "return",
    "await",
    "raise",
    "assert",
];

const SQL_CLAUSES: &[&str] = &[
    "SELECT ",
    "INSERT INTO ",
    "DELETE FROM ",
    "CREATE TABLE ",
    "CREATE INDEX ",
    "CREATE OR REPLACE ",
    "ALTER TABLE ",
    "DROP TABLE ",
    "GROUP BY ",
    "ORDER BY ",
    "LEFT JOIN ",
    "INNER JOIN ",
    "FROM ",
    "WHERE ",
    "UPDATE ",
];

/// Programs whose names are not also the first word of an English or Turkish sentence.
const PROGRAMS: &[&str] = &[
    "apt", "apt-get", "brew", "cargo", "cd", "chmod", "cp", "curl", "docker", "echo", "gcc", "git", "grep", "kubectl",
    "ls", "mkdir", "mv", "npm", "npx", "pip", "pip3", "pnpm", "pytest", "python3", "rm", "ssh", "sudo", "uv", "wget",
    "yarn",
];

const LOG_LEVELS: &[&str] = &["DEBUG", "INFO", "WARN", "ERROR", "FATAL", "TRACE"];

/// Code that was copied from a web page has no-break spaces.
const OTHER_SPACES: [char; 2] = ['\t', '\u{a0}'];
/// The first byte of a no-break space.
const NO_BREAK_LEAD: u8 = 0xc2;

/// Whether one line, without its indentation, is code on its own evidence.
pub(super) fn is_code(line: &str) -> bool {
    if memchr::memchr2(b'\t', NO_BREAK_LEAD, line.as_bytes()).is_some() && line.contains(OTHER_SPACES) {
        return is_code(&line.replace(OTHER_SPACES, " "));
    }
    let first_word = &line[..line.bytes().position(|byte| byte == b' ').unwrap_or(line.len())];
    starts_with_any(line, LINE_STARTS)
        || (ends_as_code(line) && !opens_with_lead_in(line))
        || is_statement(line)
        || is_declaration(line, first_word)
        || (is_sql(line) && !is_about_first_word(line))
        || is_log(line, first_word)
        || is_json_member(line)
        || (is_program(first_word) && !is_about_first_word(line) && !line.ends_with('?') && !line.contains(", "))
}

pub(crate) fn is_program(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_lowercase()) && PROGRAMS.contains(&word)
}

/// "Please fix this: x = f();" is prose up to its colon.
fn opens_with_lead_in(line: &str) -> bool {
    line.split_once(": ").is_some_and(|(lead_in, _)| {
        word_count(lead_in) >= 3 && lead_in.chars().all(|c| c.is_alphabetic() || matches!(c, ' ' | ',' | '\'' | '’'))
    })
}

/// "SELECT is slow" and "git keeps failing" talk about a command.
fn is_about_first_word(line: &str) -> bool {
    matches!(
        line.split(' ').nth(1),
        Some("is" | "isn't" | "was" | "does" | "doesn't" | "keeps" | "won't" | "says" | "fails")
    )
}

fn ends_as_code(line: &str) -> bool {
    line.ends_with(['{', '[', '('])
        || matches!(line, "]" | "]," | ")" | ")," | "end" | "fi" | "done" | "esac")
        || (line.ends_with(';') && (line.contains(['=', '_']) || line.ends_with(");") || word_count(line) <= 3))
        || line.ends_with(" \\")
}

/// An assignment, a call or a decorator.
fn is_statement(line: &str) -> bool {
    let line = line.strip_prefix(['@', '.', '$']).unwrap_or(line);
    let name_len = line.find(|c: char| !c.is_ascii_alphanumeric() && !matches!(c, '_' | '.' | '[' | ']'));
    let (name, rest) = line.split_at(name_len.unwrap_or(line.len()));
    let assigns = starts_with_any(rest.trim_start(), &["=", "+=", "-=", ":=", "<- "]);
    name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        && (assigns || (rest.starts_with('(') && rest.ends_with([')', ',', ':']) && !rest.starts_with("(s)")))
}

fn is_declaration(line: &str, first_word: &str) -> bool {
    let words = || word_count(line);
    match first_word {
        "import" | "package" => {
            words() == 2 || line.contains(['{', '"', '\'']) || (words() == 4 && line.contains(" as "))
        }
        "from" => line.split(' ').nth(2) == Some("import"),
        _ if first_word.starts_with(|c: char| c.is_ascii_lowercase()) && DECLARATIONS.contains(&first_word) => {
            let head = line.split(' ').take(4);
            let has_operator = head.clone().any(|word| matches!(word, "=" | "==" | "!=" | ":="));
            let has_call = head.clone().any(|word| word.find('(').is_some_and(|at| at > 0));
            ((has_operator || has_call) && (line.ends_with([':', ')', ',']) || words() <= 6))
                || (line.ends_with(':') && words() <= 4)
        }
        _ => false,
    }
}

fn is_sql(line: &str) -> bool {
    let shouted = starts_with_any(line, SQL_CLAUSES)
        && (line.contains(char::is_lowercase) || line.contains(['*', ';', '_', '=']));
    shouted || (line.starts_with("select ") && line.contains(" from ") && line.contains(['*', ';', '_', '=']))
}

fn is_log(line: &str, first_word: &str) -> bool {
    let stamp = first_word.trim_start_matches('[').as_bytes();
    let is_dated = matches!(stamp, [b'1' | b'2', b'0'..=b'9', _, _, b'-' | b'/', _, _, b'-' | b'/', ..]);
    let is_timed = matches!(stamp, [b'0'..=b'9', _, b':', _, _, b':', ..]);
    let level = first_word.trim_matches(['[', ']', ':']);
    is_dated
        || is_timed
        || LOG_LEVELS.contains(&level)
        || (first_word.len() > "Error:".len() && first_word.ends_with("Error:"))
        || first_word.ends_with("Exception:")
        || (first_word == "at" && line.ends_with(')') && word_count(line) <= 4)
}

fn is_json_member(line: &str) -> bool {
    line.strip_prefix('"').and_then(|rest| rest.split_once('"')).is_some_and(|(_, rest)| rest.starts_with(':'))
}

/// `key: value` with a lower-case key. One such line may be a note; two in a row are YAML.
pub(super) fn is_setting(line: &str) -> bool {
    let key_len = line.find(|c: char| !c.is_ascii_alphanumeric() && !matches!(c, '_' | '-')).unwrap_or(line.len());
    line.starts_with(|c: char| c.is_ascii_lowercase())
        && line[key_len..].strip_prefix(':').is_some_and(|rest| rest.chars().next().is_none_or(char::is_whitespace))
}

/// The delimiter that ends a string or comment which this line of code leaves open.
pub(super) fn open_delimiter(line: &str) -> Option<&'static str> {
    let may_hold =
        |quote: &&str| memchr::memchr_iter(quote.as_bytes()[0], line.as_bytes()).nth(quote.len() - 1).is_some();
    ["\"\"\"", "'''", "`"]
        .into_iter()
        .filter(may_hold)
        .find(|quote| line.matches(quote).count() % 2 == 1)
        .or_else(|| (line.starts_with("/*") && !line.contains("*/")).then_some("*/"))
}

pub(super) fn word_count(line: &str) -> usize {
    line.split_whitespace().count()
}

/// The first byte rules most of them out without a call.
fn starts_with_any(line: &str, starts: &[&str]) -> bool {
    starts.iter().any(|start| start.as_bytes().first() == line.as_bytes().first() && line.starts_with(start))
}
