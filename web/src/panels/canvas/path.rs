//! SVG paths. One path of a thousand shapes is far cheaper to draw than a thousand elements.

use super::{Point, Rect};

/// The distance between stripes, measured along an edge.
const STRIPE_PITCH: f64 = 6.0;

/// Writes a number to a tenth of a pixel. Formatting floats would take most of the time of a large
/// picture.
fn push_coordinate(text: &mut String, value: f64) {
    let tenths = (value * 10.0).round() as i32;
    if tenths < 0 {
        text.push('-');
    }
    let tenths = tenths.unsigned_abs();
    text.push_str(itoa::Buffer::new().format(tenths / 10));
    if !tenths.is_multiple_of(10) {
        text.push('.');
        text.push(char::from(b'0' + (tenths % 10) as u8));
    }
}

pub(super) fn coordinate(value: f64) -> String {
    let mut text = String::new();
    push_coordinate(&mut text, value);
    text
}

#[derive(Clone, Default)]
pub struct Path(String);

impl Path {
    /// Straight lines from each point to the next.
    pub fn through(points: &[Point]) -> Self {
        let mut path = Self::default();
        path.polyline(points);
        path
    }

    /// Straight lines with their corners rounded.
    pub fn rounded(points: &[Point], radius: f64) -> Self {
        let mut path = Self::through(&points[..1]);
        for bend in points.windows(3) {
            let corner = bend[1];
            let leave = |end: Point| corner.towards(end, radius.min(corner.distance(end) / 2.0));
            path.line_to(leave(bend[0]));
            path.quadratic_to(corner, leave(bend[2]));
        }
        path.line_to(points[points.len() - 1]);
        path
    }

    fn command(&mut self, letter: char, points: &[Point]) {
        self.0.push(letter);
        for point in points {
            push_coordinate(&mut self.0, point.x);
            self.0.push(' ');
            push_coordinate(&mut self.0, point.y);
            self.0.push(' ');
        }
    }

    pub fn move_to(&mut self, to: Point) {
        self.command('M', &[to]);
    }

    pub fn line_to(&mut self, to: Point) {
        self.command('L', &[to]);
    }

    pub fn quadratic_to(&mut self, control: Point, to: Point) {
        self.command('Q', &[control, to]);
    }

    pub fn cubic_to(&mut self, first_control: Point, second_control: Point, to: Point) {
        self.command('C', &[first_control, second_control, to]);
    }

    pub fn polyline(&mut self, points: &[Point]) {
        if !points.is_empty() {
            self.command('M', points);
        }
    }

    pub fn line(&mut self, from: Point, to: Point) {
        self.polyline(&[from, to]);
    }

    pub fn horizontal(&mut self, y: f64, left: f64, right: f64) {
        self.line(Point::new(left, y), Point::new(right, y));
    }

    pub fn vertical(&mut self, x: f64, top: f64, bottom: f64) {
        self.line(Point::new(x, top), Point::new(x, bottom));
    }

    /// A line of no length, whose cap makes a dot as wide as the stroke.
    pub fn dot(&mut self, at: Point) {
        self.line(at, at);
    }

    pub fn rect(&mut self, rect: Rect) {
        let Rect { width, height, .. } = rect;
        self.move_to(rect.corner());
        self.command(
            'l',
            &[
                Point::new(width, 0.0),
                Point::new(0.0, height),
                Point::new(-width, 0.0),
            ],
        );
        self.0.push('z');
    }

    pub fn rounded_rect(&mut self, rect: Rect, radius: f64) {
        let radius = radius.min(rect.shorter_side() / 2.0);
        if radius < 1.0 {
            return self.rect(rect);
        }
        let corners = [
            rect.corner(),
            Point::new(rect.right(), rect.y),
            Point::new(rect.right(), rect.bottom()),
            Point::new(rect.x, rect.bottom()),
        ];
        self.move_to(rect.left_middle());
        for (index, &corner) in corners.iter().enumerate() {
            let beside = |turns: usize| corner.towards(corners[(index + turns) % 4], radius);
            self.line_to(beside(3));
            self.quadratic_to(corner, beside(1));
        }
        self.0.push('z');
    }

    /// Diagonal lines across a rectangle.
    pub fn stripes(&mut self, rect: Rect) {
        let mut reach = STRIPE_PITCH;
        while reach < rect.width + rect.height {
            let across = reach.min(rect.width);
            let down = reach.min(rect.height);
            self.line(
                Point::new(rect.x + across, rect.y + reach - across),
                Point::new(rect.x + reach - down, rect.y + down),
            );
            reach += STRIPE_PITCH;
        }
    }

    /// An ×.
    pub fn cross(&mut self, at: Point, arm: f64) {
        self.line(at - Point::new(arm, arm), at + Point::new(arm, arm));
        self.line(at - Point::new(arm, -arm), at + Point::new(arm, -arm));
    }

    /// The open head of an arrow that comes from `from`. It reaches `length` back along the shaft,
    /// and `spread` to each side.
    pub fn chevron(&mut self, from: Point, tip: Point, length: f64, spread: f64) {
        let backwards = tip.towards(from, 1.0) - tip;
        let base = tip + backwards * length;
        let side = backwards.turned() * spread;
        self.polyline(&[base + side, tip, base - side]);
    }

    /// The head of an arrow that comes from `from`, as a triangle to fill.
    pub fn head(&mut self, from: Point, tip: Point, length: f64) {
        self.chevron(from, tip, length, 0.45 * length);
        self.0.push('z');
    }

    /// An S-curve that leaves and arrives vertically.
    pub fn flow(&mut self, from: Point, to: Point) {
        let middle = (from.y + to.y) / 2.0;
        self.move_to(from);
        self.cubic_to(Point::new(from.x, middle), Point::new(to.x, middle), to);
    }

    pub fn append(&mut self, other: &Self) {
        self.0.push_str(&other.0);
    }

    pub(super) fn into_text(self) -> String {
        self.0
    }
}
