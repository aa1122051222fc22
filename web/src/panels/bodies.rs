//! Which module shows which kind of body.

use super::canvas::{Drawing, Stage};
use super::props::Props;
use super::*;
use crate::pinning::twins::Run;
use lockstep_protocol::Body;
use yew::prelude::*;

/// Draws a body that is a picture. Returns `None` for one that is [`written`], or empty.
pub fn drawn(body: &Body, stage: &Stage) -> Option<Drawing> {
    Some(match body {
        Body::Chart(chart) => chart::draw(chart, stage),
        Body::Cells(cells) => cells::draw(cells, stage),

        Body::Gantt(gantt) => timelines::gantt::draw(gantt, stage),
        Body::SpaceTime(diagram) => timelines::space_time::draw(diagram, stage),
        Body::Timelines(workers) => timelines::workers::draw(workers, stage),
        Body::WarpSchedule(schedule) => timelines::warps::draw(schedule, stage),

        Body::Processors(processors) => arrays::processors::draw(processors, stage),
        Body::Crossbars(crossbars) => arrays::crossbars::draw(crossbars, stage),
        Body::States(states) => states::draw(states, stage),
        Body::Network(network) => network::draw(network, stage),
        Body::Wiring(wiring) => switching::wiring::draw(wiring, stage),
        Body::AddressBits(bits) => switching::bits::draw(bits, stage),
        Body::CrossbarSwitch(crossbar) => switching::crossbar::draw(crossbar, stage),

        Body::Instruction(wires) => simd::instruction::draw(wires, stage),
        Body::Registers(registers) => simd::registers::draw(registers, stage),
        Body::Memory(memory) => simd::memory::draw(memory, stage),

        Body::Sm(sm) => gpu::occupancy::draw(sm, stage),
        Body::Sms(sms) => gpu::sms::draw(sms, stage),
        Body::WarpLanes(lanes) => gpu::lanes::draw(lanes, stage),
        Body::Heat(heat) => gpu::heat::draw(heat, stage),
        Body::Coverage(coverage) => gpu::coverage::draw(coverage, stage),
        Body::BlockThreads(threads) => gpu::threads::draw(threads, stage),
        Body::Floorplan(plan) => floorplan::draw(plan, stage),

        Body::Waits(waits) => teams::waits::draw(waits, stage),
        Body::Loops(loops) => teams::loops::draw(loops, stage),
        Body::MapReduce(dataflow) => mapreduce::draw(dataflow, stage),
        Body::Racks(racks) => cluster::racks::draw(racks, stage),
        Body::Sites(sites) => cluster::sites::draw(sites, stage),
        Body::Ranking(ranking) => cluster::ranking::draw(ranking, stage),

        Body::Tree(tree) => tree::draw(tree, stage),
        Body::Bars(bars) => bars::draw(bars, stage),
        Body::SortingArray(array) => sorting::array::draw(array, stage),
        Body::Comparators(network) => sorting::comparators::draw(network, stage),
        Body::Recursion(levels) => sorting::snapshots::tree(levels, stage),
        Body::Storyboard(frames) => sorting::snapshots::storyboard(frames, stage),
        Body::Systolic(array) => systolic::draw(array, stage),

        _ => return None,
    })
}

/// Whether a body is [`drawn`], and so wants a share of the height.
pub fn is_picture(body: &Body) -> bool {
    !matches!(
        body,
        Body::Empty
            | Body::Figures(_)
            | Body::Table(_)
            | Body::Variables(_)
            | Body::Outline(_)
            | Body::Output(_)
            | Body::Stack(_)
            | Body::Folder(_)
            | Body::InstructionIndex(_)
            | Body::Team(_)
            | Body::Scoreboard(_)
            | Body::Programs(_)
    )
}

/// About how high a picture is, if more room would not make it any higher.
pub fn fixed_height(body: &Body) -> Option<i32> {
    match body {
        Body::Cells(cells) => cells::fixed_height(cells),
        _ => None,
    }
}

/// Shows a body that is text and buttons. A long table shows `page`, and asks for another with
/// `turn`.
pub fn written(props: &Props, page: Option<usize>, turn: &Callback<usize>) -> Option<Html> {
    let Props {
        panel, words, send, ..
    } = props;
    Some(match &panel.body {
        Body::Figures(figures) => notes::figures(figures, words),
        Body::Table(table) => table::view(table, props, page, turn),
        Body::Variables(variables) => listing::variables(variables, words),
        Body::Outline(rows) => outline::view(rows, words, send),
        Body::Output(printed) => listing::output(printed, &panel.title, words),
        Body::Stack(rows) => stack::view(rows, props),
        Body::Folder(_) => html! {
            <folder::FolderView panel={panel.clone()} words={words.clone()} send={send.clone()}
                is_pinned={props.run == Run::Pinned} />
        },
        Body::InstructionIndex(index) => simd::index::view(index, words, send),
        Body::Team(members) => teams::team::view(members, words, send),
        Body::Scoreboard(board) => compare::scoreboard::view(board, props.twin.as_deref(), words),
        Body::Programs(listings) => compare::programs::view(listings, words),
        _ => return None,
    })
}

/// The buttons that choose what a picture shows. They are outside it, so that the keyboard reaches
/// them.
pub fn chips(props: &Props) -> Html {
    use notes::{source_chips, worded_chips};
    const SNUG: &str = "chips snug";
    match &props.panel.body {
        Body::WarpLanes(lanes) => source_chips("lanes.accesses", &lanes.accesses, props),
        Body::Heat(heat) => source_chips("heat.arrays", &heat.arrays, props),
        Body::WarpSchedule(schedule) => {
            worded_chips("chips", "schedule.window", &schedule.chips, props)
        }
        Body::Registers(registers) => {
            worded_chips(SNUG, "simd.field.lanes", &registers.chips, props)
        }
        Body::Memory(memory) => Html::from_iter([
            worded_chips(SNUG, "simd.field.memory", &memory.regions, props),
            worded_chips(SNUG, "simd.field.show", &memory.views, props),
            slots::finder(memory.finder.as_ref(), props),
        ]),
        Body::Cells(cells) if !cells.chips.is_empty() => Html::from_iter([
            worded_chips(SNUG, "memory.window", &cells.chips, props),
            slots::finder(cells.finder.as_ref(), props),
        ]),
        _ => Html::default(),
    }
}
