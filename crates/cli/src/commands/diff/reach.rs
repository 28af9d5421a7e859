//! Which agents an edit reaches.

use std::collections::HashMap;

use prompthone_project::agents::audience::{Audience, Reader};
use prompthone_project::agents::repository::Repository;
use prompthone_project::counting;
use prompthone_project::text::counted;

use super::account::Row;
use super::file::File;
use super::repositories::Repositories;

/// The rows of each file that has any.
pub(super) fn rows(files: &[File<'_>], repositories: &Repositories) -> HashMap<usize, Vec<Row>> {
    let mut rows = HashMap::new();
    for (root, indexes) in repositories.iter() {
        let (repository, _) = Repository::around(root, false);
        let mut audience = Audience::of(&repository);
        for &index in indexes.iter().filter(|&&index| files[index].prompt.name().is_none()) {
            let readers = files[index].place.as_ref().map(|(_, place)| audience.readers(place));
            rows.insert(index, of_file(&files[index], &readers.unwrap_or_default()));
        }
    }
    rows
}

fn of_file(file: &File<'_>, readers: &[Reader]) -> Vec<Row> {
    let mut groups: Vec<(&Reader, Vec<&str>)> = Vec::new();
    for reader in readers {
        match groups.iter_mut().find(|(first, _)| first.occasion == reader.occasion) {
            Some((_, agents)) => agents.push(reader.agent),
            None => groups.push((reader, vec![reader.agent])),
        }
    }
    let told = |is_loaded: bool| {
        let own = groups.iter().filter(|(first, _)| first.is_loaded == is_loaded);
        let parts: Vec<String> =
            own.map(|(first, agents)| format!("{}: {}", agents.join(", "), first.occasion)).collect();
        (!parts.is_empty()).then(|| (if is_loaded { "loaded by" } else { "not loaded by" }, parts.join("; ")))
    };
    let passages = file.passages(1);
    let last_edit = passages.map(|passage| passage.end).max().map(|end| file.prompt.file.position(end).0);
    let cut_off = |reader: &Reader| {
        let line = reader.last_line.filter(|&line| last_edit > Some(line))?;
        Some(("not loaded by", format!("{}: the changes after line {line}, where it stops reading", reader.agent)))
    };
    let mut imports: Vec<_> = readers.iter().flat_map(|reader| &reader.imports).collect();
    imports.retain(|(written, _)| !file.texts[0].contains(written));
    imports.sort_unstable();
    imports.dedup_by_key(|(written, _)| written);
    let cost = |(written, text): &(String, String)| {
        let tokens = counting::count(&file.prompt.settings.counter, text).ok()?;
        Some(("new import", format!("`{written}` loads another {}", counted(tokens, "token"))))
    };
    let rows = [true, false].into_iter().filter_map(told).chain(readers.iter().filter_map(cut_off));
    rows.chain(imports.into_iter().filter_map(cost)).collect()
}
