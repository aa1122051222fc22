//! The whole output, where it is too long for the working.

use super::{MOST_LISTED, Sorting};
use lockstep_protocol::{Body, Panel, Printed, Width, msg};
use lockstep_sorting::Sorter;

const VALUES_IN_LINE: usize = 16;
/// The page lays out only the stretches that are in view, so a long list is sent as many.
const LINES_IN_STRETCH: usize = 16;

pub fn panel(model: &Sorting, end: &Sorter) -> Option<Panel> {
    let keys = model.output(end);
    if keys.len() <= MOST_LISTED {
        return None;
    }
    let mut stretches = Vec::new();
    for stretch in keys.chunks(VALUES_IN_LINE * LINES_IN_STRETCH) {
        let mut text = String::new();
        for line in stretch.chunks(VALUES_IN_LINE) {
            // Other programs read only the plain minus sign.
            text += &model.list(line).replace('−', "-");
            text.push('\n');
        }
        stretches.push(Printed {
            text,
            stderr: false,
        });
    }
    let title = msg!("sort.sorted", count = keys.len());
    let body = Body::Output(stretches);
    Some(Panel::new("sorted", title, Width::Full, body))
}
