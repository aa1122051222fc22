//! The tab that marks a class from pasted rows or a file.

mod columns;
mod results;

use super::host::{self, ClassMarks, Columns, Question, Sheet, Worksheet};
use super::live::{Handle, Live, Task, live};
use super::tabs::{Tab, Tabs};
use super::views::View;
use super::visit::{Reply, Visit};
use super::widgets::{
    Element, Field, KeptField, button, form_card, gap, hint, labelled_checkbox, primary_button,
    problem, row, tag,
};
use js_sys::JsString;
use lockstep_protocol::msg;
use results::Results;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use yew::prelude::*;

/// The rows are read again once the typing has paused for this many milliseconds.
const PAUSE_MS: u32 = 150;

#[derive(Clone, Copy)]
struct Progress {
    done: usize,
    all: usize,
}

enum Output {
    Nothing,
    /// The columns are being read, and the class will be marked if they leave no doubt.
    Wanted,
    Running(Option<Progress>),
    Failed(String),
    Marked(Live<Results>),
}

pub struct Marking {
    this: Handle<Self>,
    visit: Rc<Visit>,
    sheet: Sheet,
    questions: Vec<Question>,
    tabs: Tabs,
    rows: KeptField,
    /// Whether everyone had the sheet's seed, and not their own number.
    has_common_seed: bool,
    /// `None` while there are no rows.
    columns: Option<Reply<Columns>>,
    /// The element that says why the columns will not do.
    doubt: NodeRef,
    output: Output,
    /// The pause after typing, the reading of the columns or the marking. Any change of the rows or
    /// the columns replaces it, so that nothing is shown for those that are gone.
    task: Task,
    opening_file: Task,
    progress_listener: Closure<dyn Fn(usize, usize)>,
}

impl Marking {
    pub fn new(visit: &Rc<Visit>, sheet: Sheet, posed: &Worksheet) -> Live<Self> {
        let marking = live(visit, |this: Handle<Self>| {
            let field = Field::code("rows", "7").with("wrap", "off");
            let changed = this.callback(|marking, ()| marking.changed());
            let progressed = this.callback(Self::show_progress);
            Self {
                this,
                visit: visit.clone(),
                questions: posed.questions(),
                tabs: Tabs::new(visit, Tab::Mark, &sheet, posed.link()),
                rows: KeptField::new(visit, host::sheet_key("rows", &sheet), field, changed),
                // The tick is stored as its seed, so it does not hold for a link with another.
                has_common_seed: host::kept_text(&common_seed_key(&sheet)) == sheet.seed(),
                sheet,
                columns: None,
                doubt: NodeRef::default(),
                output: Output::Nothing,
                task: Task::default(),
                opening_file: Task::default(),
                progress_listener: Closure::new(move |done, all| {
                    progressed.emit(Progress { done, all });
                }),
            }
        });
        marking.borrow_mut().read_columns();
        marking
    }

    fn common_seed(&self) -> Option<String> {
        if self.has_common_seed {
            Some(self.sheet.seed())
        } else {
            None
        }
    }

    fn set_common_seed(&mut self, is_common: bool) {
        self.has_common_seed = is_common;
        let seed = self.common_seed().unwrap_or_default();
        host::keep_text(&common_seed_key(&self.sheet), &seed);
        self.changed();
    }

    fn open_file(&mut self) {
        let opened = host::open_class_file(host::LARGEST_FILE_MB);
        self.opening_file = self.this.after(opened, Self::take_file);
    }

    fn take_file(&mut self, text: Reply<JsString>) {
        match text {
            Ok(text) => {
                self.rows.replace(&String::from(text));
                self.changed();
            }
            Err(reason) => self.output = Output::Failed(reason),
        }
    }

    /// Call it when the rows, the columns or the common seed have changed.
    fn changed(&mut self) {
        if matches!(self.output, Output::Running(_)) {
            host::abandon_calls();
        }
        self.output = Output::Nothing;
        let paused = |marking: &mut Self, _: Reply<JsValue>| marking.read_columns();
        self.task = self.this.after(host::pause(PAUSE_MS), paused);
    }

    fn read_columns(&mut self) {
        let rows = self.rows.text();
        if rows.trim().is_empty() {
            return self.take_columns(None);
        }
        let asked = host::read_columns(&self.sheet, &rows, self.common_seed());
        self.task = self
            .this
            .after(asked, |marking, read| marking.take_columns(Some(read)));
    }

    fn take_columns(&mut self, columns: Option<Reply<Columns>>) {
        self.columns = columns;
        if !matches!(self.output, Output::Wanted) {
            return;
        }
        if self.column_problem().is_none() {
            return self.run();
        }
        self.output = Output::Nothing;
        let doubt = self.doubt.clone();
        self.visit.after_render(move || {
            if let Some(element) = doubt.get() {
                host::scroll_to_middle(&element);
            }
        });
    }

    fn mark(&mut self) {
        self.output = Output::Wanted;
        self.read_columns();
    }

    fn run(&mut self) {
        let columns = self.columns.as_ref().and_then(|read| read.as_ref().ok());
        let asked = host::mark_class(
            &self.sheet,
            &self.rows.text(),
            self.common_seed(),
            columns,
            self.progress_listener.as_ref().unchecked_ref(),
        );
        self.output = Output::Running(None);
        self.task = self.this.after(asked, Self::show_marks);
    }

    fn show_progress(&mut self, progress: Progress) {
        if let Output::Running(shown) = &mut self.output {
            *shown = Some(progress);
        }
    }

    fn show_marks(&mut self, marks: Reply<ClassMarks>) {
        self.output = match marks {
            Ok(marks) => Output::Marked(Results::new(&self.visit, marks, self.questions.len())),
            Err(reason) => Output::Failed(reason),
        };
    }

    fn is_busy(&self) -> bool {
        matches!(self.output, Output::Wanted | Output::Running(_))
    }

    fn form(&self) -> Element {
        let Self { this, visit, .. } = self;
        let file = button(visit.say("exercises.class.file"), this.on(Self::open_file));
        let common_seed = labelled_checkbox(
            visit.word(msg!("exercises.class.same", seed = self.sheet.seed())),
            self.has_common_seed,
            this.callback(Self::set_common_seed),
        );
        let mark = primary_button(visit.say("exercises.class.mark"), this.on(Self::mark))
            .disabled(self.is_busy());
        form_card()
            .child(self.rows.view("exercises.class.rows"))
            .child(hint(visit.say("exercises.class.help")))
            .child(row().child(file).child(common_seed))
            .child(self.column_pickers())
            .child(row().child(gap()).child(mark))
    }

    fn progress_row(&self, progress: Option<Progress>) -> Element {
        let mut bar = tag("progress").attribute("aria-label", self.visit.say("exercises.checking"));
        if let Some(Progress { done, all }) = progress {
            bar = bar
                .attribute("max", all.to_string())
                .attribute("value", done.to_string());
        }
        let stop = Callback::from(|_| host::abandon_calls());
        row()
            .child(bar)
            .child(button(self.visit.say("exercises.class.stop"), stop))
    }
}

fn common_seed_key(sheet: &Sheet) -> String {
    host::sheet_key("common-seed", sheet)
}

impl View for Marking {
    fn fill(&self, main: Element) -> Element {
        let output = match &self.output {
            Output::Nothing | Output::Wanted => None,
            Output::Running(progress) => Some(self.progress_row(*progress)),
            Output::Failed(reason) => Some(problem(reason)),
            Output::Marked(results) => Some(results.borrow().view()),
        };
        main.child(self.tabs.view(&self.visit))
            .child(self.form())
            .child(tag("div").busy(self.is_busy()).optional(output))
    }
}
