//! `hone test`: its verdicts, calls and reports.

use std::fs;

use prompthone_mock_provider::{MockProvider, Received, Response};
use serde_json::{Value, json};

use super::{config, with_model};
use crate::sandbox::{Run, Sandbox, column};

const PROMPT: &str = "Name the parity of the number.\nZero is even.\nDo not use emoji.\n";

/// Right, unless the number ends in a zero of which the prompt says nothing.
fn parity(request: &Received) -> Response {
    let [prompt, number] = request.messages()[..] else { panic!("{request:?}") };
    let is_lost = number.ends_with('0') && !prompt.contains("Zero");
    Response::chat(if is_lost { "none 🤷" } else { ["even", "odd"][number.parse::<usize>().unwrap() % 2] })
}

fn with_cases(
    count: usize,
    respond: impl Fn(usize, &Received) -> Response + Send + Sync + 'static,
) -> (Sandbox, MockProvider) {
    let (sandbox, server) = (Sandbox::new(), MockProvider::start(respond));
    let rows: String = (0..count).map(|number| format!("{number},{}\n", ["even", "odd"][number % 2])).collect();
    sandbox
        .user_config(&config(&server, &[("m", 3), ("spare", 3)]))
        .file("cases.csv", format!("input,expected\n{rows}"));
    sandbox
        .file("p.md", PROMPT)
        .file("cut.md", "Name the parity of the number.\n")
        .file("twin.md", format!("{PROMPT}Thanks."));
    (sandbox, server)
}

fn test(sandbox: &Sandbox, args: &str) -> Run {
    sandbox.run(&["test", "--cases", "cases.csv"].into_iter().chain(args.split(' ')).collect::<Vec<_>>())
}

fn figures(report: &Value) -> [u64; 4] {
    let version = &report["versions"][0];
    [&version["passed"], &version["total"], &report["calls"], &report["cached"]].map(|it| it.as_u64().unwrap())
}

#[test]
fn a_string_in_code_is_sent_as_its_program_would_send_it() {
    let (sandbox, server) = with_cases(1, |_, request| parity(request));
    sandbox.file("a.py", "A_PROMPT = 'Name the colour.'\nB_PROMPT = f'''Name the parity.\n  Zero is {kind}.\\x21'''\n");
    sandbox.file("cases.csv", "input,kind,expected\n0,even,even\n");
    let report = test(&sandbox, "a.py::B_PROMPT --json").json();
    assert_eq!(column(&report["versions"], "name"), ["a.py::B_PROMPT"]);
    assert_eq!(server.received()[0].messages()[0], "Name the parity.\n  Zero is even.!");
}

#[test]
fn versions_are_compared_case_by_case() {
    let (sandbox, _server) = with_cases(80, |_, request| parity(request));
    let run = test(&sandbox, "p.md cut.md twin.md --json");
    assert_eq!((run.status, column(&run.json()["comparisons"], "verdict")), (1, vec!["worse", "no-worse"]));
    insta::assert_snapshot!(test(&sandbox, "p.md cut.md").transcript());

    let verdict = |args| {
        let run = test(&sandbox, args);
        (run.status, run.json()["comparisons"][0]["verdict"].clone())
    };
    assert_eq!(verdict("cut.md p.md --json"), (0, json!("better")));
    assert_eq!(verdict("p.md cut.md --json --margin 20"), (0, json!("no-worse")));
    assert_eq!(verdict("p.md twin.md --json --margin 1"), (0, json!("inconclusive")));
    assert_eq!(
        ["90", "0.9", "91", "0.91"].map(|rate| test(&sandbox, &format!("cut.md --min-pass-rate {rate}")).status),
        [0, 0, 1, 1]
    );
}

#[test]
fn a_revision_is_the_version_to_beat() {
    let (sandbox, _server) = with_cases(80, |_, request| parity(request));
    for line in ["init -q", "add p.md", "-c user.name=a -c user.email=a@example.com commit -qm first"] {
        let mut git = std::process::Command::new("git");
        assert!(
            git.args(line.split(' '))
                .current_dir(sandbox.path(""))
                .envs(sandbox.environment())
                .status()
                .unwrap()
                .success()
        );
    }
    sandbox.file("p.md", "Name the parity of the number.");
    let mut command = sandbox.command(&["test", "p.md", "--cases", "cases.csv", "--git", "HEAD", "--json"]);
    let report = Run::of(command.env("PATH", std::env::var_os("PATH").unwrap()), b"").json();
    assert_eq!(
        (column(&report["versions"], "name"), column(&report["comparisons"], "verdict")),
        (vec!["p.md@HEAD", "p.md"], vec!["worse"])
    );
}

#[test]
fn an_answer_is_paid_for_once_for_each_model_setting_and_repeat() {
    let (sandbox, server) = with_cases(3, |_, request| parity(request));
    let spent = |flags: &str| figures(&test(&sandbox, &format!("p.md --json{flags}")).json());
    assert_eq!(test(&sandbox, "p.md --dry-run --json").json()["calls"], 3);
    assert!(server.received().is_empty());
    assert_eq!([spent(" --no-cache"), spent(""), spent("")], [[3, 3, 3, 0], [3, 3, 3, 0], [3, 3, 0, 3]]);
    assert_eq!(test(&sandbox, "p.md --dry-run --json").json()["calls"], 0);
    assert_eq!([spent(" --repeat 3 --temperature 0"), spent(" --repeat 2")], [[9, 9, 6, 3], [6, 6, 6, 0]]);
    for flags in [" --no-cache", " --temperature 1", " --max-output-tokens 8", " --provider local/spare"] {
        assert_eq!(spent(flags), [3, 3, 3, 0], "{flags}");
    }
}

#[test]
fn a_killed_run_resumes() {
    let (sandbox, server) =
        with_cases(5, |number, request| if number == 2 { Response::silence() } else { parity(request) });
    let mut child = sandbox.command(&["test", "p.md", "--cases", "cases.csv", "--concurrency", "1"]).spawn().unwrap();
    server.wait_for_requests(3);
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(figures(&test(&sandbox, "p.md --json").json()), [5, 5, 3, 2]);
}

#[test]
fn the_limit_on_calls_is_hard_and_a_stopped_run_claims_nothing() {
    let (sandbox, server) = with_cases(80, |_, request| parity(request));
    let run = test(&sandbox, "p.md cut.md --json --max-calls 155");
    assert_eq!(
        (run.status, server.received().len(), column(&run.json()["comparisons"], "verdict")),
        (2, 155, vec!["inconclusive"])
    );
    assert!(run.stderr.contains("the limit of 155 calls was reached"), "{run:?}");
    assert_eq!(figures(&test(&sandbox, "p.md cut.md --json").json()), [80, 80, 5, 155]);
}

#[test]
fn a_busy_model_is_waited_for_and_never_replaced() {
    let busy = |status| Response::new(status, "{}").header("Retry-After", "0");
    let (sandbox, server) = with_cases(4, move |number, request| match number {
        0 => busy(503),
        1 | 2 => busy(429),
        _ => parity(request),
    });
    assert_eq!(figures(&test(&sandbox, "p.md --json").json()), [4, 4, 7, 0]);
    assert!(server.received().iter().all(|request| request.body["model"] == "m"));
}

#[test]
fn a_failed_or_cut_off_call_is_neither_a_pass_nor_a_wrong_answer() {
    let cut_off = json!({"choices": [{"message": {"content": "even"}, "finish_reason": "length"}]});
    let (sandbox, _server) = with_cases(4, move |_, request| match request.messages()[1] {
        "0" => Response::new(200, &cut_off),
        "1" => Response::new(400, "{}"),
        _ => parity(request),
    });
    let run = test(&sandbox, "p.md --json --report r.xml");
    assert_eq!(
        (run.status, figures(&run.json()), &run.json()["versions"][0]["unanswered"]),
        (2, [2, 2, 4, 0], &json!(2))
    );
    assert!(run.stderr.contains("2 calls gave nothing to grade, such as: the reply was cut off"), "{run:?}");
    assert!(sandbox.read("r.xml").contains("failures=\"0\" errors=\"2\""), "{}", sandbox.read("r.xml"));
}

#[test]
fn a_temperature_of_zero_is_sent_until_the_model_refuses_it() {
    let refusal = json!({"error": {"message": "Unsupported parameter: 'temperature'"}});
    let (sandbox, server) = with_cases(3, move |_, request| {
        if request.body["temperature"].is_null() { parity(request) } else { Response::new(400, &refusal) }
    });
    assert_eq!(figures(&test(&sandbox, "p.md --json --concurrency 1").json())[..2], [3, 3]);
    let sent: Vec<_> = server.received().iter().map(|request| request.body["temperature"].as_f64()).collect();
    assert_eq!(sent, [Some(0.0), None, None, None]);
}

#[test]
fn a_wrong_key_ends_the_run_at_once() {
    let (sandbox, server) = with_cases(50, |_, _| Response::new(401, "{}"));
    let run = test(&sandbox, "p.md --concurrency 1");
    assert!(run.status == 2 && run.stderr.contains("the run stopped early: local/m"), "{run:?}");
    assert_eq!(server.received().len(), 1);
}

#[test]
fn a_judge_rules_on_what_no_check_covers_and_is_named() {
    let rulings = json!({"rules": [{"number": 1, "obeyed": true}, {"number": 2, "obeyed": false}]});
    let (sandbox, server) = with_model([Response::chat("Go away."), Response::chat(rulings), Response::chat("{}")]);
    sandbox.file("p.md", "Be kind. Do not use emoji.").file("cases.csv", "input,rubric\nHello,It greets back.\n");
    let report = test(&sandbox, "p.md --judge --json").json();
    let checks = &report["versions"][0]["checks"];
    assert_eq!((column(checks, "expected"), &checks[0]["judged"]), (vec!["Be kind.", "no emoji"], &json!(true)));
    assert_eq!(report["examples"][0]["replies"][0][0]["faults"], json!(["judged to break: It greets back."]));
    assert_eq!(server.received().len(), 2);

    let run = test(&sandbox, "p.md --judge --json --no-cache");
    assert!(run.status == 2 && run.stderr.contains("the judge gave no ruling"), "{run:?}");
}

#[test]
fn a_secret_reaches_no_model_cache_or_report() {
    let server = MockProvider::start(|_, request| Response::chat(request.messages().join(" ")));
    let sandbox = Sandbox::new();
    sandbox.user_config(&config(&server, &[("m", 3)])).file("p.md", "Log in with DB_PASSWORD=tR7xq2LmX9 first.");
    sandbox.file("cases.csv", "input,contains\nIs it tR7xq2LmX9?,tR7xq2LmX9\nMy api_key=Zq8Lm2Vx71Pk,no\n");
    let run = test(&sandbox, "p.md --judge --report r.html --report r.xml --report r.md --report r.json");
    let plain = test(&sandbox, "p.md --report s.html --report s.xml --report s.md --json");
    assert_eq!(figures(&plain.json())[..2], [1, 2]);
    let mut seen = format!("{run:?}{plain:?}{:?}", server.received());
    seen.extend(["r.html", "r.xml", "r.md", "r.json", "s.html", "s.xml", "s.md"].map(|name| sandbox.read(name)));
    let cached = ignore::Walk::new(sandbox.path("../hone-home")).flatten().filter(|it| it.path().is_file());
    assert_eq!(cached.map(|file| seen += &fs::read_to_string(file.path()).unwrap()).count(), 3);
    assert!(!seen.contains("q2Lm") && !seen.contains("Lm2V"), "{seen}");
}

#[test]
fn an_answer_stays_text_in_every_report() {
    const MARKUP: &str = "<script>x</script>]]> | [a](b)\u{1b}[31m\u{0}\n::error::b";
    let (sandbox, _server) = with_model([Response::chat(MARKUP)]);
    sandbox
        .file("p.md", "Explain <img src=x>.\nDo not use emoji.")
        .file("cases.csv", "id,input,expected\n<img>,<img>,<img>\n");
    let shown = test(&sandbox, "p.md --report r.html --report r.xml --report r.md").output();
    assert!(!shown.contains('\u{1b}') && !shown.contains("\n::error"), "{shown}");
    for name in ["r.html", "r.xml", "r.md"] {
        let report = sandbox.read(name).replace("\\<", "");
        assert!(
            report.contains("script") && ["<script", "<img", "\u{1b}", "\0"].iter().all(|it| !report.contains(it)),
            "{report}"
        );
    }
}

#[test]
fn a_report_that_cannot_be_written_is_refused_before_any_call() {
    let (sandbox, server) = with_cases(1, |_, request| parity(request));
    test(&sandbox, "p.md --report p.md").assert_refused("p.md: a report would overwrite this input");
    test(&sandbox, "p.md --report out/r.html").assert_refused("out/r.html: no such folder");
    assert!(server.received().is_empty());
}

#[test]
fn without_a_provider_it_says_how_to_switch_one_on() {
    let sandbox = Sandbox::new();
    let example = |name: &str| format!("{}/../../examples/triage/{name}", env!("CARGO_MANIFEST_DIR"));
    let args = ["test", &example("prompt.md"), &example("shorter.md"), "--cases", &example("cases.csv")];
    let run = sandbox.run(&args);
    assert!(run.status == 2 && run.stderr.contains("add `--provider ollama`"), "{run:?}");
    assert!(sandbox.run(&[&args[..], &["--dry-run"]].concat()).output().starts_with("72 calls"));
}
