use prompthone_core::internal::{Masked, clean_reply};

#[test]
fn secrets_are_hidden_and_restored() {
    // Put together here, so that no scanner takes this file for a leak.
    let body = "a1B2c3D4e5F6g7H8i9J0";
    let cases = [
        ("Use ", format!("sk-{body}"), "."),
        ("`export T=", format!("ghp_{body}"), "`"),
        ("Try ", body.repeat(2), " now"),
        ("DB_PASS=", "hunter22".to_owned(), ""),
        ("Authorization: Basic ", "YWRtaW46aHVudGVy==".to_owned(), ""),
        ("password = \"", "correct horse battery".to_owned(), "\""),
        ("curl -u admin:", "hunter22".to_owned(), " https://example.com"),
        ("mysql -u root -p", "Hunter22".to_owned(), " prod"),
        ("psql --password ", "hunter22".to_owned(), ""),
        ("<password>", "hunter22".to_owned(), "</password>"),
        ("Cookie: sessionid=", "9f86d081884c7d65".to_owned(), ""),
        ("my key is ", "9f86d081884c7d65".to_owned(), "."),
        ("DB_PASSWORD=", "hunter22".to_owned(), "\nPORT=1"),
        ("{\"api_key\": \"", "open-sesame".to_owned(), "\"}"),
        ("My password is ", "Tr0ub4dor&3".to_owned(), ", sadly."),
        ("Şifrem: ", "gizli1234".to_owned(), ""),
        ("Authorization: Bearer ", "abc123def456".to_owned(), ""),
        ("postgres://admin:", "p@ss".to_owned(), "@db/app"),
        ("Key:\n", format!("-----BEGIN RSA PRIVATE {0}-----\n{body}\n-----END RSA PRIVATE {0}-----", "KEY"), "\nWhy?"),
    ];
    for (before, secret, after) in cases {
        let text = format!("{before}{secret}{after}");
        let masked = Masked::secrets(&text);
        assert_eq!(masked.text(), format!("{before}[[SECRET_1]]{after}"));
        assert_eq!(masked.restore(masked.text()), text);
        assert!(!format!("{masked:?}").contains(&secret));
    }
}

#[test]
fn talk_of_secrets_is_left_alone() {
    for text in [
        "find . -print0 | docker run -p8080 -u 1000:1000",
        "The password is required, and the token: optional.",
        "password: String, token = get_token(user1), max_tokens=1000000",
        "postgres://admin:${DB_PASSWORD}@db/app and http://localhost:8080/a@b",
        "api_key=api_key, token: config.authToken, key = os.environ[\"KEY\"], secret: OPENAI_API_KEY",
        "input(\"Password: \") and \"token=\" + name, PASSWORD=$DB_PASSWORD, pwd=%PWD%, token: <your token>",
        "The key is practice. First pass: read each line. Token: the unit of text. Reset the password field.",
        "sorted(rows, key=len), token_type: bearer, PASSWORD_FILE=/run/db, bypass=localhost1",
        "| Password | Notes |\n|---|---|\n| required | hunter22 |",
        "Ask for name, email, password\nThen greet them, thank them, stop",
        "**Session Reuse**: see **Token Limits**: `--token` takes it, session = Session(tools), AUTH_USER_MODEL=User",
        "API_KEY=\"your-key-here\" or sk-xxxxxxxxxxxxxxxxxxxxxxx1",
        "Revert 3f786850e387550fdab836ed7e6dc881de23001b in AbstractSingletonProxyFactoryBean2Test with sk-learn-compatible-estimators.",
    ] {
        assert_eq!(Masked::secrets(text).text(), text);
    }
}

#[test]
fn placeholders_avoid_the_prompts_own_and_repeat_for_one_text() {
    let masked = Masked::secrets("[[SECRET_1]] password=hunter22, so type hunter22");
    assert_eq!(masked.text(), "[[SECRET_1]] password=[[SECRET_2]], so type [[SECRET_2]]");
    let masked = Masked::protected("Move `f()` from src/a.rs to src/b.rs, and test `f()`.");
    assert_eq!(masked.text(), "Move [[CODE_1]] from [[PATH_1]] to [[PATH_2]], and test [[CODE_1]].");
    assert_eq!(masked.mask("src/b.rs was lost"), "[[PATH_2]] was lost");
}

#[test]
fn a_secret_in_an_answer_is_hidden_too() {
    let masked = Masked::secrets("Log in with password=hunter22");
    let answer = "hunter22, or token=abc123def";
    assert_eq!(masked.mask(answer), "[[SECRET_1]], or token=[[SECRET_2]]");
    assert_eq!(masked.restore(&masked.mask(answer)), answer);
}

#[test]
fn wrappers_are_stripped_from_a_reply() {
    for reply in [
        "<think>a</think><thinking>b</thinking> Add tests.",
        "The user wants less.</think>\n\nAdd tests.",
        "Sure! Here is a shorter version:\n\n```text\nAdd tests.\n```\nAnything else?",
        "İşte istemin kısa hâli:\nAdd tests.",
    ] {
        assert_eq!(clean_reply(reply), "Add tests.", "{reply}");
    }
    assert_eq!(clean_reply("<think>Add tests."), "");
    for prompt in
        ["Here is the code:\nx = 1", "```rust\nf()\n```", "```\nf()\n```\nFix it.", "Explain <think> and </think>."]
    {
        assert_eq!(clean_reply(prompt), prompt);
    }
}
