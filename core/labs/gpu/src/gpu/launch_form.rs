//! The form for launching a kernel that came without a `main`. It holds what the user set, and
//! else what the program states.

use super::driver::MOST_ELEMENTS;
use super::model;
use super::stated::{self, Site, Size, Stated};
use super::wording::extent;
use lockstep_cc::ir::{Function, Shape};
use lockstep_cuda::Settings;
use lockstep_lab::fields::{Fields, whole};
use lockstep_protocol::{Control, Diagnostic, Edit, Msg, msg};
use lockstep_typed as typed;
use std::rc::Rc;

const USUAL_BLOCKS: u32 = 4;
const USUAL_THREADS: u32 = 64;
/// The code of the warnings about what had to be guessed.
const ASSUMED: &str = "assumed-launch";
/// The keys of the form's fields.
pub const KEYS: [&str; 6] = ["grid", "threads", "n", "arguments", "kernel", "shared"];

pub struct Form {
    /// The kernel's name. It is empty if any kernel will do.
    pub kernel: String,
    /// The sizes that were typed for each of these. There are none if it is left to the program.
    grid: Vec<u32>,
    block: Vec<u32>,
    /// The length of every array.
    pub elements: Option<u32>,
    /// The bytes of dynamic shared memory.
    pub shared: Option<u32>,
    /// For each parameter in turn, a number or the name of an array's contents.
    pub arguments: Vec<String>,
    pub stated: Option<Stated>,
}

/// Whether the program or one of its headers has a launch in it, if only in a comment.
pub fn mentions_launch(fields: &Fields) -> bool {
    let mut texts = [Edit::PROGRAM, Edit::FILES]
        .into_iter()
        .filter_map(|key| fields.text(key));
    texts.any(|text| text.contains("<<<") || text.contains("<< <"))
}

/// Reads one to three sizes, such as `16 × 16`.
fn sizes(text: &str) -> Result<Vec<u32>, Diagnostic> {
    let items = typed::items(text, |mark| matches!(mark, 'x' | 'X' | '×' | '*'));
    let sizes: Vec<u32> = items
        .take(4)
        .map(|item| whole(item.text, 1..=i32::MAX as u32))
        .collect::<Result<_, _>>()?;
    if (1..=3).contains(&sizes.len()) {
        Ok(sizes)
    } else {
        Err(Diagnostic::error("bad-value", msg!("gpu.error.sizes")))
    }
}

pub fn declare(fields: &mut Fields) -> Form {
    let has_launch = mentions_launch(fields);
    let mut extent = |key, usual: u32| {
        // The sizes that stood in for one program's launch must not overrule the launch that the
        // next program states.
        let field = fields.field(key).preset_by(&[Edit::PROGRAM, Edit::FILES]);
        if has_launch {
            field
                .placeholder(msg!("gpu.as-stated"))
                .parsed(Control::List, sizes)
        } else {
            field.list(&usual.to_string(), sizes)
        }
    };
    let words = |text: &str| {
        Ok(typed::items(text, |_| false)
            .map(|item| typed::normalised(item.text))
            .collect())
    };
    Form {
        grid: extent("grid", USUAL_BLOCKS),
        block: extent("threads", USUAL_THREADS),
        elements: fields
            .field("n")
            .placeholder(msg!("gpu.one-a-thread"))
            .optional_int(1..=MOST_ELEMENTS),
        arguments: fields
            .field("arguments")
            .placeholder(msg!("gpu.arguments-hint"))
            .parsed(Control::List, words),
        kernel: fields
            .field("kernel")
            .folded()
            .parsed(Control::List, |text| Ok(text.trim().to_owned())),
        shared: fields
            .field("shared")
            .folded()
            .placeholder(msg!("gpu.eight-a-thread"))
            .optional_int(0..=1 << 20),
        stated: None,
    }
}

impl Form {
    /// Whether the form names this kernel, with or without its namespaces, or names none.
    pub fn allows(&self, kernel: &Function) -> bool {
        self.kernel.is_empty()
            || *kernel.name == self.kernel
            || kernel.qualified_name() == self.kernel
    }

    /// Looks in the program for what the user has left out, and says under the fields what was
    /// taken.
    pub fn complete(
        &mut self,
        fields: &mut Fields,
        source: &str,
        headers: &[typed::File],
        settings: &Settings,
    ) {
        if !self.grid.is_empty() && !self.block.is_empty() {
            return;
        }
        let key = if self.grid.is_empty() {
            "grid"
        } else {
            "threads"
        };
        let files = model::sources(source.to_owned(), headers.to_vec());
        // Errors are reported when the program is compiled to be run.
        let Ok(mut program) = files.compile(&model::platform(settings), false) else {
            return;
        };
        let sites = stated::sites(&program);
        let is_allowed = |site: &&Site| self.allows(&program.functions[site.kernel.index()]);
        let Some(&site) = sites.iter().find(is_allowed) else {
            fields.warn(key, ASSUMED, msg!("gpu.launch.none", taken = self.taken()));
            return;
        };
        let kernel = &program.functions[site.kernel.index()];
        self.kernel = kernel.qualified_name();
        let given = Size {
            argument: self.first_whole_argument(kernel),
            elements: self.elements,
        };
        self.stated = stated::launch_at(site, &mut program, &Rc::new(settings.clone()), given);

        let about = |message: Msg| {
            message
                .with("line", files.line(site.pos))
                .with("kernel", self.kernel.as_str())
                .with("taken", self.taken())
        };
        let Some(stated) = &self.stated else {
            fields.warn(key, ASSUMED, about(msg!("gpu.launch.unknown")));
            return;
        };
        match stated.size {
            Some(size) if given.argument.is_none() && given.elements.is_none() => {
                fields.warn(key, ASSUMED, about(msg!("gpu.launch.sized", size)))
            }
            _ => fields.note(key, about(msg!("gpu.launch.stated"))),
        }
        if stated.has_others || sites.len() > 1 {
            fields.warn(key, ASSUMED, about(msg!("gpu.launch.once")));
        }
    }

    /// What the user typed for the kernel's first whole number, which is most likely a size.
    fn first_whole_argument(&self, kernel: &Function) -> Option<u32> {
        for (parameter, text) in kernel.parameters.iter().zip(&self.arguments) {
            if matches!(parameter.shape, Shape::Scalar(scalar) if !scalar.is_float()) {
                return whole(text, 1..=MOST_ELEMENTS).ok();
            }
        }
        None
    }

    /// The grid and the block that will be launched, in words.
    fn taken(&self) -> Msg {
        msg!(
            "gpu.launch.taken",
            grid = extent(self.grid()),
            block = extent(self.block())
        )
    }

    pub fn grid(&self) -> [u32; 3] {
        let stated = self.stated.as_ref().map(|stated| stated.shape.grid);
        chosen(&self.grid, stated, USUAL_BLOCKS)
    }

    pub fn block(&self) -> [u32; 3] {
        let stated = self.stated.as_ref().map(|stated| stated.shape.block);
        chosen(&self.block, stated, USUAL_THREADS)
    }
}

fn chosen(given: &[u32], stated: Option<[u32; 3]>, usual: u32) -> [u32; 3] {
    if given.is_empty() {
        return stated.unwrap_or([usual, 1, 1]);
    }
    [0, 1, 2].map(|axis| given.get(axis).copied().unwrap_or(1))
}
