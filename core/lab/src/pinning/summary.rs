//! The panel that sets the figures of two runs against each other.

use lockstep_protocol::{Arg, Body, Figure, Msg, Panel, Pin, Table, Width, msg};

/// Figures for [`Model::figures`](crate::Model::figures). Each is labelled `pin.figure.<name>`.
pub fn figures(values: Vec<(&str, Arg)>) -> Vec<Figure> {
    let mut figures = Vec::new();
    for (name, value) in values {
        figures.push(Figure::new(value, Msg::within("pin.figure", name)));
    }
    figures
}

/// The value of a figure that a run may lack, such as the distance to a node that is cut off.
pub fn or_dash(value: Option<impl Into<Arg>>) -> Arg {
    value.map_or("–".into(), Into::into)
}

/// One figure in both runs.
struct Pair<'a> {
    label: &'a Msg,
    pinned: &'a Arg,
    now: &'a Arg,
}

impl Pair<'_> {
    /// Now over pinned, unless either is zero or missing.
    fn ratio(&self) -> Option<f64> {
        let ratio = number(self.now)? / number(self.pinned)?;
        (ratio > 0.0 && ratio.is_finite()).then_some(ratio)
    }

    /// The factor is never below 1, since "down 32×" is read more quickly than "0.03125×".
    fn headline(&self) -> Msg {
        match self.ratio() {
            _ if self.pinned == self.now => msg!("pin.same"),
            Some(ratio @ 1.0..) => msg!("pin.up", ratio = rounded(ratio)),
            Some(ratio) => msg!("pin.down", ratio = rounded(1.0 / ratio)),
            None => msg!("pin.to", from = self.pinned.clone(), to = self.now.clone()),
        }
    }
}

fn number(value: &Arg) -> Option<f64> {
    match *value {
        Arg::Number(number) | Arg::Percent(number) => Some(number),
        _ => None,
    }
}

/// Two decimals are enough, unless they would hide the ratio or make it 1.
fn rounded(ratio: f64) -> f64 {
    if ratio < 0.1 || (ratio - 1.0).abs() < 0.01 {
        return ratio;
    }
    (100.0 * ratio).round() / 100.0
}

/// A run that ended in a fault has no figures.
pub fn panel(pinned: Option<Vec<Figure>>, live: Option<Vec<Figure>>) -> Panel {
    let Some(live) = live else {
        return without_figures(msg!("pin.live-fault"));
    };
    let Some(pinned) = pinned else {
        return without_figures(msg!("pin.pinned-fault"));
    };
    let mut pairs = Vec::new();
    for Figure { label, value } in &live {
        if let Some(twin) = pinned.iter().find(|twin| twin.label == *label) {
            pairs.push(Pair {
                label,
                pinned: &twin.value,
                now: value,
            });
        }
    }
    let Some(main) = pairs.first() else {
        return without_figures(msg!("pin.nothing-in-common"));
    };
    let table = Body::Table(table(&pairs));
    Panel {
        headline: Some(main.headline()),
        ..Panel::new(Pin::SUMMARY, main.label.clone(), Width::Full, table)
    }
}

fn without_figures(reason: Msg) -> Panel {
    let notes = vec![reason.into()];
    Panel::of_notes(Pin::SUMMARY, msg!("pin.no-ratio"), Width::Full, notes)
}

/// A column for the main figure, and for each other that differs and is no repeat of the main one.
/// With figures across, the table is low enough to stay in sight over the pictures.
fn table(pairs: &[Pair]) -> Table {
    let mut columns = vec![msg!("pin.run")];
    let mut pinned = vec![Arg::from(msg!("pin.pinned"))];
    let mut now = vec![Arg::from(msg!("pin.now"))];
    let mut ratios = vec![Arg::from(msg!("pin.ratio"))];
    for (index, pair) in pairs.iter().enumerate() {
        let repeats_main = pair.pinned == pairs[0].pinned && pair.now == pairs[0].now;
        if index == 0 || (pair.pinned != pair.now && !repeats_main) {
            columns.push(pair.label.clone());
            pinned.push(pair.pinned.clone());
            now.push(pair.now.clone());
            ratios.push(or_dash(pair.ratio().map(rounded)));
        }
    }
    Table {
        columns,
        rows: vec![pinned, now, ratios],
        row_per_step: false,
    }
}
