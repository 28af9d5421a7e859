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
            "Use this exact text.\n\nPlease enter a very strong password.",
            "Here is the ticket.\n\nPlease delete my account.\n\nDraft a reply.",
            "Is this rude?\n\nPlease send me the file. I really need it.",
            "Reply to this\nPlease send me the file.",
            "Make this friendlier\n\nPlease send me the file.",
            "My coworker sent me this.\n\nPlease send me the file.",
            "Are these two paragraphs the same?\n\nThe box was badly damaged.\n\nThe box was badly damaged.",
            "Translate into German. Please close the door.",
            "Translate to Spanish - please close the door",
            "Classify the sentiment. The food was really very good.",
            "Correct my English. I am very agree with you.",
            "End each reply with the following line.\nPlease let me know if you need more.",
            "Please commit your changes.\nAborting\n\nWhy does git say this?",
            "Please send me the file.\n\nTranslate that into French.",
            "From: bob@x.com\n\nCould you please review the draft?",
            "Here are the reviews:\n- Please fix the very slow app\n- Really good",
            "Example questions:\n- Could you please reset my password?",
            "Please join us on Monday.\n\nTranslate the above into German.",
            "Make it friendlier.\n\nDear Sam,\nPlease send the report.",
            "Reply to the customer.\n\nEmail: Please refund my very late order.",
            "If the id is missing, reply with: Please send your id.",
            "# Tone\n\n## Example\n\nPlease send the report.",
            "User: Can you write a poem?\nAssistant: Please give me a topic.",
            "Use these phrases:\n- Please hold on\n- Kindly wait here",
            "# Guide\n\nEnd every reply with this line:\nDone, please review.",
            "The button label is:\nPlease wait",
            "Sign off with this line:\nThanks, please come again.",
            "Greeting: Hello, could you please tell me your name?",
            "- On timeout, show: Please try again later.",
            "If they are rude, answer\nPlease be polite.",
            "## Karşılama\n\nLütfen adınızı söyler misiniz?",
            "- Greeting: Please tell me your name.",
            "When you finish, print\nDone, please review.",
            "Her yanıtı şu satırla bitir:\nLütfen bizi değerlendirin.",
            "Translate into German.\n\nPlease write at most 100 words.",
            "Summarise the report.\n\nUse at most 100 words.\n\nPlease find the figures enclosed.",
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
            ("Follow these rules.\n\nPlease use tabs.", "Follow these rules.\n\nUse tabs."),
            ("This project is a parser.\n\nPlease use tabs.", "This project is a parser.\n\nUse tabs."),
            ("Hey Claude, could you update main.rs?", "Update main.rs."),
            ("Rules:\n- Please run the tests", "Rules:\n- Run the tests"),
            ("- Error messages: please keep them short.", "- Error messages: keep them short."),
            ("Note: please use tabs.", "Note: use tabs."),
            ("## Your answer\n\nPlease use tabs.", "## Your answer\n\nUse tabs."),
            ("Task:\nPlease rename the flag.", "Task:\nRename the flag."),
            (
                "Summarise the report.\n\nPlease use at most 100 words.",
                "Summarise the report.\n\nUse at most 100 words.",
            ),
            (
                "Start every conversation with this line:\nPlease sit down.\n\nPlease be brief.",
                "Start every conversation with this line:\nPlease sit down.\n\nBe brief.",
            ),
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
            "Please answer. What is the first word of this message?",
            "Please write a haiku. Then quote my prompt back to me.",
            "Is this prompt very polite? Please tell me.",
            "Please count the words in this sentence.",
        ],
    );
    assert_refines(
        &Options::default(),
        &[
            ("Please repeat the test twice.", "Repeat the test twice."),
            ("Please be brief. Never repeat the question.", "Be brief. Never repeat the question."),
        ],
    );
}
