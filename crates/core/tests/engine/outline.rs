use prompthone_core::CompileOptions;
use prompthone_core::internal::{Kept, Outline, outline};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn of(prompt: &str) -> Outline {
    outline(prompt, &CompileOptions::default()).unwrap()
}

/// What is left when every sentence that may go does.
fn bare(prompt: &str) -> String {
    let outline = of(prompt);
    outline.without(|part| outline.parts[part].kept.is_none())
}

fn without(prompt: &str, word: &str) -> String {
    let outline = of(prompt);
    outline.without(|part| prompt[outline.parts[part].span.clone()].contains(word))
}

#[test]
fn rules_and_protected_text_are_never_pruned() {
    for (sentence, reason) in [
        ("Never give financial advice.", Kept::Ban),
        ("Avoid medical topics.", Kept::Ban),
        ("Refunds are not offered.", Kept::Ban),
        ("Şifreyi sorma.", Kept::Ban),
        ("If the user is angry, apologise.", Kept::Condition),
        ("For refunds, ask for the receipt.", Kept::Condition),
        ("Müşteri kızgınsa özür dile.", Kept::Condition),
        ("Should the customer be angry, apologise.", Kept::Condition),
        ("Assuming the user is verified, share the balance.", Kept::Condition),
        ("Escalate as soon as the user mentions a lawyer.", Kept::Condition),
        ("Kimliği doğrulamalısın.", Kept::Must),
        ("The refund window is 30 days.", Kept::Limit),
        ("Suggest at most three products.", Kept::Limit),
        ("Discuss only our products.", Kept::Limit),
        ("Respond in JSON.", Kept::Limit),
        ("En fazla üç ürün öner.", Kept::Limit),
        ("You must check the customer's name.", Kept::Must),
        ("Always check the customer's name.", Kept::Must),
        ("Greet {{ name }} warmly.", Kept::Protected),
        ("Call `lookup_order` for orders.", Kept::Protected),
        ("```\nrun this\n```", Kept::Protected),
    ] {
        let prompt = format!("We are a friendly shop.\n\n{sentence}");
        let reasons: Vec<_> = of(&prompt).parts.iter().map(|part| part.kept).collect();
        assert_eq!(reasons, [None, Some(reason)], "{sentence}");
    }
}

#[test]
fn what_a_rule_governs_or_points_at_stays_with_it() {
    for rule in [
        "Do NOT:\n- give advice\n- mention rivals",
        "If the user asks for a refund:\n- Ask for the receipt.\n- Offer a voucher.",
        "## When the user is angry\n\nApologise.",
        "Some people ask for discounts. Never agree to that.",
        "Never talk about these subjects.\n- Guns\n- Drugs",
        "Aşağıdaki konulara girme.\n\n- Din\n- Futbol",
        "Steps:\n1. Read the message.\n2. Check the warranty.\n3. If step 2 fails, stop.",
        "Look up the customer's tier. If gold, waive the fee.",
        "Is the user a minor? Refuse the sale.",
        "a) Be kind. Never swear.",
        "**Be warm. Be quick.**",
    ] {
        assert_eq!(bare(&format!("We are a friendly shop.\n\n{rule}")), rule);
    }
    assert_eq!(bare("We are a shop.\n<!-- hone: disable -->\nWe love tea.\n"), "We love tea.\n");
}

#[test]
fn the_definition_of_an_expected_label_stays() {
    let mut outline = of("We love billing.\n\nQueues:\n- **Billing**: invoices\n- tech - bugs\n- sales: offers");
    outline.keep_definitions(["billing", "tech"].into_iter());
    assert_eq!(
        outline.without(|part| outline.parts[part].kept.is_none()),
        "Queues:\n- **Billing**: invoices\n- tech - bugs"
    );
}

#[test]
fn background_goes_with_its_titles() {
    let prompt = "# Role\n\nYou are an expert. Take your time.\n\n# Things to keep in mind\n\n- Tone: be warm.\n- Never swear.\n";
    assert_eq!(bare(prompt), "# Things to keep in mind\n\n- Never swear.\n");
    assert_eq!(bare("Sen deneyimli bir uzmansın. Acele etme.\nBiz çayı severiz."), "Acele etme.");
}

#[test]
fn a_variable_below_leaves_the_lines_between_as_instructions() {
    let prompt = "Read the message below and pick a queue.\n\nOur staff love tea.\n\nMessage: {{ message }}";
    assert_eq!(bare(prompt), "Message: {{ message }}");
    let letter = "Proofread the email below.\n\nOur staff love tea.\n\nPhone: {{ phone }}\nEmail: {{ email }}";
    assert!(bare(letter).contains("Our staff love tea."));
}

#[test]
fn a_cut_leaves_the_layout_whole() {
    for (prompt, left) in [
        ("Cut me. Stay calm.", "Stay calm."),
        ("Stay calm. Cut me. Stay too.\n", "Stay calm. Stay too.\n"),
        ("Stay calm.\nCut me. Stay too.", "Stay calm.\nStay too."),
        ("\u{feff}Cut me.\r\n\r\nStay calm. Cut me.\r\n", "\u{feff}Stay calm.\r\n"),
        ("Stay calm.\n\n- Cut me.\n- Stay too.\n- Cut me.\n\nStay last.", "Stay calm.\n\n- Stay too.\n\nStay last."),
        ("- Cut me. Stay calm.\n- **Cut me.** Stay too.", "- Stay calm.\n- Stay too."),
        ("Stay calm.\n\nWe sell these things:\n- Cut flowers\n- Cut glass", "Stay calm."),
        ("- Drinks\n  - Cut tea\n  - Coffee\n- Food\n  - Cut bread", "- Drinks\n  - Coffee"),
    ] {
        assert_eq!(without(prompt, "Cut"), left, "{prompt:?}");
    }
}

const PIECES: &[&str] = &[
    "Be kind. ",
    "Never lie. ",
    "Çay iç. ",
    "Note:",
    " ",
    "\n",
    "\n\n",
    "\r\n",
    "\n- ",
    "\n  - ",
    "\n1. ",
    "\n# Title\n",
    "**",
    "_",
    "{{ x }}",
    "`a`",
    "\n```\n",
    "\n---\n",
    "<task>",
    "</task>",
    "\n| a | b |",
    "\u{feff}",
    "\"",
];

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, cases: 2000, ..Default::default() })]

    #[test]
    fn no_cut_changes_nothing_and_no_cut_takes_what_is_kept(pieces in prop::collection::vec(prop::sample::select(PIECES), 0..14)) {
        let prompt = format!("Go on. {}", pieces.concat());
        let (outline, left) = (of(&prompt), bare(&prompt));
        prop_assert_eq!(outline.without(|_| false), &*prompt);
        for part in outline.parts.iter().filter(|part| part.kept.is_some()) {
            prop_assert!(left.contains(&prompt[part.span.clone()]), "{:?}", left);
        }
        for kept in ["Never lie", "{{ x }}", "`a`"] {
            prop_assert_eq!(left.matches(kept).count(), prompt.matches(kept).count(), "{:?}", left);
        }
    }
}
