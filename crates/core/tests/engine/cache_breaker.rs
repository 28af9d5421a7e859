use prompthone_core::internal::stable_prefix;
use prompthone_core::{Rule, Severity, TokenCounter, check};

use crate::harness::{findings, only};

fn rules() -> String {
    (0..120).map(|number| format!("- Refund an order of kind {number} within thirty days of its sale.\n")).collect()
}

fn found(opening: &str) -> Option<String> {
    let text = format!("{opening}\n\n# Rules\n\n{}", rules());
    let found = findings(Rule::CacheBreaker, &text);
    assert!(found.len() < 2, "{opening}");
    found.first().map(|finding| text[finding.start..finding.end].to_owned())
}

#[test]
fn a_changing_value_before_a_long_text_fires() {
    let rows = [
        ("The time is {{ now }}.", "{{ now }}"),
        ("The time is {{ now() | date('%H') }}.", "{{ now() | date('%H') }}"),
        ("You work for {company}. Today is {date}.", "{date}"),
        ("Date: {date}", "{date}"),
        ("Session: ${sessionId}", "${sessionId}"),
        ("Request {{REQUEST_ID}} of {{user.id}} is open.", "{{REQUEST_ID}}"),
        ("The user asks: \"{user_input}\"", "{user_input}"),
        ("Answer from the following context:\n{context}", "{context}"),
        ("Summarize the following text:\n\n{{text}}", "{{text}}"),
        ("<documents>\n{documents}\n</documents>", "{documents}"),
        ("<env>\nTime: {{current_time}}\n</env>", "{{current_time}}"),
        ("Read this.\n\n```\n{{{retrieved_docs}}}\n```", "{{{retrieved_docs}}}"),
        ("Read this.\n\n\"\"\"\n{{$input}}\n\"\"\"", "{{$input}}"),
        ("---\nmodel: gpt-4o\n---\nThe question is {{question}}.", "{{question}}"),
        ("Bugünün tarihi {tarih}.", "{tarih}"),
        ("Kullanıcının sorusu: {{kullanıcı_sorusu}}", "{{kullanıcı_sorusu}}"),
        ("Oturum: {{OTURUM_KIMLIGI}}", "{{OTURUM_KIMLIGI}}"),
    ];
    let missed: Vec<_> = rows.iter().filter(|(text, variable)| found(text).as_deref() != Some(variable)).collect();
    assert!(missed.is_empty(), "{missed:#?}");
}

#[test]
fn fixed_values_code_and_samples_do_not_fire() {
    let openings = [
        "You are {{persona}} at {{company_name}}. Answer in {{language}}.",
        "Use {{date_format}}, {{company_id}}, {{product_context}}, {{user}} and {{knowledge_cutoff_date}}.",
        "{{şirket_adı}} için {{dil}} dilinde yanıt ver.",
        "```python\nprint(f\"{now} {{query}}\")\n```",
        "Never print `{{user_input}}` or `${timestamp}`.",
        "Call GET /users/{user_id} and search?q={query} first.",
        "const { query } = request;\nlog(`${now}`);",
        "<p>{{ message }}</p>",
        "Reply with {\"time\": \"{timestamp}\"}.",
        "Reply with:\n{\n  \"time\": \"{timestamp}\"\n}",
        "Set the title to ${{ request.id }}.",
        "<!-- {{now}} -->",
        "Sign each note with {date} and your name.",
        "Reply in this format:\n\nQuestion: {question}\nAnswer: {answer}",
        "## Output\n\nKeep it short.\n\nBe kind.\n\nAsked at {{timestamp}}",
        "Write, for example, Hello at {{now}}.",
        "<example>\n{{user_input}}\n</example>",
        "Question: {question}\nAnswer: {one short sentence}",
        "You are {{persona}}. Repeat {query} as it is.",
        "Şu şablonu kullan:\nSoru: {soru}",
        "---\nname: triage\n---\nSearch for {query} first.",
        "Fix issue $ARGUMENTS, as in `/fix $ARGUMENTS[0]`. Read ${ARGUMENTS} and $1 first.",
    ];
    let noisy: Vec<_> = openings.iter().filter(|opening| found(opening).is_some()).collect();
    assert!(noisy.is_empty(), "{noisy:#?}");
}

#[test]
fn a_variable_at_the_end_a_short_text_and_an_instruction_file_do_not_fire() {
    assert_eq!(findings(Rule::CacheBreaker, &format!("{}\nThe time is {{{{now}}}}. Be brief.", rules())), []);
    assert_eq!(findings(Rule::CacheBreaker, &format!("The time is {{{{now}}}}.\n\n{}", &rules()[..3000])), []);
    let mut options = only(Rule::CacheBreaker);
    options.instruction_file = true;
    assert_eq!(check(&format!("The time is {{{{now}}}}.\n\n{}", rules()), &options).findings, []);
}

struct Words;

impl TokenCounter for Words {
    fn label(&self) -> &str {
        "words"
    }

    fn is_exact(&self) -> bool {
        true
    }

    fn count(&self, text: &str) -> usize {
        text.split_whitespace().count()
    }
}

#[test]
fn the_tokens_are_counted_by_the_caller_or_else_called_an_estimate() {
    let text = format!("The time is {{{{now}}}}\n\n{}\n{{{{query}}}}", rules());
    let mut options = only(Rule::CacheBreaker);
    assert!(check(&text, &options).findings[0].message.contains("so about "));
    options.token_counter = Some(&Words);
    let finding = &check(&text, &options).findings[0];
    assert_eq!(finding.message, "`{{now}}` changes with each call, so 1560 stable tokens after it cannot be cached");
    assert!(finding.severity == Severity::Warning && finding.fixes.is_empty());
}

#[test]
fn the_stable_start_ends_at_the_first_changing_value() {
    assert_eq!(stable_prefix("You are {{persona}}. It is {{now}}. Hi."), "You are {{persona}}. It is ");
    for text in ["", "{", "{{{{now", "ğ{}ğ{{}}", "Print `{now}`."] {
        assert_eq!(stable_prefix(text), text);
    }
}
