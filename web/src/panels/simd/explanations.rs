//! The legend under an instruction's lanes, and the tooltip over one.

use super::cells;
use super::overflow::{badge, overflow_class};
use super::scene::Scene;
use crate::panels::canvas::{Canvas, Point};
use crate::panels::hover::Hover;
use crate::panels::stage::Stage;
use lockstep_protocol::simd::Overflow;
use lockstep_protocol::{Msg, msg};

const MOST_DETAILS: usize = 6;

impl Scene<'_> {
    /// Returns where it ends.
    pub fn legend(&self, canvas: &mut Canvas, stage: &Stage) -> f64 {
        let (picture, mut layer) = (self.picture, Canvas::default());
        let overflows = |kind| {
            picture
                .origins
                .iter()
                .any(|origin| origin.overflow == Some(kind))
                && self.has_run()
        };
        let has_unread = (0..self.result)
            .any(|row| (0..self.lanes[row].len()).any(|lane| !self.is_read(row, lane)));
        let has_constant =
            self.has_run() && picture.origins.iter().any(|origin| origin.from.is_empty());
        let set = picture
            .flags
            .iter()
            .map(|(name, set)| format!("{name} = {}", u8::from(*set)));
        let mut entries = vec![
            (
                overflows(Overflow::Wrapped),
                "vector-lane wrapped",
                Some(Overflow::Wrapped),
                msg!("simd.legend.wrapped"),
            ),
            (
                overflows(Overflow::Saturated),
                "vector-lane saturated",
                Some(Overflow::Saturated),
                msg!("simd.legend.saturated"),
            ),
            (
                picture.control.is_some(),
                "vector-lane from-control",
                None,
                msg!("simd.legend.control"),
            ),
            (
                has_constant,
                "vector-lane constant",
                None,
                msg!("simd.legend.constant"),
            ),
            (
                has_unread,
                "vector-lane unread",
                None,
                msg!("simd.legend.unread"),
            ),
            (
                self.has_run() && !picture.flags.is_empty() && !picture.result.cells.is_empty(),
                "cell computed",
                None,
                Msg::plain(set.collect::<Vec<_>>().join(", ")),
            ),
        ];
        entries.retain(|entry| entry.0);
        let labels = entries
            .iter()
            .map(|entry| stage.words.text(&entry.3))
            .collect();
        let end = layer.legend(
            self.layout.height + 3.0,
            stage.width,
            labels,
            &|canvas, index, rect| {
                canvas.rect(entries[index].1, rect, 2.0);
                entries[index]
                    .2
                    .into_iter()
                    .for_each(|overflow| badge(canvas, overflow, rect.centre()));
            },
        );
        canvas.group("", 0, layer);
        end
    }

    pub fn hover(&self) -> Option<Hover> {
        let (row, lane) = self.pointed?;
        let detail = |row: usize, lane: usize| cells::detail(self.layout.rows[row], lane);
        let mut details: Vec<Msg> = self
            .links()
            .filter(|link| (self.result, link.0) == (row, lane))
            .map(|link| detail(link.1, link.2))
            .collect();
        if details.len() > MOST_DETAILS {
            let count = details.split_off(MOST_DETAILS - 1).len();
            details.push(msg!("simd.more-lanes", count));
        }
        if row < self.result || self.has_run() {
            details.push(if details.is_empty() {
                detail(row, lane)
            } else {
                msg!("simd.gives", lane = detail(row, lane))
            });
        }
        let overflow = self
            .picture
            .origins
            .get(lane)
            .and_then(|origin| origin.overflow);
        let overflow = overflow.filter(|_| row == self.result && self.has_run());
        details.extend(overflow.map(|overflow| Msg::within("simd.why", overflow_class(overflow))));
        let rect = self.lanes[row][lane];
        Some(Hover {
            at: rect.centre() + Point((rect.width / 2.0 - 10.0).min(40.0), 0.0),
            details,
            edits: Vec::new(),
        })
    }
}
