//! Points and rectangles, in pixels from the top left.

use std::ops::{Add, Mul, Sub};

/// A place, an offset or a size.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

impl Point {
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    pub fn length(self) -> f64 {
        (self.x * self.x + self.y * self.y).sqrt()
    }

    pub fn distance(self, other: Self) -> f64 {
        (self - other).length()
    }

    /// The point that is `distance` pixels from this one, in the direction of `other`.
    pub fn towards(self, other: Self, distance: f64) -> Self {
        self.between(other, distance / self.distance(other).max(0.001))
    }

    /// The point that is this share of the way to `other`.
    pub fn between(self, other: Self, share: f64) -> Self {
        self + (other - self) * share
    }

    /// A quarter turn anticlockwise on the screen.
    pub fn turned(self) -> Self {
        Self::new(self.y, -self.x)
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Point {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

#[derive(Clone, Copy)]
pub struct Rect {
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
}

impl Rect {
    /// A negative width or height counts as 0.
    pub fn new(x: f64, y: f64, width: f64, height: f64) -> Self {
        Self {
            x,
            y,
            width: width.max(0.0),
            height: height.max(0.0),
        }
    }

    pub fn around(centre: Point, width: f64, height: f64) -> Self {
        Self::new(
            centre.x - width / 2.0,
            centre.y - height / 2.0,
            width,
            height,
        )
    }

    pub fn right(&self) -> f64 {
        self.x + self.width
    }

    pub fn bottom(&self) -> f64 {
        self.y + self.height
    }

    pub fn corner(&self) -> Point {
        Point::new(self.x, self.y)
    }

    pub fn centre(&self) -> Point {
        Point::new(self.x + self.width / 2.0, self.y + self.height / 2.0)
    }

    pub fn left_middle(&self) -> Point {
        Point::new(self.x, self.centre().y)
    }

    pub fn right_middle(&self) -> Point {
        Point::new(self.right(), self.centre().y)
    }

    pub fn with_width(&self, width: f64) -> Self {
        Self { width, ..*self }
    }

    /// The rectangle at the same height, between other sides.
    pub fn with_x(&self, x: f64, width: f64) -> Self {
        Self { x, width, ..*self }
    }

    /// The rectangle between the same sides, at another height.
    pub fn with_y(&self, y: f64, height: f64) -> Self {
        Self { y, height, ..*self }
    }

    /// The rectangle with a margin taken off all round, or added if it is negative.
    pub fn inset(&self, margin: f64) -> Self {
        let less = 2.0 * margin;
        Self::around(self.centre(), self.width - less, self.height - less)
    }

    pub fn shorter_side(&self) -> f64 {
        self.width.min(self.height)
    }

    pub fn contains(&self, Point { x, y }: Point) -> bool {
        (self.x..self.right()).contains(&x) && (self.y..self.bottom()).contains(&y)
    }

    /// The cell at `index` of a grid that starts with this one, and is filled row by row.
    pub fn in_grid(&self, index: usize, columns: usize) -> Self {
        let x = self.x + self.width * (index % columns) as f64;
        let y = self.y + self.height * (index / columns) as f64;
        Self { x, y, ..*self }
    }
}
