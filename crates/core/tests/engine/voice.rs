use prompthone_core::Options;

use crate::harness::{assert_refines, assert_unchanged};

#[test]
fn text_that_is_pasted_after_a_request_stays() {
    assert_unchanged(
        &Options::default(),
        &[
            "Guess the star rating of this hotel review.\n\nThe pool was fine. Please fix the lift.",
            "Guess the mood.\n\nBasically, the lift is broken. Please fix it.",
            "fix grammer\ni am happy for meet you yesterday. please send me you adress.",
            "Guess the language. Please close the door.",
            "Write a reply. Please send me the invoice by Friday.",
            "translate to german please keep the gate closed, thank you very much",
            "almancaya çevir merhaba, hesabı getirir misiniz lütfen",
            "It went out like this and people laughed.\n\nTickets go on sale on Monday.\n\nTickets go on sale on Monday.",
            "You are a translator. Translate what I write.\n\nPlease close the window.",
            "# Complaint\n\nI ordered a lamp. Please refund it.",
        ],
    );
}

#[test]
fn text_that_a_later_sentence_is_about_stays() {
    assert_unchanged(
        &Options::default(),
        &[
            "make sure to lock the door. is that sentence imperative or declarative",
            "Could you please send me the file? bu cümle kibar mı",
            "Please close the door. What is this in French?",
            "Müşteri sordu. Faturayı tekrar gönderebilir misiniz? Kibar bir yanıt yaz.",
        ],
    );
}

#[test]
fn examples_and_words_to_be_said_stay() {
    assert_unchanged(
        &Options::default(),
        &[
            "Aşağıdaki gibi sınıflandır.\nKapıyı kapatır mısın? -> istek\nIşığı yakar mısın? ->",
            "Please fix my bike => request\nPlease fix my car =>",
            "You are a kiosk. At check-in, reply with Thank you! Please take a seat. and nothing else.",
            "You are Pip. Off-topic questions get I only know books. Please ask at the desk.",
            "Tarih eksikse kullanıcıya Hangi günü istediğinizi belirtir misiniz? diye sor.",
            "Lütfen Beni Öldürme filminin sonunu anlat",
            "Tell Sam the box came, please call back.",
        ],
    );
}

#[test]
fn what_plainly_speaks_to_the_model_is_refined() {
    assert_refines(
        &Options::default(),
        &[
            ("Uploads fail. Please add a retry. Please keep the API.", "Uploads fail. Add a retry. Keep the API."),
            ("Write a story. Please include a dragon. Thanks!", "Write a story. Include a dragon."),
            ("Please fix the login page. Why does it crash?", "Fix the login page. Why does it crash?"),
            (
                "# Rules\n\nPlease sort the imports.\n\n- Please close files",
                "# Rules\n\nSort the imports.\n\n- Close files",
            ),
            ("You are a tutor. I want you to wait for my answer.", "You are a tutor. Wait for my answer."),
        ],
    );
}
