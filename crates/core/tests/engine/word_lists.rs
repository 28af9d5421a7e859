use std::fs;
use std::path::{Path, PathBuf};

fn lists(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { lists(&path) } else { vec![path] }).collect()
}

#[test]
fn every_list_is_sorted_and_has_one_entry_a_line() {
    let lists = lists(&Path::new(env!("CARGO_MANIFEST_DIR")).join("data"));
    assert!(lists.iter().any(|list| list.ends_with("en/dictionary.tsv")));
    for list in lists {
        let text = fs::read_to_string(&list).unwrap();
        let lines: Vec<&str> = text.lines().filter(|line| !line.starts_with("# ")).collect();
        let misplaced = lines.windows(2).find(|pair| pair[0] >= pair[1]);
        assert_eq!(misplaced, None, "{}", list.display());
        assert_eq!(lines.iter().find(|line| line.matches('\t').count() != 1), None, "{}", list.display());
    }
}
