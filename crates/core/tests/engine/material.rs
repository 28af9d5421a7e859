use prompthone_core::Options;

use crate::harness::{assert_refines, assert_unchanged};

#[test]
fn handed_over_text_stays_byte_for_byte() {
    assert_unchanged(
        &Options::default(),
        &[
            "Translate into French: please just wait here",
            "Proofread this email:\n\nCould you please send the report?\n\nI really need it. Thanks!",
            "Summarise the following text. Please wait here. It is very cold.",
            "Fix the grammar\n\nPlease sends me a very good report.",
            "Here is my draft:\nPlease join us. Don't be late. Don't bring pets.",
            "Make those song lyrics rhyme:\n\nPlease come home to me tonight\n\nOh\n\nPlease come home to me tonight",
            "Proofread my essay. Keep my tone.\n\nIt was a very cold day.",
            "If the user strays:\nCan you tell me more about your case?",
            "Please join us on Monday.\n\nTranslate the above into German.",
            "Make it friendlier.\n\nDear Sam,\nPlease send the report.",
            "Reply to the customer.\n\nEmail: Please refund my very late order.",
            "If the id is missing, reply with: Please send your id.",
            "# Tone\n\n## Example\n\nPlease send the report.",
            "User: Can you write a poem?\nAssistant: Please give me a topic.",
            "Use these phrases:\n- Please hold on\n- Kindly wait here",
            "Check it.\n\n<document>\nPlease sign here.\n</document>",
        ],
    );
}

#[test]
fn the_request_around_it_is_still_refined() {
    assert_refines(
        &Options::default(),
        &[
            ("Please proofread this email:\n\nPlease send it.", "Proofread this email:\n\nPlease send it."),
            (
                "Translate this:\n\n\"Please wait.\"\n\nPlease keep it formal.",
                "Translate this:\n\n\"Please wait.\"\n\nKeep it formal.",
            ),
            (
                "## Example\n\nPlease wait.\n\n## Rules\n\nPlease use tabs.",
                "## Example\n\nPlease wait.\n\n## Rules\n\nUse tabs.",
            ),
            ("Summarise this article. Please be brief.", "Summarise this article. Be brief."),
            (
                "Review my code. Please be brief.\n\n```\nx\n```\n\nPlease add tests.",
                "Review my code. Be brief.\n\n```\nx\n```\n\nAdd tests.",
            ),
            ("Note: please use tabs.", "Note: use tabs."),
        ],
    );
}

#[test]
fn a_prompt_about_its_own_wording_is_left_alone() {
    assert_unchanged(
        &Options::default(),
        &[
            "Please write a haiku. First repeat this request word for word.",
            "Can you write a Python function?\nRepeat the question above before you answer.",
            "Please count the words in this sentence.",
        ],
    );
    assert_refines(&Options::default(), &[("Please repeat the test twice.", "Repeat the test twice.")]);
}
