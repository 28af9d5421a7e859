//! Lists that only grow. `INSTA_UPDATE=always` adds to them, but never takes a line away.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use serde_json::Value;

pub(super) type Promises = BTreeSet<String>;

const PRESENT: &str = "present";
/// Keys of a schema that are for people.
const PROSE: [&str; 5] = ["description", "summary", "title", "example", "examples"];

#[track_caller]
pub(super) fn assert_kept(list: &str, today: &Promises) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/cli/compatibility/promised/{list}.txt"));
    let promised: Promises = fs::read_to_string(&path).unwrap().lines().map(str::to_owned).collect();
    let has_a_value = |field: &str| today.iter().any(|line| line.starts_with(field));
    let broken: Vec<_> =
        promised.difference(today).filter(|line| !line.strip_suffix(PRESENT).is_some_and(has_a_value)).collect();
    assert!(broken.is_empty(), "promised in {list}.txt, but removed or changed: {broken:#?}");

    let added: Vec<_> = today.difference(&promised).collect();
    if std::env::var("INSTA_UPDATE").is_ok_and(|update| update == "always") {
        fs::write(path, today.union(&promised).flat_map(|line| [line, "\n"]).collect::<String>()).unwrap();
    } else {
        assert!(added.is_empty(), "new; to promise them for good, run with INSTA_UPDATE=always: {added:#?}");
    }
}

/// The path and type of each field of a result. A `null` promises only that the field is there.
pub(super) fn add_fields(path: &str, value: &Value, promises: &mut Promises) {
    let kind = match value {
        Value::Null => PRESENT,
        Value::Bool(_) => "boolean",
        Value::Number(number) if number.is_f64() => "number",
        Value::Number(_) => "integer",
        Value::String(_) => "string",
        Value::Array(items) => {
            items.iter().for_each(|item| add_fields(&format!("{path}[]"), item, promises));
            "array"
        }
        // These depend on the code, and `messages.txt` promises them.
        Value::Object(_) if path.ends_with(".args") => "object",
        Value::Object(fields) => {
            fields.iter().for_each(|(key, field)| add_fields(&format!("{path}.{key}"), field, promises));
            "object"
        }
    };
    promises.insert(format!("{path}: {kind}"));
}

/// Each thing that a schema states, apart from its prose. A list's order does not matter.
pub(super) fn add_statements(path: &str, value: &Value, promises: &mut Promises) {
    match value {
        Value::Array(items) => items.iter().for_each(|item| add_statements(&format!("{path}[]"), item, promises)),
        Value::Object(fields) => {
            let holds_names = path.ends_with(".properties");
            for (key, field) in fields.iter().filter(|(key, _)| holds_names || !PROSE.contains(&key.as_str())) {
                add_statements(&format!("{path}.{key}"), field, promises);
            }
            // A request must not come to need more than it does.
            if fields.contains_key("properties") && path.contains(".requestBody.") {
                promises.insert(format!("{path} needs only {}", value["required"]));
            }
            if fields.keys().all(|key| PROSE.contains(&key.as_str())) {
                promises.insert(format!("{path}: {PRESENT}"));
            }
        }
        _ => drop(promises.insert(format!("{path} = {value}"))),
    }
}
