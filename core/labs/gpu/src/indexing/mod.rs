//! A grid and its blocks laid over the data: which thread has which element, and what happens at
//! the edge.

mod config;
mod dims;
mod findings;
mod pictures;
mod thread;

use config::Config;
use lockstep_gpu::indexing::{
    Dim, Kind, Launch, Tour, WARP, flatten, is_within, unflatten, volume,
};
use lockstep_lab::lens::Lens;
use lockstep_lab::opening::Opening;
use lockstep_lab::{Concealed, Lab, Model, Refusal, View, figures, object, setup};
use lockstep_protocol::{Diagnostic, Edit, Figure, Msg, Panel, Stride, msg};
use serde_json::Value;

pub const LAB: Lab = Lab {
    name: "indexing",
    examples: &[
        ("picture", &[]),
        ("vector", &[("size", "1000")]),
        (
            "thread-514",
            &[
                ("size", "2000"),
                ("block_dim", "512"),
                ("block_idx", "1"),
                ("thread_idx", "2"),
            ],
        ),
        ("volume", &[("size", "30 × 20 × 10")]),
        (
            "odd-block",
            &[("size", "45 × 28"), ("block_dim", "10 × 10")],
        ),
        ("rounded-down", &[("size", "1000"), ("grid_dim", "3")]),
        ("full-hd", &[("size", "1920 × 1080")]),
        (
            "image-4096",
            &[("size", "4096 × 4096"), ("block_dim", "32 × 8")],
        ),
        ("long-vector", &[("size", "2^25")]),
    ],
    declare: |fields| setup::<Indexing>(config::declare(fields)),
};

// The measures along a run that `Edit::reach` can aim at: how many of each have been visited.
const BLOCKS: u8 = 0;
const DIVERGENT_WARPS: u8 = 1;

struct Indexing {
    launch: Launch,
    /// How many axes are in use.
    dimensions: usize,
    /// The position that the user picked.
    chosen: Dim,
    zoom: u32,
    kinds: Vec<Kind>,
}

/// The warp that a step is about.
#[derive(Clone, Copy, PartialEq)]
struct Visit {
    block: Dim,
    /// The warp's number in that block.
    warp: u64,
}

impl Indexing {
    /// `None` before the first step.
    fn visiting(&self, now: &Tour) -> Option<Visit> {
        let earlier = now.visited.checked_sub(1)?;
        let per_block = self.launch.warps_per_block();
        Some(Visit {
            block: unflatten(earlier / per_block, self.launch.grid),
            warp: earlier % per_block,
        })
    }

    /// The block and the thread at the chosen position, if the grid reaches it.
    fn chosen_thread(&self) -> Option<(Dim, Dim)> {
        if !is_within(self.chosen, self.launch.span()) {
            return None;
        }
        Some(self.launch.owner(self.chosen))
    }

    /// The chosen thread's warp, or the nearest one if the grid stops short.
    fn chosen_warp(&self) -> Visit {
        let launch = &self.launch;
        let (block, thread) = launch.owner(launch.nearest_thread(self.chosen));
        let warp = flatten(thread, launch.block) / WARP;
        Visit { block, warp }
    }

    /// The divergent warps up to and including the visited one.
    fn divergent_warps_so_far(&self, Visit { block, warp }: Visit) -> u64 {
        let mut count = 0;
        for kind in &self.kinds {
            count += kind.count_before(block) * kind.divergent_warps();
            if kind.contains(block) {
                let visited = kind.warps[..=warp as usize].iter();
                count += visited.filter(|warp| warp.diverges()).count() as u64;
            }
        }
        count
    }

    /// Sums something over all the blocks.
    fn total(&self, per_block: fn(&Kind) -> u64) -> u64 {
        self.kinds
            .iter()
            .map(|kind| kind.count() * per_block(kind))
            .sum()
    }

    fn index(&self, index: Dim) -> String {
        dims::index_text(index, self.dimensions)
    }

    fn size(&self, size: Dim) -> String {
        dims::size_text(size, self.dimensions)
    }
}

impl Model for Indexing {
    type Config = Config;
    type Machine = Tour;

    fn build(config: Config, _: Option<&Self>) -> Result<Self, Refusal> {
        Ok(Self {
            launch: config.launch,
            dimensions: config.dimensions,
            chosen: config.chosen,
            zoom: config.zoom,
            kinds: config.launch.kinds(),
        })
    }

    fn start(&self) -> Tour {
        Tour::of(&self.launch)
    }

    fn figures(&self, _: &Tour) -> Vec<Figure> {
        let launch = &self.launch;
        figures(vec![
            ("threads", volume(launch.span()).into()),
            ("idle-threads", launch.idle_threads().into()),
            ("blocks", volume(launch.grid).into()),
            ("warps", launch.warps().into()),
            ("divergent-warps", self.total(Kind::divergent_warps).into()),
            ("uncovered", launch.uncovered_elements().into()),
        ])
    }

    fn results(&self, _: &Tour) -> Value {
        let launch = &self.launch;
        let dim = |dim: Dim| Value::from(&dim[..]);
        let thread = self.chosen_thread().map(|(block, thread)| {
            let number = flatten(thread, launch.block);
            let has_element = is_within(self.chosen, launch.data);
            let index = has_element.then(|| flatten(self.chosen, launch.data));
            object(vec![
                ("block_idx", dim(block)),
                ("thread_idx", dim(thread)),
                ("position", dim(self.chosen)),
                ("index", index.into()),
                ("warp", (number / WARP).into()),
                ("lane", (number % WARP).into()),
            ])
        });
        object(vec![
            ("grid_dim", dim(launch.grid)),
            ("blocks", volume(launch.grid).into()),
            ("threads", volume(launch.span()).into()),
            ("idle_threads", launch.idle_threads().into()),
            ("uncovered_elements", launch.uncovered_elements().into()),
            ("warps", launch.warps().into()),
            ("divergent_warps", self.total(Kind::divergent_warps).into()),
            ("idle_warps", self.total(Kind::idle_warps).into()),
            ("thread", thread.into()),
        ])
    }

    fn warnings(&self) -> Vec<Diagnostic> {
        match findings::uncovered(self) {
            Some(message) => vec![Diagnostic::warning("uncovered", message)],
            None => Vec::new(),
        }
    }
}

impl View for Indexing {
    /// The lab opens on the chosen thread's warp. That is the last element's, unless the user has
    /// picked another.
    fn opening(&self, _: &Tour) -> Opening {
        let Visit { block, warp } = self.chosen_warp();
        let earlier_blocks = flatten(block, self.launch.grid);
        Opening::at(earlier_blocks * self.launch.warps_per_block() + warp + 1)
    }

    fn narration(&self, now: &Tour) -> Vec<Msg> {
        let launch = &self.launch;
        let Some(Visit { block, warp }) = self.visiting(now) else {
            return vec![msg!(
                "indexing.say.start",
                blocks = volume(launch.grid),
                threads = volume(launch.block)
            )];
        };
        let lanes = launch.warps_of(block)[warp as usize];
        let at = |lane: u64| self.index(launch.position_of_nth(block, warp * WARP + lane));
        let about = msg!(
            "indexing.say.warp",
            warp,
            block = self.index(block),
            first = at(0),
            last = at(lanes.threads - 1)
        );
        let verdict = if lanes.diverges() {
            msg!(
                "indexing.say.diverges",
                working = lanes.working,
                idle = lanes.threads - lanes.working
            )
        } else if lanes.working == 0 {
            msg!("indexing.say.idle")
        } else {
            msg!("indexing.say.working")
        };
        let mut sentences = vec![about, verdict];
        if lanes.threads < WARP {
            sentences.push(msg!("indexing.say.short", lanes = WARP - lanes.threads));
        }
        sentences
    }

    fn measure(&self, now: &Tour, which: u8) -> u64 {
        let Some(visit) = self.visiting(now) else {
            return 0;
        };
        match which {
            BLOCKS => flatten(visit.block, self.launch.grid) + 1,
            _ => self.divergent_warps_so_far(visit),
        }
    }

    fn strides(&self, now: &Tour) -> Vec<Stride> {
        let stride = |label, which, all| {
            let count = |visited| self.measure(&now.at(visited), which);
            let earlier = count(now.visited.saturating_sub(1));
            let so_far = count(now.visited);
            Stride {
                label,
                back: (earlier > 0).then(|| Edit::reach(which, earlier)),
                forward: (so_far < all).then(|| Edit::reach(which, so_far + 1)),
            }
        };
        vec![
            stride(
                msg!("indexing.stride.block"),
                BLOCKS,
                volume(self.launch.grid),
            ),
            stride(
                msg!("indexing.stride.divergent"),
                DIVERGENT_WARPS,
                self.total(Kind::divergent_warps),
            ),
        ]
    }

    fn pictures(&self, now: &Tour, _: &Tour, _: &Lens) -> Vec<Panel> {
        pictures::panels(self, now)
    }

    /// Before the first step, the block in focus is that of the chosen thread, which may be the
    /// very thing that is asked for.
    fn conceal(&self, now: &Tour, step: &mut Concealed) {
        step.strides.truncate(1);
        if now.visited == 0 {
            step.pictures.truncate(1);
            pictures::keep_only_data(&mut step.pictures[0]);
        }
    }

    fn findings(&self, _: &Tour) -> Vec<Panel> {
        findings::panels(self)
    }
}
