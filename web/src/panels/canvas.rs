//! SVG shapes with classes. The style sheet alone decides how they look.

use std::ops::{Add, Mul, Sub};
use yew::prelude::*;
use yew::virtual_dom::VTag;

/// The height of a line of a picture's text, and the size of its type.
pub const LINE: f64 = 17.0;
const TYPE: f64 = 12.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point(pub f64, pub f64);

impl Point {
    pub fn length(self) -> f64 {
        (self.0 * self.0 + self.1 * self.1).sqrt()
    }

    pub fn towards(self, other: Self, distance: f64) -> Self {
        self + (other - self) * (distance / (other - self).length().max(0.001))
    }

    pub fn between(self, other: Self, share: f64) -> Self {
        self + (other - self) * share
    }

    /// A quarter turn anticlockwise on the screen.
    pub fn turned(self) -> Self {
        Self(self.1, -self.0)
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + other * -1.0
    }
}

impl Mul<f64> for Point {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self(self.0 * factor, self.1 * factor)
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
            centre.0 - width / 2.0,
            centre.1 - height / 2.0,
            width,
            height,
        )
    }

    pub fn centre(self) -> Point {
        Point(self.x + self.width / 2.0, self.y + self.height / 2.0)
    }

    pub fn inset(self, margin: f64) -> Self {
        Self::around(
            self.centre(),
            self.width - 2.0 * margin,
            self.height - 2.0 * margin,
        )
    }

    pub fn holds(self, pointer: Option<Point>) -> bool {
        pointer.is_some_and(|Point(x, y)| {
            (self.x..self.x + self.width).contains(&x)
                && (self.y..self.y + self.height).contains(&y)
        })
    }
}

/// To a tenth of a pixel. Formatting floats would take most of the time of a large picture.
fn push_coordinate(text: &mut String, value: f64) {
    let tenths = (value * 10.0).round() as i32;
    if tenths < 0 {
        text.push('-');
    }
    text.push_str(itoa::Buffer::new().format(tenths.unsigned_abs() / 10));
    if tenths % 10 != 0 {
        text.extend(['.', char::from(b'0' + (tenths.unsigned_abs() % 10) as u8)]);
    }
}

fn coordinate(value: f64) -> String {
    let mut text = String::new();
    push_coordinate(&mut text, value);
    text
}

#[derive(Clone, Default)]
pub struct Path(String);

impl Path {
    pub fn command(&mut self, letter: char, points: &[Point]) {
        self.0.push(letter);
        for value in points.iter().flat_map(|point| [point.0, point.1]) {
            push_coordinate(&mut self.0, value);
            self.0.push(' ');
        }
    }

    pub fn line(&mut self, from: Point, to: Point) {
        self.command('M', &[from, to]);
    }

    pub fn rect(
        &mut self,
        Rect {
            x,
            y,
            width,
            height,
        }: Rect,
    ) {
        self.command('M', &[Point(x, y)]);
        self.command(
            'l',
            &[Point(width, 0.0), Point(0.0, height), Point(-width, 0.0)],
        );
        self.0.push('z');
    }

    pub fn stripes(&mut self, rect: Rect) {
        for reach in (1..)
            .map(|index| 6.0 * f64::from(index))
            .take_while(|reach| *reach < rect.width + rect.height)
        {
            let (across, down) = (reach.min(rect.width), reach.min(rect.height));
            self.line(
                Point(rect.x + across, rect.y + reach - across),
                Point(rect.x + reach - down, rect.y + down),
            );
        }
    }

    /// The head of an arrow that comes from `from`, as a triangle to fill.
    pub fn head(&mut self, from: Point, tip: Point, length: f64) {
        let base = tip.towards(from, length);
        let side = (base - tip).turned() * 0.45;
        self.command('M', &[base + side, tip, base - side]);
        self.0.push('z');
    }

    /// An S-curve that leaves and arrives vertically.
    pub fn flow(&mut self, from: Point, to: Point) {
        let middle = (from.1 + to.1) / 2.0;
        self.command('M', &[from]);
        self.command('C', &[Point(from.0, middle), Point(to.0, middle), to]);
    }

    /// Straight lines with their corners rounded.
    pub fn rounded(points: &[Point], radius: f64) -> Self {
        let mut path = Self::default();
        path.command('M', &points[..1]);
        for corner in points.windows(3) {
            let leave =
                |end: Point| corner[1].towards(end, radius.min((end - corner[1]).length() / 2.0));
            path.command('L', &[leave(corner[0])]);
            path.command('Q', &[corner[1], leave(corner[2])]);
        }
        path.command('L', &points[points.len() - 1..]);
        path
    }

    pub fn append(&mut self, other: &Self) {
        self.0.push_str(&other.0);
    }
}

/// A little more than most system fonts need, so that labels never collide.
pub fn text_width(text: &str) -> f64 {
    let em = |character: char| match character {
        ' ' | '.' | ',' | ':' | 'i' | 'l' | 't' | 'r' | 'f' | '(' | ')' => 0.38,
        '\u{2190}'.. | '%' | 'm' | 'M' | 'W' => 1.0,
        _ => 0.65,
    };
    TYPE * text.chars().map(em).sum::<f64>()
}

#[derive(Clone, Default)]
pub struct Canvas(Vec<Html>);

impl Canvas {
    fn tag(name: &'static str, class: AttrValue, numbers: &[(&'static str, f64)]) -> VTag {
        let mut tag = VTag::new(name);
        tag.add_attribute("class", class);
        numbers
            .iter()
            .for_each(|&(name, value)| tag.add_attribute(name, coordinate(value)));
        tag
    }

    pub fn rect(&mut self, class: impl Into<AttrValue>, rect: Rect, radius: f64) {
        let numbers = [
            ("x", rect.x),
            ("y", rect.y),
            ("width", rect.width),
            ("height", rect.height),
            ("rx", radius),
        ];
        self.0
            .push(Self::tag("rect", class.into(), &numbers).into());
    }

    pub fn circle(&mut self, class: impl Into<AttrValue>, centre: Point, radius: f64) {
        self.0.push(
            Self::tag(
                "circle",
                class.into(),
                &[("cx", centre.0), ("cy", centre.1), ("r", radius)],
            )
            .into(),
        );
    }

    pub fn path(&mut self, class: impl Into<AttrValue>, path: Path) {
        self.path_with(class.into(), path, &[]);
    }

    pub fn path_with(&mut self, class: AttrValue, path: Path, numbers: &[(&'static str, f64)]) {
        let mut tag = Self::tag("path", class, numbers);
        tag.add_attribute("d", path.0);
        self.0.push(tag.into());
    }

    pub fn line(&mut self, class: impl Into<AttrValue>, from: Point, to: Point) {
        let mut path = Path::default();
        path.line(from, to);
        self.path(class, path);
    }

    /// Centred vertically on `at`. Classes `middle` and `end` set the anchor.
    pub fn text(&mut self, class: impl Into<AttrValue>, at: Point, text: String) {
        let mut tag = Self::tag("text", class.into(), &[("x", at.0), ("y", at.1)]);
        tag.add_attribute("dy", ".35em");
        tag.add_child(text.into());
        self.0.push(tag.into());
    }

    /// Adds `layer` as a group. Elements keep their identity within a group; a new `key` restarts its animations.
    pub fn group(&mut self, class: impl Into<AttrValue>, key: u32, layer: Self) {
        let mut tag = Self::tag("g", class.into(), &[]);
        tag.add_children(layer.0);
        tag.key = Some(key.into());
        let mut slot = VTag::new("g");
        slot.add_child(tag.into());
        self.0.push(slot.into());
    }

    /// Stripes, which mean waste wherever they appear.
    pub fn hatch(&mut self, rect: Rect) {
        if rect.width > 0.05 {
            let mut stripes = Path::default();
            stripes.stripes(rect);
            self.rect("waste", rect, 0.0);
            self.path("stripes", stripes);
        }
    }

    /// Entries side by side from `top`, wrapping at `width`. Returns where they end.
    pub fn legend(
        &mut self,
        top: f64,
        width: f64,
        labels: Vec<String>,
        swatch: &dyn Fn(&mut Self, usize, Rect),
    ) -> f64 {
        let mut at = Point(2.0, top + LINE / 2.0);
        for (index, label) in labels.into_iter().enumerate() {
            let length = 26.0 + text_width(&label);
            if at.0 > 2.0 && at.0 + length > width {
                at = Point(2.0, at.1 + LINE);
            }
            swatch(self, index, Rect::new(at.0, at.1 - 5.5, 20.0, 11.0));
            self.text("quiet", at + Point(26.0, 0.0), label);
            at.0 += length + 12.0;
        }
        at.1 + LINE / 2.0
    }

    /// A box of lines, each with its class, next to `at` and within `size`.
    pub fn tooltip(&mut self, at: Point, size: Point, lines: Vec<(&'static str, String)>) {
        let width = 16.0
            + lines
                .iter()
                .map(|(_, line)| text_width(line))
                .fold(0.0, f64::max);
        let height = 8.0 + LINE * lines.len() as f64;
        let x = if at.0 + 14.0 + width < size.0 {
            at.0 + 14.0
        } else {
            (at.0 - 14.0 - width).max(1.0)
        };
        let would_cover = at.1 < height + 13.0 && x + width > at.0 && x < at.0;
        let y = if would_cover {
            at.1 + 18.0
        } else {
            at.1 - height - 12.0
        };
        let y = y.min(size.1 - height - 1.0).max(1.0);
        self.rect("tooltip", Rect::new(x, y, width, height), 6.0);
        for (row, (class, line)) in lines.into_iter().enumerate() {
            self.text(
                class,
                Point(x + 8.0, y + 4.0 + LINE * (row as f64 + 0.5)),
                line,
            );
        }
    }

    pub fn finish(self) -> Html {
        self.0.into_iter().collect()
    }
}
