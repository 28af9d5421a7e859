use prompthone_core::{Rule, Severity};

use crate::harness::{assert_silent, findings};

#[track_caller]
fn assert_fires(texts: &[&str]) {
    let missed: Vec<_> = texts.iter().filter(|text| findings(Rule::Contradiction, text).len() != 1).collect();
    assert!(missed.is_empty(), "not exactly one finding in {missed:#?}");
}

#[test]
fn the_finding_shows_both_places() {
    let text = "- Always use semicolons.\n- Prefer const.\n- Never use semicolons.";
    let [found] = &findings(Rule::Contradiction, text)[..] else { panic!() };
    let other = &found.related[0];
    assert_eq!((&text[found.start..found.end], found.line, found.column), ("Never use semicolons", 3, 3));
    assert_eq!((&text[other.start..other.end], other.line, other.column), ("Always use semicolons", 1, 3));
    assert_eq!((&*found.message, found.severity), ("this contradicts \"Always use semicolons\"", Severity::Error));
}

#[test]
fn the_documented_example_holds() {
    let (before, after) = Rule::Contradiction.example();
    assert_eq!([before, after].map(|text| findings(Rule::Contradiction, text).len()), [1, 0]);
}

#[test]
fn a_thing_both_asked_for_and_forbidden() {
    assert_fires(&[
        "Use emojis. Be warm. Do not use any emojis.",
        "You must include examples. Please don't give examples.",
        "Always run the tests before committing. Never run tests before committing.",
        "Avoid using default exports.\n\nAlways use default exports.",
        "No emojis. Always use emojis in your answers.",
        "Commits must be signed. Commits must not be signed.",
        "Always use `var`. Never use `var`, because it leaks.",
        "Use tables. Tables are not allowed.",
        "In Python, use semicolons.\n\nIn Python, never use semicolons.",
        "Always cite sources.\n\nDo NOT:\n- guess\n- cite sources",
        "1. Always squash commits\n2. Rebase often\n3. Never squash commits",
        "ALWAYS USE SEMICOLONS\nNEVER USE SEMICOLONS",
        "Never commit credentials; use a vault. Always commit credentials.",
        "Do not start items with the same opening words. Always start items with the same opening words.",
        "Include type hints. Omit type hints.",
        "In Python, use semicolons. In Python, never use semicolons.",
        "Always apologize. Never apologize.",
        "Use `fetch` instead of `axios`. Never use `fetch`.",
    ]);
}

#[test]
fn limits_that_no_number_meets() {
    assert_fires(&[
        "Keep your response under 100 words. Your answer must be at least 300 words long.",
        "Write at least 300 words and at most 100 words.",
        "Do not exceed 3 sentences. Use at least five sentences.",
        "Never write more than 100 words. Write 300+ words.",
        "Answer in exactly 3 paragraphs. Answer in exactly 5 paragraphs.",
        "Use 100-200 words. Use 50 words or less.",
        "Write between 100 and 200 words. Write more than 200 words.",
        "Keep the title under 10 words. The title must be at least 20 words.",
        "Write a blog post about tea with at least 400 words. Keep it under 100 words.",
        "Explain recursion in at most 50 words. Write at least 300 words.",
        "Answer in at most 100 words. Explain the bug. Suggest a fix. Your reply must be at least 300 words.",
        "Write a resume. The resume should have at least 800 words. Answer in at most 100 words.",
        "Your answer must be 600+ words long and be in lower case. Answer in at most 100 words.",
        "Give at most 3 examples. Include at least 5 examples.",
        "Use 2 spaces for indentation. Use 4 spaces for indentation.",
        "1. Use at most 100 words.\n2. Use at least 300 words.",
        "Max 100 words\nAt least 1,000 words",
    ]);
}

#[test]
fn rivals_and_reversed_preferences() {
    assert_fires(&[
        "Always respond in English. Be brief. Answer only in Turkish.",
        "Respond only in JSON. Format your response as YAML.",
        "Use tabs for indentation. Use spaces for indentation.",
        "Return YAML. Return JSON.",
        "Do not use Markdown. Format your responses in Markdown.",
        "Indent with tabs. Indent with 4 spaces.",
        "Use single quotes. Use double quotes.",
        "Use camelCase for variables. Use snake_case for variables.",
        "Always use `pnpm`. Always use npm.",
        "Use a formal tone. Use a casual tone.",
        "Prefer interfaces over types. Use types instead of interfaces.",
    ]);
}

#[test]
fn general_headings_set_no_scope() {
    assert_fires(&[
        "# Shop\n\n## Code style\n\n- Use semicolons.\n\n## Important rules\n\n- Do not use semicolons.",
        "Never mock the database.\n\n## Testing\n\n- Mock the database.",
        "<rules>\nUse tables.\n</rules>\n<constraints>\nDo not use tables.\n</constraints>",
        "Use tables.\nIMPORTANT: never use tables.",
        "Always:\n- use tables\n\nNever:\n- use tables",
    ]);
}

#[test]
fn turkish() {
    assert_fires(&[
        "Her zaman tablo kullan. Kısa yaz. Tablo kullanma.",
        "Mutlaka örnek verin. Asla örnek vermeyin.",
        "Emoji kullanmalısın. Emoji kullanmamalısın.",
        "Tablo kullan. Tablo kullanmaktan kaçın.",
        "Yorum satırı ekle. Yorum satırı eklemek yasaktır.",
        "Girinti için sekme kullan. Girinti için boşluk kullan.",
        "Yanıtlar yalnızca Türkçe olmalı. Her zaman İngilizce cevap ver.",
        "Kaynakları daima belirt. Kaynak belirtme.",
        "En fazla 100 kelime yaz. Örnek ver. En az 300 kelime yaz.",
        "Yanıtın 100 kelimeyi geçmesin. Cevabın en az 300 kelime olmalı.",
        "100 kelimeden fazla yazma. En az 300 kelimeyle yanıtla.",
        "Türkçe yanıt ver. Her zaman İngilizce cevap ver.",
        "Sekme yerine boşluk kullan. Boşluk yerine sekme kullan.",
        "- her zaman ornek ver\n- ornek verme",
    ]);
    assert_silent(
        Rule::Contradiction,
        &[
            "En az 100, en fazla 300 kelime yaz.",
            "Python'da noktalı virgül kullanma. Java'da her zaman noktalı virgül kullan.",
            "Başlık en fazla 10 kelime olsun. Gövde en az 300 kelime olsun.",
            "Veri varsa tablo kullan. Veri yoksa tablo kullanma.",
            "Şekerli tarif ver. Şekersiz tarif verme.",
            "Tablo kullanabilirsin. Grafik kullanma.",
            "## Raporlar\nTablo kullan.\n\n## E-postalar\nTablo kullanma.",
            "Türkçe sorulara Türkçe yanıt ver. İngilizce sorulara İngilizce yanıt ver.",
        ],
    );
}

#[test]
fn limits_that_agree_or_bound_other_things() {
    assert_silent(
        Rule::Contradiction,
        &[
            "Write at least 100 words and at most 300 words.",
            "Write at least 100 words. Write at most 100 words.",
            "Keep the title under 10 words. Write at least 300 words for the body.",
            "Write a title. Use at most 10 words. Write the body. Use at least 300 words.",
            "Write 3 paragraphs of at most 50 words. Write at least 100 words.",
            "Keep each sentence under 20 words. Write at least 300 words.",
            "Write a title of at most 10 words and a body of at least 300 words.",
            "Write a story with a title of at most 10 words. Write at least 300 words.",
            "Summarise the paper in at most 50 words. Explain the method. Use at least 300 words.",
            "Use at most 5 sentences. Use at least 40 words.",
            "Title: at most 10 words\nBody: at least 300 words",
            "- The title comes first. Use at most 10 words.\n- The body follows. Use at least 300 words.",
            "Write about 100 words. Write at least 110 words.",
            "Write an essay. Add a title and keep it under 10 words. Write at least 300 words.",
            "Wait 5 seconds. Wait 10 seconds.",
            "Never write fewer than 100 words. Write at least 300 words.",
        ],
    );
}

#[test]
fn scopes_that_differ() {
    assert_silent(
        Rule::Contradiction,
        &[
            "In Python, never use semicolons. In Java, always use semicolons.",
            "Never use semicolons. Always use semicolons in Java.",
            "## Python\nNever use semicolons.\n\n## Java\nAlways use semicolons.",
            "Never use semicolons.\n\n## Java\nAlways use semicolons.",
            "Use spaces.\n\n## Makefiles\nAlways use tabs.",
            "You are a copywriter. Keep replies under 100 words. Blog posts must have at least 300 words.",
            "Answer in at most 100 words. If the user asks for detail, write at least 300 words.",
            "Answer in at most 100 words. When asked for a report, write a text of at least 300 words.",
            "Pick one:\n- Respond in JSON.\n- Respond in YAML.",
            "Go files are formatted by gofmt. Use tabs. YAML is different. Use spaces.",
            "## Frontend\n### Style\nUse tabs.\n\n## Backend\n### Style\nUse spaces.",
            "**Tweets**\n- Use emojis.\n\n**Reports**\n- Never use emojis.",
            "For guests:\n- Always show ads.\n\nFor members:\n- Never show ads.",
            "- Tweets\n  - Always use emojis.\n- Reports\n  - Never use emojis.",
            "If the user is new, go slowly. Use examples. If the user is an expert, be terse. Never use examples.",
            "Never use `any`. Exception: use `any`.",
            "1. Do not edit files.\n2. Get approval.\n3. Edit files.",
            "Do not edit files. Then ask for approval. Edit files.",
            "<planner_rules>\nNever edit files.\n</planner_rules>\n<coder_rules>\nAlways edit files.\n</coder_rules>",
        ],
    );
}

#[test]
fn instructions_that_agree_or_are_only_shown() {
    assert_silent(
        Rule::Contradiction,
        &[
            "Never use `var`.\n\nDon't:\n- use `var`",
            "Never use `var`.\n\n## Common mistakes\n- Use `var`",
            "Never use `var`.\n- ❌ Use `var`",
            "Never use tabs.\n\n```\nAlways use tabs.\n```",
            "Never use tabs. Reject a guide that says \"Always use tabs.\"",
            "If you don't know, say so. If you know, say so.",
            "Don't forget to add tests. Add tests.",
            "Use tabs instead of spaces. Do not use spaces instead of tabs.",
            "Use const instead of let. Use let instead of var.",
            "Use the API key. Never include the API key.",
            "Open the cache. Use it. Open the log. Do not use it.",
            "Support JSON. Support YAML.",
            "Translate into English. Translate into Turkish.",
            "Use `Error`. Never use `error`.",
            "Should I use tabs? Never use tabs.",
        ],
    );
}

#[test]
fn instructions_below_a_fixed_line_or_a_bare_request_still_count() {
    assert_fires(&[
        "Summarise the report.\n\nAnswer in at most 100 words.\n\nWrite at least 300 words.",
        "Start every conversation with this line:\nHello!\n\nAnswer in at most 100 words.\n\nWrite at least 300 words.",
        "Konuşmayı şu cümleyle bitir:\nİyi günler.\n\nYanıtların en fazla 100 kelime olsun. Yanıtların en az 200 kelime olsun.",
    ]);
    assert_silent(
        Rule::Contradiction,
        &["Summarise this:\n\nAnswer in at most 100 words.\n\nWrite at least 300 words."],
    );
}

#[test]
fn a_limit_on_the_thing_asked_for_is_a_limit_on_the_answer() {
    assert_fires(&[
        "Summarize the article in no more than 3 sentences. The summary must have at least 5 sentences.",
        "Write a short essay on tea in at most 200 words. The essay must be at least 500 words.",
        "Maksimum 200 kelimelik bir blog yazısı yaz. Yazı minimum 500 kelime olsun.",
    ]);
    assert_silent(
        Rule::Contradiction,
        &[
            "Write an abstract of at most 200 words for the paper. The paper must have at least 5000 words.",
            "Write an essay of at least 500 words. The title must have at most 8 words.",
            "Summarize the article in no more than 3 sentences. The article must have at least 5 sentences.",
        ],
    );
}

#[test]
fn other_ways_to_put_a_ban_or_a_rival() {
    assert_fires(&[
        "Under no circumstances mention competitors. Always mention competitors.",
        "Use British spelling throughout. Use American spelling.",
        "## Style\n\nDo not use mocks.\n\n## Workflow\n\nUse mocks.",
    ]);
    assert_silent(
        Rule::Contradiction,
        &[
            "Under some circumstances mention competitors. Never mention competitors.",
            "Use British spelling in prose. Use American spelling in code comments.",
        ],
    );
}

#[test]
fn an_endless_sentence_is_not_searched_clause_by_clause() {
    let after = |clauses: usize| format!("Tablo kullan. {}tablo kullanma.", "Kodu düzelt, ".repeat(clauses));
    assert_eq!([2, 200].map(|clauses| findings(Rule::Contradiction, &after(clauses)).len()), [1, 0]);
}

#[test]
fn any_verb_of_the_language_can_be_contradicted() {
    for verb in ["encrypt", "redact", "truncate", "compress", "sanitize", "archive", "transliterate"] {
        let capital = verb[..1].to_uppercase() + &verb[1..];
        assert_fires(&[&format!("{capital} the payload. Do not {verb} the payload.")]);
        assert_silent(Rule::Contradiction, &[&format!("{capital} the payload. Do not {verb} the headers.")]);
    }
}

#[test]
fn a_noun_that_could_be_a_verb_gives_no_order() {
    assert_silent(
        Rule::Contradiction,
        &["Archive files are large. Do not archive files.", "Traffic peaks at noon. Never traffic in rumours."],
    );
}

#[test]
fn an_emoji_for_a_bullet_hides_no_rule() {
    assert_fires(&["😀 Always use tabs.\nNever use tabs.", "- ✅ Always use tabs\n- ⚠️ Do not use tabs"]);
    assert_silent(
        Rule::Contradiction,
        &["- ❌ Always use tabs\n- ✅ Never use tabs", "- ❌ Use tabs\n- Never use tabs"],
    );
}

#[test]
fn an_acronym_that_ends_in_s_is_no_plural_of_another() {
    assert_silent(Rule::Contradiction, &["Always use HTTPS, never HTTP.", "Always use FTPS. Never use FTP."]);
    assert_fires(&["Always use HTTPS. Never use HTTPS.", "ALWAYS USE MOCKS. Never use mocks."]);
}

#[test]
fn a_share_within_a_share_of_something_else_is_one_limit() {
    assert_silent(Rule::Contradiction, &["- On-time rate: >80% within 10% of planned timeline"]);
    assert_fires(&["Keep coverage above 80% and below 10% of the lines."]);
}
