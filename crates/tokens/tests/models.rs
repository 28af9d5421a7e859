//! Model names lead to the right encoding, a labelled estimate, or an error.

use prompthone_tokens::{Counter, Encoding, Error};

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
        ("estimate from o200k_base", false, "claude-3-5-haiku-latest claude-sonnet-4-20250514 claude-opus-4-6"),
        ("estimate from o200k_base", false, "anthropic/claude-sonnet-4.5 claude-haiku-4-5-20251001"),
        ("estimate from o200k_base x 1.3", false, "claude claude-opus-4-7 anthropic/claude-opus-4.7 claude-haiku-5-5"),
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
    for model in ["", "openai/", "llama-3", "o10", "gpt-40", "gpt-4.2", "gpt-oss", "claudette", "gpt-4o/other"] {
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
    for (words, scaled) in [(0, 0), (1, 2), (10, 13), (11, 15)] {
        let text = " word".repeat(words);
        assert_eq!((gemini.count(&text), claude.count(&text)), (Ok(words), Ok(scaled)));
    }
}

#[test]
fn threads_can_share_a_counter() {
    let counter = Counter::default();
    let count = std::thread::scope(|scope| scope.spawn(|| counter.count("two words")).join().unwrap());
    assert_eq!(count, Ok(2));
}
