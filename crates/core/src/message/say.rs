//! Every message, with its code, its arguments and its English words. A code keeps its arguments for good.
//!
//! The web page has the Turkish words in `web/src/page/messages`, and does not compile while one is missing.

use super::{Arguments, CodedMessage, Filling, Message};

catalogue! {
    messages {
        // Findings
        "ambiguous-pronoun" ambiguous_pronoun(word) "\"{word}\" could mean several things"
        "vague-referent" vague_referent(word) "\"{word}\" names nothing in particular"
        "no-object" no_object(word) "\"{word}\" has no object"
        "vague-verb" vague_verb(words, choices) "\"{words}\" does not say what to do: {choices}?"
        "hedge" hedge(words) "\"{words}\" is a hedge"
        "adds-nothing" adds_nothing(words) "\"{words}\" adds nothing to the request"
        "long-command" long_command(words) "\"{words}\" is a long way to give a command"
        "intensifier" intensifier(words) "\"{words}\" adds force but no fact"
        "open-list" open_list(words) "\"{words}\" leaves the model to guess the rest of the list"
        "repeat" repeat() "this block repeats an earlier one"
        "repeated-section" repeated_section() "this section repeats an earlier one"
        "hidden-text" hidden_text(count, text) "{count} invisible characters here spell \"{text}\""
        "hidden-data" hidden_data(count) "{count} invisible characters stand in a row here"
        "reversed-text" reversed_text() "an invisible character shows this text in another order than a model reads it"
        "near-repeat" near_repeat() "this block nearly repeats an earlier one, but differs in a fact"
        "repeat-elsewhere" repeat_elsewhere() "this block repeats one under another heading, example or branch"
        "no-sections" no_sections() "the prompt has several sentences and no sections"
        "no-format" no_format() "the request names no output format"
        "large-code-block" large_code_block(characters) "this code block has {characters} characters"
        "scattered-bans" scattered_bans(count) "{count} bans are spread over this paragraph"
        "missing-path" missing_path(path) "`{path}` does not exist"
        "missing-line" missing_line(path, line, last) "`{path}` has no line {line}; it ends at line {last}"
        "private-key" private_key() "this looks like a private key"
        "access-key" access_key() "this looks like an access key"
        "password" password() "this looks like a password"
        "password-or-key" password_or_key() "this looks like a password or key"
        "impossible-limits" impossible_limits() "no number meets both of these limits"
        "contradiction" contradiction(other) "this contradicts \"{other}\""
        "cache-breaker" cache_breaker(variable, tokens)
            "`{variable}` changes with each call, so {tokens} stable tokens after it cannot be cached"
        "unknown-directive" unknown_directive(name, choices) "unknown directive `{name}`; expected one of {choices}"
        "unknown-rule" unknown_rule(name, choices) "unknown rule `{name}`; expected one of {choices}"

        // Hints
        "name-the-thing" name_the_thing() "name the file, function or thing"
        "name-the-object" name_the_object() "say what to work on"
        "facts-differ" facts_differ(old, new) "the earlier block has {old} where this one has {new}"
        "state-once" state_once() "state it once, where it applies to both"
        "empty-sections" empty_sections(sections) "nothing in the prompt fits {sections}"
        "trim-the-block" trim_the_block() "keep only the lines that matter, or save it to a file and name that"
        "guessed-path" guessed_path(path) "the block was not found in the working tree, so the path `{path}` is a guess"
        "nearest-path" nearest_path(path) "did you mean `{path}`?"
        "revoke-secret" revoke_secret() "revoke it, and name an environment variable in its place"
        "correct-one" correct_one() "correct one of them"
        "remove-one" remove_one() "remove one of them, or say when each holds"
        "move-to-end" move_to_end() "move it to the end of the prompt"
        "move-all-to-end" move_all_to_end() "move it to the end of the prompt, with the other values that change"

        // Violations and rewordings
        "became" became(old, new) "\"{old}\" became \"{new}\""
        "became-shorthand" became_shorthand(old, new) "\"{old}\" became \"{new}\", which is never defined"
        "lost" lost(words) "\"{words}\" was lost"
        "added" added(words) "\"{words}\" was added"
        "dropped" dropped(words) "\"{words}\" was dropped"
        "changed-or-lost" changed_or_lost(words) "\"{words}\" was changed or lost"
        "went" went(words) "\"{words}\" went"
        "came" came(words) "\"{words}\" came"
        "edits" edits(edits) "{edits}"
        "more-edits" more_edits(count) "and {count} more"
        "white-space-changed" white_space_changed(words) "the white space changed in \"{words}\""
        "traded-places" traded_places(first, second) "\"{first}\" and \"{second}\" traded places"
        "now-before" now_before(later, earlier) "\"{later}\" now comes before \"{earlier}\""
        "follows-in-one" follows_in_one(second, first) "\"{second}\" follows \"{first}\" in only one version"
        "reordered" reordered() "the same words stand in another order"
        "moved" moved() "this now stands in another place"
        "rehoused" rehoused() "this now stands under other words"
        "renumbered" renumbered() "this has another number"
        "repeated-in-one" repeated_in_one() "only one version repeats this"
        "article-or-case-changed" article_or_case_changed() "an article or the case of a name changed"
        "comma-changed" comma_changed() "a comma went or came"
        "pasted-words-changed" pasted_words_changed() "words that may be quoted or pasted changed"
        "invisible-added" invisible_added(hex) "the invisible character U+{hex} was added"
        "too-long-to-read" too_long_to_read() "a text of over 1 GiB is not read"
        "item-count-changed" item_count_changed(old, new) "{old} items of lists became {new}"
        "translation-too-short" translation_too_short() "the translation is too short to hold the whole request"
        "translation-too-long" translation_too_long() "the translation says far more than the original"
        "translation-unchecked" translation_unchecked() "a translation cannot be checked word for word"
        "answer-language-changed" answer_language_changed(old, new) "the answer's language, {old}, became {new}"
        "answer-language-missing" answer_language_missing(language) "\"Answer in {language}\" is missing"

        // Checks on an answer
        "expected" expected(expected) "expected {expected}"
        "expected-and-found" expected_and_found(expected, found) "expected {expected}, found {found}"
        "none-of" none_of(unit) "no {unit}"
        "at-most" at_most(count, unit) "at most {count} {unit}"
        "at-least" at_least(count, unit) "at least {count} {unit}"
        "exactly" exactly(count, unit) "exactly {count} {unit}"
        "between" between(least, most, unit) "{least} to {most} {unit}"
        "term-absent" term_absent(term) "no \"{term}\""
        "term-present" term_present(term) "\"{term}\""
        "term-counted" term_counted(term, amount) "\"{term}\" {amount}"
        "divided-by" divided_by(amount, divider) "{amount} divided by {divider}"
        "marked-with" marked_with(amount, label) "{amount} marked \"{label} X\""
        "json" json() "JSON"
        "only-json" only_json() "nothing but JSON"
        "with-keys" with_keys(form, keys) "{form} with the keys {keys}"
        "only-code-block" only_code_block() "nothing but one code block"
        "one-of" one_of(options) "one of {options}"
        "only-one-of" only_one_of(options) "nothing but one of {options}"
        "only-capitals" only_capitals() "only capital letters"
        "only-lower-case" only_lower_case() "only lower-case letters"
        "opening" opening(options) "the opening {options}"
        "no-opening" no_opening(options) "no opening {options}"
        "ending" ending(options) "the ending {options}"
        "no-ending" no_ending(options) "no ending {options}"
        "paragraph-opening" paragraph_opening(number, options) "paragraph {number} to open with {options}"
        "last-paragraph-opening" last_paragraph_opening(options) "the last paragraph to open with {options}"
        "quoted-answer" quoted_answer() "double quotation marks around the answer"
        "repeated-request" repeated_request() "the request repeated first"
        "postscript" postscript() "a postscript"
        "second-postscript" second_postscript() "a P.P.S."
        "answer-in" answer_in(language) "an answer in {language}"
        "found-none" found_none() "none"
        "found-lower-case" found_lower_case(count) "{count} in lower case"
        "found-capitals" found_capitals(count) "{count} in capitals"
        "found-other-text" found_other_text() "other text"
        "found-in-code-block" found_in_code_block() "it in a code block"
        "found-missing-keys" found_missing_keys(count) "{count} of them missing"

        // Warnings and notes of a compilation
        "output-dominates" output_dominates(answer, prompt)
            "the answer ({answer} tokens) costs more than the prompt ({prompt}), so a shorter answer saves more than \
            a shorter prompt"
        "net-loss" net_loss(reuse, tokens, outlook)
            "at a reuse of {reuse}, this costs {tokens} tokens more than it saves{outlook}"
        "breaks-even" breaks_even(calls) "; it breaks even at a reuse of {calls}"
        "below-cache-minimum" below_cache_minimum(minimum)
            "the result is under {minimum} tokens, too short for some providers to cache, so it may cost more than \
            the original"
        "estimated-count" estimated_count(counter)
            "this model has no public tokenizer, so its figures are not counts ({counter})"
        "costs-more" costs_more(model, cause) "with caching, the result costs more than the original on {model}{cause}"
        "start-under-minimum" start_under_minimum(minimum)
            ", since its stable start is under the cache's minimum of {minimum} tokens"
        "later-calls-only" later_calls_only() "Savings apply to later calls, never to a message already sent."
        "caching-shrinks-savings" caching_shrinks_savings()
            "Provider caching shrinks them: cached input is often billed at a tenth of the price or less."
        "line-given" line_given(line) "Every candidate, the original too, was given \"{line}\" and is counted with it."
        "comments-uncounted" comments_uncounted()
            "Every candidate, the original too, is counted without the `hone:` comments."
        "cheaper-language" cheaper_language(own, cheaper)
            "Long {own} prompts are often shorter in {cheaper}. Write an {cheaper} version, or have your agent write \
            one, keeping names and code as they are; then pass it with --candidate FILE, and with --cases or \
            --accept-unverified."
        "judge-misses" judge_misses(judge, candidate, item) "{judge} did not confirm that `{candidate}` keeps {item}."
        "judge-finds-more" judge_finds_more(judge, candidate)
            "{judge} found that `{candidate}` asks for more than the original."
        "nothing-to-prune" nothing_to_prune()
            "Nothing was pruned, since every sentence is a rule or holds protected text."
        "too-few-cases" too_few_cases() "Nothing was pruned, since no case would be left to confirm it."
        "weak-original" weak_original(passed, count, unit)
            "Nothing was pruned: the original passes only {passed} of the search's {count} {unit}, so every cut \
            would look free. `hone test` shows why."
        "untried" untried(count, unit) "The limit on calls left {count} {unit} untried; --max-calls raises it."
        "unbilled" unbilled(count, unit)
            "The optimizer tokens leave out {count} {unit} for which the provider reported no usage."

        // Parts of other messages
        "verbatim" verbatim(value) "{value}"
        "quoted" quoted(words) "\"{words}\""
        "nothing" nothing() "nothing"
        "about" about(count) "about {count}"
        "estimated" estimated(count) "an estimated {count}"
        "language" language(name) "{name}"
        "candidate" candidate(name) "{name}"
    }
    units {
        "words" words "word" "words"
        "characters" characters "character" "characters"
        "lines" lines "line" "lines"
        "sentences" sentences "sentence" "sentences"
        "paragraphs" paragraphs "paragraph" "paragraphs"
        "sections" sections "section" "sections"
        "parts" parts "part" "parts"
        "bullets" bullets "bullet" "bullets"
        "headings" headings "heading" "headings"
        "titles" titles "title" "titles"
        "bracketed-titles" bracketed_titles "title in << >>" "titles in << >>"
        "tables" tables "table" "tables"
        "code-blocks" code_blocks "code block" "code blocks"
        "markdown" markdown "Markdown" "Markdown"
        "highlights" highlights "highlight" "highlights"
        "placeholders" placeholders "placeholder" "placeholders"
        "capital-words" capital_words "word in capitals" "words in capitals"
        "emoji" emoji "emoji" "emoji"
        "hashtags" hashtags "hashtag" "hashtags"
        "links" links "link" "links"
        "commas" commas "comma" "commas"
        "times" times "time" "times"
        "cases" cases "case" "cases"
        "model-calls" model_calls "model call" "model calls"
    }
}
