//! How the user has arranged the workbench. The machine's tab is in the link, and so is not here.

use crate::driver::Driver;
use crate::editor;
use lockstep_protocol::{Edit, named};

/// A program of up to this many lines gives some of the editor's room to the picture.
const MOST_LINES_OF_SHORT_PROGRAM: usize = 12;

#[derive(Clone, Copy, PartialEq)]
pub enum Pane {
    Editor,
    Dock,
    Machine,
}

impl Pane {
    pub fn name(self) -> &'static str {
        match self {
            Self::Editor => "editor",
            Self::Dock => "dock",
            Self::Machine => "machine",
        }
    }
}

named! {
    pub enum DockTab {
        Output = "output",
        Problems = "problems",
        Variables = "variables",
        Input = "input",
    }
}

#[derive(Clone, Copy)]
pub enum Arranging {
    /// Gives this pane the whole window, or gives each pane its share again.
    Fill(Option<Pane>),
    Dock(DockTab),
}

#[derive(Default)]
pub struct Panes {
    pub filled: Option<Pane>,
    pub is_program_short: bool,
    /// The tab that the user last chose under the editor.
    chosen: Option<DockTab>,
    /// The program has errors that keep it from running.
    is_broken: bool,
    /// The errors have appeared since the user last chose a tab.
    has_new_errors: bool,
}

impl Panes {
    pub fn obey(&mut self, arranging: Arranging) {
        match arranging {
            Arranging::Fill(pane) => self.filled = pane,
            Arranging::Dock(tab) => {
                self.chosen = Some(tab);
                self.has_new_errors = false;
            }
        }
    }

    /// Follows a new form.
    pub fn observe(&mut self, driver: &Driver, is_typing: bool) {
        let was_broken = self.is_broken;
        self.is_broken = editor::errors(driver).next().is_some();
        self.has_new_errors = self.is_broken && (self.has_new_errors || !was_broken);

        let Some(program) = driver.field(Edit::PROGRAM) else {
            return;
        };
        let mut lines = program.value.lines();
        let has_files = driver.field(Edit::FILES).is_some_and(|files| files.is_own);
        let is_short = lines.nth(MOST_LINES_OF_SHORT_PROGRAM).is_none() && !has_files;
        // The editor may grow under the user's hands, but it does not shrink.
        if !is_short || !is_typing {
            self.is_program_short = is_short;
        }
    }

    pub fn shows_input(&self) -> bool {
        self.dock_tab() == Some(DockTab::Input)
    }

    /// The tab that is open under the editor, unless the dock may choose. Errors show themselves,
    /// and the user's tab comes back once they are mended.
    pub fn dock_tab(&self) -> Option<DockTab> {
        if self.has_new_errors {
            Some(DockTab::Problems)
        } else {
            self.chosen
        }
    }
}
