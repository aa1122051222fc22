//! The legend under an instruction's lanes, and the tooltip over one.

use super::cells;
use super::overflow::{badge, overflow_class};
use super::scene::{LaneId, Scene};
use crate::panels::canvas::{Hover, Legend, Point, Stage, classes};
use lockstep_protocol::simd::Overflow;
use lockstep_protocol::{Msg, msg};

const MOST_DETAILS: usize = 6;

impl Scene<'_> {
    /// The legend has only the looks that the picture uses.
    pub fn legend(&self, stage: &Stage) -> Legend {
        let picture = self.picture;
        let words = stage.words;
        let mut legend = Legend::new(self.layout.height + 3.0, stage.width);
        for &overflow in &[Overflow::Wrapped, Overflow::Saturated] {
            let occurs = picture
                .origins
                .iter()
                .any(|origin| origin.overflow == Some(overflow));
            if occurs && self.has_run() {
                let class = overflow_class(overflow);
                let swatch = legend.entry(words.text(&Msg::within("simd.legend", class)));
                legend
                    .canvas
                    .rect(classes(&["vector-lane", class]), swatch, 2.0);
                badge(&mut legend.canvas, overflow, swatch.centre());
            }
        }
        if picture.control.is_some() {
            legend.patch("vector-lane from-control", words.get("simd.legend.control"));
        }
        if self.has_run() && picture.origins.iter().any(|origin| origin.from.is_empty()) {
            legend.patch("vector-lane constant", words.get("simd.legend.constant"));
        }
        let has_unread =
            |row: usize| (0..self.lanes[row].len()).any(|lane| !self.is_read(row, lane));
        if (0..self.result).any(has_unread) {
            legend.patch("vector-lane unread", words.get("simd.legend.unread"));
        }
        // Flags that come with a result have no row of their own.
        if self.has_run() && !picture.flags.is_empty() && !picture.result.cells.is_empty() {
            let flags: Vec<String> = picture.flags.iter().map(cells::flag_text).collect();
            legend.patch("cell computed", flags.join(", "));
        }
        legend
    }

    /// Gives the lane's value, after those of the lanes that it was made from.
    pub fn hover(&self) -> Option<Hover> {
        let pointed = self.pointed?;
        let detail = |id: LaneId| cells::detail(self.layout.rows[id.row], id.lane);
        let mut details = Vec::new();
        for link in self.links.iter().filter(|link| link.made == pointed) {
            details.push(detail(link.read));
        }
        if details.len() > MOST_DETAILS {
            let count = details.len() - (MOST_DETAILS - 1);
            details.truncate(MOST_DETAILS - 1);
            details.push(msg!("simd.more-lanes", count));
        }
        if self.shows_values(pointed.row) {
            let lane = detail(pointed);
            details.push(if details.is_empty() {
                lane
            } else {
                msg!("simd.gives", lane)
            });
        }
        if let Some(overflow) = self.overflow(pointed) {
            details.push(Msg::within("simd.why", overflow_class(overflow)));
        }
        let rect = self.rect(pointed);
        let aside = Point::new((rect.width / 2.0 - 10.0).min(40.0), 0.0);
        Some(Hover::new(rect.centre() + aside, details))
    }
}
