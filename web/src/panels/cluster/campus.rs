//! Where the sites, their machines and the jobs go. The wide-area network runs down the left.

use crate::panels::canvas::{Path, Point, Rect, Stage, small_width, widest};
use lockstep_protocol::cluster::{Location, Sites};

pub const NETWORK_WIDTH: f64 = 44.0;
/// The sites' left edge, after the network and their lines to it.
const LEFT: f64 = NETWORK_WIDTH + 72.0;
const PADDING: f64 = 7.0;
const GAP: f64 = 5.0;
const CHIP_HEIGHT: f64 = 18.0;
const MACHINE_HEIGHT: f64 = 50.0;

pub struct Campus {
    pub sites: Vec<Rect>,
    pub machines: Vec<Rect>,
    /// Each job's place at its own site.
    pub homes: Vec<Rect>,
    /// Each job's place at another site, if it is waiting there.
    benches: Vec<Rect>,
    pub height: f64,
}

/// Boxes that fill a line and then go on to the next.
struct Shelf {
    next: Point,
    right: f64,
}

impl Shelf {
    const START: f64 = LEFT + PADDING;

    fn new_line(&mut self, height: f64) {
        self.next = Point::new(Self::START, self.next.y + height + GAP);
    }

    fn put(&mut self, width: f64, height: f64) -> Rect {
        if self.next.x + width > self.right + 0.5 && self.next.x > Self::START {
            self.new_line(height);
        }
        let rect = Rect::new(self.next.x, self.next.y, width, height);
        self.next.x += width + GAP;
        rect
    }
}

fn machines_at(picture: &Sites, site: u32) -> usize {
    let machines = picture.machines.iter();
    machines.filter(|machine| machine.site == site).count()
}

impl Campus {
    pub fn new(picture: &Sites, stage: &Stage) -> Self {
        let right = stage.width - 1.0 - PADDING;
        let name_width = widest(&picture.jobs, |job| small_width(&job.name));
        let chip_width = (name_width + 12.0).clamp(26.0, 70.0);
        let sites = 0..picture.sites.len() as u32;
        let most_machines = sites
            .map(|site| machines_at(picture, site))
            .fold(1, usize::max);
        let even_width = (right - Shelf::START + GAP) / most_machines as f64 - GAP;
        let machine_width = even_width.clamp(62.0, 112.0).max(chip_width + 12.0);
        let spacing = ((stage.height - 70.0) / picture.sites.len() as f64 - 90.0).clamp(8.0, 16.0);

        let unplaced = Rect::new(0.0, 0.0, chip_width, CHIP_HEIGHT);
        let mut campus = Self {
            sites: Vec::new(),
            machines: Vec::new(),
            homes: vec![unplaced; picture.jobs.len()],
            benches: vec![unplaced; picture.jobs.len()],
            height: 0.0,
        };
        for (index, site) in (0..).zip(&picture.sites) {
            let top = campus.height + if index == 0 { 2.0 } else { spacing };
            // The first jobs share a line with the site's name.
            let after_name = Shelf::START + 1.1 * stage.measure(&site.label) + GAP;
            let mut shelf = Shelf {
                next: Point::new(after_name, top + PADDING),
                right,
            };
            for (job, home) in picture.jobs.iter().zip(&mut campus.homes) {
                if job.home == index {
                    *home = shelf.put(chip_width, CHIP_HEIGHT);
                }
            }
            for (job, bench) in picture.jobs.iter().zip(&mut campus.benches) {
                if job.home != index && job.location == Location::Waiting(index) {
                    *bench = shelf.put(chip_width, CHIP_HEIGHT);
                }
            }
            shelf.new_line(CHIP_HEIGHT);
            for _ in 0..machines_at(picture, index) {
                campus
                    .machines
                    .push(shelf.put(machine_width, MACHINE_HEIGHT));
            }
            campus.height = shelf.next.y + MACHINE_HEIGHT + PADDING;
            let width = stage.width - 1.0 - LEFT;
            campus
                .sites
                .push(Rect::new(LEFT, top, width, campus.height - top));
        }
        campus
    }

    /// Where a site's line leaves it.
    pub fn gate(&self, site: u32) -> Point {
        self.sites[site as usize].left_middle()
    }

    /// Transfers from different sites take different lanes of the network.
    pub fn route(&self, from: u32, to: u32) -> [Point; 4] {
        let last_site = (self.sites.len() - 1).max(1) as f64;
        let lane = NETWORK_WIDTH * (0.3 + 0.4 * f64::from(from) / last_site);
        let start = self.gate(from) - Point::new(0.0, 4.0);
        let end = self.gate(to) + Point::new(0.0, 4.0);
        [
            start,
            Point::new(lane, start.y),
            Point::new(lane, end.y),
            end,
        ]
    }

    /// Where a job's chip is, if it is at `location`.
    pub fn chip(&self, job: usize, location: Location) -> Rect {
        let home = self.homes[job];
        let bench = self.benches[job];
        let centre = match location {
            Location::Done => return home,
            Location::Waiting(site) => match self.sites[site as usize] {
                site if site.contains(home.centre()) => return home,
                site if site.contains(bench.centre()) => return bench,
                site => site.centre(),
            },
            Location::Machine(machine) => {
                self.machines[machine as usize].centre() + Point::new(0.0, 4.0)
            }
            Location::Between { from, to, share } => {
                along(&self.route(from, to), share.into(), home.width).at
            }
        };
        Rect::around(centre, home.width, home.height)
    }

    /// The way of a job's chip from one place to the next, along the route that it is on at either.
    pub fn way(&self, job: usize, before: Location, after: Location) -> Path {
        let mut corners = vec![self.chip(job, before).centre()];
        if let (Location::Between { from, to, .. }, _) | (_, Location::Between { from, to, .. }) =
            (before, after)
        {
            let route = self.route(from, to);
            let corners_passed = |location, elsewhere: usize| match location {
                Location::Between { share, .. } => {
                    along(&route, share.into(), self.homes[job].width).leg + 1
                }
                _ => elsewhere,
            };
            let passed = corners_passed(before, 0)..corners_passed(after, route.len());
            corners.extend_from_slice(route.get(passed).unwrap_or_default());
        }
        corners.push(self.chip(job, after).centre());
        Path::through(&corners)
    }
}

/// A point on a route, and which of the route's three legs it is on.
struct Progress {
    at: Point,
    leg: usize,
}

/// The centre of a chip that is this share of the way along a route. It keeps clear of both sites,
/// and of the arrow's head.
fn along(route: &[Point; 4], share: f64, chip_width: f64) -> Progress {
    let leg_length = |leg: usize| route[leg].distance(route[leg + 1]);
    let clearance = chip_width / 2.0 + 3.0;
    let length = leg_length(0) + leg_length(1) + leg_length(2);
    let mut gone = clearance + (length - 2.0 * clearance - 8.0) * share;
    let mut leg = 0;
    while leg < 2 && gone > leg_length(leg) {
        gone -= leg_length(leg);
        leg += 1;
    }
    let Point { x, y } = route[leg].towards(route[leg + 1], gone);
    Progress {
        at: Point::new(x.max(chip_width / 2.0), y),
        leg,
    }
}
