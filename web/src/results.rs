//! Lays a run's panels out, and tells each how much room its picture has.

use crate::app::App;
use crate::command::Pointing;
use crate::driver::{Driver, Status};
use crate::panels::{self, PanelView, Room};
use crate::pinning::twins::{self, Run};
use lockstep_protocol::{Body, LabId, Named, Panel};
use std::rc::Rc;
use yew::prelude::*;

/// The height of a panel's title, and of one note under its picture.
const TITLE_HEIGHT: i32 = 56;
const NOTE_HEIGHT: i32 = 27;
const TALLEST_PICTURE: i32 = 680;
/// A picture on a page that scrolls is never squeezed below this height.
const LEAST_HEIGHT_ON_PAGE: i32 = 340;
const LEAST_HEIGHT_IN_PANE: i32 = 220;
/// A picture gives up more to keep registers and memory in view.
const LEAST_HEIGHT_OVER_REGISTERS: i32 = 150;
/// In less, an array machine has no room for the numbers in its PEs.
const LEAST_HEIGHT_OF_ARRAY: i32 = 310;
/// Each of two time charts that lie one over the other may be this low.
const LEAST_HEIGHT_STACKED: i32 = 140;
/// What the strip and the second sentence take while a run is pinned.
const HEIGHT_OF_PIN: i32 = 100;

/// The height that a panel has.
#[derive(Clone, Copy)]
struct Height {
    of_panel: i32,
    least_of_picture: i32,
}

/// The panels of the step, and then those of the whole run.
pub fn of_run(driver: &Driver) -> impl Iterator<Item = &Rc<Panel>> {
    let pictures = driver.frame.iter().flat_map(|frame| &frame.pictures);
    pictures.chain(&driver.findings.panels)
}

/// The ids of the run's panels, hidden ones too, against which a link's names are checked.
pub fn ids(driver: &Driver) -> String {
    let panels = of_run(driver).chain(driver.withheld_panels());
    let ids: Vec<&str> = panels.map(|panel| &*panel.id).collect();
    ids.join(" ")
}

/// The panels of the step, then those of the whole run, and then those that only a pinned run has,
/// but for any that the link hides.
pub fn all(app: &App) -> impl Iterator<Item = &Rc<Panel>> {
    let mut panels: Vec<_> = of_run(&app.driver).collect();
    for pinned in twins::pinned(&app.driver) {
        if panels.iter().all(|live| live.id != pinned.id) {
            panels.push(pinned);
        }
    }
    panels.retain(|panel| !app.layout.hides_panel(&panel.id));
    panels.into_iter()
}

/// The panels with these ids, in that order.
pub fn named<'a>(app: &'a App, ids: &[String]) -> Vec<&'a Rc<Panel>> {
    let mut panels = Vec::new();
    for id in ids {
        panels.extend(all(app).filter(|panel| panel.id == *id));
    }
    panels
}

/// Every panel, on a page that scrolls. Each picture may take what the header, the form and the
/// transport leave of the window.
pub fn on_page(app: &App, lab: LabId) -> Html {
    let (width, height) = app.viewport;
    let mut around = if app.view.embed { 237 } else { 289 };
    // The form takes another row.
    if width < 1100 {
        around += 40;
    }
    let height = Height {
        of_panel: height - around - height_of_pin(app),
        least_of_picture: LEAST_HEIGHT_ON_PAGE - height_of_pin(app),
    };
    let view = |panel| with_twin(app, lab, panel, height);
    container(app, all(app).map(view).collect())
}

/// These panels, one over another in a pane of this height, which their pictures share.
pub fn stacked(app: &App, lab: LabId, panels: &[&Rc<Panel>], height: i32) -> Html {
    let mut taken = 0;
    let mut sharers = 0;
    for panel in panels {
        match panels::fixed_height(&panel.body) {
            Some(fixed) => taken += fixed,
            None => sharers += i32::from(panels::is_picture(&panel.body)),
        }
    }
    let share = |panel: &Panel| Height {
        of_panel: (height - height_of_pin(app) - taken) / sharers.max(1),
        least_of_picture: match panel.body {
            Body::Processors(_) | Body::Crossbars(_) => LEAST_HEIGHT_OF_ARRAY,
            _ if taken > 0 => LEAST_HEIGHT_OVER_REGISTERS,
            _ => LEAST_HEIGHT_IN_PANE,
        },
    };
    let view = |&panel: &&Rc<Panel>| with_twin(app, lab, panel, share(panel));
    container(app, panels.iter().map(view).collect())
}

/// One panel of text, with no twin.
pub fn alone(app: &App, lab: LabId, panel: &Rc<Panel>) -> Html {
    let height = Height {
        of_panel: 0,
        least_of_picture: 0,
    };
    let view = panel_view(app, lab, panel, height, Run::Only, None);
    container(app, vec![view])
}

fn height_of_pin(app: &App) -> i32 {
    match app.driver.form.pin {
        Some(_) => HEIGHT_OF_PIN,
        None => 0,
    }
}

/// A panel, after its twin of the pinned run if it has one.
fn with_twin(app: &App, lab: LabId, panel: &Rc<Panel>, mut height: Height) -> Html {
    let (run, twin) = twins::of(&app.driver, panel);
    let Some(twin) = twin else {
        return panel_view(app, lab, panel, height, run, None);
    };
    let mut class = "twins";
    if twins::is_better_stacked(&panel.body) && twins::is_better_stacked(&twin.body) {
        class = "twins stacked";
        height.of_panel /= 2;
        height.least_of_picture = LEAST_HEIGHT_STACKED;
    }
    html! {
        <div key={&*panel.id} {class}>
            {panel_view(app, lab, twin, height, Run::Pinned, Some(panel))}
            {panel_view(app, lab, panel, height, Run::Live, Some(twin))}
        </div>
    }
}

fn container(app: &App, views: Vec<Html>) -> Html {
    let driver = &app.driver;
    let is_stale = driver.status != Status::Drawn;
    let is_animated = driver.advanced && !app.player.is_racing();
    let class = classes!(
        "results",
        is_stale.then_some("stale"),
        is_animated.then_some("advanced")
    );
    html! {
        <div {class} style={app.player.beat()} inert={driver.status == Status::Invalid}>
            {for views}
        </div>
    }
}

/// A panel is drawn again only if its properties change, so each gets just what it needs.
fn panel_view(
    app: &App,
    lab: LabId,
    panel: &Rc<Panel>,
    height: Height,
    run: Run,
    twin: Option<&Rc<Panel>>,
) -> Html {
    let step = match &panel.body {
        Body::Table(table) if table.row_per_step => app.driver.shown_step(),
        _ => 0,
    };
    let pointing = if panel.body.is_network() && run != Run::Pinned {
        app.pointing
    } else {
        Pointing::default()
    };
    // Twins get the same room, whichever has more notes.
    let notes = twin
        .map_or(0, |twin| twin.notes.len())
        .max(panel.notes.len());
    let picture_height = height.of_panel - TITLE_HEIGHT - NOTE_HEIGHT * notes as i32;
    let room = Room {
        height: picture_height.clamp(height.least_of_picture, TALLEST_PICTURE),
        layouts: app.layouts,
    };
    let (prefix, send) = match run {
        Run::Pinned => ("pinned ", &app.send_from_pinned),
        Run::Only | Run::Live => ("", &app.send),
    };
    html! {
        <PanelView key={[prefix, &panel.id].concat()} lab={lab.name()} panel={panel.clone()}
            words={app.words.clone()} send={send.clone()} {room} {run} twin={twin.cloned()}
            playing={app.player.is_playing()} racing={app.player.is_racing()} {step} {pointing} />
    }
}
