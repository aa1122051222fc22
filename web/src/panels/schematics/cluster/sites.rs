//! A grid's sites and machines, with the jobs on their way between them. A click on a machine calls its owner back.

use super::campus::{Campus, NETWORK};
use crate::panels::canvas::{Canvas, Path, Point, Rect, text_width};
use crate::panels::hover::{Hover, finish};
use crate::panels::marks::{clipped, owner_class};
use crate::panels::stage::{Drawing, Stage};
use lockstep_protocol::schematics::cluster::{Computer, Job, Sites, Spot, State};
use lockstep_protocol::{Edit, msg, number};

/// In the order of [`State`].
const STATES: [&str; 4] = ["host", "host is-masked", "host is-moving", "host running"];

pub fn draw(picture: &Sites, stage: &Stage) -> Drawing {
    let (campus, mut canvas, mut hover) = (Campus::new(picture, stage), Canvas::default(), None);
    canvas.group("", 0, sites(picture, &campus, stage));
    canvas.group("", 0, routes(picture, &campus));
    let mut hosts = Canvas::default();
    for (machine, &rect) in picture.machines.iter().zip(&campus.machines) {
        host(&mut hosts, machine, rect, stage);
        if rect.holds(stage.pointer) {
            let visit = machine
                .visit
                .as_ref()
                .map(|visit| [picture.visits.as_str(), visit].join("\n"));
            let details = [machine.detail.clone()]
                .into_iter()
                .chain(visit.as_ref().map(|_| msg!("cluster.click.owner")));
            let edits = visit.map(|text| {
                vec![
                    Edit::set(Sites::VISITS, text.trim_start()),
                    picture.jump.clone(),
                ]
            });
            hover = Some(Hover {
                at: rect.centre(),
                details: details.collect(),
                edits: edits.unwrap_or_default(),
            });
        }
    }
    canvas.group("", 0, hosts);
    let [mut still, mut moved, mut trip] = <[Canvas; 3]>::default();
    for (index, job) in picture.jobs.iter().enumerate() {
        let (rect, home, colour) = (
            campus.chip(index, job.spot),
            campus.homes[index],
            owner_class(index as u32),
        );
        if rect.centre() != home.centre() {
            still.rect("cell ahead", home, 4.0);
            still.text("middle small quiet", home.centre(), fitted(&job.name, home));
        }
        let came_from = picture
            .moved
            .filter(|moved| moved.0 as usize == index && stage.animated);
        chip(
            if came_from.is_some() {
                &mut moved
            } else {
                &mut still
            },
            job,
            colour,
            rect,
            &campus,
        );
        if let Some((_, spot)) = came_from {
            let mut path = Path::default();
            path.line(campus.chip(index, spot).centre(), rect.centre());
            trip.path_with(
                ["traveller ", colour].concat().into(),
                path,
                &[("pathLength", 1.0), ("stroke-width", 14.0)],
            );
        }
        if let Some(at) = stage
            .pointer
            .filter(|_| rect.holds(stage.pointer) || home.holds(stage.pointer))
        {
            hover
                .get_or_insert(Hover {
                    at,
                    details: Vec::new(),
                    edits: Vec::new(),
                })
                .details
                .insert(0, job.detail.clone());
            still.rect("spotlight", rect.inset(-2.0), 5.0);
        }
    }
    canvas.group("", 0, still);
    canvas.group("landing", picture.key, moved);
    canvas.group("", picture.key, trip);
    let labels = vec![
        stage.words.get("cluster.legend.job"),
        stage.words.get("cluster.legend.away"),
        stage.words.get("cluster.legend.done"),
    ];
    let height = canvas.legend(
        campus.height + 7.0,
        stage.width,
        labels,
        &|canvas, index, rect| canvas.rect(["block", "cell ahead", "job-done"][index], rect, 3.0),
    );
    finish(canvas, height, hover, stage)
}

/// In small type.
fn fitted(text: &str, rect: Rect) -> String {
    clipped(text, (rect.width - 4.0) / 0.88)
}

fn sites(picture: &Sites, campus: &Campus, stage: &Stage) -> Canvas {
    let (mut canvas, words) = (Canvas::default(), stage.words);
    canvas.rect(
        "pool",
        Rect::new(0.0, 2.0, NETWORK, campus.height - 2.0),
        14.0,
    );
    canvas.text(
        "middle small quiet",
        Point(NETWORK / 2.0, 18.0),
        words.get("cluster.wan"),
    );
    for ((index, site), &rect) in (0..).zip(&picture.sites).zip(&campus.sites) {
        let gate = campus.gate(index);
        canvas.line("site-line", Point(NETWORK - 1.0, gate.1), gate);
        for (label, drop) in site.line.iter().zip([-21.0, 21.0]) {
            canvas.text(
                "middle small quiet",
                Point((NETWORK + gate.0) / 2.0, gate.1 + drop),
                words.text(label),
            );
        }
        let state = if site.current {
            "site now"
        } else if site.found {
            "site"
        } else {
            "site unheard"
        };
        canvas.rect(state, rect, 8.0);
        canvas.text(
            "strong",
            Point(rect.x + 8.0, rect.y + 16.0),
            clipped(&words.text(&site.label), 0.85 * rect.width),
        );
    }
    canvas
}

fn routes(picture: &Sites, campus: &Campus) -> Canvas {
    let (mut canvas, [mut shafts, mut heads]) = (Canvas::default(), <[Path; 2]>::default());
    for job in &picture.jobs {
        if let Spot::Between { from, to, .. } = job.spot {
            let [start, out, back, end] = campus.route(from, to);
            shafts.append(&Path::rounded(
                &[start, out, back, end.towards(back, 6.0)],
                8.0,
            ));
            heads.head(back, end, 9.0);
        }
    }
    canvas.path("journey", shafts);
    canvas.path("crosspoint", heads);
    canvas
}

fn host(canvas: &mut Canvas, machine: &Computer, rect: Rect, stage: &Stage) {
    canvas.rect(STATES[machine.state as usize], rect, 5.0);
    let speed = ["×", &number::data(machine.speed)].concat();
    // Its site's name is just above it.
    let name = match machine.name.rsplit_once(' ') {
        Some((_, number)) if text_width(&machine.name) + text_width(&speed) + 10.0 > rect.width => {
            ["#", number].concat()
        }
        _ => machine.name.clone(),
    };
    canvas.text("small strong", Point(rect.x + 5.0, rect.y + 10.0), name);
    canvas.text(
        "end small",
        Point(rect.x + rect.width - 5.0, rect.y + 10.0),
        speed,
    );
    let state = match machine.state {
        State::Idle => stage.words.get("cluster.idle"),
        State::Owner => stage.words.get("cluster.owner"),
        State::Receiving => stage.words.get("cluster.reserved"),
        State::Running => String::new(),
    };
    canvas.text("middle small quiet", rect.centre() + Point(0.0, 6.0), state);
    if machine.current {
        canvas.rect("goal", rect.inset(-2.0), 7.0);
    }
}

fn chip(canvas: &mut Canvas, job: &Job, colour: &str, rect: Rect, campus: &Campus) {
    let (shape, label) = if job.spot == Spot::Done {
        ("job-done ", "middle small")
    } else {
        ("block ", "middle small inverse")
    };
    canvas.rect([shape, colour].concat(), rect, 4.0);
    canvas.text(label, rect.centre(), fitted(&job.name, rect));
    if let Spot::Machine(machine) = job.spot {
        let host = campus.machines[machine as usize];
        let bar = Rect::new(
            host.x + 6.0,
            host.y + host.height - 8.0,
            host.width - 12.0,
            4.0,
        );
        canvas.rect("pool", bar, 2.0);
        canvas.rect(
            ["block ", colour].concat(),
            Rect {
                width: bar.width * f64::from(job.progress),
                ..bar
            },
            2.0,
        );
    }
}
