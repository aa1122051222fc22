//! An SM's four resources, as pools that fill from the left, a block at a time.

use crate::panels::canvas::{Canvas, Drawing, Legend, Path, Point, Rect, Stage, text_width};
use lockstep_protocol::{Resource, Sm, msg};

/// The room on the right for a refused block to stick out into.
const OVERHANG: f64 = 26.0;
/// The room above a pool, for its name.
const HEADING: f64 = 26.0;

/// A resource, and where it is drawn.
struct Pool<'a> {
    resource: &'a Resource,
    rect: Rect,
}

pub fn draw(sm: &Sm, stage: &Stage) -> Drawing {
    let pitch = ((stage.height - 24.0) / 4.0)
        .min(stage.width / 5.0)
        .clamp(64.0, 112.0);
    let width = stage.width - OVERHANG - 1.0;
    let mut pools = Vec::new();
    for (row, resource) in sm.resources.iter().enumerate() {
        let top = HEADING + pitch * row as f64;
        let rect = Rect::new(1.0, top, width, pitch - HEADING - 12.0);
        pools.push(Pool { resource, rect });
    }
    let is_pointed = |&block: &u32| {
        pools
            .iter()
            .any(|pool| stage.points_at(pool.allocation(block)))
    };
    let hovered = (0..sm.blocks).find(is_pointed);

    let mut canvas = Canvas::default();
    for pool in &pools {
        let mut layer = Canvas::default();
        pool.heading(&mut layer, sm, stage);
        pool.contents(&mut layer, sm);
        if let Some(block) = hovered {
            layer.rect("spotlight", pool.allocation(block), 2.0);
        }
        if sm.refused && pool.resource.allocated > 0.0 {
            pool.refused_block(&mut layer, sm.blocks);
        }
        canvas.layer(layer);
    }
    let mut legend = Legend::new(4.0 * pitch, stage.width);
    legend.patch("block", stage.words.get("sm.used"));
    legend.hatched(stage.words.get("sm.wasted"));
    legend.patch("pool", stage.words.get("sm.free"));
    legend.patch("refused limiting", stage.words.get("sm.refused"));
    let bottom = legend.finish(&mut canvas);
    Drawing::new(canvas, stage.width, bottom + 2.0)
}

impl Pool<'_> {
    fn width_of(&self, amount: f64) -> f64 {
        self.rect.width / self.resource.capacity.max(1.0) * amount
    }

    /// The part of the pool that a block is given.
    fn allocation(&self, block: u32) -> Rect {
        let width = self.width_of(self.resource.allocated);
        self.rect
            .with_x(self.rect.x + width * f64::from(block), width)
    }

    fn heading(&self, canvas: &mut Canvas, sm: &Sm, stage: &Stage) {
        let Self { resource, rect } = self;
        let usage = stage.words.text(&resource.usage);
        let mut name = stage.words.text(&resource.name);
        let mut class = "strong";
        if resource.limiting && sm.refused {
            class = "strong alarm";
            let marked = stage
                .words
                .text(&msg!("sm.limiting", pool = resource.name.clone()));
            if 1.1 * text_width(&marked) + text_width(&usage) < rect.width {
                name = marked;
            }
        }
        let y = rect.y - 12.0;
        canvas.text(class, Point::new(rect.x, y), name);
        canvas.text("end quiet", Point::new(rect.right(), y), usage);
    }

    /// Each block's part, with stripes on what is lost to rounding and on what is stranded.
    fn contents(&self, canvas: &mut Canvas, sm: &Sm) {
        canvas.rect("pool", self.rect, 3.0);
        let stranded = self.width_of(self.resource.stranded);
        canvas.hatch(self.rect.with_x(self.rect.right() - stranded, stranded));

        let mut settled = Canvas::default();
        let mut arriving = Canvas::default();
        let mut numbers = Canvas::default();
        let blocks = if self.resource.allocated > 0.0 {
            sm.blocks
        } else {
            0
        };
        for block in 0..blocks {
            let is_arriving = block + 1 == blocks && !sm.refused;
            let layer = if is_arriving {
                &mut arriving
            } else {
                &mut settled
            };
            let allocation = self.allocation(block);
            let used = allocation.with_width(self.width_of(self.resource.requested));
            let class = if block.is_multiple_of(2) {
                "block"
            } else {
                "block alternate"
            };
            layer.rect(class, used, 0.0);
            layer.hatch(used.with_x(used.right(), allocation.width - used.width));
            let number = (block + 1).to_string();
            if used.width >= text_width(&number) + 2.0 {
                numbers.text("middle inverse", used.centre(), number);
            }
        }
        canvas.layer(settled);
        canvas.group("arriving", arriving);
        canvas.path("gap", self.notches());
        canvas.layer(numbers);
    }

    /// Notches between the slots, which leave the middle clear for the blocks' numbers.
    fn notches(&self) -> Path {
        let Self { resource, rect } = self;
        let mut notches = Path::default();
        let slot_width = rect.width / resource.capacity;
        if !resource.slotted || slot_width < 4.0 {
            return notches;
        }
        let clearance = if resource.allocated <= 1.0 { 0.0 } else { 8.0 };
        let depth = rect.height / 2.0 - clearance;
        for slot in 1..resource.capacity as u32 {
            let x = rect.x + slot_width * f64::from(slot);
            notches.vertical(x, rect.y, rect.y + depth);
            notches.vertical(x, rect.bottom(), rect.bottom() - depth);
        }
        notches
    }

    fn refused_block(&self, canvas: &mut Canvas, block: u32) {
        let wanted = self.allocation(block);
        let room = self.rect.right() + OVERHANG - 2.0 - wanted.x;
        let class = if self.resource.limiting {
            "refused limiting"
        } else {
            "refused"
        };
        canvas.rect(class, wanted.with_width(wanted.width.min(room)), 3.0);
    }
}
