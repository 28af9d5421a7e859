use prompthone_mock_provider::{MockProvider, Received, Response};
use serde_json::{Value, json};

use super::{config, with_model};
use crate::sandbox::{Sandbox, column};

const PROMPT: &str = "Go through `parse_config()` in src/config.rs line by line and put together a rundown of the ways \
                      in which it is liable to break down. Do not change the public API.";
const SHORT: &str = "List the ways [[CODE_1]] in [[PATH_1]] is liable to break. Do not change the public API.";
const RESTORED: &str =
    "List the ways `parse_config()` in src/config.rs is liable to break. Do not change the public API.";

/// A judge's answer on each item of `request`.
fn rulings(request: &Received, kept: impl Fn(&str) -> bool, adds: bool) -> Response {
    let asked: Value = serde_json::from_str(request.messages()[1]).unwrap();
    let ruling = |item: &Value| json!({"number": item["number"], "kept": kept(item["text"].as_str().unwrap())});
    Response::chat(
        json!({"items": asked["items"].as_array().unwrap().iter().map(ruling).collect::<Vec<_>>(), "adds": adds}),
    )
}

/// The model writes `versions` in turn, and then judges.
fn compile_with(
    prompt: &str,
    versions: &'static [&str],
    judge: impl Fn(&Received) -> Response + Send + Sync + 'static,
) -> (Value, MockProvider) {
    let server =
        MockProvider::start(move |number, request| versions.get(number).map_or_else(|| judge(request), Response::chat));
    let run = Sandbox::new().user_config(&config(&server, &[("m", 3)])).pipe(prompt, &["compile", "--json"]);
    (run.json(), server)
}

fn agree(request: &Received) -> Response {
    rulings(request, |_| true, false)
}

fn candidate<'a>(result: &'a Value, name: &str) -> &'a Value {
    result["candidates"].as_array().unwrap().iter().find(|candidate| candidate["name"] == name).unwrap()
}

#[test]
fn a_confirmed_paraphrase_wins_and_the_report_says_who_judged() {
    let (result, server) = compile_with(PROMPT, &[SHORT], agree);
    assert_eq!([&result["selected"], &result["prompt"]], ["model", RESTORED], "{result}");
    assert_eq!(candidate(&result, "model")["verdict"], "unverified");
    assert!(result["fidelity"].as_str().unwrap().contains("a model judged it: local/m"));
    assert_eq!(result["savings"]["optimizer_tokens"], 200);
    let sent = format!("{:?}", server.received());
    assert!(!sent.contains("parse_config") && !sent.contains("config.rs"), "{sent}");
}

#[test]
fn anything_short_of_a_yes_to_every_item_keeps_the_original() {
    let doubts = |request: &Received| rulings(request, |item| !item.contains("API"), false);
    let (result, server) = compile_with(PROMPT, &[SHORT], doubts);
    assert_eq!((result["selected"].as_str(), server.received().len()), (Some("original"), 2));
    assert!(result["notes"][0].as_str().unwrap().contains("did not confirm that `model` keeps"), "{result}");

    assert_eq!(compile_with(PROMPT, &[SHORT], |request| rulings(request, |_| true, true)).0["selected"], "original");
    for evasion in ["Yes.", r#"{"items": [{"number": 1, "kept": true}], "adds": false}"#] {
        let (result, _) = compile_with(PROMPT, &[SHORT], move |_| Response::chat(evasion));
        assert_eq!(
            (result["selected"].as_str(), result["savings"]["optimizer_tokens"].as_u64()),
            (Some("original"), Some(300))
        );
    }
}

#[test]
fn a_violated_version_is_sent_back_once_and_billed() {
    let (result, server) =
        compile_with(PROMPT, &["List the ways [[CODE_1]] in [[PATH_1]] is liable to break.", SHORT], agree);
    assert_eq!(
        (result["selected"].as_str(), result["savings"]["optimizer_tokens"].as_u64()),
        (Some("model"), Some(300))
    );
    assert!(server.received()[1].messages()[3].contains("API"));
}

#[test]
fn a_version_that_stays_violated_is_shown_and_never_judged() {
    const INVENTED: &str = "List the ways [[CODE_1]] and [[CODE_7]] in [[PATH_1]] break. Do not change the public API.";
    for versions in [&["Change the public API."; 2], &[INVENTED; 2]] {
        let (result, server) = compile_with(PROMPT, versions, agree);
        assert_eq!([&result["selected"], &candidate(&result, "model")["verdict"]], ["original", "violated"]);
        let sent = format!("{:?}", server.received());
        assert!(server.received().len() == 2 && !sent.contains("parse_config"), "{sent}");
    }
}

#[test]
fn no_call_is_spent_where_it_cannot_change_the_choice() {
    let (sandbox, server) = with_model([Response::chat("Fix the bug.")]);
    sandbox.pipe("Context.\n\nStage 1: Plan it.\n\nStage 2: Build it.", &["compile", "--stage", "2"]).output();
    sandbox.pipe("Please fix the bug.", &["compile", "--use", "compact"]).output();
    sandbox.pipe("Please fix the bug.", &["compile", "--offline"]).output();
    assert!(server.received().is_empty());
    let result =
        sandbox.pipe("Please fix the bug.", &["compile", "--json", "--use", "model", "--optimizer-tokens", "5"]).json();
    assert_eq!(
        (result["selected"].as_str(), result["savings"]["optimizer_tokens"].as_u64()),
        (Some("model"), Some(105))
    );
}

#[test]
fn a_call_without_usage_is_owned_up_to() {
    let (sandbox, _server) =
        with_model([Response::new(200, json!({"choices": [{"message": {"content": "Fix the bug."}}]}))]);
    let result =
        &sandbox.pipe(json!({"text": "Please fix the bug."}).to_string(), &["compile", "--jsonl"]).json_lines()[0];
    assert!(result["notes"][0].as_str().unwrap().contains("leave out 1 model call"), "{result}");
}

#[test]
fn a_long_turkish_prompt_also_gets_an_english_version() {
    const TURKISH: &str = "Küçük işletmelerin dijitalleşme sürecinde karşılaştıkları güçlükleri ayrıntılı biçimde açıkla. \
        Çalışanların yeni araçlara uyum sağlamasını kolaylaştıran eğitim yöntemlerini karşılaştır. \
        Müşteri bilgilerinin güvenliğini artıran uygulamaları örnekleriyle birlikte anlat. \
        Tedarikçilerle yürütülen yazışmaların otomatikleştirilmesinin getirdiği yararları değerlendir. \
        Muhasebe kayıtlarının bulut ortamına taşınmasının doğurabileceği sakıncaları sırala. \
        Yöneticilerin yatırım kararlarını verirken kullandıkları ölçütleri özetle. \
        Kırsal bölgelerdeki işletmelerin yaşadığı altyapı yetersizliklerini incele. \
        KOSGEB desteklerinden yararlanmanın koşullarını belirt.";
    const ENGLISH: &str = "Explain in detail the difficulties that small businesses face in going digital. \
        Compare training methods that help staff adapt to new tools. \
        Describe practices that improve the security of customer data, with examples. \
        Evaluate the benefits of automating supplier correspondence. \
        List the possible drawbacks of moving accounting records to the cloud. \
        Summarize the criteria that managers use for investment decisions. \
        Examine the infrastructure gaps of rural businesses. \
        State the conditions for KOSGEB support. Answer in Turkish.";
    // The first try at the compact version is in the wrong language.
    let (result, server) = compile_with(TURKISH, &[ENGLISH, TURKISH, ENGLISH], agree);
    assert_eq!([&result["selected"], &result["prompt"]], ["english", ENGLISH], "{result}");
    assert_eq!(candidate(&result, "model")["text"], TURKISH);
    assert_eq!((server.received().len(), result["savings"]["optimizer_tokens"].as_u64()), (4, Some(400)));

    let (short, _) = compile_with("Bir şiir yaz.", &["Şiir yaz."], agree);
    assert!(!column(&short["candidates"], "name").contains(&"english"));
}
