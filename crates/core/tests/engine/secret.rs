use prompthone_core::internal::hide_secrets;
use prompthone_core::{Options, Rule, Severity, check};

use crate::harness::{assert_silent, findings};

/// Keys are put together here, so that no scanner takes this file for a leak.
pub(crate) fn key(prefix: &str) -> String {
    format!("{prefix}Zq8Lm2Xv7Rt4Kp9Wn3Bc6Hd1Fj5Gs0YaUe4T")
}

#[test]
fn the_finding_spans_the_secret_and_does_not_repeat_it() {
    let pem = format!("-----BEGIN RSA {0} KEY-----\n{1}{1}\n-----END RSA {0} KEY-----", "PRIVATE", key(""));
    let rows = [
        ("Use the key @ to call the API.", key("sk-proj-")),
        ("```sh\nexport GITHUB_TOKEN=@\n```", key("ghp_")),
        ("The id is `@`.", ["AKIA", "Q7ZL2MXV4RTK9PWN"].concat()),
        ("Authorization: Bearer @", format!("{}.{}.{}", key("eyJ"), key("eyJ"), key(""))),
        ("Deploy with this:\n\n@\n", pem.clone()),
        ("{\"api_key\": \"@\"}", "9f86d081884c7d659a2feaa0c55ad015".to_owned()),
        ("Log in as ops. The password is @.", "Tr0ub4dor&3x".to_owned()),
        ("DB_PASSWORD=@", "Summer2024!".to_owned()),
        ("**Password:** @", "Zq8wLm3pT77x".to_owned()),
        ("| Password | @ |", "Zq8wLm3pT77x".to_owned()),
        ("DB_PASSWORD=@", "Xk9#mP2;vL8,qR4tt".to_owned()),
        ("Server=db;Password=@;Database=shop", "Zq8wLm3pT77x".to_owned()),
        ("The password for the staging database is @.", "THsDDDXh5Jmtf7".to_owned()),
        ("Log in as admin with password `@`.", "Winter2024!".to_owned()),
        ("Yönetici parolası @ olarak ayarlandı.", "Gz7!kTm29q".to_owned()),
        ("sshpass -p '@' ssh ci", "Zq8wLm3pT77x".to_owned()),
        ("Post to https://hooks.slack.com/services/T04/B05/@.", key("")),
        ("curl -u deploy:@ localhost", "k8Pq2mZx".to_owned()),
        ("API anahtarımız @, isteklerde bunu kullan.", key("")),
        ("Ödeme için gizli anahtar: `@`", key("")),
        ("The bot is 1685265993:@.", key("AA")[..35].to_owned()),
        ("TWILIO_KEY=@", "9f86d081884c7d659a2feaa0c55ad015".to_owned()),
        ("Fetch https://maps.test/geo?key=@&q=home", "9f86d081884c7d659a2feaa0c55ad015".to_owned()),
        ("Cookie: theme=dark; session=@", "9f86d081884c7d659a2feaa0c55ad015".to_owned()),
        ("Use DB_PASSWORD=@ for the import.", "Hq4nX7(v8ZtK2x9".to_owned()),
        ("DB_PASSWORD=@", "$Hq4nX7v8ZtK2x9".to_owned()),
        ("password = \"@", "Hq4nX7v8ZtK2x9".to_owned()),
        ("| User | Password |\n|---|---|\n| ops | `@` |", "Zq8wLm3pT77x".to_owned()),
        ("PRIVATE_KEY=\"@\"", pem.clone()),
        ("Veritabanı şifresi: @", "Kx7çmq92!a".to_owned()),
    ];
    for (template, secret) in rows {
        let text = template.replace('@', &secret);
        let found = findings(Rule::Secret, &text);
        assert_eq!(found.iter().map(|found| &text[found.start..found.end]).collect::<Vec<_>>(), [&secret], "{text}");
        assert_eq!(found[0].severity, Severity::Error);
        assert!(!format!("{:?}", check(&text, &Options::default())).contains(&secret), "{text}");
    }
}

#[test]
fn a_password_in_a_url_may_hold_any_sign() {
    for password in ["Hq4/nv8ZtK2", "Hq4(nv$8ZtK2", "Hq4@nv#8ZtK2", "$Hq4nv8ZtK2"] {
        let text = format!("Connect with postgres://app:{password}@db.internal/shop?as=a@b");
        let found = findings(Rule::Secret, &text);
        assert_eq!(found.iter().map(|found| &text[found.start..found.end]).collect::<Vec<_>>(), [password]);
    }
}

#[test]
fn the_documented_example_holds() {
    let (before, after) = Rule::Secret.example();
    assert_eq!([before, after].map(|text| findings(Rule::Secret, text).len()), [1, 0]);
}

#[test]
fn placeholders_and_tutorial_values_are_no_secrets() {
    assert_silent(
        Rule::Secret,
        &[
            "Set OPENAI_API_KEY=sk-your-key-goes-here-1234",
            &["Use AKIA", "IOSFODNN7EXAMPLE as the id."].concat(),
            &["Use ghp_", "1234567890abcdefghijklmnopqrstuvwxyz."].concat(),
            &format!("Authorization: Bearer {}...", key("eyJ")),
            "password: \"password123\"",
            "password = 'P@ssw0rd!'",
            "JWT_SECRET=\"my-super-secret-key\"",
            "postgres://postgres:postgres@localhost/app",
            "token: abc123",
            "Your reply should be a password such as \"D5%t9Bgf\".",
            "api_key = \"<API_KEY>\"",
            "şifre: gizli123",
            "const apiKey = \"sk-abc123\";  // Bad",
            &["X-API-Key: sk_live", "_q7w9e2r4"].concat(),
            "API_KEY=actual_secret_key_48213",
            "password: \"MyStr0ngP@ssw0rd!\", token = \"a1b2c3d4e5f6\", secret: Acme123!",
            "mysql://app:apppassword@db/shop and redis://:letmein@cache",
            "DB_PASSWORD=correcthorsebattery",
            &format!("-----BEGIN {0} KEY-----\n...\n-----END {0} KEY-----", "PRIVATE"),
        ],
    );
}

#[test]
fn code_settings_and_ids_are_no_secrets() {
    assert_silent(
        Rule::Secret,
        &[
            "token: ${{ secrets.GITHUB_TOKEN }}",
            "const token = response.data.oauth2_token",
            "secret: process.config.authSecret!",
            "pad_token = \"<|endoftext|>\"",
            "The design token is `color-primary`.",
            "The design token is `color-blue-500`. Spacing token: `space-4xl`",
            "The password is Argon2id-hashed. Parola: PBKDF2-SHA256 ile saklanır.",
            "Check the password with Base64Encoder and OAuth2Client.",
            "USDC token: 0xA0b86991c6218b36c1d19D4a2e9Eb0cE3606eB48",
            "encryptionKey: arn:aws:kms:us-west-2:123456789012:alias/aws/s3",
            "max_token=200000",
            "<add assembly=\"Shop.Core, PublicKeyToken=b03f5f7f11d50a3a\" />",
            &format!("NEXT_PUBLIC_MAPS_KEY={}, CACHE_KEY={0}, key: {0}", key("")),
            "// PASS: find*は値を返す, PASS: 完了!",
            "date -u +%Y-%m-%dT%H:%M:%SZ",
            "| Lint | PASS | `evidence-2026-05-16.md` |",
            "https://run.test/?env=%22DB_PASSWORD%22%2C%22Neo4j%22",
            "Search for `(?:SECRET|PASSWORD|KEY(?!.*PUBLIC))`.",
            "Proxy(bypass='localhost,127.0.0.1')",
            "cygpath -u \"C:\\Users\\Ada\"",
            "Send the password to ada7@shop.test, or set password: $dbPass2",
            &format!("{{\"NextToken\": \"{}\"}}", key("")),
            "![coverage](https://ci.test/graph/badge.svg?token=7GYZNS7O67)",
            "arn:aws:secretsmanager:us-west-2:123456789012:secret:Billing-Ca8JGt",
            "{\"First_pass\": \"-pass 1 -an -c:v libaom-av1 -b:v 2M -cpu-used 4 -tiles 2x2\"}",
            "The password is required.",
            "Birincil anahtar: musteri_id2024x",
            "Birincil anahtarımız CustomerId2 alanıdır.",
            "The car is 12:AAB.",
            "credential: /etc/app/creds2.json",
            "Revert commit 9f86d081884c7d659a2feaa0c55ad015a3bf4f1b.",
            &format!("Open the sheet {}.", key("")),
            "Set hf_HUB_ENABLE_HF_TRANSFER and sk-learn-Pipeline-Basics aside.",
        ],
    );
}

#[test]
fn hiding_keeps_offsets_and_lines() {
    assert_eq!(hide_secrets("şifre: Kx7çmq92!a\nok"), "şifre: ***·******\nok");
    assert_eq!(hide_secrets(&format!("Use {}.", key("ghp_"))), format!("Use ghp_{}.", "*".repeat(36)));
    assert_eq!(hide_secrets("Nothing to hide."), "Nothing to hide.");
}

#[test]
fn a_call_that_makes_a_key_is_none() {
    let calls = [
        "token = rand(2**128)",
        "$token = bin2hex(random_bytes(32));",
        "const token = crypto.randomBytes(16).toString('hex');",
        "let privateKey = Curve25519.KeyAgreement.PrivateKey()",
    ];
    assert_silent(Rule::Secret, &calls);
    assert_eq!(findings(Rule::Secret, "SECRET_KEY=x7k9Qm2v(8Lp4Zr)Tw6Yb3Nc").len(), 1);
}

#[test]
fn a_short_word_that_a_sentence_goes_on_with_is_no_key() {
    let text = "They keep their API key - x402 just adds credit.";
    assert_eq!(prompthone_core::internal::hide_secrets(text), text);
    assert_eq!(prompthone_core::internal::hide_secrets("My API key - x402"), "My API key - ****");
}

#[test]
fn a_declared_type_and_a_possessive_are_no_secrets() {
    let possessive = "Credits live in the API-key's project, in their account.";
    assert_silent(Rule::Secret, &["contract GovernanceToken is ERC20Votes, Ownable {", possessive]);
    assert_eq!(hide_secrets(possessive), possessive);
}

#[test]
fn a_function_that_does_the_authorization_is_no_token() {
    assert_silent(Rule::Secret, &["Authorization is `requireV3WorkspaceAccess` here."]);
    assert_eq!(findings(Rule::Secret, "The token is `qT7vLm2XpR9wZk4N`.").len(), 1);
}

#[test]
fn a_version_a_type_and_the_textbook_login_are_no_secrets() {
    let texts = [
        "Pin to specific version: requests==2.31.0",
        "password: constr(min_length=12, max_length=128)",
        "Authorization: Basic dXNlcjpwYXNzd29yZA==",
    ];
    assert_silent(Rule::Secret, &texts);
    assert_eq!(findings(Rule::Secret, "Authorization: Basic b3BzOnRSN3ZxMkxtWDk=").len(), 1);
}
