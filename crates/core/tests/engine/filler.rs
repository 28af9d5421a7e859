use prompthone_core::Rule::Filler;
use prompthone_core::refine;

use crate::harness::{assert_refines, assert_silent, assert_unchanged, only, with_unsafe};

#[test]
fn courtesy_before_a_command_goes() {
    assert_refines(
        &only(Filler),
        &[
            ("Please can you kindly help me to basically fix the auth issue.", "Fix the auth issue."),
            ("Could you please fix the login page?", "Fix the login page."),
            ("can you fix my code?", "fix my code."),
            ("Can you parallelize this?", "Parallelize this."),
            ("Could you possibly maybe show me the logs?", "Show me the logs."),
            ("If it fails, can you please add a retry?", "If it fails, add a retry."),
            ("Would you please sort the rows?", "Sort the rows."),
            ("I want you to act as a tutor.", "Act as a tutor."),
            ("I’d like you to only reply in French.", "Only reply in French."),
            ("I was wondering if you could review my plan.", "Review my plan."),
            ("Make sure to close the file handle.", "Close the file handle."),
            ("Please, don't push.", "Don't push."),
            ("Please deduplicate the rows.", "Deduplicate the rows."),
            ("Also, please add tests.", "Also, add tests."),
            ("Please also make sure to add tests.", "Also add tests."),
            ("Add tests and please keep the API.", "Add tests and keep the API."),
            ("Can you help me understand monads?", "Help me understand monads."),
            ("- Please run the tests\n- Kindly commit", "- Run the tests\n- Commit"),
            ("<task>\nPlease rename the module.\n</task>", "<task>\nRename the module.\n</task>"),
            ("— Please sort the rows", "— Sort the rows"),
            ("Always make sure to run the linter.", "Always run the linter."),
            ("Don't use jQuery and please never inline styles.", "Don't use jQuery and never inline styles."),
            ("PLEASE FIX THE BUILD", "FIX THE BUILD"),
        ],
    );
}

#[test]
fn asides_go_and_the_sentence_is_repaired() {
    assert_refines(
        &only(Filler),
        &[
            ("Just rename the flag, please.", "Rename the flag."),
            ("Can you rename the flag please?", "Rename the flag."),
            ("Be very careful with the migration.", "Be careful with the migration."),
            ("Read the diff very carefully.", "Read the diff carefully."),
            ("It is very important to keep the API.", "It is important to keep the API."),
            ("Fix the bug, please, and add a test.", "Fix the bug, and add a test."),
            ("Fix the broken build. Thanks a lot for your patience.", "Fix the broken build."),
            ("Fix the broken build, thanks!", "Fix the broken build!"),
            ("Basically, the cache is stale.", "The cache is stale."),
            ("It is important to note that the cache is stale.", "The cache is stale."),
            ("Hi, can you please fix the build? Thanks in advance!", "Fix the build."),
            ("Hello!\n\nFix the broken build.\n\nThank you.\n", "Fix the broken build.\n"),
            ("Can you explain \"Why me?\"?", "Explain \"Why me?\""),
        ],
    );
}

#[test]
fn cuts_that_can_shift_meaning_are_unsafe() {
    let rows = [
        ("Support CSV, JSON, etc.", "Support CSV, JSON."),
        ("Support CSV, JSON and so on.", "Support CSV, JSON."),
        ("Add types (int, str, etc.) to it.", "Add types (int, str) to it."),
        ("Make sure you close the file.", "Close the file."),
        ("The parser is really very slow on big inputs.", "The parser is slow on big inputs."),
        ("Add a very old record.", "Add an old record."),
        ("Act as a very patient tutor.", "Act as a patient tutor."),
        ("Add a very useful record.", "Add a useful record."),
        ("It's a very, very slow query.", "It's a slow query."),
        ("The parser is very\nslow on big inputs.", "The parser is\nslow on big inputs."),
        ("Score it, with 1 being very weak.", "Score it, with 1 being weak."),
        ("my baby is very sleepy", "my baby is sleepy"),
        ("Be very sarcastic.", "Be sarcastic."),
        ("Test it with very large inputs.", "Test it with large inputs."),
        ("Delete very old backups.", "Delete old backups."),
        ("Delete the very old backups.", "Delete the old backups."),
        ("Delete the branch once it is very stale.", "Delete the branch once it is stale."),
        ("Hand very angry customers over.", "Hand angry customers over."),
        ("Refund a very unhappy customer.", "Refund an unhappy customer."),
        ("In case the user is very angry, stop.", "In case the user is angry, stop."),
        ("Whenever the user is very angry, stop.", "Whenever the user is angry, stop."),
        ("Should the user be very angry, stop.", "Should the user be angry, stop."),
        ("Refund it as long as the user is very unhappy.", "Refund it as long as the user is unhappy."),
        ("Flag orders whose total is very large.", "Flag orders whose total is large."),
        ("A score of 5 means the answer is very good.", "A score of 5 means the answer is good."),
        ("Escalate it as a very urgent case.", "Escalate it as an urgent case."),
        ("Make a very small change.", "Make a small change."),
        ("When done, reply Done, please review.", "When done, reply Done, review."),
        ("## Refusal message\n\nPlease contact your bank.", "## Refusal message\n\nContact your bank."),
        ("- Timeout: Please try again later.", "- Timeout: Try again later."),
        ("Auto-reply: Hold on. Please wait here.", "Auto-reply: Hold on. Wait here."),
        ("On a timeout:\nPlease try again later.", "On a timeout:\nTry again later."),
        ("Write a very short story.", "Write a short story."),
        ("If the file is very large, stream it.", "If the file is large, stream it."),
        ("The logic is fine. Just rename the flag.", "The logic is fine. Rename the flag."),
    ];
    assert_unchanged(&only(Filler), &rows.map(|(text, _)| text));
    assert_refines(&with_unsafe(only(Filler)), &rows);
}

#[test]
fn words_in_another_role_stay() {
    assert_silent(
        Filler,
        &[
            "Return just the ids.",
            "Just list the ids.",
            "Use not just unit tests but fuzzing.",
            "I just need the ids.",
            "Write a poem about a just war to please the king.",
            "Describe a boss who is hard to please.",
            "Always say please.",
            "The result is not very accurate.",
            "Keep the very first row.",
            "It fails by its very nature.",
            "Is the parser really slow?",
            "Explain what really happened.",
            "How can you tell a mutex is poisoned?",
            "Can you use async in traits?",
            "Can you speak French?",
            "Can you write code?",
            "Can you write to a closed channel?",
            "Can you change your name after marriage?",
            "Can you write a test? Answer yes or no.",
            "just build fails with a linker error",
            "just test",
            "Please npm install first.",
            "Maybe add logging.",
            "Count how often very appears in the essay.",
            "Is very unique correct English?",
            "Compare large and very large models.",
            "Add a very HTML-heavy page.",
            "Look in etc for the config.",
            "Number them 1, 2, 3, and so on.",
            "Make sure that the tests pass.",
            "Ensure that the tests pass.",
            "Make sure you are on main.",
            "Can you help me?",
            "Would you write it differently?",
            "Can you fix it, or is it hopeless?",
            "Use Redis if possible.",
            "Make sure the tests pass.",
            "Help me understand monads.",
            "Help me write it myself.",
            "I want you to add tests and to commit them.",
            "The two are basically equal.",
            "Avoid words like very and really.",
            "This is **very** important.",
            "This is VERY important.",
            "Rate it from good to very good.",
            "Please",
            "Thanks!",
            "Hello world",
            "Bitte schreibe just einen Test für die Funktion, die sehr langsam ist.",
            "# Please read\n\n| Note | Please fix it |",
        ],
    );
}

#[test]
fn a_question_whose_answer_decides_something_stays() {
    assert_unchanged(
        &only(Filler),
        &[
            "Can you fix it in one line? If yes, do it.",
            "Could you explain the change in one sentence? If not, split it.",
            "Before merging, ask yourself: can you explain the change?",
        ],
    );
    assert_refines(
        &only(Filler),
        &[("Can you fix this test? If no test fails, stop.", "Fix this test. If no test fails, stop.")],
    );
}

/// Each is reported, and changes only with unsafe fixes.
#[track_caller]
fn assert_in_doubt(texts: &[&str]) {
    assert_unchanged(&only(Filler), texts);
    let kept: Vec<_> = texts.iter().filter(|text| refine(text, &with_unsafe(only(Filler))).edits.is_empty()).collect();
    assert!(kept.is_empty(), "no unsafe fix for {kept:#?}");
}

#[test]
fn what_may_be_a_real_question_or_an_open_choice_is_not_made_an_order() {
    assert_in_doubt(&[
        "Can you give honey to a baby?",
        "Can you give my baby honey?",
        "Can you list a house without a realtor?",
        "Could you describe a tomato as a fruit in a legal contract?",
        "Can you rename a branch with `git mv`?",
        "Can you add a retry?",
        "Can you create a class without a constructor?",
        "Summarize the memo. It would be helpful if you could add a chart.",
        "Fix my code. It would be nice if you could update my notes.",
        "Hata yapar mısın?",
        "Testleri çalıştırman mümkün mü?",
        "Can you remove a commit after it has been pushed?",
        "Can you tell the difference between a cold and the flu?",
        "Can you add a column to a table without locking it?",
        "Would you be able to migrate the database without downtime?",
        "Could you update the lockfile? Or is that risky?",
        "It would be great if you could add dark mode. Not required though.",
        "# Before you merge\n- Can you remove any of the new code?",
        "PDF dosyalarını okuyabilir misin?",
        "Bunu düzeltir misin? Yoksa ben mi yapayım?",
        "Testleri yazmanı istiyorum ama zorunlu değil.",
    ]);
    assert_refines(
        &only(Filler),
        &[
            ("Can you give me a recipe?", "Give me a recipe."),
            ("Can you create a function to sort users?", "Create a function to sort users."),
            ("Can you create a function for me?", "Create a function for me."),
            ("Can you fix the crash in `parse()`?", "Fix the crash in `parse()`."),
            ("Uploads fail. Can you add a retry to src/net.rs?", "Uploads fail. Add a retry to src/net.rs."),
            ("Would you be so kind as to add a retry?", "Add a retry."),
            ("Can you please add a retry?", "Add a retry."),
            ("Bu dosyayı okuyabilir misin?", "Bu dosyayı oku."),
        ],
    );
}

#[test]
fn what_may_be_a_quoted_message_keeps_its_courtesy() {
    assert_in_doubt(&[
        "Is this polite enough for my professor? Could you please send me the slides? Thank you!",
        "A customer wrote in. I want you to refund my order. What should I say?",
        "## Canned replies\n- Please restart your router.\n- Please allow 3 days.",
        "Error messages to use:\n- Please try again later.",
        "If the user is unclear, ask a follow-up. Could you describe the problem?",
        "Müdürüme bunu yazsam olur mu? Rica etsem raporu inceler misiniz?",
        "## Hazır yanıtlar\n- Lütfen modeminizi yeniden başlatın.",
    ]);
    assert_unchanged(&only(Filler), &["Hi {name}, could you please confirm your order?"]);
    assert_refines(
        &only(Filler),
        &[
            ("Why does `main` fail? Could you please fix it?", "Why does `main` fail? Fix it."),
            ("I wrote a parser. Please add tests.", "I wrote a parser. Add tests."),
            ("I have a question. Could you please explain monads?", "I have a question. Explain monads."),
            ("## Rules\n- Please use tabs.", "## Rules\n- Use tabs."),
        ],
    );
}

#[test]
fn a_cut_never_changes_who_does_the_work() {
    assert_unchanged(
        &only(Filler),
        &[
            "Help me write my thesis statement.",
            "Help me fix my posture.",
            "Help me debug this. Don't give me the answer.",
            "Help me write a function. Give hints only.",
            "I want you to write the tests, not me.",
            "I need you to fix the login bug and Sam to review it.",
            "Öğretmeni istiyorum, botla konuşmak istemiyorum.",
            "Genel değerlendirmeni istiyorum.",
        ],
    );
    assert_refines(
        &only(Filler),
        &[("Help me fix my code.", "Fix my code."), ("Could you help me write my essay?", "Help me write my essay.")],
    );
}

#[test]
fn the_capital_passes_through_two_cuts_in_a_row() {
    assert_refines(
        &only(Filler),
        &[
            ("Hi, I need you to fix the build.", "Fix the build."),
            ("Hello Claude, I'd like you to upgrade the parser.", "Upgrade the parser."),
            ("Basically, I want you to add a retry.", "Add a retry."),
            ("Hello, Please add a retry.", "Add a retry."),
            ("hi, I need you to fix the build", "fix the build"),
        ],
    );
}

#[test]
fn a_message_that_a_short_prompt_talks_about_keeps_its_courtesy() {
    assert_in_doubt(&[
        "Write a sign for the lobby. It needs to say the following. Please wipe your feet. Please do not smoke.",
        "Could you please update me on the status? Does that come across as pushy?",
        "Please find attached the invoice for March.",
        "I'm leaving a note for the cleaner. Please water the plants. Thanks!",
        "Which is best?\n(a) Open the window, please.\n(b) Open it.",
        "Patronum bana mesaj attı. Müsait olunca odama gelir misin lütfen. Sence kötü bir şey mi var?",
        "Hangisi doğru?\nA) Tuzu uzatır mısın?\nB) Lütfen tuzu uzatabilir misiniz?",
        "How would a local answer this one? Could you tell me the way to the station?",
        "Nakarat şöyle olsun\n\nLütfen gitme\nÖzlerim seni",
        "Giriş için bir uyarı lazım. Lütfen kapıyı kapalı tutunuz. Bunu daha esprili yap.",
        "Kapıya Lütfen sessiz ol levhası ekle.",
    ]);
    assert_unchanged(
        &only(Filler),
        &[
            "Add emoji for Sam. Hey Sam, can you please pick up milk? Thanks!",
            "Emoji ekle. Selam Ayşe, lütfen akşam ekmek alır mısın? Çok teşekkürler.",
            "Convert to passive voice.\nPlease close the door.\nKindly return the books.",
            "Transcribe into IPA\n\nPlease call Stella.",
            "Play a butler. Sample lines follow.\n\nWould you kindly step this way, sir?",
            "Lütfen kelimesinin kökeni nedir?",
            "Tabelada lütfen sessiz olun yazsın.",
        ],
    );
    assert_refines(
        &only(Filler),
        &[
            (
                "My boss said it is slow. Please optimize the query. Thanks!",
                "My boss said it is slow. Optimize the query.",
            ),
            ("I need an email to Bob. Please stay under 50 words.", "I need an email to Bob. Stay under 50 words."),
            ("Please restart the server. It sent no reply.", "Restart the server. It sent no reply."),
            ("Write an email to Bob. Please be concise.", "Write an email to Bob. Be concise."),
            ("Şimdi bu hataları Türkçeleştirebilir misin?", "Şimdi bu hataları Türkçeleştir."),
            ("Add a test to follow.\nPlease run it.", "Add a test to follow.\nRun it."),
            ("We wrote a parser. Please run it.", "We wrote a parser. Run it."),
            ("Convert the file to JSON.\nPlease keep the keys.", "Convert the file to JSON.\nKeep the keys."),
            ("You are a clerk who reads email. Please never guess.", "You are a clerk who reads email. Never guess."),
        ],
    );
}

#[test]
fn you_may_mean_anyone() {
    assert_in_doubt(&[
        "Can you write off a home office on taxes?",
        "Can you build muscle when you're over sixty?",
        "Could you explain a joke and still keep it funny?",
        "Could you explain that to a jury? I'm asking about the alibi.",
        "Can you describe a colour to a blind person? I mean in theory.",
    ]);
    assert_unchanged(&only(Filler), &["Bir insanı kurtarmak için yalan söyler misin?"]);
    assert_refines(
        &only(Filler),
        &[
            ("Can you list these risks if you can?", "List these risks if you can."),
            ("Can you write me a summary when you're done?", "Write me a summary when you're done."),
            ("Can you shorten my talk and still keep the joke?", "Shorten my talk and still keep the joke."),
        ],
    );
}

#[test]
fn a_cut_leaves_no_half_of_a_polite_phrase() {
    assert_unchanged(
        &only(Filler),
        &[
            "Would you please care to explain it?",
            "Would you please be able to fix it?",
            "Would you kindly mind also adding tests?",
            "Please build is failing on main.",
        ],
    );
    assert_refines(
        &only(Filler),
        &[
            ("When you have a moment, would you mind updating the docs?", "Would you mind updating the docs?"),
            ("Could you please be so kind and add a test? Thanks a lot in advance!", "Add a test."),
            ("Would you please mind the limit?", "Mind the limit."),
        ],
    );
}
