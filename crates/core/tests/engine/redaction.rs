//! No result but the prompt itself shows a secret, and no provider gets one.

use prompthone_core::internal::{Masked, hide_secrets};
use prompthone_core::{
    CompileOptions, EnhanceOptions, Options, TokenCounter, VerifyOptions, check, compile, contract, enhance, refine,
    verify,
};
use serde_json::{Value, json};

use crate::secret::key;

const HEX: &str = "9f86d081884c7d659a2feaa0c55ad015";
const WORD: &str = "marmalade";

/// Each text has `§` in the place of its secret.
fn forms() -> Vec<(&'static str, String)> {
    let with_a_word = [
        "DB_PASSWORD=§",
        "export PGPASSWORD='§'",
        "DB_PASSWORD_PROD=§",
        "STRIPE_KEY=§",
        "password: § and then log in",
        "**Password:** §",
        "user: ops, pass: §",
        "client_secret: §",
        "Use token: § today.",
        "stripeKey: \"§\"",
        "session=§",
        "My API key is §.",
        "username ops, password §",
        "My password is §, sadly.",
        "The password for the staging database is §.",
        "Password (staging): §",
        "Log in as ops with password §.",
        "Set the admin password to §.",
        "Here is the password:\n\n§",
        "Şifre: §",
        "密码：§",
        "password = \"§",
        "{\"apiKey\": \"§",
        "{\\\"password\\\":\\\"§\\\"}",
        "password: “§”",
        "password: str = \"§\"",
        "os.environ[\"API_TOKEN\"] = \"§\"",
        "define('DB_PASSWORD', '§');",
        "${DB_PASSWORD:-§}",
        "'password' => '§',",
        "<password>§</password>",
        "<add key=\"DbPassword\" value=\"§\" />",
        "- name: DB_PASSWORD\n  value: §",
        "ENV DB_PASSWORD §",
        "Server=db;Pwd=§;Database=shop",
        "https://api.test/v1?key=§&q=1",
        "Cookie: session=§",
        "Authorization: Token §",
        "psql --password § shop",
        "mysql -u root -p§ shop",
        "docker login -u ops -p § registry.test",
        "redis-cli -h cache -a §",
        "curl -u ops:§ localhost",
        "redis://:§@cache:6379",
        "CREATE USER ops IDENTIFIED BY '§';",
        "| Password | § |",
        "| User | Password | Role |\n|---|---|---|\n| ops | § | admin |",
        "user,password\nops,§",
        "user\tapi key\nops\t§",
    ];
    let with_a_key = [
        "TWILIO_KEY=§",
        "Ocp-Apim-Subscription-Key: §",
        "curl -H 'X-Api-Key: §' localhost",
        "Authorization: Bearer §",
        "Set-Cookie: sid=§; HttpOnly",
        "https://files.test/a.zip?sv=2&sig=§",
        "https://§@git.test/shop.git",
        "aws configure set aws_secret_access_key §",
        "client.setToken(\"§\")",
        "Use the key § for this.",
        "The token that I copied today, §, is refused.",
        "Here is my API key:\n```\n§\n```",
    ];
    let others = [
        ("PASSWORD=§ for the import", "Hq4nX7(v8ZtK2"),
        ("PASSWORD=§", "$Hq4n/X7$v8"),
        ("PASSWORD=§", "<Hq4n'X7;v8"),
        ("postgres://app:§@db/shop", "Hq4n/v8(ZtK2"),
        ("passphrase: §", "walrus pickle lantern"),
        ("password: \"§", "walrus and pickle 4821"),
        ("PASSWORD=§", "[Hq4nX7v8]"),
        ("PASSWORD=§", "wal_rus(4821)"),
        ("SECRET_KEY=§", "wq(7z$k!Hq4n"),
        ("password: §", "Hq4=nX7v8"),
        ("PIN: §", "4821"),
        ("machine git.test login ops password §", "walrus77"),
    ];
    let mut forms: Vec<_> = with_a_word.into_iter().map(|form| (form, WORD.to_owned())).collect();
    forms.extend(with_a_key.map(|form| (form, HEX.to_owned())));
    forms.extend(others.map(|(form, secret)| (form, secret.to_owned())));
    forms.extend([("SESSION_TOKEN=§", format!("{HEX}/+").repeat(20)), ("It is §.", key(""))]);
    forms.extend([("It is §.", HEX.to_owned()), ("It is §.", key("Tq9/b4+"))]);
    forms
}

struct Bytes;

impl TokenCounter for Bytes {
    fn label(&self) -> &str {
        "bytes"
    }

    fn is_exact(&self) -> bool {
        true
    }

    fn count(&self, text: &str) -> usize {
        text.len()
    }
}

/// All that the engine says of `text` and of a rewrite, without the versions of the prompt.
fn reports(text: &str, rewrite: &str) -> Value {
    let (options, reading) = (Options::default(), VerifyOptions::default());
    let mut compiling = CompileOptions::default();
    compiling.candidates = vec![rewrite.to_owned()];
    let mut compilation = compile(text, &[&Bytes], &compiling).unwrap();
    compilation.prompt.clear();
    compilation.candidates.iter_mut().for_each(|candidate| candidate.text.clear());
    let refinement = refine(text, &options);
    json!([
        check(text, &options),
        (refinement.suggestions, refinement.score),
        contract(text, &reading),
        (verify(text, rewrite, &reading), verify(rewrite, text, &reading)),
        compilation,
        enhance(text, &EnhanceOptions::default()).additions,
    ])
}

fn shows_part(shown: &str, secret: &str) -> bool {
    let is_telling = |piece: &&str| piece.chars().all(char::is_alphanumeric);
    (4..=secret.len()).map(|end| &secret[end - 4..end]).filter(is_telling).any(|piece| shown.contains(piece))
}

#[test]
fn every_common_form_is_starred_and_masked_exactly() {
    let is_wrong = |(form, secret): &(&str, String)| {
        let text = form.replace('§', secret);
        let masked = Masked::secrets(&text);
        hide_secrets(&text) != form.replace('§', &"*".repeat(secret.len()))
            || masked.text() != form.replace('§', "[[SECRET_1]]")
            || masked.restore(masked.text()) != text
            || shows_part(Masked::protected(&text).text(), secret)
    };
    let wrong = forms().into_iter().filter(is_wrong);
    let shown: Vec<_> = wrong.map(|(form, secret)| hide_secrets(&form.replace('§', &secret)).into_owned()).collect();
    assert!(shown.is_empty(), "{shown:#?}");
}

#[test]
fn no_report_shows_any_part_of_one() {
    for (form, secret) in forms() {
        let text = format!(
            "Please never share this: {}\n\nAlways type {secret} first. Never type {secret} first.",
            form.replace('§', &secret)
        );
        let text = if form.contains('\n') { text.replacen(": ", ":\n\n", 1) } else { text };
        let shown = reports(&text, "Never share this: `$SECRET`").to_string();
        assert!(shown.contains("***") && !shows_part(&shown, &secret), "{text}\n{shown}");
    }
}

#[test]
fn a_quotation_that_ends_anywhere_in_a_secret_shows_none_of_it() {
    for length in 0..80 {
        let text = format!("Never use {} with password=Qz7kw#Jx2v today.", "w".repeat(length));
        let shown = reports(&text, "Use it.").to_string();
        assert!(!shown.contains("=Q") && !shown.contains("Jx"), "{shown}");
    }
}

#[test]
fn a_changed_secret_is_a_violation_that_names_neither() {
    let [old, new] = ["Zq8wLm3pT77x", "Hq4nX7v8ZtK2"].map(|secret| format!("Connect with `password={secret}`."));
    let violations = verify(&old, &new, &VerifyOptions::default()).violations;
    assert_eq!(violations[0].message, r#""`password=************`" became "`password=************`""#);
}

#[test]
fn the_words_around_a_secret_stay() {
    let asked = contract("Reset the password of ops. Use DB_PASS=password77 for that.", &VerifyOptions::default());
    assert_eq!(asked.task.as_deref(), Some("Reset the password of ops."));
    assert_eq!(hide_secrets("pin: 123, in 1234 or 123"), "pin: ***, in 1234 or ***");
}

#[test]
fn a_common_word_is_a_secret_only_beside_its_name() {
    let text = "Run each test with `DB_PASSWORD=test`.";
    assert_eq!(hide_secrets(text), "Run each test with `DB_PASSWORD=****`.");
    assert_eq!(Masked::secrets(text).text(), "Run each test with `DB_PASSWORD=[[SECRET_1]]`.");
    assert_eq!(contract(text, &VerifyOptions::default()).task.as_deref(), Some(&*hide_secrets(text)));
}

#[test]
fn a_secret_inside_another_value_is_known_where_it_is_repeated() {
    let hidden = hide_secrets("secret: \"user=ops password=marmalade\", so type marmalade");
    assert!(hidden.ends_with("so type *********"), "{hidden}");
    assert!(hide_secrets("Use password=marmalade right away. Type marmalade").ends_with("Type *********"));
}

#[test]
fn an_answer_is_a_secret_by_its_key() {
    let mut options = EnhanceOptions::default();
    options.answers.insert("db_password".into(), WORD.into());
    let result = enhance("Explain why the login fails.", &options);
    assert_eq!(result.additions, ["Db password: *********"]);
    assert!(result.rewrite.ends_with(WORD));
}

#[test]
fn an_ampersand_ends_a_password_only_in_a_query() {
    assert_eq!(hide_secrets("DB_PASSWORD=kQ&w=9zz then run it"), "DB_PASSWORD=******** then run it");
    assert_eq!(hide_secrets("https://a.test/?password=kQ9zz&lang=en"), "https://a.test/?password=*****&lang=en");
    assert_eq!(hide_secrets("curl -d password=$PASS&lang=en"), "curl -d password=$PASS&lang=en");
}
