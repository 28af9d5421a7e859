use prompthone_core::{Finding, PathFinder, PathStatus, Rule, Safety, Severity, check, refine};

use crate::harness::{findings, only};

/// `src/main.rs` has 20 lines, and the other paths under `src`, `docs` and `scripts` are gone.
struct Project {
    owns_prompt: bool,
}

impl PathFinder for Project {
    fn find(&self, path: &str) -> PathStatus {
        match path.trim_start_matches("./") {
            "src/main.rs" | "src/" | "docs/guide.md" | "guide.md" | "README.md" | "src/core" => PathStatus::Present,
            "old/cart.ts" | "cart.ts" | ".claude/settings.json" => PathStatus::Gone(None),
            "src/auth.rs" => PathStatus::Near("src/auth/mod.rs".to_owned()),
            "docs/guide.rst" => PathStatus::Near("docs/guide.md".to_owned()),
            "SKILL_DIR/src/main.rs" | "ROOT/src/main.rs" => PathStatus::Near("src/main.rs".to_owned()),
            "Readme.md" => PathStatus::Near("README.md".to_owned()),
            "../fixtures" => PathStatus::Near("fixtures".to_owned()),
            "notes/setup.md" => PathStatus::Near("plugins/a/notes/first-setup.md".to_owned()),
            "src/lock.rs" => PathStatus::Near("src/engine/lock.rs".to_owned()),
            "ci.yml" => PathStatus::Near("ci.yaml".to_owned()),
            path if ["src/", "docs/", "scripts/"].iter().any(|own| path.starts_with(own)) => PathStatus::Missing,
            _ => PathStatus::Foreign,
        }
    }

    fn count_lines(&self, path: &str) -> Option<usize> {
        path.ends_with("src/main.rs").then_some(20)
    }

    fn owns_prompt(&self) -> bool {
        self.owns_prompt
    }
}

fn found_in(project: &Project, text: &str) -> Vec<Finding> {
    let mut options = only(Rule::MissingPath);
    options.path_finder = Some(project);
    check(text, &options).findings
}

fn found(text: &str) -> Vec<Finding> {
    found_in(&Project { owns_prompt: false }, text)
}

fn flagged_in_own_guide(text: &str) -> Vec<&str> {
    found_in(&Project { owns_prompt: true }, text).iter().map(|finding| &text[finding.start..finding.end]).collect()
}

fn flagged(text: &str) -> Vec<&str> {
    found(text).iter().map(|finding| &text[finding.start..finding.end]).collect()
}

#[track_caller]
fn assert_flags(path: &str, texts: &[&str]) {
    let wrong: Vec<_> = texts.iter().map(|text| (text, flagged(text))).filter(|(_, paths)| paths != &[path]).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[track_caller]
fn assert_quiet(texts: &[&str]) {
    let noisy: Vec<_> = texts.iter().filter(|text| !found(text).is_empty()).collect();
    assert!(noisy.is_empty(), "{noisy:#?}");
}

#[test]
fn a_path_is_found_however_it_is_written() {
    assert_flags(
        "docs/api.md",
        &[
            "Read docs/api.md.",
            "Read `docs/api.md` first.",
            "Read **docs/api.md** first.",
            "Read \"docs/api.md\" first.",
            "Read [the API](docs/api.md#errors \"Errors\") first.",
            "@docs/api.md",
            "The errors are at `docs/api.md:10-20`.",
            "| File | Job |\n|---|---|\n| `docs/api.md` | The API |",
            "## Layout\r\n\r\n- `docs/api.md`: the API\r\n",
        ],
    );
    assert_flags("src/jobs/", &["Jobs live in `src/jobs/`."]);
    assert_flags(
        "scripts/lint.py",
        &["Run `uv run python scripts/lint.py --all`.", "Lint it:\n\n```sh\n$ scripts/lint.py src/any.rs\n```"],
    );
}

#[test]
fn words_that_do_not_bear_on_the_path_do_not_excuse_it() {
    assert_flags(
        "docs/api.md",
        &[
            "If you change a route, update `docs/api.md`.",
            "Never guess a status code; they are in `docs/api.md`.",
            "Do not guess (see `docs/api.md`).",
            "See `docs/api.md` for an example.",
            "Add a row to `docs/api.md`.",
            "Create the client from `docs/api.md`.",
            "Put new modules in `src/`. Read `docs/api.md`.",
            "Create these:\n\n- `src/a.rs`\n\nThen read `docs/api.md`.",
            "## Examples\n\nBe brief.\n\n## Layout\n\nRead `docs/api.md`.",
        ],
    );
}

#[test]
fn a_line_past_the_end_is_reported() {
    for place in ["src/main.rs:21", "src/main.rs:10-21", "src/main.rs:21:3", "src/main.rs#L21", "src/main.rs#L2-L21"] {
        assert_flags(place, &[&format!("Start at {place}."), &format!("Start at [main]({place}).")]);
    }
    assert_eq!(found("Start at `src/main.rs:21`.")[0].message, "`src/main.rs` has no line 21; it ends at line 20");
    assert_quiet(&["Start at src/main.rs:20:99.", "Run `src/main.rs::test_21`.", "Start at docs/guide.md:900."]);
}

#[test]
fn the_nearest_match_is_shown_and_never_applied() {
    let (before, after) = Rule::MissingPath.example();
    let finding = &found(before)[0];
    assert_eq!(finding.hint.as_deref(), Some("did you mean `src/auth/mod.rs`?"));
    assert_eq!((finding.fixes[0].safety, &*finding.fixes[0].apply(before)), (Safety::Display, after));
    let mut options = only(Rule::MissingPath);
    options.path_finder = Some(&Project { owns_prompt: false });
    options.unsafe_fixes = true;
    assert_eq!(refine(before, &options).refined, before);
    assert_eq!(findings(Rule::MissingPath, before), []);
}

#[test]
fn examples_placeholders_and_what_only_looks_like_a_path_are_left_alone() {
    assert_quiet(&[
        "Name a module after its job, e.g. `src/billing.rs`.",
        "Name a module after its job, e.g.\n`src/billing.rs`.",
        "For example, `src/billing.rs` holds the invoices.",
        "Use short names such as `src/a.rs`, `src/b.rs` or `src/c.rs`.",
        "For example:\n\n- `src/billing.rs`\n- `src/tax.rs`",
        "## Example\n\nFix `src/billing.rs`.",
        "Open `src/foo.rs`, `src/MyWidget.rs`, `src/<id>.rs`, `src/{id}.rs`, `src/$ID.rs` and `src/.../id.rs`.",
        "Format `src/**/*.rs` and src/*.rs.",
        "Open https://host.test/docs/api.md, `host.test/docs/api.md` and [it](https://host.test/docs/api.md).",
        "Call `/docs/api.json`, `docs/list` and [the page](docs/api).",
        "Install `@docs/core`, send `text/html` and/or push to `docs/3.x`.",
        "Read `~/docs/api.md`.",
        "```rust\nmod a; // src/a.rs\n```\n\n<!-- src/b.rs -->\n\n> Open src/c.rs.",
        "```sh\ncd web\nscripts/lint.py\n```",
        "Translate this into French: The bug is in src/billing.rs.",
    ]);
}

#[test]
fn a_path_that_need_not_exist_is_left_alone() {
    assert_quiet(&[
        "Read `docs/plan.md` if it exists.",
        "If present, read `docs/plan.md`.",
        "Look for `docs/plan.md`.",
        "Never import `src/legacy.rs`, `src/older.rs` or `src/oldest.rs`.",
        "Use `src/main.rs` instead of `src/legacy.rs`.",
        "Do not import:\n\n- `src/legacy.rs`",
        "`src/legacy.rs` was removed.",
        "Import it in your `src/lib.rs`.",
        "The Go equivalent: `src/server.go`.",
    ]);
}

#[test]
fn a_file_that_the_prompt_asks_for_anywhere_is_left_alone() {
    assert_quiet(&[
        "Create `src/tax.rs`.",
        "Add `src/tax.rs` and `src/vat.rs`.",
        "Keep `docs/plan.md` short. Link to [it](docs/plan.md). At the end, write the plan to `docs/plan.md`.",
        "Create `tax.rs`. Then test `src/tax.rs`.",
        "Create `src/tax/`. Then test `src/tax/rates.rs`.",
        "Create these files:\n\n- Rates\n  - `src/tax.rs`\n- `src/vat.rs`",
        "`docs/api.md` is generated.",
        "- `src/tax.rs` (new)",
        "```sh\nmake docs > docs/api.md\n```\n\nRead `docs/api.md`.",
    ]);
}

#[test]
fn a_prompt_about_another_project_is_left_alone() {
    let elsewhere = "Pages are in `app/pages/home.tsx`, styles in `styles/site.css` and hooks in `src/hooks.rs`.";
    assert_quiet(&[
        elsewhere,
        "Read [the notes](notes/a.md).",
        "Edit `ci.yml`.",
        "Start at `src/main.rs`. Edit `app.yml`.",
    ]);
    assert_flags("src/hooks.rs", &[&format!("{elsewhere} Start at `src/main.rs`.")]);
    assert_flags("notes/a.md", &["Read `docs/guide.md` and [the notes](notes/a.md)."]);
    assert_flags("ci.yml", &["Start at `src/main.rs`. Edit `ci.yml`."]);
}

#[test]
fn turkish_is_read_in_the_same_way() {
    assert_flags(
        "docs/api.md",
        &[
            "Önce `docs/api.md` dosyasını oku.",
            "Hata kodları docs/api.md'de açıklanır.",
            "Her değişiklik için `docs/api.md` dosyasına bir satır ekle.",
            "Uç nokta oluşturmadan önce `docs/api.md` dosyasını oku.",
            "Tahmin etme; önce `docs/api.md` dosyasına bak.",
        ],
    );
    assert_quiet(&[
        "Örneğin `src/fatura.rs` faturaları tutar.",
        "`src/fatura.rs` gibi kısa adlar kullan.",
        "`docs/plan.md` varsa önce onu oku.",
        "`src/eski_kod.rs` dosyasını asla kullanma.",
        "`src/eski_kod.rs` yerine `src/main.rs` dosyasını kullan.",
        "`docs/plan.md` kısa olsun. Sonunda planı `docs/plan.md` dosyasına yaz.",
        "`src/vergi.rs` dosyasını oluştur.",
        "`src/vergi.rs` dosyasını oluşturmadan önce sor.",
        "Şu dosyaları oluşturun:\n\n- `src/vergi.rs`",
        "Projeye `src/vergi.rs` dosyasını ekle.",
    ]);
}

#[test]
fn standing_instructions_hand_no_text_over() {
    let text = "Translate this into French: The bug is in src/billing.rs.";
    let mut options = only(Rule::MissingPath);
    options.path_finder = Some(&Project { owns_prompt: false });
    options.instruction_file = true;
    assert_eq!(check(text, &options).findings.len(), 1);
}

#[test]
fn adding_to_a_file_or_guarding_it_takes_it_for_granted() {
    assert_flags(
        "docs/api.md",
        &[
            "Add new endpoints to `docs/api.md`.",
            "Do not edit `docs/api.md` without asking.",
            "Never add a handler without updating `docs/api.md`.",
            "Do not touch:\n\n- `docs/api.md`",
            "Keep `docs/api.md` short.",
            "In this repo, see `docs/api.md`.",
            "The user repository is described in `docs/api.md`.",
            "`docs/api.md` -> the routes",
            "Yeni uç noktaları `docs/api.md` dosyasına ekle.",
            "`docs/api.md` dosyasını okumadan değişiklik yapma.",
        ],
    );
}

#[test]
fn a_path_of_another_place_or_time_is_left_alone() {
    assert_quiet(&[
        "In the upstream repo, see `docs/api.md`.",
        "The frontend is in the acme/web repository: see its `src/routes.ts`.",
        "On the `docs/rewrite` branch, see `docs/new.md`.",
        "Ön yüz deposunda `docs/api.md` dosyasına bak.",
        "We moved `src/client.rs` to `src/main.rs`.",
        "`src/old.rs` is now `src/main.rs`.",
        "We plan to split this into `src/core.rs` later.",
        "Name tests `src/test_module.py`.",
        "Tests mirror sources: `src/users.py` -> `src/test_users.py`.",
        "The run leaves a summary in `docs/last.md`.",
        "New file: `src/tax.rs`",
        "Derleme sonunda `src/surum.ts` oluşur.",
        "Planı `docs/plan.md` dosyasında tut.",
    ]);
}

#[test]
fn a_command_needs_what_it_reads_and_not_what_it_makes() {
    assert_flags("docs/dev.txt", &["Run `pip install -r docs/dev.txt`.", "Run `cp docs/dev.txt docs/mine.txt`."]);
    assert_quiet(&["Run `rm -f docs/dev.txt`.", "Run `wc docs/dev.txt`."]);
}

#[test]
fn a_folder_without_a_slash_is_known_by_its_siblings() {
    assert_flags("src/net", &["- `src/core`: parsing\n- `src/net`: HTTP"]);
    assert_quiet(&["Start at `src/main.rs`, and run the `src/lint` job."]);
}

#[test]
fn a_path_that_the_project_once_had_needs_no_other_evidence() {
    assert_flags("old/cart.ts", &["Read `old/cart.ts`, `a/b.ts` and `c/d.ts`.", "Follow a model, e.g. `old/cart.ts`."]);
    assert_quiet(&["Use short names such as `cart.ts`.", "`old/cart.ts` was removed."]);
}

#[test]
fn the_projects_own_guide_needs_less_evidence() {
    let rows: [(&str, &[&str]); 5] = [
        ("See `src/gone.ts`, `lib/x.ts`, `lib/y.ts`.", &["src/gone.ts", "lib/x.ts", "lib/y.ts"]),
        ("Read [a](a/a.md), [b](b/b.md) and [c](c.md).", &["a/a.md", "b/b.md", "c.md"]),
        ("Start at `src/main.rs`. See `e2e/` and `DESIGN.md`.", &["e2e/", "DESIGN.md"]),
        (
            "Start at `src/main.rs`. Run `python manage.py migrate` and `cp .env.example .env`.",
            &["manage.py", ".env.example"],
        ),
        (
            "```\nshop/\n├── guide.md\n└── src/\n    ├── main.rs\n    ├── tax.rs\n    └── api.rs  # generated\n```",
            &["tax.rs"],
        ),
    ];
    for (text, paths) in rows {
        assert_eq!((flagged_in_own_guide(text), flagged(text)), (paths.to_vec(), Vec::new()), "{text}");
    }
}

#[test]
fn a_borrowed_guide_and_what_is_no_path_stay_quiet_even_at_home() {
    for text in [
        "Read `README.md`. Code is in `src/`, pages in `app/home.tsx` and tests in `e2e/`.",
        "```\n.\n├── README.md\n├── src/\n└── pages/\n```",
        "Start at `src/main.rs`. Call `res.json`, read `config.json`, use Node.js and run `python script.py`.",
        "Start at `src/main.rs`. Start a topic with `feat/` or `fix/`.",
    ] {
        assert_eq!(flagged_in_own_guide(text), [""; 0], "{text}");
    }
}

#[test]
fn names_suffixes_and_variables_are_no_paths() {
    for text in [
        "Web code uses React/Next.js patterns, and `Vue/Nuxt.js` ones.",
        "## JavaScript/Node.js scripts",
        "This applies to files that end in `.prompt.md` or `.test.ts`.",
        "```sh\npython3 SKILL_DIR/src/main.rs\n```",
        "Open `ROOT/src/main.rs`.",
        "Read `docs/phaseN.md` at each phase.",
        "Open `docs/build.md` or similar.",
    ] {
        assert_eq!(flagged_in_own_guide(&format!("Start at `src/main.rs`.\n\n{text}")), [""; 0], "{text}");
    }
    assert_flags("src/App.js", &["Start at src/App.js."]);
}

#[test]
fn a_path_that_is_said_to_be_elsewhere_is_so_in_the_whole_prompt() {
    assert_quiet(&[
        "Load these files from `acme/kit` (they are not available locally).\n- `docs/a.md`\n\nStart with `docs/a.md`.",
        "These are in the acme/kit repository.\n\n- `docs/a.md`\n- `docs/b.md`",
        "Follow `docs/a.md`. `docs/a.md` lives in a separate repository.",
        "On the server, run `scripts/restart.sh`.",
        "`docs/a.md` başka bir depoda duruyor.",
    ]);
    assert_flags(
        "docs/api.md",
        &[
            "The client is in a separate repository. Ours is described here.\n\n- `docs/api.md`",
            "These are in another repository.\n\n- `docs/a.md`\n\nThen read `docs/api.md`.",
        ],
    );
}

#[test]
fn weak_evidence_makes_a_warning() {
    use Severity::{Error, Warning};
    // The severities in a skill, and in the project's own guide.
    let rows = [
        ("Read [the API](docs/api.md).", [Error, Error]),
        ("Read `old/cart.ts`.", [Error, Error]),
        ("Read `docs/guide.rst`.", [Error, Error]),
        ("Read `docs/guide.md` and `docs/api.md`.", [Error, Error]),
        ("Start at `src/main.rs:21`.", [Error, Error]),
        ("Read `cart.ts`.", [Warning, Error]),
        ("Read `.claude/settings.json`.", [Warning, Error]),
        ("Read `docs/api.md`.", [Warning, Error]),
        ("Start at `src/main.rs`, and run `pytest scripts/test_login.py`.", [Warning, Error]),
        ("Decisions are in `docs/adr/`.", [Warning, Warning]),
        ("Read `src/lock.rs`.", [Warning, Error]),
        ("Read `notes/setup.md`.", [Warning, Warning]),
    ];
    for (text, expected) in rows {
        assert_eq!(
            [false, true].map(|owns_prompt| found_in(&Project { owns_prompt }, text)[0].severity),
            expected,
            "{text}"
        );
    }
    let stranger = found_in(&Project { owns_prompt: true }, "Start at `src/main.rs`. See `lib/x.ts`.");
    assert_eq!(stranger[0].severity, Warning);
}

#[test]
fn a_name_that_is_only_shown_is_no_reference() {
    let start = "Start at `src/main.rs` and `docs/guide.md`. ";
    for (shown, meant) in [
        ("Run `pytest src/path.py`.", "Run `pytest src/login.py`."),
        ("Tests mirror `src/module/`.", "Tests mirror `src/billing/`."),
        ("`src/all.rs` was too long.", "Read `src/all.rs` for what was decided."),
        ("Import from `../fixtures`.", "Read `../fixtures`."),
        ("It has a `README.md` (`Readme.md` fails on Linux).", "It has a `Readme.md`."),
    ] {
        let counts = [shown, meant].map(|text| flagged_in_own_guide(&format!("{start}{text}")).len());
        assert_eq!(counts, [0, 1], "{shown}");
    }
}
