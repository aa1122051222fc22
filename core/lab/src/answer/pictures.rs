//! Takes the future out of each kind of picture.

use super::{timelines, untold};
use lockstep_protocol::cluster::{Place, Racks, Reach};
use lockstep_protocol::compare::Scoreboard;
use lockstep_protocol::indexing::Threads;
use lockstep_protocol::sorting::Progress;
use lockstep_protocol::switching::Wiring;
use lockstep_protocol::{Arg, Bars, Body, Msg, Network};

const WARP: usize = 32;

/// Returns false if the body is an answer through and through. One that is not named here shows
/// only the machine as it is now.
pub fn conceal(body: &mut Body) -> bool {
    match body {
        Body::Empty
        | Body::Figures(_)
        | Body::Output(_)
        | Body::Chart(_)
        | Body::States(_)
        | Body::Waits(_) => {
            return false;
        }
        Body::Gantt(gantt) => timelines::gantt(gantt),
        Body::SpaceTime(diagram) => timelines::space_time(diagram),
        Body::Timelines(workers) => timelines::workers(workers),
        Body::Network(picture) => network(picture),
        Body::Wiring(picture) => wiring(picture),
        Body::Sm(sm) => {
            for resource in &mut sm.resources {
                resource.limiting = false;
                resource.stranded = 0.0;
            }
        }
        Body::Coverage(coverage) => {
            coverage.divergent.clear();
            coverage.chosen = None;
        }
        Body::BlockThreads(picture) => threads(picture),
        Body::Loops(loops) => {
            for each in loops {
                each.chunks.retain(|chunk| chunk.taken);
            }
        }
        Body::Racks(picture) => racks(picture),
        Body::Tree(tree) => tree.rows.retain(|row| row.reached || row.current),
        Body::Bars(picture) => bars(picture),
        Body::SortingArray(array) => array.phases.retain(|tab| tab.progress != Progress::Ahead),
        Body::Comparators(network) => {
            let layers = &mut network.layers;
            layers.retain(|layer| layer.progress != Progress::Ahead);
            return !layers.is_empty();
        }
        Body::Storyboard(snapshots) => {
            snapshots.retain(|snapshot| snapshot.reached);
            return !snapshots.is_empty();
        }
        Body::Scoreboard(board) => scoreboard(board),
        _ => {}
    }
    true
}

fn network(picture: &mut Network) {
    picture.route.truncate(picture.travelled as usize + 1);
    picture.distances.fill(Some(0));
    picture.hides_distances = true;
}

fn wiring(picture: &mut Wiring) {
    let reached = picture.reached as usize;
    let has_switches = picture.board.is_some();
    // After the last stage of switches, the data goes straight on to the outputs.
    if has_switches && reached + 1 == picture.columns.len() {
        return;
    }
    for trail in &mut picture.trails {
        trail.way.truncate(reached);
    }
    // With no switches, the wires alone say where each word will go.
    if !has_switches {
        for trail in &mut picture.trails {
            trail.detail = Msg::plain(trail.from);
        }
        for column in picture.columns.iter_mut().skip(reached) {
            column.wires.clear();
        }
    }
}

/// Only the warps that have had their turn tell what their threads do.
fn threads(picture: &mut Threads) {
    let warps = picture.current.map_or(0, |warp| warp + 1);
    picture.divergent &= ((1_u64 << warps) - 1) as u32;
    picture.chosen = None;
    for thread in picture.threads.iter_mut().skip(warps as usize * WARP) {
        thread.idle = false;
        thread.label.clear();
        thread.detail = untold();
    }
}

fn racks(picture: &mut Racks) {
    for rack in &mut picture.racks {
        place(&mut rack.place);
    }
    for line in &mut picture.lines {
        place(&mut line.far);
    }
}

fn place(place: &mut Place) {
    if place.reach != Reach::Sender {
        place.reach = Reach::Whole;
        place.details = vec![untold()];
    }
}

fn bars(picture: &mut Bars) {
    picture.bars.truncate(picture.current as usize + 1);
}

/// The page leaves the later rows blank, but it would scale its bars to them, and export them.
fn scoreboard(board: &mut Scoreboard) {
    let rows = board.table.rows.iter_mut().zip(&mut board.entries);
    for (row, entry) in rows.skip(board.step as usize) {
        for value in row.iter_mut().skip(1) {
            *value = Arg::Text(String::new());
        }
        entry.speedup = None;
        entry.links.clear();
    }
}
