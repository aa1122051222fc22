//! What pictures are drawn with: SVG shapes with classes. The style sheet decides how they look.

mod geometry;
mod hover;
mod legend;
mod marks;
mod motion;
mod path;
mod stage;
mod text;

pub use geometry::{Point, Rect};
pub use hover::{Hover, Nearest};
pub use legend::{Legend, heat_scale};
pub use marks::{Looks, OWNER_COLOURS, heat_class, heat_of, mark_class, owner_class, tone_class};
pub use path::Path;
pub use stage::{Drawing, Stage};
pub use text::{LINE, clipped, label_stride, small_width, text_width, widest, wrapped};

use path::coordinate;
use yew::prelude::*;
use yew::virtual_dom::VTag;

/// Several classes as one attribute.
pub fn classes(names: &[&str]) -> String {
    let mut all = String::new();
    for name in names {
        if !all.is_empty() && !name.is_empty() {
            all.push(' ');
        }
        all.push_str(name);
    }
    all
}

/// The class if the condition holds, and otherwise none.
pub fn class_if(condition: bool, class: &'static str) -> &'static str {
    if condition { class } else { "" }
}

/// Shapes, in the order of painting.
#[derive(Clone, Default)]
pub struct Canvas(Vec<Html>);

fn element(name: &'static str, class: AttrValue, numbers: &[(&'static str, f64)]) -> VTag {
    let mut tag = VTag::new(name);
    tag.add_attribute("class", class);
    for &(name, value) in numbers {
        tag.add_attribute(name, coordinate(value));
    }
    tag
}

impl Canvas {
    fn push(&mut self, tag: VTag) {
        self.0.push(tag.into());
    }

    pub fn rect(&mut self, class: impl Into<AttrValue>, rect: Rect, radius: f64) {
        let numbers = [
            ("x", rect.x),
            ("y", rect.y),
            ("width", rect.width),
            ("height", rect.height),
            ("rx", radius),
        ];
        self.push(element("rect", class.into(), &numbers));
    }

    pub fn circle(&mut self, class: impl Into<AttrValue>, centre: Point, radius: f64) {
        let numbers = [("cx", centre.x), ("cy", centre.y), ("r", radius)];
        self.push(element("circle", class.into(), &numbers));
    }

    pub fn line(&mut self, class: impl Into<AttrValue>, from: Point, to: Point) {
        self.path(class, Path::through(&[from, to]));
    }

    pub fn path(&mut self, class: impl Into<AttrValue>, path: Path) {
        self.path_with(class.into(), path, &[]);
    }

    /// A path whose thickness depends on the layout, so that the style sheet cannot give it.
    pub fn stroke(&mut self, class: impl Into<AttrValue>, path: Path, width: f64) {
        self.path_with(class.into(), path, &[("stroke-width", width)]);
    }

    pub fn path_with(&mut self, class: AttrValue, path: Path, numbers: &[(&'static str, f64)]) {
        let mut tag = element("path", class, numbers);
        tag.add_attribute("d", path.into_text());
        self.push(tag);
    }

    /// Text that is centred vertically on `at`. The classes `middle` and `end` set its anchor.
    pub fn text(&mut self, class: impl Into<AttrValue>, at: Point, text: String) {
        let mut tag = element("text", class.into(), &[("x", at.x), ("y", at.y)]);
        tag.add_attribute("dy", ".35em");
        tag.add_child(text.into());
        self.push(tag);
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

    /// Adds shapes as one element. Yew matches elements by their position, so shapes whose number
    /// varies go in a layer, where they do not displace those that follow.
    pub fn layer(&mut self, layer: Self) {
        let mut tag = VTag::new("g");
        tag.add_children(layer.0);
        self.push(tag);
    }

    /// Adds a layer with a class. After a step forward, one of the class `landing` is faint until
    /// the data arrives, and one of the class `arriving` comes in from the right.
    pub fn group(&mut self, class: impl Into<AttrValue>, layer: Self) {
        let mut tag = element("g", class.into(), &[]);
        tag.add_children(layer.0);
        self.push(tag);
    }

    /// Adds a layer that is made anew when its key changes, which restarts its style's animation.
    pub fn keyed_group(&mut self, class: &'static str, key: u32, layer: Self) {
        let mut tag = element("g", class.into(), &[]);
        tag.add_children(layer.0);
        tag.key = Some(key.into());
        self.layer(Self(vec![tag.into()]));
    }

    pub fn into_html(self) -> Html {
        self.0.into_iter().collect()
    }
}
