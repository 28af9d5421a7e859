//! The messages of the rules that need a repository. The web page never gets them, so they have no Turkish words.

use super::{Arguments, CodedMessage, Filling, Message};

catalogue! {
    messages {
        // front-matter
        "mark-before-front-matter" mark_before_front_matter(agent) "a byte order mark stands before the front matter, which some versions of {agent} then miss"
        "late-front-matter" late_front_matter(agent) "the front matter does not start on the first line, so {agent} takes it for text"
        "open-front-matter" open_front_matter(agent) "the front matter has no closing `---`, so {agent} reads none of its fields"
        "no-front-matter" no_front_matter(agent, field) "this file has no front matter, and {agent} needs its `{field}`"
        "invalid-yaml" invalid_yaml(agent, cause) "{agent} cannot read this front matter: {cause}"
        "unquoted-value" unquoted_value(field) "`{field}` needs quotes to be valid YAML; a strict reader drops the whole front matter"
        "commented-value" commented_value(field) "YAML takes the rest of `{field}` for a comment"
        "missing-field" missing_field(agent, field) "the front matter has no `{field}`, which {agent} needs"
        "field-is-no-text" field_is_no_text(agent, field) "YAML reads `{field}` as a list or a map, and {agent} needs text"
        "long-field" long_field(field, length, limit, agent) "`{field}` has {length} characters, over the limit of {limit} in {agent}"
        "invalid-field" invalid_field(field, agent, choices) "{agent} takes only these for `{field}`: {choices}"
        "invalid-skill-name" invalid_skill_name(agent) "{agent} takes only lower-case letters, digits and single hyphens in `name`"
        "name-unlike-folder" name_unlike_folder(agent, folder) "{agent} needs `name` to equal the folder's name, `{folder}`"
        "other-agents-field" other_agents_field(agent, field, own) "{agent} ignores `{field}`; its name for that is `{own}`"
        // broken-import
        "missing-import" missing_import(agent, path) "{agent} cannot import `{path}`: there is no such file beside this one"
        "folder-import" folder_import(agent, path) "{agent} cannot import `{path}`: it is a folder"
        "cut-import" cut_import(agent, path, read) "{agent} cannot import `{path}`: it reads the path as `{read}`"
        "word-import" word_import(agent, word) "{agent} takes `@{word}` for an import, and sends an error message in its place"
        "deep-import" deep_import(agent, path, hops) "{agent} does not import `{path}`: it follows only {hops} imports in a row"
        "in-imported-file" in_imported_file(path, line, fault) "in {path}, line {line}: {fault}"
        // never-loaded
        "ignored-file" ignored_file(agent, reason) "{agent} never loads this file: {reason}"
        "displaced-file" displaced_file(agent, other) "{agent} never loads this file, because it loads {other} instead"
        "import-it" import_it(path, other) "add the line `@{path}` to {other}"
        // truncated
        "chain-truncated" chain_truncated(agent, limit, lost) "{agent} stops reading here, at {limit} bytes from the root down; {lost} bytes of this file are lost"
        "file-truncated" file_truncated(agent, limit, lost) "{agent} stops reading here, at {limit} characters; {lost} are lost"
        "file-too-large" file_too_large(agent, limit) "{agent} skips a file of more than {limit} bytes"
        "shorten-or-raise" shorten_or_raise(key, file) "move details into files that the agent reads when it needs them, or raise `{key}` in {file}"
        // missing-command
        "missing-script" missing_script(name, manifest) "{manifest} has no script `{name}`"
        "missing-target" missing_target(name) "no makefile has the target `{name}`"
        "missing-recipe" missing_recipe(name) "no justfile has the recipe `{name}`"
        "missing-workspace" missing_workspace(name) "no package is named `{name}`"
        "missing-skill" missing_skill(name) "the repository has no skill `{name}`"
        "wrong-manager" wrong_manager(used, own, evidence) "this runs {used}, but the project uses {own}, as {evidence} shows"
        // accidental-argument
        "accidental-argument" accidental_argument(agent, text, position) "{agent} can take `{text}` for argument {position} of a call, and replace it"
        "more-in-file" more_in_file(count) "the file has {count} more like it"
        // Across files
        "contradiction-across" contradiction_across(other, path, line) "this contradicts \"{other}\" in {path}, line {line}"
        "repeat-across" repeat_across(words, path, line, agent) "{words} words of this file repeat {path}, here its line {line}, and {agent} loads both"
        "gone-name" gone_name(name, path) "`{name}` is no longer in the code; it was in {path}"
    }
    units {}
}
