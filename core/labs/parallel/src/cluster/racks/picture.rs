//! The whole machine room, and a close-up of the racks that the transfer touches.

use super::{Room, parts, stop_name};
use crate::cluster::rate;
use lockstep_cluster::racks::{Line, Part, Path, Stop, load};
use lockstep_protocol::cluster::{Place, Rack, Racks, Reach, Stream, Switch, Wire, switch_name};
use lockstep_protocol::{Body, Edit, Msg, Named, Note, Panel, Verdict, Width, cluster, msg};

/// The room at one step.
struct Moment<'a> {
    room: &'a Room,
    step: u32,
    /// The paths that were found before this step.
    earlier_paths: &'a [Path],
    /// The paths of the earlier steps, and the one that this step found.
    paths: &'a [Path],
}

#[derive(Clone, Copy, PartialEq)]
enum Extent {
    WholeRoom,
    CloseUp,
}

pub fn panels(room: &Room, step: u32) -> Vec<Panel> {
    let all = &room.flow.paths;
    let found_by = |step: u32| &all[..all.len().min(step as usize)];
    let moment = Moment {
        room,
        step,
        earlier_paths: found_by(step.saturating_sub(1)),
        paths: found_by(step),
    };
    vec![whole_room(&moment), close_up(&moment)]
}

fn whole_room(moment: &Moment) -> Panel {
    let room = moment.room;
    let mut hint = Note::from(msg!("cluster.hint"));
    if !room.cluster.failures.is_empty() {
        hint = hint.offering(msg!("cluster.repair"), vec![Edit::set(Racks::FAILED, "")]);
    }
    let headline = match room.flow.rate {
        0 => msg!("cluster.unreachable"),
        total => rate(total),
    };
    let racks = room.config.design.racks;
    let title = msg!("cluster.room", racks, pcs = racks * room.config.pcs);
    let picture = moment.picture(Extent::WholeRoom);
    Panel {
        headline: Some(headline),
        notes: vec![hint],
        ..Panel::new("racks", title, Width::TwoThirds, picture)
    }
}

fn close_up(moment: &Moment) -> Panel {
    let room = moment.room;
    let others = room.config.design.racks - 1;
    let count = room.reachable();
    let verdict = match count as u32 {
        0 => Verdict::Bad,
        all if all == others => Verdict::Good,
        _ => Verdict::Caution,
    };
    let reached = msg!("cluster.reached", count, others);
    let mut notes = vec![Note::judged(verdict, reached)];
    if let Some(seconds) = room.seconds(room.flow.rate) {
        notes.push(msg!("cluster.takes", data = room.config.megabytes, seconds).into());
    }
    let title = room.between(msg!("cluster.transfer"));
    let picture = moment.picture(Extent::CloseUp);
    Panel {
        notes,
        ..Panel::new("transfer", title, Width::Third, picture)
    }
}

impl Moment<'_> {
    fn picture(&self, extent: Extent) -> Body {
        let Room { config, flow, .. } = self.room;
        let design = config.design;
        let is_shown = |stop: Stop| {
            extent == Extent::WholeRoom
                || [Stop::Rack(config.from), config.to].contains(&stop)
                || flow.paths.iter().any(|path| path.stops.contains(&stop))
        };
        let racks = (0..design.racks).filter(|&rack| is_shown(Stop::Rack(rack)));
        let switches = (0..design.switches).map(|switch| self.switch(switch, extent));
        let lines = Line::ALL
            .iter()
            .filter(|&&line| is_shown(Stop::Outside(line)));
        let place = |&stop: &Stop| match stop {
            Stop::Rack(rack) => {
                let before = racks.clone().take_while(|&other| other != rack);
                cluster::Stop::Rack(before.count() as u32)
            }
            Stop::Switch(switch) => cluster::Stop::Switch(switch),
            Stop::Outside(line) => {
                let before = lines.clone().take_while(|&&other| other != line);
                cluster::Stop::Line(before.count() as u32)
            }
        };
        let found = self.paths.get(self.earlier_paths.len()).map(|path| Stream {
            rate: rate(path.rate),
            stops: path.stops.iter().map(place).collect(),
        });
        let failures = self.room.cluster.failures.iter().copied();
        Body::Racks(Racks {
            racks: racks.map(|rack| self.rack(rack)).collect(),
            links: design.links,
            switches: switches.collect(),
            lines: lines.map(|&line| self.line(line)).collect(),
            failed: failures.map(parts::name).collect(),
            has_legend: extent == Extent::WholeRoom,
            found,
        })
    }

    fn switch(&self, switch: u32, extent: Extent) -> Switch {
        let config = &self.room.config;
        let name = switch_name(switch);
        let failed = self.room.cluster.has_failed(Part::Switch(switch));
        let label = if failed {
            msg!("cluster.switch.failed", name)
        } else if extent == Extent::CloseUp {
            msg!("cluster.switch.name", name)
        } else {
            let used = config.design.racks * config.design.links;
            msg!("cluster.switch.ports", name, used, ports = config.ports)
        };
        Switch { label, failed }
    }

    /// The state of a wire between a switch and `end`. It carries whatever goes that way beyond the
    /// `filled` Mb/s that other wires take first.
    fn wire(&self, switch: u32, end: Stop, filled: u32) -> Wire {
        let is_used_by = |paths| load(paths, [end, Stop::Switch(switch)]) > filled;
        if self.room.cluster.has_failed(Part::Switch(switch)) {
            Wire::Dead
        } else if !is_used_by(self.paths) {
            Wire::Idle
        } else if is_used_by(self.earlier_paths) {
            Wire::Carrying
        } else {
            Wire::Fresh
        }
    }

    /// Overrides what a part carries if it has failed, or if the last step shows it as the
    /// bottleneck.
    fn marked(&self, part: Part, wire: Wire) -> Wire {
        let Room { cluster, flow, .. } = self.room;
        let is_last_step = self.step as usize > flow.paths.len();
        if cluster.has_failed(part) {
            Wire::Failed
        } else if wire == Wire::Carrying && is_last_step && flow.bottleneck.contains(&part) {
            Wire::Full
        } else {
            wire
        }
    }

    fn rack(&self, index: u32) -> Rack {
        let design = self.room.config.design;
        let stop = Stop::Rack(index);
        let mut wires = Vec::new();
        for switch in 0..design.switches {
            // The working links fill one after another.
            let mut filled = 0;
            for link in design.bundle(index, switch) {
                wires.push(self.marked(link, self.wire(switch, stop, filled)));
                if !self.room.cluster.has_failed(link) {
                    filled += design.link_rate;
                }
            }
        }
        let place = self.place(stop, self.room.reach[index as usize], design.rack_rate());
        Rack {
            index,
            place,
            wires,
        }
    }

    fn line(&self, line: Line) -> cluster::Line {
        let design = self.room.config.design;
        let far = Stop::Outside(line);
        let line_rate = design.line_rates[line as usize];
        let carrier = parts::carrier(line);
        let label = if line_rate == carrier.rate {
            msg!("cluster.carrier", carrier = carrier.name, rate = line_rate)
        } else {
            rate(line_rate)
        };
        let feeds: Vec<Wire> = (0..design.switches)
            .map(|switch| self.wire(switch, far, 0))
            .collect();
        let wire = if feeds.contains(&Wire::Carrying) {
            Wire::Carrying
        } else if feeds.contains(&Wire::Fresh) {
            Wire::Fresh
        } else {
            Wire::Idle
        };
        let reach = self.room.outside[line as usize];
        cluster::Line {
            name: parts::name(Part::Line(line)),
            label,
            wire: self.marked(Part::Line(line), wire),
            feeds,
            far_label: Msg::within("cluster.target", line.name()),
            far: self.place(far, Some(reach), line_rate.min(design.rack_rate())),
        }
    }

    /// `rate` is what the sender can send there, or `None` at the sender itself. `whole` is what it
    /// would be with no failures.
    fn place(&self, stop: Stop, rate: Option<u32>, whole: u32) -> Place {
        let config = &self.room.config;
        let (reach, about) = match rate {
            None => (
                Reach::Sender,
                msg!("cluster.place.sender", pcs = config.pcs),
            ),
            Some(0) => (Reach::Lost, msg!("cluster.place.lost")),
            Some(rate) if rate < whole => (Reach::Reduced, msg!("cluster.place.rate", rate)),
            Some(rate) => (Reach::Whole, msg!("cluster.place.rate", rate)),
        };
        let is_target = stop == config.to;
        let sender = config.from + 1;
        // A click makes a place the target. A click on the target turns the transfer round.
        let edits = match stop {
            Stop::Rack(rack) if is_target => {
                vec![Edit::set("from", rack + 1), Edit::set("to", sender)]
            }
            Stop::Rack(rack) if rate.is_some() => {
                vec![Edit::set("target", "rack"), Edit::set("to", rack + 1)]
            }
            Stop::Outside(line) if !is_target => vec![Edit::set("target", line.name())],
            _ => Vec::new(),
        };
        let mut details = vec![about.with("place", stop_name(stop)).with("sender", sender)];
        if !edits.is_empty() {
            details.push(if is_target {
                msg!("cluster.click.from")
            } else {
                msg!("cluster.click.to")
            });
        }
        Place {
            reach,
            is_target,
            details,
            edits,
        }
    }
}
