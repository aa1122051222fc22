//! Random C programs with no undefined or unspecified behaviour, to compare with a real compiler.
//!
//! They mean the same in C and in C++. They assume LP64, a signed `char`, conversions that wrap, an
//! arithmetic `>>`, and IEEE arithmetic without contraction (`-ffp-contract=off`).

pub mod cpp;
mod expressions;
mod functions;
mod statements;
mod types;

use functions::Function;
use oorandom::Rand32;
use types::{TYPES, Type};

/// A whole program, which prints a trace as it goes.
pub fn program(seed: u64) -> String {
    let definitions = Generator::new(seed, true).definitions();
    format!("#define DEVICE static\n{definitions}{}", main_with_loop(16))
}

/// One function run by many threads: as a CUDA program, and as a C program that prints the same.
pub fn kernel(seed: u64) -> (String, String) {
    let mut generator = Generator::new(seed, false);
    let definitions = generator.definitions();
    let threads = 33 + generator.below(64);
    let block = generator.pick(&[20, 32, 48, 64, 128]);
    let blocks = threads.div_ceil(block);
    let cuda = format!(
        r#"#define DEVICE __device__
{definitions}__global__ void kernel(unsigned long long *out, int n) {{
  int t = blockIdx.x * blockDim.x + threadIdx.x;
  if (t < n) out[t] = work(t);
}}

int main(void) {{
  unsigned long long out[{threads}], *device;
  cudaMalloc(&device, sizeof out);
  kernel<<<{blocks}, {block}>>>(device, {threads});
  cudaMemcpy(out, device, sizeof out, cudaMemcpyDeviceToHost);
  for (int t = 0; t < {threads}; t++) printf("%d: %llx\n", t, out[t]);
  cudaFree(device);
  return 0;
}}
"#
    );
    (
        cuda,
        format!(
            "#define DEVICE static\n{definitions}{}",
            main_with_loop(threads)
        ),
    )
}

fn main_with_loop(threads: usize) -> String {
    format!(
        r#"int main(void) {{
  for (int t = 0; t < {threads}; t++) printf("%d: %llx\n", t, work(t));
  return 0;
}}
"#
    )
}

/// An lvalue. A `#` in its text stands for an index from 0 to 3.
#[derive(Clone)]
struct Place {
    text: String,
    ty: Type,
}

impl Place {
    fn new(text: impl Into<String>, ty: Type) -> Self {
        Self {
            text: text.into(),
            ty,
        }
    }
}

/// What the statement being written may use.
#[derive(Default)]
struct Scope {
    places: Vec<Place>,
    /// Values that are never assigned at random, such as loop counters.
    readable: Vec<Place>,
    /// Labels ahead, in enclosing statements.
    labels: Vec<String>,
    loops: usize,
    switches: usize,
    /// Bounds the running time.
    calls_left: usize,
    /// Changes nothing outside itself, so a call of it may stand anywhere in an expression.
    pure: bool,
}

struct Generator {
    random: Rand32,
    /// Whether the code may print and change globals.
    on_host: bool,
    text: String,
    indent: usize,
    names: usize,
    /// The type of the arrays' elements, and of what the pointers point to.
    element: Type,
    /// The members of `struct S`.
    members: Vec<Place>,
    globals: Vec<Place>,
    functions: Vec<Function>,
    scope: Scope,
}

impl Generator {
    fn new(seed: u64, on_host: bool) -> Self {
        let mut random = Rand32::new(seed);
        let element = TYPES[random.rand_range(0..TYPES.len() as u32) as usize];
        Self {
            random,
            on_host,
            text: String::new(),
            indent: 0,
            names: 0,
            element,
            members: Vec::new(),
            globals: Vec::new(),
            functions: Vec::new(),
            scope: Scope::default(),
        }
    }

    fn below(&mut self, limit: usize) -> usize {
        self.random.rand_range(0..limit as u32) as usize
    }

    fn one_in(&mut self, cases: usize) -> bool {
        self.below(cases) == 0
    }

    fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }

    fn name(&mut self, prefix: &str) -> String {
        self.names += 1;
        format!("{prefix}{}", self.names)
    }

    /// Adds a line, indented by the braces so far.
    fn line(&mut self, line: impl AsRef<str>) {
        let line = line.as_ref();
        self.indent -= usize::from(line.starts_with('}'));
        self.text += &format!("{}{line}\n", "  ".repeat(self.indent));
        self.indent += usize::from(line.ends_with('{'));
    }
}
