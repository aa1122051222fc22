//! A grid's sites and machines, with the jobs on their way between them. A click on a machine calls
//! its owner back.

use super::campus::{Campus, NETWORK_WIDTH};
use crate::panels::canvas::{
    Canvas, Drawing, Hover, Legend, Path, Point, Rect, Stage, classes, clipped, owner_class,
    text_width,
};
use lockstep_protocol::cluster::{Computer, Job, Location, Sites, State};
use lockstep_protocol::{Edit, msg, number};

pub fn draw(picture: &Sites, stage: &Stage) -> Drawing {
    let campus = Campus::new(picture, stage);
    let mut canvas = Canvas::default();
    canvas.layer(sites(picture, &campus, stage));
    routes(&mut canvas, picture, &campus);

    let mut hover = None;
    let mut hosts = Canvas::default();
    for (machine, &rect) in picture.machines.iter().zip(&campus.machines) {
        host(&mut hosts, machine, rect, stage);
        if stage.points_at(rect) {
            hover = Some(describe(picture, machine, rect.centre()));
        }
    }
    canvas.layer(hosts);
    jobs(&mut canvas, picture, &campus, &mut hover, stage);

    let mut legend = Legend::new(campus.height + 7.0, stage.width);
    legend.patch("block", stage.words.get("cluster.legend.job"));
    legend.patch("cell ahead", stage.words.get("cluster.legend.away"));
    legend.patch("job-done", stage.words.get("cluster.legend.done"));
    let bottom = legend.finish(&mut canvas);
    stage.finish(canvas, bottom, hover)
}

fn describe(picture: &Sites, machine: &Computer, at: Point) -> Hover {
    let mut hover = Hover::new(at, vec![machine.detail.clone()]);
    if let Some(visit) = &machine.visit {
        let visits = [&picture.visits, "\n", visit].concat();
        hover.details.push(msg!("cluster.click.owner"));
        hover.edits = vec![
            Edit::set(Sites::VISITS, visits.trim_start()),
            picture.jump.clone(),
        ];
    }
    hover
}

fn sites(picture: &Sites, campus: &Campus, stage: &Stage) -> Canvas {
    let words = stage.words;
    let mut canvas = Canvas::default();
    canvas.rect(
        "pool",
        Rect::new(0.0, 2.0, NETWORK_WIDTH, campus.height - 2.0),
        14.0,
    );
    canvas.text(
        "middle small quiet",
        Point::new(NETWORK_WIDTH / 2.0, 18.0),
        words.get("cluster.wan"),
    );
    for (site, &rect) in picture.sites.iter().zip(&campus.sites) {
        let gate = rect.left_middle();
        canvas.line("site-line", Point::new(NETWORK_WIDTH - 1.0, gate.y), gate);
        let [bandwidth, latency] = &site.line;
        let x = (NETWORK_WIDTH + gate.x) / 2.0;
        canvas.text(
            "middle small quiet",
            Point::new(x, gate.y - 21.0),
            words.text(bandwidth),
        );
        canvas.text(
            "middle small quiet",
            Point::new(x, gate.y + 21.0),
            words.text(latency),
        );

        let class = if site.current {
            "site now"
        } else if site.found {
            "site"
        } else {
            "site unheard"
        };
        canvas.rect(class, rect, 8.0);
        let name = clipped(&words.text(&site.label), 0.85 * rect.width);
        canvas.text("strong", rect.corner() + Point::new(8.0, 16.0), name);
    }
    canvas
}

/// An arrow for each transfer that is under way.
fn routes(canvas: &mut Canvas, picture: &Sites, campus: &Campus) {
    let mut shafts = Path::default();
    let mut heads = Path::default();
    for job in &picture.jobs {
        if let Location::Between { from, to, .. } = job.location {
            let [start, out, back, tip] = campus.route(from, to);
            shafts.append(&Path::rounded(
                &[start, out, back, tip.towards(back, 6.0)],
                8.0,
            ));
            heads.head(back, tip, 9.0);
        }
    }
    canvas.path("journey", shafts);
    canvas.path("crosspoint", heads);
}

fn host(canvas: &mut Canvas, machine: &Computer, rect: Rect, stage: &Stage) {
    let (class, state) = match machine.state {
        State::Idle => ("host", Some("cluster.idle")),
        State::Owner => ("host is-masked", Some("cluster.owner")),
        State::Receiving => ("host is-moving", Some("cluster.reserved")),
        State::Running => ("host running", None),
    };
    canvas.rect(class, rect, 5.0);
    let speed = ["×", &number::data(machine.speed)].concat();
    let is_tight = text_width(&machine.name) + text_width(&speed) + 10.0 > rect.width;
    // The number alone will do, since the site's name is just above it.
    let name = match machine.name.rsplit_once(' ') {
        Some((_, number)) if is_tight => ["#", number].concat(),
        _ => machine.name.clone(),
    };
    let y = rect.y + 10.0;
    canvas.text("small strong", Point::new(rect.x + 5.0, y), name);
    canvas.text("end small", Point::new(rect.right() - 5.0, y), speed);
    let state = state.map(|key| stage.words.get(key)).unwrap_or_default();
    canvas.text(
        "middle small quiet",
        rect.centre() + Point::new(0.0, 6.0),
        state,
    );
    if machine.current {
        canvas.rect("goal", rect.inset(-2.0), 7.0);
    }
}

/// Draws each job where it is, and an outline at its home if it is away.
fn jobs(
    canvas: &mut Canvas,
    picture: &Sites,
    campus: &Campus,
    hover: &mut Option<Hover>,
    stage: &Stage,
) {
    let mut still = Canvas::default();
    let mut moving = Canvas::default();
    for (index, job) in picture.jobs.iter().enumerate() {
        let rect = campus.chip(index, job.location);
        let home = campus.homes[index];
        let colour = owner_class(index as u32);
        if rect.centre() != home.centre() {
            still.rect("cell ahead", home, 4.0);
            still.text("middle small quiet", home.centre(), fitted_name(job, home));
        }
        match job.came_from {
            Some(earlier) => {
                let mut piece = Canvas::default();
                chip(&mut piece, job, colour, rect, campus);
                moving.slide(campus.way(index, earlier, job.location), piece);
            }
            None => chip(&mut still, job, colour, rect, campus),
        }
        if let Some(at) = stage.pointer_in(rect).or(stage.pointer_in(home)) {
            let hover = hover.get_or_insert(Hover::new(at, Vec::new()));
            hover.details.insert(0, job.detail.clone());
            still.rect("spotlight", rect.inset(-2.0), 5.0);
        }
    }
    canvas.layer(still);
    canvas.layer(moving);
}

/// Returns as much of a job's name as fits in small type.
fn fitted_name(job: &Job, chip: Rect) -> String {
    clipped(&job.name, (chip.width - 4.0) / 0.88)
}

/// A job on a machine has a bar under it for its progress.
fn chip(canvas: &mut Canvas, job: &Job, colour: &str, rect: Rect, campus: &Campus) {
    let (shape, ink) = match job.location {
        Location::Done => ("job-done", "middle small"),
        _ => ("block", "middle small inverse"),
    };
    canvas.rect(classes(&[shape, colour]), rect, 4.0);
    canvas.text(ink, rect.centre(), fitted_name(job, rect));
    if let Location::Machine(machine) = job.location {
        let host = campus.machines[machine as usize];
        let bar = Rect::new(host.x + 6.0, host.bottom() - 8.0, host.width - 12.0, 4.0);
        let done = bar.with_width(bar.width * f64::from(job.progress));
        canvas.rect("pool", bar, 2.0);
        canvas.rect(classes(&["block", colour]), done, 2.0);
    }
}
