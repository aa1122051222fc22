//! Which module shows which kind of body.

use super::props::Props;
use super::stage::{Drawing, Stage};
use lockstep_protocol::Body;
use yew::prelude::*;

/// `None` for a body that is [`written`].
pub fn drawn(body: &Body, stage: &Stage) -> Option<Drawing> {
    Some(match body {
        Body::Network(network) => super::network::draw(network, stage),
        Body::Sm(sm) => super::sm::draw(sm, stage),
        Body::Tree(tree) => super::tree::draw(tree, stage),
        Body::Bars(bars) => super::bars::draw(bars, stage),
        Body::SpaceTime(diagram) => super::space_time::draw(diagram, stage),
        Body::Chart(chart) => super::chart::draw(chart, stage),
        Body::Schematic(picture) => super::schematics::draw(picture, stage),
        Body::Simd(picture) => super::simd::draw(picture, stage)?,
        Body::Timelines(picture) => super::timelines::draw(picture, stage),
        Body::Model(picture) => super::models::draw(picture, stage)?,
        Body::MapReduce(picture) => super::mapreduce::draw(picture, stage),
        Body::Diagram(picture) => super::diagrams::draw(picture, stage),
        Body::Gpu(picture) => super::gpu::draw(picture, stage),
        Body::Variables(_) | Body::Output(_) => return None,
        Body::Comparison(_) => return None,
        Body::Empty | Body::Figures(_) | Body::Table(_) => return None,
    })
}

/// A body that is text and buttons. A long table shows `page`, and asks for another with `turn`.
pub fn written(props: &Props, page: Option<usize>, turn: &Callback<usize>) -> Option<Html> {
    let Props { panel, words, .. } = props;
    Some(match &panel.body {
        Body::Figures(figures) => super::notes::figures(figures, words),
        Body::Table(table) => super::table::view(table, props, page, turn),
        Body::Variables(variables) => super::listing::variables(variables, words),
        Body::Output(printed) => super::listing::output(printed, &panel.title, words),
        Body::Simd(picture) if super::simd::is_list(picture) => {
            super::simd::list(picture, words, &props.send)
        }
        Body::Model(picture) if super::models::is_cards(picture) => {
            super::models::cards(picture, words, &props.send)
        }
        Body::Comparison(picture) => super::compare::view(picture, words),
        _ => return None,
    })
}

/// The buttons that choose what a picture shows.
pub fn chips(props: &Props) -> Html {
    match &props.panel.body {
        Body::Gpu(picture) => super::gpu::chips(picture, &props.words, &props.send),
        Body::Simd(picture) => super::simd::chips(picture, &props.words, &props.send),
        _ => Html::default(),
    }
}
