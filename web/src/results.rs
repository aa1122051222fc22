//! Lays a run's panels out, and tells each how much room its picture has.

use crate::app::App;
use crate::command::Pointing;
use crate::driver::{Driver, Status};
use crate::panels::{self, PanelView, Room};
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

/// The run's panels, but for those that the link hides.
pub fn all(app: &App) -> impl Iterator<Item = &Rc<Panel>> {
    of_run(&app.driver).filter(|panel| !app.layout.hides_panel(&panel.id))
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
    let view = |panel| panel_view(app, lab, panel, height - around, LEAST_HEIGHT_ON_PAGE);
    container(app, all(app).map(view).collect())
}

/// These panels, one over another in a pane of this height, which their pictures share.
pub fn stacked(app: &App, lab: LabId, panels: &[&Rc<Panel>], height: i32) -> Html {
    let pictures = panels.iter().filter(|it| panels::is_picture(&it.body));
    let share = height / pictures.count().max(1) as i32;
    let view = |&panel| panel_view(app, lab, panel, share, LEAST_HEIGHT_IN_PANE);
    container(app, panels.iter().map(view).collect())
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
/// `height` is for the whole panel, and `least` for its picture.
fn panel_view(app: &App, lab: LabId, panel: &Rc<Panel>, height: i32, least: i32) -> Html {
    let step = match &panel.body {
        Body::Table(table) if table.row_per_step => app.driver.shown_step(),
        _ => 0,
    };
    let pointing = if panel.body.is_network() {
        app.pointing
    } else {
        Pointing::default()
    };
    let text_height = TITLE_HEIGHT + NOTE_HEIGHT * panel.notes.len() as i32;
    let room = Room {
        height: (height - text_height).clamp(least, TALLEST_PICTURE),
        layouts: app.layouts,
    };
    html! {
        <PanelView key={&*panel.id} lab={lab.name()} panel={panel.clone()}
            words={app.words.clone()} send={app.send.clone()} {room}
            playing={app.player.is_playing()} racing={app.player.is_racing()} {step} {pointing} />
    }
}
