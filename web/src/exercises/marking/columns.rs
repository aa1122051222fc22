//! Shows which column is taken for the students' numbers and for each question, and lets the
//! lecturer choose others.

use super::Marking;
use crate::exercises::host::Columns;
use crate::exercises::question::number;
use crate::exercises::widgets::{Element, div, hint, problem, select, tag};
use crate::form::Entry;
use lockstep_protocol::{Msg, msg};

/// A row that is a link needs no columns.
fn needs_columns(columns: &Columns) -> bool {
    columns.links() != columns.rows()
}

impl Marking {
    /// What the lecturer has to mend before the class can be marked.
    pub(super) fn column_problem(&self) -> Option<String> {
        match self.columns.as_ref()? {
            Err(reason) => Some(reason.clone()),
            Ok(columns) if needs_columns(columns) => columns.doubt(),
            Ok(_) => None,
        }
    }

    fn choose_column(&mut self, question: Option<usize>, column: &str) {
        if let Some(Ok(columns)) = &self.columns
            && let Ok(column) = column.parse()
        {
            columns.choose(question, column);
            self.changed();
        }
    }

    pub(super) fn column_pickers(&self) -> Element {
        let place = div("ex-status ex-form");
        let doubt = self
            .column_problem()
            .map(|reason| problem(&reason).node_ref(&self.doubt));
        let Some(Ok(columns)) = &self.columns else {
            return place.optional(doubt);
        };
        let count = self.row_count(columns);
        if !needs_columns(columns) {
            return place.child(count);
        }
        let title = tag("h2").text(self.visit.say("exercises.columns.name"));
        let mut pickers = div("ex-columns").child(self.picker(columns, None));
        for index in 0..self.questions.len() {
            pickers = pickers.child(self.picker(columns, Some(index)));
        }
        place
            .child(div("ex-question-head").child(title).child(count))
            .optional(doubt)
            .child(pickers)
    }

    fn row_count(&self, columns: &Columns) -> Element {
        let links = columns.links();
        let key = match links {
            0 => "exercises.columns.rows",
            _ => "exercises.columns.rows-links",
        };
        let count = Msg::new(key)
            .with("rows", columns.rows())
            .with("links", links);
        hint(self.visit.word(count))
    }

    /// The choice of a column for the question at this index, or with `None` for the students.
    fn picker(&self, columns: &Columns, question: Option<usize>) -> Element {
        let column = columns.column_of(question);
        let name = match question {
            Some(index) => format!("column{}", index + 1),
            None => "student-column".to_owned(),
        };
        let value = column.map(|column| column.to_string()).unwrap_or_default();
        let choose = self
            .this
            .callback(move |marking, column: String| marking.choose_column(question, &column));
        let options = self.options(columns, column.is_some());
        let control = tag("label")
            .class("ex-field")
            .child(self.picker_label(question))
            .node(select(&name, options, &value, choose));

        let mut cells = tag("ul");
        let Some(column) = column else {
            return div("ex-column ex-unplaced").child(control).child(cells);
        };
        for cell in columns.first_cells(column) {
            let shown = if cell.is_empty() { "–".into() } else { cell };
            cells = cells.child(tag("li").class("ex-excerpt").text(shown));
        }
        div("ex-column").child(control).child(cells)
    }

    fn picker_label(&self, question: Option<usize>) -> Element {
        let label = tag("span").class("ex-excerpt");
        let Some(index) = question else {
            return label.text(self.visit.say("exercises.columns.student"));
        };
        // The lecturer's own questions all have the same title.
        let question = &self.questions[index];
        let name = if question.id() == "own" {
            question.text()
        } else {
            question.title()
        };
        label.child(number(index)).text(name)
    }

    fn options(&self, columns: &Columns, is_placed: bool) -> Vec<Entry> {
        let mut options = Vec::new();
        if !is_placed {
            options.push(Entry::new("", &self.visit.say("exercises.columns.choose")));
        }
        for (number, title) in (1_usize..).zip(columns.titles()) {
            let label = msg!("exercises.columns.option", number, title);
            options.push(Entry::new(&number.to_string(), &self.visit.word(label)));
        }
        options
    }
}
