//! The whole machine room, and a close-up of the racks that the transfer touches.

use super::config::{CARRIERS, name};
use super::{Room, stop_name};
use crate::cluster::rate;
use lockstep_cluster::cluster::{Line, Part, Path, Stop, load};
use lockstep_protocol::schematics::Picture;
use lockstep_protocol::schematics::cluster::{
    self as drawn, Place, Rack, Racks, Reach, Switch, Wire, switch_name,
};
use lockstep_protocol::{Edit, Msg, Named, Note, Panel, Verdict, Width, msg};

struct Moment<'a> {
    room: &'a Room,
    step: u32,
    /// The paths found before this step, and those found by its end.
    paths: [&'a [Path]; 2],
}

pub fn panels(room: &Room, step: u32) -> Vec<Panel> {
    let found = |steps: u32| &room.flow.paths[..room.flow.paths.len().min(steps as usize)];
    let moment = Moment {
        room,
        step,
        paths: [found(step.saturating_sub(1)), found(step)],
    };
    let (config, others) = (&room.config, room.config.design.racks - 1);
    let mut hint = Note::from(msg!("cluster.hint"));
    if !room.cluster.failures.is_empty() {
        hint = hint.offering(msg!("cluster.repair"), vec![Edit::set(Racks::FAILED, "")]);
    }
    let title = msg!(
        "cluster.room",
        racks = config.design.racks,
        pcs = config.design.racks * config.pcs
    );
    let whole = Panel {
        headline: Some(match room.flow.rate {
            0 => msg!("cluster.unreachable"),
            total => rate(total),
        }),
        notes: vec![hint],
        ..Panel::new(
            "racks",
            title,
            Width::TwoThirds,
            moment.picture(true).into(),
        )
    };
    let verdict = match room.reachable() as u32 {
        0 => Verdict::Bad,
        all if all == others => Verdict::Good,
        _ => Verdict::Caution,
    };
    let time = room
        .seconds(room.flow.rate)
        .map(|seconds| msg!("cluster.takes", data = config.megabytes, seconds));
    let reached = Note::judged(
        verdict,
        msg!("cluster.reached", count = room.reachable(), others),
    );
    let close = Panel {
        notes: [reached].into_iter().chain(time.map(Note::from)).collect(),
        ..Panel::new(
            "transfer",
            room.between(msg!("cluster.transfer")),
            Width::Third,
            moment.picture(false).into(),
        )
    };
    vec![whole, close]
}

impl Moment<'_> {
    fn picture(&self, is_whole: bool) -> Picture {
        let Room {
            config,
            cluster,
            flow,
            ..
        } = self.room;
        let design = config.design;
        let is_shown = |stop: Stop| {
            is_whole
                || [Stop::Rack(config.from), config.to].contains(&stop)
                || flow.paths.iter().any(|path| path.stops.contains(&stop))
        };
        let switch = |switch: u32| {
            let (name, failed) = (
                switch_name(switch),
                cluster.has_failed(Part::Switch(switch)),
            );
            let label = match failed {
                true => msg!("cluster.switch.failed", name),
                false if !is_whole => msg!("cluster.switch.name", name),
                false => msg!(
                    "cluster.switch.ports",
                    name,
                    used = design.racks * design.links,
                    ports = config.ports
                ),
            };
            Switch { label, failed }
        };
        let lines = Line::ALL
            .iter()
            .filter(|&&line| is_shown(Stop::Outside(line)));
        Picture::Racks(Racks {
            racks: (0..design.racks)
                .filter(|&rack| is_shown(Stop::Rack(rack)))
                .map(|rack| self.rack(rack))
                .collect(),
            links: design.links,
            switches: (0..design.switches).map(switch).collect(),
            lines: lines.map(|&line| self.line(line)).collect(),
            failed: cluster.failures.iter().map(|&part| name(part)).collect(),
            has_legend: is_whole,
            key: self.step,
        })
    }

    /// Of a wire that carries whatever its hop takes beyond `before` Mb/s.
    fn wire(&self, hop: [Stop; 2], before: u32) -> Wire {
        match self.paths.map(|paths| load(paths, hop) > before) {
            [_, false] => Wire::Idle,
            [false, true] => Wire::Fresh,
            [true, true] => Wire::Carrying,
        }
    }

    /// A part's own state comes before what it carries.
    fn marked(&self, part: Part, wire: Wire) -> Wire {
        let Room { cluster, flow, .. } = self.room;
        match wire {
            _ if cluster.has_failed(part) => Wire::Failed,
            Wire::Carrying
                if self.step as usize > flow.paths.len() && flow.bottleneck.contains(&part) =>
            {
                Wire::Full
            }
            _ => wire,
        }
    }

    fn through(&self, switch: u32, end: Stop, before: u32) -> Wire {
        let is_down = self.room.cluster.has_failed(Part::Switch(switch));
        if is_down {
            Wire::Dead
        } else {
            self.wire([end, Stop::Switch(switch)], before)
        }
    }

    fn rack(&self, index: u32) -> Rack {
        let Room {
            config,
            cluster,
            reach,
            ..
        } = self.room;
        let (design, mut wires) = (config.design, Vec::new());
        for switch in 0..design.switches {
            // The working links fill one after another.
            let mut before = 0;
            for link in design.bundle(index, switch) {
                wires.push(self.marked(link, self.through(switch, Stop::Rack(index), before)));
                before += if cluster.has_failed(link) {
                    0
                } else {
                    design.link_rate
                };
            }
        }
        Rack {
            index,
            place: self.place(Stop::Rack(index), reach[index as usize], design.rack_rate()),
            wires,
        }
    }

    fn line(&self, line: Line) -> drawn::Line {
        let (design, far) = (self.room.config.design, Stop::Outside(line));
        let (line_rate, (carrier, usual)) =
            (design.line_rates[line as usize], CARRIERS[line as usize]);
        let feeds: Vec<Wire> = (0..design.switches)
            .map(|switch| self.through(switch, far, 0))
            .collect();
        let wire = [Wire::Carrying, Wire::Fresh]
            .into_iter()
            .find(|wire| feeds.contains(wire));
        drawn::Line {
            name: name(Part::Line(line)),
            label: if line_rate == usual {
                msg!("cluster.carrier", carrier, rate = line_rate)
            } else {
                rate(line_rate)
            },
            wire: self.marked(Part::Line(line), wire.unwrap_or(Wire::Idle)),
            feeds,
            far_label: Msg::within("cluster.target", line.name()),
            far: self.place(
                far,
                Some(self.room.outside[line as usize]),
                line_rate.min(design.rack_rate()),
            ),
        }
    }

    /// `whole` is the rate that it would have with no failures.
    fn place(&self, stop: Stop, rate: Option<u32>, whole: u32) -> Place {
        let config = &self.room.config;
        let (reach, about) = match rate {
            None => (
                Reach::Sender,
                msg!("cluster.place.sender", pcs = config.pcs),
            ),
            Some(0) => (Reach::Lost, msg!("cluster.place.lost")),
            Some(rate) => (
                if rate < whole {
                    Reach::Reduced
                } else {
                    Reach::Whole
                },
                msg!("cluster.place.rate", rate),
            ),
        };
        let (is_target, sender) = (stop == config.to, config.from + 1);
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
        let click = if is_target {
            msg!("cluster.click.from")
        } else {
            msg!("cluster.click.to")
        };
        let about = about.with("place", stop_name(stop)).with("sender", sender);
        Place {
            reach,
            is_target,
            details: [about]
                .into_iter()
                .chain(edits.first().map(|_| click))
                .collect(),
            edits,
        }
    }
}
