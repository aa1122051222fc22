//! Helpers that drive the core the way the API and the page do.

pub mod c;
pub mod generated;
pub mod machine;

use lockstep_core::{Job, Params, Report, Session, Status};
use lockstep_protocol::{
    Catalog, Diagnostic, Edit, Field, Findings, Form, Frame, Language, Margin, Msg, Named, Outcome,
    Panel, Request,
};
use proptest::test_runner::{Config, RngSeed};
use serde_json::Value;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::LazyLock;

pub type Row = BTreeMap<String, String>;

pub fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

pub fn data(name: &str) -> String {
    fs::read_to_string(repository().join("tests/conformance/data").join(name)).unwrap()
}

pub fn table(name: &str) -> Vec<Row> {
    csv::Reader::from_reader(data(name).as_bytes())
        .deserialize()
        .map(Result::unwrap)
        .collect()
}

/// The given figures and the published answer of a textbook problem.
pub fn problem(id: &str) -> (Value, Value) {
    let problems: Vec<Value> = serde_json::from_str(&data("problems.json")).unwrap();
    let problem = problems.iter().find(|problem| problem["id"] == id).unwrap();
    (problem["given"].clone(), problem["answer"].clone())
}

/// Seeded, so that a failure can be repeated.
pub fn cases(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1972),
        failure_persistence: None,
        ..Config::default()
    }
}

/// One for each of [`Language::ALL`].
pub static CATALOGS: LazyLock<Vec<Catalog>> = LazyLock::new(|| {
    let mut messages: BTreeMap<String, Row> = BTreeMap::new();
    let within = |folder: &PathBuf| {
        fs::read_dir(folder)
            .unwrap()
            .map(|entry| entry.unwrap().path())
    };
    let (folders, files): (Vec<_>, Vec<_>) =
        within(&repository().join("static/locales")).partition(|path| path.is_dir());
    for path in folders.iter().flat_map(within).chain(files) {
        let text = fs::read_to_string(path).unwrap();
        messages.append(&mut serde_json::from_str(&text).unwrap());
    }
    let catalog = |language: &Language| {
        Catalog(
            messages
                .iter()
                .map(|(key, texts)| (key.clone(), texts[language.name()].clone()))
                .collect(),
        )
    };
    Language::ALL.iter().map(catalog).collect()
});

pub fn params(config: &Value) -> Params {
    fn text(value: &Value) -> String {
        match value {
            Value::String(text) => text.clone(),
            Value::Array(items) => {
                let gap = if value[0].is_array() { "; " } else { " " };
                items.iter().map(text).collect::<Vec<_>>().join(gap)
            }
            other => other.to_string(),
        }
    }
    match config {
        Value::String(link) => Params::from_link(link),
        _ => Params::from_pairs(
            config
                .as_object()
                .unwrap()
                .iter()
                .map(|(key, value)| (key.clone(), text(value))),
        ),
    }
}

/// Runs a config, or a link given as a string.
pub fn run(config: &Value) -> Report {
    Job::new(params(config), 1_000_000_000).finish()
}

#[track_caller]
pub fn results(config: Value) -> Value {
    let report = run(&config);
    assert_eq!(
        report.status,
        Status::Finished,
        "{config}: {}",
        complaints(&report)
    );
    report.results
}

/// Each diagnostic as `code: message`, in English.
pub fn complaints(report: &Report) -> String {
    let lines = report
        .diagnostics
        .iter()
        .map(|fault| format!("{}: {}", fault.code, CATALOGS[0].text(&fault.message)));
    lines.collect::<Vec<_>>().join("\n")
}

#[track_caller]
pub fn assert_refused(config: Value, expected: &str) {
    let report = run(&config);
    assert_eq!(report.status, Status::Invalid, "{config}");
    assert!(
        complaints(&report).contains(expected),
        "{config}: {}",
        complaints(&report)
    );
}

#[track_caller]
pub fn assert_near(actual: &Value, expected: f64, tolerance: f64) {
    assert!(
        (actual.as_f64().unwrap() - expected).abs() <= tolerance,
        "{actual} is not {expected}"
    );
}

/// What the page would be showing.
#[derive(Default)]
pub struct Page {
    session: Session,
    /// Gives the engine as little time as possible for each request.
    pub hurried: bool,
    /// Each new run starts with its answer hidden.
    pub hides_answers: bool,
    pub form: Form,
    pub frame: Option<Frame>,
    pub findings: Vec<Rc<Panel>>,
    /// How many runs the engine has made.
    pub runs: usize,
    pub pinned: Option<lockstep_protocol::PinnedFindings>,
    pub margins: Vec<Margin>,
    pub reports: Vec<Diagnostic>,
}

impl Page {
    pub fn at(link: &str) -> Self {
        let mut page = Self::default();
        page.open(link);
        page
    }

    pub fn open(&mut self, link: &str) {
        self.ask(Request::Open {
            link: link.to_owned(),
            edits: Vec::new(),
            settled: true,
            hides_answer: self.hides_answers,
        });
    }

    pub fn edit(&mut self, key: &str, value: &str) {
        self.send(vec![Edit::set(key, value)]);
    }

    /// Types over a field one key at a time, and does not leave it.
    pub fn type_in(&mut self, key: &str, value: &str) {
        for (offset, character) in value.char_indices() {
            let edits = vec![Edit::set(key, &value[..offset + character.len_utf8()])];
            self.ask(Request::Open {
                link: self.form.link.clone(),
                edits,
                settled: false,
                hides_answer: self.hides_answers,
            });
        }
    }

    /// What a click on a picture or on a note's button does.
    pub fn send(&mut self, edits: Vec<Edit>) {
        self.ask(Request::Open {
            link: self.form.link.clone(),
            edits,
            settled: true,
            hides_answer: self.hides_answers,
        });
    }

    pub fn seek(&mut self, step: u64) -> Frame {
        self.ask(Request::Seek(step));
        self.frame.clone().unwrap()
    }

    /// Goes on as the Run button does.
    pub fn run_to(&mut self, step: u64) -> Frame {
        self.ask(Request::RunTo(step));
        self.frame.clone().unwrap()
    }

    pub fn unfold(&mut self, key: u64) {
        self.ask(Request::Unfold(key));
    }

    /// Steps over, into or out, as the debugger's buttons do.
    pub fn go(&mut self, motion: lockstep_protocol::debugging::Motion) -> Frame {
        self.ask(Request::Go(motion));
        self.frame.clone().unwrap()
    }

    pub fn value(&self, key: &str) -> &str {
        &self.field(key).value
    }

    pub fn field(&self, key: &str) -> &Field {
        self.form
            .fields
            .iter()
            .find(|field| field.key == key)
            .unwrap()
    }

    /// A panel of this step, or of the whole run.
    #[track_caller]
    pub fn panel(&self, id: &str) -> &Rc<Panel> {
        let pictures = self.frame.iter().flat_map(|frame| &frame.pictures);
        let summary = self.pinned.iter().map(|pinned| &pinned.summary);
        let mut panels = pictures.chain(&self.findings).chain(summary);
        let found = panels.find(|panel| panel.id == id);
        found.unwrap_or_else(|| panic!("the page has no panel {id}"))
    }

    /// The English sentences of a panel.
    pub fn notes(&self, id: &str) -> String {
        self.panel(id)
            .notes
            .iter()
            .map(|note| CATALOGS[0].text(&note.text))
            .collect::<Vec<_>>()
            .join("\n")
    }

    pub fn ask(&mut self, mut request: Request) {
        loop {
            let reply = self.session.handle(request, &mut || !self.hurried);
            self.form = reply.form.unwrap_or_else(|| self.form.clone());
            match reply.outcome {
                Outcome::Working(_) | Outcome::Forecast(_) => request = Request::Continue,
                Outcome::Invalid => return self.frame = None,
                Outcome::Drawn { frame, findings } => {
                    if let Some(Findings {
                        panels,
                        pinned,
                        margins,
                        reports,
                        ..
                    }) = findings
                    {
                        self.findings = panels;
                        self.pinned = pinned;
                        self.margins = margins;
                        self.reports = reports;
                        self.runs += 1;
                    }
                    return self.frame = Some(*frame);
                }
            }
        }
    }
}

/// Finds every message in what the page was sent, whatever kind of panel holds it, and words it.
pub fn assert_worded(page: &Page) {
    fn visit(value: &Value) {
        match value {
            Value::Object(object) if object.contains_key("args") => {
                let message: Msg =
                    serde_json::from_value(value.clone()).expect("an argument is not finite");
                for text in CATALOGS.iter().map(|catalog| catalog.text(&message)) {
                    assert!(!text.contains(Catalog::MISSING), "{text} from {message:?}");
                }
            }
            Value::Object(object) => {
                for inner in object.values() {
                    visit(inner);
                }
            }
            Value::Array(items) => {
                for item in items {
                    visit(item);
                }
            }
            _ => {}
        }
    }
    visit(
        &serde_json::to_value((
            &page.form,
            &page.frame,
            &page.findings,
            &page.pinned,
            &page.margins,
            &page.reports,
        ))
        .unwrap(),
    );
}
