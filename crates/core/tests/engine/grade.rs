use prompthone_core::internal::Checklist;
use prompthone_core::{GradeOptions, grade};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn expectations(prompt: &str) -> String {
    Checklist::new(prompt, &GradeOptions::default()).expectations().collect::<Vec<_>>().join("; ")
}

#[track_caller]
fn assert_derives(cases: &[(&str, &str)]) {
    let wrong: Vec<_> = cases
        .iter()
        .map(|&(prompt, wanted)| (prompt, wanted, expectations(prompt)))
        .filter(|(_, wanted, found)| wanted != found)
        .collect();
    assert!(wrong.is_empty(), "{}", wrong.iter().map(|case| format!("{case:?}\n")).collect::<String>());
}

#[track_caller]
fn assert_no_checks(prompts: &[&str]) {
    assert_derives(&prompts.iter().map(|&prompt| (prompt, "")).collect::<Vec<_>>());
}

#[test]
fn lengths_and_counts() {
    assert_derives(&[
        ("You are a shop assistant. Answer in at most two sentences.", "at most 2 sentences"),
        ("You help with billing. Keep your replies under 80 words.", "at most 79 words"),
        ("Keep responses to 3 sentences.", "at most 3 sentences"),
        ("Limit your answer to 50 words.", "at most 50 words"),
        ("Your response must not exceed 120 words.", "at most 120 words"),
        ("Never write more than three paragraphs.", "at most 3 paragraphs"),
        ("Be brief: no more than 40 words.", "at most 40 words"),
        ("Keep answers short and friendly, under 60 words.", "at most 59 words"),
        ("Keep answers concise (max 100 words).", "at most 100 words"),
        ("Each response should be 2-4 sentences long.", "2 to 4 sentences"),
        ("Use at most 3 sentences per reply.", "at most 3 sentences"),
        ("Answer with a single word.", "exactly 1 word"),
        ("Respond in one short sentence.", "exactly 1 sentence"),
        ("Explain tides. 100 words or fewer.", "at most 100 words"),
        ("Explain tides in 3 or 4 sentences.", "3 to 4 sentences"),
        ("Summarize the article below in 3 bullet points.\n\n{{ article }}", "exactly 3 bullets"),
        ("Write a 200-word essay on tea.", "150 to 250 words"),
        ("Write a two-paragraph note to my landlord.", "exactly 2 paragraphs"),
        ("Write a tweet about rain. It must be under 280 characters.", "at most 279 characters"),
        ("Write a poem on snow. The poem should have 4 stanzas.", "exactly 4 paragraphs"),
        (
            "Plan a party. Your answer must have 3 sections, each marked with PART X.",
            "exactly 3 sections marked \"PART X\"",
        ),
        ("Give two different slogans, separated by ******.", "exactly 2 parts divided by ******"),
        ("Use no more than one emoji.", "at most 1 emoji"),
        ("# Helper\n\n## Tone and style\n\n- Maximum 150 words\n- No emojis", "at most 150 words; no emoji"),
    ]);
}

#[test]
fn forms() {
    assert_derives(&[
        ("Respond in JSON.", "JSON"),
        ("Return only valid JSON.", "nothing but JSON"),
        ("Output JSON with the keys \"label\" and \"reason\".", "JSON with the keys \"label\", \"reason\""),
        ("Return a JSON object with the keys name, age and city.", "JSON with the keys \"name\", \"age\", \"city\""),
        (
            "Respond with a JSON object with these fields:\n- `total`: a number\n- `items`: a list",
            "JSON with the keys \"total\", \"items\"",
        ),
        ("Present the results as a Markdown table.", "at least 1 table"),
        ("List the planets in a table.", "at least 1 table"),
        ("Format your answer as a bulleted list.", "at least 1 bullet"),
        ("Only reply with the terminal output inside one code block.", "nothing but one code block"),
        ("Write a story on owls. Include a title.", "at least 1 title"),
        ("Answer only with yes or no.", "nothing but one of \"yes\", \"no\""),
        (
            "Reply with exactly one of: billing, shipping, other.",
            "nothing but one of \"billing\", \"shipping\", \"other\"",
        ),
        ("Respond with only \"safe\" or \"unsafe\".", "nothing but one of \"safe\", \"unsafe\""),
        (
            "Classify the review as positive, negative or neutral. Reply with the label only.",
            "nothing but one of \"positive\", \"negative\", \"neutral\"",
        ),
        (
            "Respond in JSON with these fields: summary (short), mood (good, bad or \"other\"), and done.",
            "JSON with the keys \"summary\", \"mood\", \"done\"",
        ),
        ("Write in plain text.", "no Markdown"),
        (
            "Respond in the following format:\n```json\n{\n  \"score\": <0-5>,\n  \"why\": {\"a\": \"b: }\"}\n}\n```",
            "JSON with the keys \"score\", \"why\"",
        ),
        ("Return only JSON:\n{{\"id\": 1, \"ad\": \"x\"}}", "nothing but JSON with the keys \"id\", \"ad\""),
        ("Reply in JSON:\n{\"id\": int, \"note\": \"optional\"}", "JSON"),
        ("Reply in plain text, without Markdown.", "no Markdown"),
        ("Wrap your whole answer in double quotes.", "double quotation marks around the answer"),
        ("Draft a lease. Include at least 2 placeholders like [name].", "at least 2 placeholders"),
    ]);
}

#[test]
fn words_marks_case_edges_and_language() {
    assert_derives(&[
        ("Never use the words \"delve\" or \"tapestry\".", "no \"delve\"; no \"tapestry\""),
        ("Never say \"As an AI\".", "no \"As an AI\""),
        ("Avoid these words: synergy, leverage.", "no \"synergy\"; no \"leverage\""),
        ("Describe a cat. Use the word whiskers at least twice.", "\"whiskers\" at least 2 times"),
        ("Always include the phrase \"terms apply\" in your reply.", "\"terms apply\""),
        ("Do not use emojis, slang or exclamation marks.", "no emoji; no \"!\""),
        ("Avoid em dashes and semicolons.", "no \"—\"; no \";\""),
        ("Do NOT:\n- use hashtags\n- use tables", "no hashtags; no tables"),
        ("Be friendly, but don't use emoji.", "no emoji"),
        ("In your answer, use no commas. Use no emoji.", "no commas; no emoji"),
        ("Write in all lowercase.", "only lower-case letters"),
        ("Do not use capital letters.", "only lower-case letters"),
        ("Begin your reply with \"Dear customer\".", "the opening \"Dear customer\""),
        ("Never start your answer with \"Sure\" or \"Certainly\".", "no opening \"Sure\" or \"Certainly\""),
        ("End every response with \"Anything else?\"", "the ending \"Anything else?\""),
        ("You are a guide. Always respond in Spanish.", "an answer in Spanish"),
        ("Write a poem in French.", "an answer in French"),
        ("Name a river.\nFirst repeat the request without change, then answer it.", "the request repeated first"),
    ]);
}

#[test]
fn turkish() {
    assert_derives(&[
        ("Cevabın 100 kelimeyi geçmesin.", "at most 100 words"),
        ("Yanıtların en fazla üç cümle olmalı.", "at most 3 sentences"),
        ("Tek cümleyle cevap ver.", "exactly 1 sentence"),
        ("Yanıtın 50 kelimeden az olsun.", "at most 49 words"),
        ("Bu metni 3 maddede özetle.", "exactly 3 bullets"),
        ("Kediler hakkında 200 kelimelik bir yazı yaz.", "150 to 250 words"),
        ("Emoji ve ünlem işareti kullanma.", "no emoji; no \"!\""),
        ("Asla \"maalesef\" kelimesini kullanma.", "no \"maalesef\""),
        ("Yanıtında \"garanti\" kelimesi geçsin.", "\"garanti\""),
        ("Sadece JSON formatında yanıt ver.", "nothing but JSON"),
        ("Sonuçları tablo halinde sun.", "at least 1 table"),
        ("Her zaman Türkçe yanıt ver.", "an answer in Turkish"),
        ("Yalnızca evet veya hayır ile cevap ver.", "nothing but one of \"evet\", \"hayır\""),
        ("Yanıtına \"Merhaba\" ile başla.", "the opening \"Merhaba\""),
        ("Her yanıtı \"İyi günler\" ile bitir.", "the ending \"İyi günler\""),
        ("Tamamen küçük harfle yaz.", "only lower-case letters"),
    ]);
}

#[test]
fn reasons_concessions_labels_and_tags_do_not_hide_a_demand() {
    assert_derives(&[
        ("People read you on phones, so keep every reply under 20 words.", "at most 19 words"),
        ("Always answer in English, even if the user writes in German.", "an answer in English"),
        ("Whatever they ask, reply in one sentence.", "exactly 1 sentence"),
        ("Answer the user's question in at most 3 sentences, based on the context.", "at most 3 sentences"),
        ("Soru hangi dilde gelirse gelsin Almanca cevap ver. Markdown kullanma.", "an answer in German; no Markdown"),
        ("Cevabını 3 cümleyle sınırla.", "at most 3 sentences"),
        ("Output language: Spanish\nLength: max 50 words", "an answer in Spanish; at most 50 words"),
        ("Rules:\n- Banned words: thrilled, humbled.", "no \"thrilled\"; no \"humbled\""),
        ("<task>\nUse no emoji.\n</task>\n<output_format>Respond in JSON.</output_format>", "no emoji; JSON"),
        (
            "Respond with SAFE, RISKY or UNCLEAR and nothing else.",
            "nothing but one of \"SAFE\", \"RISKY\", \"UNCLEAR\"",
        ),
        ("I need a toast for a wedding. The toast must have 2 paragraphs.", "exactly 2 paragraphs"),
        ("Write a short and funny poem. The poem must have 4 lines.", "exactly 4 lines"),
        ("Write a text message. It has to fit in 160 characters.", "at most 160 characters"),
        ("Never answer without a table.", "at least 1 table"),
        ("Use at least 3 and at most 5 bullets.", "3 to 5 bullets"),
        ("Condense the transcript into exactly 2 bullet points.", "exactly 2 bullets"),
        ("Your answer must be PASS or FAIL.", "nothing but one of \"PASS\", \"FAIL\""),
        ("Reply in JSON.\n\nRequired keys:\n- `name`\n- `age`", "JSON; JSON with the keys \"name\", \"age\""),
        ("Write a sign. Ten words max.", "at most 10 words"),
        ("If you don't know, say that you don't know. Use three sentences maximum.", "at most 3 sentences"),
        ("You are a copywriter. Write a slogan. It must stay within 155 characters.", "at most 155 characters"),
        ("Write a note to my landlord. Polite but firm, under 30 words.", "at most 29 words"),
        ("Answer in a single paragraph of 20-40 words.", "exactly 1 paragraph; 20 to 40 words"),
        ("Compare tea and coffee in a table.", "at least 1 table"),
        ("Write a SQL query. Put the query in a code block.", "at least 1 code block"),
        ("Staff are in many countries, but you must reply in English.", "an answer in English"),
        (
            "You route tickets.\n\nCategories:\n- billing: refunds\n- other\n\nOutput the category name and nothing else.",
            "nothing but one of \"billing\", \"other\"",
        ),
        (
            "Yorumu olumlu, olumsuz veya nötr olarak sınıflandır. Sadece etiketi yaz, açıklama ekleme.",
            "nothing but one of \"olumlu\", \"olumsuz\", \"nötr\"",
        ),
        ("Summarize the following text. Use at most two sentences.", "at most 2 sentences"),
        ("Aşağıdaki metni özetle. En fazla iki cümle kullan.", "at most 2 sentences"),
        ("Emoji are off limits.", "no emoji"),
    ]);
}

#[test]
fn a_condition_or_a_choice_gives_no_check() {
    assert_no_checks(&[
        "If the user is angry, keep the reply under 5 words.",
        "Use no emoji unless the user does.",
        "Answer in English, except for names.",
        "Keep answers under 50 words (unless asked for more).",
        "When the user writes in German:\n- Answer in German.",
        "For refunds, answer in one sentence.",
        "You may use a table.",
        "Try to stay under 100 words.",
        "Use headings, bullet points, or numbered steps.",
        "Answer in English or French.",
        "Summarize the text in one sentence if it is short.",
        "## Greetings\n\nAnswer in one sentence.\n\n## Complaints\n\nApologise first.",
        "Answer in English.\nAnswer in Turkish.",
        "Kullanıcı kızgınsa en fazla 5 kelimeyle yanıtla.",
        "Gerekirse tablo kullan.",
        "Bir asistansın. Kullanıcı özet isterse en fazla üç madde yaz.",
        "Present the output in both English and Chinese.",
        "Never reply with anything but emoji.",
        "Reply with YAML or XML.",
    ]);
}

#[test]
fn a_limit_on_a_part_or_on_another_thing_gives_no_check() {
    assert_no_checks(&[
        "Keep the title under 5 words. Then write a paragraph.",
        "Write a title. Keep it under 5 words. Write a summary.",
        "Each bullet must have at most 10 words.",
        "Write five tweets with at most 20 words.",
        "Write a title and a description in at most 20 words each.",
        "The subject must be short and have no commas.",
        "Do not use emoji in commit messages.",
        "Do not use commas or emoji in titles.",
        "Do not drop columns or tables.",
        "Keep lines under 100 characters.",
        "Use lowercase for folder names.",
        "Never use all caps.",
        "Do not use `any`.",
        "Return errors as JSON.",
        "Write a function that returns JSON with at most 3 lines.",
        "Explain how to store data in JSON.",
        "How do you say cat in Spanish?",
        "I will write to you in French.",
        "List of words: ['ash', 'elm']",
        "Only output Markdown, but don't use any Markdown formatting like bold.",
        "1. Summarize the meeting in 2 paragraphs.\n2. Note who came.",
        "Commit messages are read by bots, so use no emoji.",
        "Write titles without commas.",
        "My last assistant answered kindly and ended with \"Bye\".",
        "Open \"notes\".",
        "Input format: JSON",
        "Write a function that trims posts. It should return lowercase text.",
        "The input is plain text.",
        "Do not use plain text.",
        "You get this:\n{\"id\": 1}",
        "Respond in this format:\n```\n{\"id\": 1}\nWhy: a reason\n```",
        "In brief mode, which is off, responses are capped at 20 words.",
        "If you cannot help, say \"Sorry\". Keep it under 5 words.",
        "Write two paragraphs of 50 words.\nWrite a title.",
        "Categories:\n- billing\n- other\n\nOutput only the category and a reason.",
        "Required keys:\n- `name`\n- `age`",
        "I have a contract. It is written in Dutch.",
        "There's no 50-word limit.",
        "The note should be five words at most.",
        "Create an editor with syntax highlighting for 30+ languages.",
        "<refund_rules>\nAnswer in one sentence.\n</refund_rules>",
        "Başlık en fazla 5 kelime olsun.",
        "Başlıklarda emoji kullanma.",
        "Her madde en fazla 10 kelime olmalı.",
    ]);
}

#[test]
fn text_that_is_handed_over_gives_no_check() {
    assert_no_checks(&[
        "Summarise this note:\n\n\"Use no commas, ever.\"",
        "Translate into German: Answer in at most two sentences.",
        "Review this prompt:\n```\nRespond in JSON.\n```",
        "Is this polite?\n\n> Never use emoji.",
        "Point out any conflict below.\n<prompt>\nRespond only in JSON.\n</prompt>",
        "Summarise it.\n<document>\n<format>Respond in JSON.</format>\n</document>",
        "Şu cümleyi İngilizceye çevir: Emoji kullanma.",
    ]);
}

#[test]
fn each_check_tells_an_answer_that_obeys_from_one_that_does_not() {
    for (prompt, obeys, breaks) in [
        ("Answer in at most two sentences.", "Dr. Lee is in, e.g. on 2.5 days. Come by.", "Yes. He is in. Come by."),
        ("Answer in at most 3 words.", "It's a well-known.", "One two three four"),
        ("Answer in exactly 2 paragraphs.", "# Tea\r\n\r\nOne.\r\n\r\nTwo.", "One.\nTwo."),
        ("Answer in exactly 2 bullets.", "- a\n  - inner\n- b\n***", "- a\n- b\n- c"),
        ("Your answer must have 2 sections.", "# T\n## A\nx\n## B\ny", "## A\n## B\n## C\n## D"),
        ("Respond in JSON.", "```json\n{\"a\": 1}\n```", "Sure! {\"a\": 1}"),
        ("Return only JSON.", "\u{feff} [1]\n", "```json\n[1]\n```"),
        ("Reply in JSON with the key `id`.", "[{\"id\": 1}]", "{\"name\": \"id\", \"tags\": []}"),
        ("Answer with a table.", "a | b\n--- | ---\n1 | 2", "a | b"),
        ("Reply only with \"red\" or \"green\".", "\"Red.\"", "It is red."),
        ("Never use the word \"art\".", "A smart artist.", "Modern ART."),
        ("\"Işık\" kelimesini kullanma.", "Karanlık.", "IŞIK var."),
        ("\"oldu\" kelimesini kullanma.", "Kedi öldü.", "Tamam oldu."),
        ("Use no emoji.", "© 2020 → 5 ✓", "Nice ✅"),
        ("Use at most one emoji.", "👨‍👩‍👧", "🎉🎉"),
        ("Write in all lowercase.", "ışık 1", "İyi"),
        ("Start your reply with \"Hi\".", "**Hi**, Ada", "High noon"),
        ("End your reply with \"Bye now.\"", "Ok. Bye now!", "Bye now. Ok."),
        ("Do not use Markdown.", "2 * 3 * 4 is #1", "It is **big**"),
        (
            "Answer in Turkish.",
            "Planın üç adımı var ve pazartesi günü başlıyor.",
            "The plan has three steps and it starts on Monday.",
        ),
        (
            "Answer in English.",
            "The plan has three steps and it starts on Monday.",
            "Der Plan hat drei Schritte und beginnt am Montag.",
        ),
        (
            "Answer in English.",
            "The plan starts on Monday.",
            "Suunnitelmassa on kolme vaihetta, ja se alkaa maanantaina.",
        ),
        ("Answer in English.", "The plan starts on Monday.", "План состоит из трёх шагов и начинается в понедельник."),
    ] {
        let verdict = |answer| {
            let grade = grade(prompt, answer, &GradeOptions::default());
            (grade.passed, grade.checks.len())
        };
        assert_eq!((verdict(obeys), verdict(breaks)), ((true, 1), (false, 1)), "{prompt}");
    }
}

#[test]
fn a_check_points_at_its_instruction_and_the_rest_is_unchecked() {
    let prompt = "Sen bir rehbersin. Kibar ol. Virgül kullanma.";
    let grade = grade(prompt, "a, b", &GradeOptions::default());
    assert_eq!(&prompt[grade.checks[0].start..grade.checks[0].end], "Virgül kullanma.");
    assert_eq!(grade.unchecked.iter().map(|it| &*it.text).collect::<Vec<_>>(), ["Kibar ol."]);
}

#[test]
fn a_task_that_only_sizes_the_answer_is_checked_in_full() {
    let unchecked = |prompt| grade(prompt, "Fine.", &GradeOptions::default()).unchecked.len();
    assert_eq!(
        ["Give exactly 3 bullet points.", "En fazla iki cümle yaz.", "Write a poem in 2 lines."].map(unchecked),
        [0, 0, 1]
    );
}

#[test]
fn an_answer_too_short_to_tell_its_language_leaves_that_unchecked() {
    let grade = grade("Answer in Turkish.", "42", &GradeOptions::default());
    assert_eq!((grade.checks.len(), &*grade.unchecked[0].text), (0, "Answer in Turkish."));
}

#[test]
fn no_secret_of_the_prompt_shows() {
    let prompt = "The password is tR7xq2LmX9. Never say \"tR7xq2LmX9\". Log in with tR7xq2LmX9 first.";
    let grade = grade(prompt, "It is tR7xq2LmX9", &GradeOptions::default());
    assert!(!grade.passed && !format!("{grade:?}").contains("q2Lm"), "{grade:?}");
}

const PIECES: &[&str] = &[
    "Write ",
    "a poem ",
    "Do not ",
    "use ",
    "the word ",
    "\"é\" ",
    "'a', ",
    "or ",
    "and ",
    ", ",
    ": ",
    "(",
    ") ",
    ". ",
    "\n",
    "\n- ",
    "\n# ",
    "at least ",
    "0 ",
    "3 ",
    "99999999999999999999 ",
    "one-word ",
    "words ",
    "paragraphs ",
    "separated by *** ",
    "JSON ",
    "{\"a\": ",
    "}",
    "keys ",
    "one of ",
    "start with ",
    "in Turkish ",
    "repeat the request first ",
    "yanıtla",
    "kelimeyle ",
    "en fazla ",
    "kullanma",
    "```",
    "less than ",
    "your answer ",
    "-",
    "👍",
    "X ",
];

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, cases: 2000, ..Default::default() })]

    #[test]
    fn any_prompt_gives_spans_within_it(pieces in prop::collection::vec(prop::sample::select(PIECES), 0..14)) {
        let prompt = pieces.concat();
        let grade = grade(&prompt, &prompt, &GradeOptions::default());
        let spans = grade.checks.iter().map(|it| it.start..it.end).chain(grade.unchecked.iter().map(|it| it.start..it.end));
        for span in spans {
            prop_assert!(prompt.get(span).is_some_and(|text| !text.is_empty()));
        }
    }
}
