//! Icons, as strokes on a 16 × 16 grid.

use yew::prelude::*;

pub const START: &str = "M3.5 3v10M13 3.5v9L6 8z";
pub const BACK: &str = "M10.5 3l-5 5 5 5";
pub const FORWARD: &str = "M5.5 3l5 5-5 5";
pub const END: &str = "M12.5 3v10M3 3.5v9L10 8z";
pub const PLAY: &str = "M4.5 2.8v10.4L13 8z";
pub const PAUSE: &str = "M5.5 3v10M10.5 3v10";
pub const STOP: &str = "M4 4h8v8H4z";
pub const THEME: &str = "M8 2a6 6 0 100 12A6 6 0 008 2v12M8 5h5M8 8h6M8 11h5";
pub const DOWNLOAD: &str = "M8 2.5v8M4.5 7L8 10.5 11.5 7M3 13.5h10";
pub const LINK: &str =
    "M6.5 9.5l3-3M7 4.5l1-1a3.2 3.2 0 014.5 4.5l-1 1M9 11.5l-1 1A3.2 3.2 0 013.5 8l1-1";
pub const CODE: &str = "M5 4.5L1.5 8 5 11.5M11 4.5L14.5 8 11 11.5M9 3L7 13";
pub const SCREEN: &str = "M1.5 2.5h13M2.5 2.5v8h11v-8M8 10.5v1.5l-3 2M8 12l3 2";
pub const PLUS: &str = "M8 3v10M3 8h10";
pub const FOLDER: &str = "M2 3.5h4l1.5 2H14v7H2z";
pub const HISTORY: &str = "M2.3 6.2A6 6 0 112 8.6M2 2.8v3.6h3.6M8 5v3.3l2.2 1.4";
pub const TICK: &str = "M3 8.5l3.5 3.5L13 4.5";
pub const CROSS: &str = "M4 4l8 8M12 4l-8 8";
pub const ALERT: &str = "M8 2l6.5 11.5h-13zM8 6.5v3M8 11.4v.1";
pub const GROW: &str = "M9.5 3H13v3.5M6.5 13H3V9.5M13 3L3 13";
pub const SHRINK: &str = "M13 7H9V3M3 9h4v4M9 7l5-5M7 9l-5 5";
pub const EYE: &str = "M1 8s2.5-4.5 7-4.5S15 8 15 8s-2.5 4.5-7 4.5S1 8 1 8zM8 6.2a1.8 1.8 0 100 3.6 1.8 1.8 0 000-3.6";
pub const MORE: &str = "M2.6 8h.8M7.6 8h.8M12.6 8h.8";
pub const MAGNIFIER: &str = "M7 2.5a4.5 4.5 0 100 9 4.5 4.5 0 000-9M10.3 10.3L14 14";
pub const LOGO: &str = "M1.5 3v10M5.8 3v10M10.2 3v10M14.5 3v10";

pub fn icon(strokes: &'static str) -> Html {
    html!(<svg class="icon" viewBox="0 0 16 16" aria-hidden="true"><path d={strokes} /></svg>)
}

/// A button with a label, and with an icon unless `strokes` is empty. The class `compact` hides
/// the label from sight, and `shrinks` does so on a phone.
pub fn button(
    class: &'static str,
    strokes: &'static str,
    label: String,
    onclick: Callback<MouseEvent>,
) -> Html {
    html! {
        <button type="button" {class} title={label.clone()} {onclick}>
            if !strokes.is_empty() { {icon(strokes)} }
            <span class="label">{label}</span>
        </button>
    }
}
