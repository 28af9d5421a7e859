//! Model names lead to the right encoding, a labelled estimate, or an error.

use prompthone_tokens::{Counter, Encoding, Error};

const EARLIER: &str = "estimate for Claude before 4.7";
const LATER: &str = "estimate for Claude from 4.7";

#[test]
fn known_models_are_labelled() {
    let expectations = [
        ("o200k_base", true, "o1 o3-mini o4-mini gpt-4o gpt-4o-2024-08-06 gpt-4.1-nano gpt-4.5-preview gpt-5 gpt-5.1"),
        ("o200k_base", true, "chatgpt-4o-latest ft:gpt-4o:acme::1 ft:gpt-4.1-mini:acme::1 gpt-oss-20b"),
        ("o200k_base", true, "openai/gpt-4o groq/openai/gpt-oss-120b GPT-4o"),
        (
            "cl100k_base",
            true,
            "gpt-4 gpt-4-turbo gpt-3.5-turbo-0125 gpt-35-turbo ft:gpt-4-0613:acme ft:gpt-3.5-turbo:x",
        ),
        ("estimate from o200k_base", false, "gpt-6-luna gpt-6.2-sol gemini-3.8-flash models/gemini-2.5-pro"),
        ("o200k_base", true, "gpt-4.5 gpt-oss gpt-oss:20b ollama/gpt-oss:120b-cloud openai/gpt-4o:online"),
        ("o200k_base", true, "openai.gpt-oss-120b-1:0 openai/gpt-oss-20b:cheapest hf.co/org/gpt-oss-20b-GGUF:Q4_K_M"),
        ("estimate from o200k_base", false, "publishers/google/models/gemini-2.5-pro@001 google.gemini-2.5-pro"),
        (EARLIER, false, "claude-3-5-haiku-latest claude-sonnet-4-20250514 claude-opus-4-6 claude-4-sonnet"),
        (EARLIER, false, "anthropic/claude-sonnet-4.5 claude-haiku-4-5-20251001 claude-sonnet-4@20250514"),
        (EARLIER, false, "us.anthropic.claude-sonnet-4-5-20250929-v1:0 anthropic.claude-v2:1 claude-instant-1.2"),
        (EARLIER, false, "arn:aws:bedrock:eu-west-1:1:inference-profile/eu.anthropic.claude-opus-4-20250514-v1:0"),
        (LATER, false, "claude claude-opus-4-7 anthropic/claude-opus-4.7 claude-haiku-5-5 claude-opus-4-10"),
        (LATER, false, "us-gov.anthropic.claude-sonnet-5-v1:0 claude-opus-5-6@default claude-opus-latest"),
    ];
    for (label, exact, models) in expectations {
        for model in models.split(' ') {
            let counter = Counter::for_model(model).unwrap();
            assert_eq!((counter.label(), counter.is_exact()), (label, exact), "{model}");
        }
    }
}

#[test]
fn unknown_models_are_errors() {
    let near_misses = ["", "openai/", "llama-3", "o10", "gpt-40", "gpt-4.2", "claudette", "gpt-4o/other"];
    let hosted = ["qwen3:gpt-4o", "ft:davinci-002:acme:gpt-4o:1", "us.meta.llama3-1-8b-instruct-v1:0"];
    for model in near_misses.into_iter().chain(hosted) {
        assert_eq!(Counter::for_model(model).unwrap_err(), Error::UnknownModel(model.to_owned()));
    }
}

#[test]
fn a_model_counts_with_its_encoding() {
    let text = "Bu işlevin neden yavaş çalıştığını açıkla.";
    assert_ne!(Encoding::O200kBase.count(text), Encoding::Cl100kBase.count(text));
    assert_eq!(Counter::default().count(text), Ok(Encoding::O200kBase.count(text)));
    assert_eq!(Counter::for_model("gpt-4").unwrap().count(text), Ok(Encoding::Cl100kBase.count(text)));
}

#[test]
fn estimates_scale_and_round_up() {
    let (gemini, claude) = (Counter::for_model("gemini").unwrap(), Counter::for_model("claude").unwrap());
    for (words, scaled) in [(0, 0), (1, 2), (20, 31), (21, 33)] {
        let text = " word".repeat(words);
        assert_eq!((gemini.count(&text), claude.count(&text)), (Ok(words), Ok(scaled)));
    }
}

#[test]
fn claudes_estimates_are_near_the_reference_in_english_and_turkish() {
    let english = "Review the pull request below and list every change that could break an existing client. For each \
        one, name the file, explain the risk in one sentence, and suggest a safer alternative. Do not comment on \
        formatting.";
    let turkish = "Aşağıdaki değişiklikleri incele ve mevcut bir istemciyi bozabilecek her değişikliği listele. Her \
        biri için dosyanın adını yaz, riski tek cümleyle açıkla ve daha güvenli bir seçenek öner. Biçimlendirme \
        hakkında yorum yapma.";
    // The references are those of ctok 1.3, less its message frame.
    for (model, text, reference) in [
        ("claude-sonnet-4-5", english, 43),
        ("claude-sonnet-4-5", turkish, 90),
        ("claude-sonnet-5-6", english, 59),
        ("claude-sonnet-5-6", turkish, 110),
    ] {
        let estimate = Counter::for_model(model).unwrap().count(text).unwrap();
        assert!(estimate.abs_diff(reference) * 100 <= reference * 15, "{model}: {estimate} for {reference}");
    }
}

#[test]
fn threads_can_share_a_counter() {
    let counter = Counter::default();
    let count = std::thread::scope(|scope| scope.spawn(|| counter.count("two words")).join().unwrap());
    assert_eq!(count, Ok(2));
}
