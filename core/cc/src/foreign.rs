//! Leaves out of a CUDA program what belongs to libraries that we lack, where no kernel needs it.
//!
//! A kernel from a blog often comes with the function that offers it to PyTorch, or names a
//! namespace of NVIDIA's that it never uses. Whatever does use such a library is refused.

use crate::lexer::{Kind, Name, Token};
use crate::library::among;
use crate::outline;
use crate::problems::Problems;
use lockstep_protocol::msg;
use std::collections::BTreeSet;

const PYTORCH_NAMESPACES: &str = "torch at c10 pybind11";
const NVIDIA_NAMESPACES: &str = "cooperative_groups nvcuda wmma thrust cub cuda nvtx3";
const PYTORCH_MACROS: &str = "PYBIND11_ TORCH_ AT_DISPATCH_ AT_ASSERT AT_CUDA_ C10_";
/// What programs use unqualified from NVIDIA's headers and namespaces.
const NVIDIA_NAMES: &str = "thread_block thread_group thread_block_tile grid_group coalesced_group \
    this_thread_block this_grid tiled_partition coalesced_threads fragment fill_fragment \
    load_matrix_sync store_matrix_sync mma_sync device_vector host_vector device_ptr BlockReduce \
    BlockScan WarpReduce DeviceReduce DeviceScan nv_bfloat16 nv_bfloat162 cuComplex \
    cuFloatComplex cuDoubleComplex";
const NVIDIA_PREFIXES: &str = "CUBLAS_ CURAND_ CUFFT_ CUSPARSE_ CUDNN_ CUDA_R_ cusolver nccl nvml";

pub fn leave_out(tokens: &mut Vec<Token>, problems: &mut Problems) {
    let mut names = ForeignNames::in_program(tokens);
    let mut is_kept = vec![true; tokens.len()];
    for at in 0..tokens.len() {
        if let Some(length) = names.read_using(&tokens[at..]) {
            is_kept[at..at + length].fill(false);
        }
    }
    for extent in outline::extents(tokens) {
        let declaration = &tokens[extent.range.clone()];
        if !is_kept[extent.range.start] || !names.is_wrapper(declaration) {
            continue;
        }
        is_kept[extent.range].fill(false);
        let name = declared_name(declaration);
        let note = msg!("cc.wrapper-left-out", name = &*name.text);
        problems.warn("unsupported", name.pos, note);
        names.left_out.insert(name.text.clone());
    }

    let mut is_kept = is_kept.into_iter();
    tokens.retain(|_| is_kept.next() == Some(true));
    names.refuse_uses(tokens, problems);
}

#[derive(Default)]
struct ForeignNames {
    /// The namespaces of each, with their aliases. None is a name of the program's own.
    pytorch: BTreeSet<Name>,
    nvidia: BTreeSet<Name>,
    /// PyTorch's names that may stand unqualified, and the wrappers so far.
    left_out: BTreeSet<Name>,
}

impl ForeignNames {
    fn in_program(tokens: &[Token]) -> Self {
        let mut names = Self {
            pytorch: PYTORCH_NAMESPACES.split(' ').map(Name::from).collect(),
            nvidia: NVIDIA_NAMESPACES.split(' ').map(Name::from).collect(),
            left_out: BTreeSet::new(),
        };
        for window in tokens.windows(3) {
            let is_scope =
                window[0].is("namespace") || window[0].is("struct") || window[0].is("class");
            if is_scope && window[2].is("{") {
                names.pytorch.remove(&window[1].text);
                names.nvidia.remove(&window[1].text);
            }
        }
        names
    }

    /// If the tokens start with a `using` or an alias that names one of the namespaces, notes what
    /// it brings in and returns its length.
    fn read_using(&mut self, tokens: &[Token]) -> Option<usize> {
        const LONGEST: usize = 12;

        if !tokens[0].is("using") && !tokens[0].is("namespace") {
            return None;
        }
        let end = tokens
            .iter()
            .take(LONGEST)
            .position(|token| token.is(";"))?;
        match &tokens[..end] {
            [first, alias, equals, named, ..] if first.is("namespace") && equals.is("=") => {
                let mut sets = [&mut self.pytorch, &mut self.nvidia].into_iter();
                let set = sets.find(|set| set.contains(&named.text))?;
                set.insert(alias.text.clone());
            }
            [_, second, named, ..] if second.is("namespace") => {
                if self.pytorch.contains(&named.text) {
                    self.left_out.insert("Tensor".into());
                } else if !self.nvidia.contains(&named.text) {
                    return None;
                }
            }
            [_, named, colons, .., last]
                if colons.is("::") && self.pytorch.contains(&named.text) =>
            {
                self.left_out.insert(last.text.clone());
            }
            _ => return None,
        }
        Some(end + 1)
    }

    /// Whether this is host code, other than `main`, that needs PyTorch.
    fn is_wrapper(&self, declaration: &[Token]) -> bool {
        let mut head = declaration.iter().take_while(|token| !token.is("{"));
        if head.any(|token| token.is("__global__") || token.is("__device__") || token.is("main")) {
            return false;
        }
        declaration.windows(2).any(|pair| {
            let name = &pair[0].text;
            match &*pair[1].text {
                "::" => self.pytorch.contains(name),
                "(" if has_prefix(PYTORCH_MACROS, name) => true,
                _ => self.left_out.contains(name),
            }
        })
    }

    fn refuse_uses(&self, tokens: &[Token], problems: &mut Problems) {
        for window in tokens.windows(3) {
            let Token {
                text: name, pos, ..
            } = &window[0];
            if window[0].kind != Kind::Word {
                continue;
            }
            if window[1].is("::") && (self.pytorch.contains(name) || self.nvidia.contains(name)) {
                problems.unsupported(*pos, &[name, "::", &window[2].text].concat());
            } else if self.left_out.contains(name)
                || NVIDIA_NAMES.contains(&**name) && among(NVIDIA_NAMES, name)
                || has_prefix(NVIDIA_PREFIXES, name)
            {
                // The program may have declared such a name itself.
                problems.suspect_unsupported(*pos, name);
            }
        }
    }
}

fn has_prefix(prefixes: &str, name: &str) -> bool {
    prefixes.split(' ').any(|prefix| name.starts_with(prefix))
}

/// The name of a function, a variable, a class or an alias.
fn declared_name(declaration: &[Token]) -> &Token {
    let mut pairs = declaration.windows(2);
    let named = pairs.find(|pair| pair[0].kind == Kind::Word && among("( = { ;", &pair[1].text));
    named.map_or(&declaration[0], |pair| &pair[0])
}
