//! Which panel of the pinned run goes with which of the live run, and how the two are set out.

use crate::driver::Driver;
use lockstep_protocol::{Body, Panel, Workbench};
use std::rc::Rc;

/// Two time charts with more lanes than this do not fit one over the other.
const MOST_STACKED_LANES: usize = 6;

/// The run that a panel belongs to.
#[derive(Clone, Copy, PartialEq)]
pub enum Run {
    /// Nothing is pinned, or the panel is the same in both runs.
    Only,
    Live,
    Pinned,
}

/// The pinned run's panels, but for those that explain a program which is not in the editor.
pub fn pinned(driver: &Driver) -> Vec<&Rc<Panel>> {
    let mut panels = Vec::new();
    // An invalid form leaves the last pictures up, though the run may have been unpinned since.
    if driver.form.pin.is_none() {
        return panels;
    }
    if let Some(frame) = &driver.frame
        && let Some(pinned) = &frame.pinned
    {
        panels.extend(&pinned.pictures);
    }
    if let Some(pinned) = &driver.findings.pinned {
        panels.extend(&pinned.panels);
    }
    if let Some(workbench) = &driver.form.workbench {
        panels.retain(|panel| {
            panel.id != Workbench::CHECKS && workbench.variables.iter().all(|id| *id != panel.id)
        });
    }
    panels
}

/// Whose panel this is, and the pinned run's panel to show beside it. A finding that is the same
/// in both runs is shown once. A picture of the step always has its twin, so that the page holds
/// still as it plays.
pub fn of<'a>(driver: &'a Driver, panel: &Rc<Panel>) -> (Run, Option<&'a Rc<Panel>>) {
    let pinned = pinned(driver);
    if pinned.is_empty() {
        return (Run::Only, None);
    }
    let Some(&twin) = pinned.iter().find(|twin| twin.id == panel.id) else {
        return (Run::Live, None);
    };
    let mut findings = driver.findings.panels.iter();
    if Rc::ptr_eq(twin, panel) {
        (Run::Pinned, None)
    } else if twin.fingerprint == panel.fingerprint && findings.any(|found| found.id == panel.id) {
        (Run::Only, None)
    } else {
        (Run::Live, Some(twin))
    }
}

/// Times are easiest to compare on axes that lie one over the other. A scoreboard needs the whole
/// width.
pub fn is_better_stacked(body: &Body) -> bool {
    let lanes = match body {
        Body::Gantt(gantt) => gantt.lanes.len(),
        Body::SpaceTime(diagram) => diagram.tasks.len(),
        Body::Timelines(timelines) => timelines.lanes.len(),
        Body::Scoreboard(_) => return true,
        _ => return false,
    };
    lanes <= MOST_STACKED_LANES
}
