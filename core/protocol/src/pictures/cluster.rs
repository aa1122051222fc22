//! A cluster's racks and switches, a grid's sites, and policies side by side.

use crate::wire::Codec;
use crate::{Edit, Msg};
use serde::Serialize;

/// Racks between two switches, with the lines that lead outside. A click on a switch, a link or a
/// line adds its name to the parameter [`Racks::FAILED`], or takes it out.
#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Racks {
    pub racks: Vec<Rack>,
    /// The number of links from each rack to each switch.
    pub links: u32,
    pub switches: Vec<Switch>,
    pub lines: Vec<Line>,
    /// The names of the parts that have failed.
    pub failed: Vec<String>,
    pub has_legend: bool,
    /// The path that this step found.
    pub found: Option<Stream>,
}

impl Racks {
    pub const FAILED: &str = "failed";
}

/// Data on one path from the sender to the target.
#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Stream {
    pub rate: Msg,
    pub stops: Vec<Stop>,
}

/// A place on a path, by its position among the picture's racks, switches or lines.
#[derive(Clone, Copy, Debug, PartialEq, Codec, Serialize)]
pub enum Stop {
    Rack(u32),
    Switch(u32),
    Line(u32),
}

/// The letter of a switch, which is counted from 0.
pub fn switch_name(switch: u32) -> String {
    char::from(b'A' + switch as u8).to_string()
}

/// `3A2` is the second link from rack 3 to switch A. All are counted from 0 here.
pub fn link_name(rack: u32, switch: u32, link: u32) -> String {
    format!("{}{}{}", rack + 1, switch_name(switch), link + 1)
}

#[derive(Clone, Copy, Debug, PartialEq, Codec, Serialize)]
pub enum Wire {
    Idle,
    /// The wire is sound, but its switch has failed.
    Dead,
    Failed,
    Carrying,
    /// The wire began to carry in this step.
    Fresh,
    /// The wire is part of the bottleneck.
    Full,
}

/// How a place can be reached from the sending rack.
#[derive(Clone, Copy, Debug, PartialEq, Codec, Serialize)]
pub enum Reach {
    Sender,
    Whole,
    Reduced,
    Lost,
}

/// A rack, or what is at the far end of a line.
#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Place {
    pub reach: Reach,
    pub is_target: bool,
    pub details: Vec<Msg>,
    pub edits: Vec<Edit>,
}

#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Rack {
    /// The rack's number, from 0.
    pub index: u32,
    pub place: Place,
    /// The links to the first switch, then those to the second.
    pub wires: Vec<Wire>,
}

#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Switch {
    pub label: Msg,
    pub failed: bool,
}

#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Line {
    /// Its name among the failed parts.
    pub name: String,
    pub label: Msg,
    pub wire: Wire,
    /// The wire from each switch to the line's router.
    pub feeds: Vec<Wire>,
    pub far_label: Msg,
    pub far: Place,
}

/// Sites on a wide-area network, with their machines and the jobs.
#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Sites {
    pub sites: Vec<Site>,
    pub machines: Vec<Computer>,
    pub jobs: Vec<Job>,
    /// A click on a machine adds its visit to this text, as a new line of the parameter
    /// [`Sites::VISITS`].
    pub visits: String,
    /// After such a click, the run goes to this step.
    pub jump: Edit,
}

impl Sites {
    pub const VISITS: &str = "visits";
}

#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Site {
    pub label: Msg,
    /// Its line's bandwidth and latency.
    pub line: [Msg; 2],
    /// The scheduler has heard from this site.
    pub found: bool,
    pub current: bool,
}

#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Computer {
    pub site: u32,
    pub name: String,
    pub speed: f64,
    pub state: State,
    pub current: bool,
    pub detail: Msg,
    /// The visit that would bring the machine's owner back now.
    pub visit: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Codec, Serialize)]
pub enum State {
    Idle,
    Owner,
    Receiving,
    Running,
}

#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Job {
    pub name: String,
    pub home: u32,
    pub location: Location,
    /// Where it was before this step, if it has moved.
    pub came_from: Option<Location>,
    /// The share of its work that is done.
    pub progress: f32,
    pub detail: Msg,
}

#[derive(Clone, Copy, Debug, PartialEq, Codec, Serialize)]
pub enum Location {
    /// The job waits at this site, for a machine or for a line.
    Waiting(u32),
    /// Its data or its result is this share of the way between two sites.
    Between {
        from: u32,
        to: u32,
        share: f32,
    },
    Machine(u32),
    /// Its result is home.
    Done,
}

/// Alternatives, with a bar for each of a few measures.
#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Ranking {
    pub measures: Vec<Msg>,
    pub entries: Vec<Entry>,
}

#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Entry {
    pub label: Msg,
    /// A bar for each measure.
    pub bars: Vec<Bar>,
    pub chosen: bool,
    pub edits: Vec<Edit>,
}

#[derive(Clone, Debug, PartialEq, Codec, Serialize)]
pub struct Bar {
    /// Its share of the full length.
    pub share: f64,
    pub value: Msg,
}
