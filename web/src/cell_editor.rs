//! Editing a register or a cell of memory. The dialog itself is `web/js/screen/cell-editor.ts`.

use crate::app::App;
use crate::command::{Command, after};
use crate::host;
use lockstep_protocol::cells::Slot;
use lockstep_protocol::{Edit, msg};

pub fn open(app: &App, slot: &Slot) {
    let words = &app.words;
    let mut hint = words.text(&slot.hint);
    if !slot.is_locked && app.driver.shown_step() == app.driver.steps() {
        hint = words.text(&msg!("edits.at-end", hint));
    }
    let last_write = msg!("last-write.go", name = slot.name.as_str());
    let labels = vec![words.get("edits.apply"), words.text(&last_write)];
    host::open_cell(&slot.name, &slot.text, &hint, slot.is_locked, labels);
    listen(app);
}

fn listen(app: &App) {
    after(host::cell_answer(), &app.send, |answer| {
        Command::CellAnswered(answer.and_then(|answer| answer.as_string()))
    });
}

/// The edits that the dialog's answer stands for, at the step in view.
pub fn edits(answer: &str, step: u64) -> Vec<Edit> {
    if !answer.contains('=') {
        return vec![Edit::last_write(answer)];
    }
    let entry = Edit::set(Edit::ENTRY, format!("{step}:{answer}"));
    vec![entry, Edit::step(step)]
}

/// Tells the dialog what the engine made of its value. A refusal that it shows is shown nowhere
/// else.
pub fn settle(app: &mut App) {
    // The engine puts a refusal after everything else.
    let last = app.driver.form.diagnostics.last();
    let refusal = last.filter(|diagnostic| diagnostic.code == Edit::ENTRY);
    let problem = refusal.and_then(|refusal| refusal.message.arg("problem"));
    if host::settle_cell(problem.map(|problem| app.words.value(problem))) {
        app.driver.form.diagnostics.pop();
        listen(app);
    }
}
