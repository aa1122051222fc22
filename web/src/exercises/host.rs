//! The browser services that `web/js/exercises/host.ts` provides, and the objects that they give.
//!
//! The objects stay in JavaScript and are read through getters, which takes far less of the page's
//! download than a deserialiser for each. `web/js/types.ts` describes most of their fields.

use js_sys::{Function, Promise};
use wasm_bindgen::prelude::*;

/// The limit on a class's file, as in `core/exercises`.
pub const LARGEST_FILE_MB: u32 = 16;

// These are part of the page's own script.
#[wasm_bindgen(raw_module = "lockstep:exercises-host")]
extern "C" {
    /// Nothing in the namespace `services` may be called until this has resolved.
    #[wasm_bindgen(js_name = loadServices)]
    pub fn load_services() -> Promise;

    /// Call it as the component is made.
    pub fn enter();

    /// Ends the worker, unless it is idle and the component is made anew at once.
    pub fn leave();

    /// Ends the worker if it is busy. Its calls then fail, and the next call starts a new worker.
    #[wasm_bindgen(js_name = abandonCalls)]
    pub fn abandon_calls();

    #[wasm_bindgen(js_name = nameVisit)]
    pub fn name_visit() -> String;

    /// Leaves the visit's name for the page that a reload brings.
    #[wasm_bindgen(js_name = handOnVisit)]
    pub fn hand_on_visit();

    /// Whether the address is as the page last followed or wrote it.
    #[wasm_bindgen(js_name = isAtKnownAddress)]
    pub fn is_at_known_address() -> bool;

    /// Drops any write to the address that was put off.
    #[wasm_bindgen(js_name = followAddress)]
    pub fn follow_address();

    #[wasm_bindgen(js_name = followLink)]
    pub fn follow_link(link: &str);
}

// The marker's worker. Each promise rejects with a `Failure`.
#[wasm_bindgen(raw_module = "lockstep:exercises-host", js_namespace = services)]
extern "C" {
    /// Resolves to an array of [`Entry`].
    pub fn entries() -> Promise;

    /// Resolves to an [`Askable`].
    pub fn askable(link: &str) -> Promise;

    /// Resolves to a [`Sheet`].
    #[wasm_bindgen(js_name = readSheet)]
    pub fn read_sheet(link: &str) -> Promise;

    /// Resolves to the sheet's link.
    #[wasm_bindgen(js_name = linkTo)]
    pub fn link_to(sheet: &Sheet) -> Promise;

    /// Resolves to a [`Worksheet`].
    pub fn worksheet(sheet: &Sheet) -> Promise;

    /// Resolves to the seed for what a student typed as their number.
    #[wasm_bindgen(js_name = seedOf)]
    pub fn seed_of(typed: &str) -> Promise;

    /// Resolves to a [`Mark`].
    pub fn mark(sheet: &Sheet, question: usize, answer: &str) -> Promise;

    /// Resolves to a [`Mark`] that has the working.
    pub fn solve(sheet: &Sheet, question: usize) -> Promise;

    /// Resolves to [`Papers`] for the students from `start` to `end` of a class list.
    pub fn papers(sheet: &Sheet, roster: &str, solved: bool, start: usize, end: usize) -> Promise;

    /// Resolves to [`Columns`].
    #[wasm_bindgen(js_name = readColumns)]
    pub fn read_columns(sheet: &Sheet, rows: &str, common_seed: Option<String>) -> Promise;

    /// Resolves to [`ClassMarks`]. `progress` gets the number of students done, and of all.
    #[wasm_bindgen(js_name = markClass)]
    pub fn mark_class(
        sheet: &Sheet,
        rows: &str,
        common_seed: Option<String>,
        columns: Option<&Columns>,
        progress: &Function,
    ) -> Promise;
}

// Storage. A function that returns a `bool` says whether its value will outlast the page.
#[wasm_bindgen(raw_module = "lockstep:exercises-host", js_namespace = services)]
extern "C" {
    pub fn basket() -> Vec<Item>;

    #[wasm_bindgen(js_name = keepBasket)]
    pub fn keep_basket(items: Vec<Item>) -> bool;

    /// Puts `item` last in the basket, and nowhere else in it.
    #[wasm_bindgen(js_name = addToBasket)]
    pub fn add_to_basket(item: &Item) -> bool;

    #[wasm_bindgen(js_name = storedAnswers)]
    pub fn stored_answers(sheet: &Sheet, seed: &str) -> Vec<String>;

    /// `shown` are the answers that the student saw before this change.
    #[wasm_bindgen(js_name = keepAnswers)]
    pub fn keep_answers(sheet: &Sheet, shown: Vec<String>) -> bool;

    /// Adds the sheet's answers to the earlier versions.
    #[wasm_bindgen(js_name = setAnswersAside)]
    pub fn set_answers_aside(sheet: &Sheet);

    /// Every other set of answers to these questions, the latest first.
    #[wasm_bindgen(js_name = otherVersions)]
    pub fn other_versions(sheet: &Sheet) -> Vec<Version>;

    #[wasm_bindgen(js_name = keepOpenSheet)]
    pub fn keep_open_sheet(sheet: &Sheet, visit: &str, typed: &str, made_up: Option<&str>) -> bool;

    /// The sheet as it was at the last key of this visit.
    #[wasm_bindgen(js_name = openSheet)]
    pub fn open_sheet(sheet: &Sheet, visit: &str) -> Option<OpenSheet>;

    #[wasm_bindgen(js_name = keptText)]
    pub fn kept_text(key: &str) -> String;

    #[wasm_bindgen(js_name = keepText)]
    pub fn keep_text(key: &str, text: &str) -> bool;

    /// The texts that were lost under this key, the latest first.
    #[wasm_bindgen(js_name = earlierTexts)]
    pub fn earlier_texts(key: &str) -> Vec<EarlierText>;

    #[wasm_bindgen(js_name = setTextAside)]
    pub fn set_text_aside(key: &str, lost: &str);

    /// The key under which this worksheet, and no other, keeps the text called `name`.
    #[wasm_bindgen(js_name = sheetKey)]
    pub fn sheet_key(name: &str, sheet: &Sheet) -> String;

    /// Deletes all the work that this browser keeps, and reloads the page at `address`.
    #[wasm_bindgen(js_name = clearComputer)]
    pub fn clear_computer(address: &str);
}

// The other services.
#[wasm_bindgen(raw_module = "lockstep:exercises-host", js_namespace = services)]
extern "C" {
    #[wasm_bindgen(js_name = newSheet)]
    pub fn new_sheet(title: &str, questions: Vec<Item>) -> Sheet;

    #[wasm_bindgen(js_name = withWork)]
    fn with_work(sheet: &Sheet, seed: &str, answers: Vec<String>) -> Sheet;

    /// An empty `tolerance` stands for the usual one.
    #[wasm_bindgen(js_name = ownQuestion)]
    pub fn own_question(link: &str, result: &str, text: &str, tolerance: &str) -> Item;

    /// Asks for a class's file, and resolves to its text.
    #[wasm_bindgen(js_name = openClassFile)]
    pub fn open_class_file(largest_mb: u32) -> Promise;

    /// The rows of a CSV file as a spreadsheet takes them from the clipboard.
    #[wasm_bindgen(js_name = spreadsheetRows)]
    pub fn spreadsheet_rows(csv: &str) -> String;

    /// Puts the labs' editor in the place of a textarea, which goes on getting its text and events.
    #[wasm_bindgen(js_name = attachEditor)]
    pub fn attach_editor(field: &web_sys::Element, syntax: &str);

    /// A date and a time of day, in the page's language.
    #[wasm_bindgen(js_name = dateText)]
    pub fn date_text(time: f64) -> String;

    /// Resolves after this many milliseconds.
    pub fn pause(milliseconds: u32) -> Promise;

    #[wasm_bindgen(js_name = scrollToMiddle)]
    pub fn scroll_to_middle(element: &web_sys::Node);
}

/// Declares JavaScript objects by the fields that the page reads.
macro_rules! objects {
    ($(
        $(#[$doc:meta])*
        $object:ident { $($(#[$attribute:meta])* $field:ident: $type:ty,)* }
    )*) => {
        #[wasm_bindgen]
        extern "C" {$(
            $(#[$doc])*
            #[derive(Clone)]
            pub type $object;
            $(
                $(#[$attribute])*
                #[wasm_bindgen(method, getter)]
                pub fn $field(this: &$object) -> $type;
            )*
        )*}
    };
}

objects! {
    Failure {
        /// The end of a message's key, if the failure is for the page to put into words.
        reason: Option<String>,
        message: String,
    }

    /// An exercise of the catalogue.
    Entry { id: String, lab: String, kind: String, title: String, }

    /// An exercise's id, which is a JavaScript string, or else a question of the lecturer's own.
    Item { text: String, }

    /// What a question about a lab's state can be.
    Askable {
        results: Vec<LabResult>,
        /// Why the lab did not finish.
        problems: Vec<String>,
        /// The lab's ready-made exercises.
        exercises: Vec<Entry>,
    }

    LabResult { path: String, label: String, value: String, }

    /// A worksheet's questions, with one student's seed and answers.
    Sheet { title: String, questions: Vec<Item>, seed: String, answers: Vec<String>, }

    /// A sheet whose questions have been put into words.
    Worksheet { questions: Vec<Question>, link: String, }

    Question {
        id: String,
        lab: String,
        title: String,
        text: String,
        hint: String,
        listing: Option<String>,
        /// For a program to write, the text to start from.
        starter: Option<String>,
    }

    Mark {
        answer: String,
        verdict: String,
        message: String,
        expected: String,
        /// The lab, at the step that shows why.
        link: String,
        working: Option<Vec<String>>,
    }

    /// A set of answers that this browser keeps.
    Version { seed: String, answers: Vec<String>, time: Option<f64>, }

    OpenSheet {
        seed: String,
        answers: Vec<String>,
        typed: String,
        #[wasm_bindgen(js_name = madeUp)]
        made_up: Option<String>,
    }

    EarlierText { text: String, time: Option<f64>, }

    Papers {
        papers: Vec<Paper>,
        /// The number of students in the whole list.
        total: usize,
    }

    /// One student's printed worksheet.
    Paper {
        student: String,
        seed: String,
        /// Why this row of the class list gets no worksheet.
        refusal: Option<String>,
        questions: Vec<Question>,
        /// Empty on a blank paper.
        solutions: Vec<Mark>,
    }

    /// How a class's rows were understood.
    Columns {
        rows: usize,
        /// How many of the rows are links.
        links: usize,
        /// Why nothing can be marked until columns are chosen.
        doubt: Option<String>,
        /// A short name for each column.
        titles: Vec<String>,
    }

    ClassMarks {
        students: Vec<StudentMarks>,
        warnings: Vec<String>,
        skipped: Vec<String>,
        csv: String,
    }

    StudentMarks {
        student: String,
        seed: String,
        /// `None` if the row could not be marked.
        score: Option<u32>,
        marks: Vec<Mark>,
        note: String,
    }
}

// Columns count from 1. A `question` of `None` stands for the students' numbers.
#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(method, js_name = columnOf)]
    pub fn column_of(this: &Columns, question: Option<usize>) -> Option<usize>;

    /// Takes this column from now on, for all rows that have the same headings.
    #[wasm_bindgen(method)]
    pub fn choose(this: &Columns, question: Option<usize>, column: usize);

    #[wasm_bindgen(method, js_name = firstCells)]
    pub fn first_cells(this: &Columns, column: usize) -> Vec<String>;
}

impl Sheet {
    pub fn with_work(&self, seed: &str, answers: Vec<String>) -> Self {
        with_work(self, seed, answers)
    }

    /// The same questions with no answers.
    pub fn with_seed(&self, seed: &str) -> Self {
        with_work(self, seed, Vec::new())
    }
}
