//! Where the sites, their machines and the jobs go. The wide-area network runs down the left.

use crate::panels::canvas::{Point, Rect, text_width};
use crate::panels::stage::Stage;
use lockstep_protocol::schematics::cluster::{Sites, Spot};

pub const NETWORK: f64 = 44.0;
const LINE_LENGTH: f64 = 72.0;
const PADDING: f64 = 7.0;
const GAP: f64 = 5.0;
const CHIP: f64 = 18.0;
const MACHINE: f64 = 50.0;
/// Of a site's heading, which the first of its jobs share.
const HEADING: f64 = CHIP + GAP;

pub struct Campus {
    pub sites: Vec<Rect>,
    pub machines: Vec<Rect>,
    /// For each job: its place at home, and its place at any other site where it waits.
    pub homes: Vec<Rect>,
    benches: Vec<Rect>,
    pub height: f64,
}

/// Boxes that fill a line and then go on to the next.
struct Shelf {
    next: Point,
    within: (f64, f64),
}

impl Shelf {
    fn put(&mut self, width: f64, height: f64) -> Rect {
        if self.next.0 + width > self.within.1 + 0.5 && self.next.0 > self.within.0 {
            self.next = Point(self.within.0, self.next.1 + height + GAP);
        }
        let rect = Rect::new(self.next.0, self.next.1, width, height);
        self.next.0 += width + GAP;
        rect
    }
}

impl Campus {
    pub fn new(picture: &Sites, stage: &Stage) -> Self {
        let left = NETWORK + LINE_LENGTH;
        let within = (left + PADDING, stage.width - 1.0 - PADDING);
        let widest = picture
            .jobs
            .iter()
            .map(|job| text_width(&job.name))
            .fold(0.0, f64::max);
        let chip = (0.88 * widest + 12.0).clamp(26.0, 70.0);
        let most = (0..picture.sites.len() as u32).map(|site| {
            picture
                .machines
                .iter()
                .filter(|machine| machine.site == site)
                .count()
        });
        let share = (within.1 - within.0 + GAP) / most.fold(1, usize::max) as f64 - GAP;
        let machine = share.clamp(62.0, 112.0).max(chip + 12.0);
        let nowhere = vec![Rect::new(0.0, 0.0, chip, CHIP); picture.jobs.len()];
        let mut campus = Self {
            sites: Vec::new(),
            machines: Vec::new(),
            homes: nowhere.clone(),
            benches: nowhere,
            height: 0.0,
        };
        let spacing = ((stage.height - 70.0) / picture.sites.len() as f64 - 90.0).clamp(8.0, 16.0);
        for (index, site) in (0..).zip(&picture.sites) {
            let top = campus.height + if index == 0 { 2.0 } else { spacing };
            let label = text_width(&stage.words.text(&site.label)) * 1.1 + GAP;
            let mut shelf = Shelf {
                next: Point(within.0 + label, top + PADDING),
                within,
            };
            for (job, _) in picture
                .jobs
                .iter()
                .enumerate()
                .filter(|(_, job)| job.home == index)
            {
                campus.homes[job] = shelf.put(chip, CHIP);
            }
            for (job, _) in picture
                .jobs
                .iter()
                .enumerate()
                .filter(|(_, job)| job.home != index && job.spot == Spot::Waiting(index))
            {
                campus.benches[job] = shelf.put(chip, CHIP);
            }
            shelf.next = Point(within.0, shelf.next.1 + HEADING);
            let here = picture
                .machines
                .iter()
                .filter(|machine| machine.site == index);
            campus
                .machines
                .extend(here.map(|_| shelf.put(machine, MACHINE)));
            campus.height = shelf.next.1 + MACHINE + PADDING;
            campus.sites.push(Rect::new(
                left,
                top,
                stage.width - 1.0 - left,
                campus.height - top,
            ));
        }
        campus
    }

    /// Where a site's line leaves it.
    pub fn gate(&self, site: u32) -> Point {
        let rect = self.sites[site as usize];
        Point(rect.x, rect.centre().1)
    }

    /// Transfers from different sites take different lanes of the network.
    pub fn route(&self, from: u32, to: u32) -> [Point; 4] {
        let lane = NETWORK * (0.3 + 0.4 * f64::from(from) / (self.sites.len() - 1).max(1) as f64);
        let [start, end] = [
            self.gate(from) + Point(0.0, -4.0),
            self.gate(to) + Point(0.0, 4.0),
        ];
        [start, Point(lane, start.1), Point(lane, end.1), end]
    }

    /// Where a job's chip is, if it is at `spot`.
    pub fn chip(&self, job: usize, spot: Spot) -> Rect {
        let home = self.homes[job];
        let centre = match spot {
            Spot::Done => return home,
            Spot::Waiting(site) if self.sites[site as usize].holds(Some(home.centre())) => {
                return home;
            }
            Spot::Waiting(site)
                if self.sites[site as usize].holds(Some(self.benches[job].centre())) =>
            {
                return self.benches[job];
            }
            Spot::Waiting(site) => self.sites[site as usize].centre(),
            Spot::Machine(machine) => self.machines[machine as usize].centre() + Point(0.0, 4.0),
            Spot::Between { from, to, share } => {
                let route = self.route(from, to);
                let lengths = [0, 1, 2].map(|leg| (route[leg + 1] - route[leg]).length());
                let clear = home.width / 2.0 + 3.0;
                let (mut gone, mut leg) = (
                    clear + (lengths.iter().sum::<f64>() - 2.0 * clear - 8.0) * f64::from(share),
                    0,
                );
                while leg < 2 && gone > lengths[leg] {
                    (gone, leg) = (gone - lengths[leg], leg + 1);
                }
                let at = route[leg].towards(route[leg + 1], gone);
                Point(at.0.max(home.width / 2.0), at.1)
            }
        };
        Rect::around(centre, home.width, home.height)
    }
}
