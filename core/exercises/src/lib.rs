//! Questions for the labs, and the marking of answers.
//!
//! No lab is linked in. A question names the links to run, and is given what they reported.
//!
//! ```
//! use lockstep_exercises::{Outcome, Sheet, Verdict};
//!
//! let sheet = Sheet::from_link("#/exercises?q=illiac-route&seed=2024001").unwrap();
//! let question = &sheet.pose().unwrap()[0];
//! assert!(question.runs("7 steps")[0].starts_with("#/routing?"));
//! let reported = Outcome { results: serde_json::json!({ "distance": 7 }), ..Outcome::default() };
//! assert_eq!(question.mark("7 steps", &[reported]).verdict, Verdict::Correct);
//! ```

mod answer;
mod catalogue;
mod class;
mod dice;
mod figure;
mod generators;
mod gradebook;
mod mark;
mod question;
mod sheet;
mod student_number;
mod tasks;
mod text;
mod wordings;

pub use catalogue::{Entry, entries};
pub use class::{Choice, Class, ClassTable, ColumnName, Columns, Student, read_class};
pub use figure::askable;
pub use gradebook::{Marked, Scored, gradebook};
pub use mark::{Mark, Outcome, Problem, Verdict};
pub use question::Question;
pub use sheet::{Item, OwnQuestion, Sheet};
pub use student_number::seed_of;
