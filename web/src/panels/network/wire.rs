//! The shapes that a link can have.

use crate::panels::canvas::{Path, Point};

pub enum Wire {
    Straight {
        from: Point,
        to: Point,
    },
    Bent {
        from: Point,
        control: Point,
        to: Point,
    },
    /// The corners of a wire from one edge of a grid to the other. At rest only its two stubs are
    /// drawn.
    Around([Point; 6]),
}

/// The start of a wire that wraps around, from its node outwards.
pub struct Stub {
    node: Point,
    tip: Point,
}

impl Stub {
    fn new(node: Point, first_corner: Point) -> Self {
        Self {
            node,
            tip: node.between(first_corner, 0.52),
        }
    }

    /// Where the number of the node at the wire's other end goes.
    pub fn label_place(&self) -> Point {
        self.tip.towards(self.node, -8.0)
    }
}

impl Wire {
    /// Adds the whole wire, as a word travels it.
    pub fn trace(&self, path: &mut Path) {
        match *self {
            Self::Straight { from, to } => path.line(from, to),
            Self::Bent { from, control, to } => {
                path.move_to(from);
                path.quadratic_to(control, to);
            }
            Self::Around(ref corners) => path.append(&Path::rounded(corners, 12.0)),
        }
    }

    pub fn stubs(&self) -> Option<[Stub; 2]> {
        let Self::Around([from, out, .., back, to]) = *self else {
            return None;
        };
        Some([Stub::new(from, out), Stub::new(to, back)])
    }

    /// Adds the wire as it is at rest.
    pub fn outline(&self, path: &mut Path) {
        let Some(stubs) = self.stubs() else {
            return self.trace(path);
        };
        for stub in &stubs {
            path.line(stub.node, stub.tip);
        }
    }

    /// Adds an × at the wire's middle, or one at the end of each stub.
    pub fn cross_out(&self, path: &mut Path) {
        path.cross(self.point(0.5), 4.5);
        if matches!(self, Self::Around(_)) {
            path.cross(self.point(0.5001), 4.5);
        }
    }

    /// The point at this share of the way. For a wire that wraps around, the halves are its stubs.
    pub fn point(&self, share: f64) -> Point {
        match *self {
            Self::Straight { from, to } => from.between(to, share),
            Self::Bent { from, control, to } => {
                let early = from.between(control, share);
                early.between(control.between(to, share), share)
            }
            Self::Around([from, out, ..]) if share <= 0.5 => from.between(out, 1.3 * share),
            Self::Around([.., back, to]) => to.between(back, 1.3 * (1.0 - share)),
        }
    }

    /// The wire's ends are left out, since they are shared with other wires.
    pub fn distance_to(&self, point: Point) -> f64 {
        const SAMPLES: i32 = 32;
        let mut least = f64::MAX;
        for sample in 3..SAMPLES - 2 {
            let share = f64::from(sample) / f64::from(SAMPLES);
            least = least.min(self.point(share).distance(point));
        }
        least
    }
}
