//! The functions that a user writes, and the `main` that calls them.

use crate::Stage;
use lockstep_cc::ir::{Function, Program, Scalar, Shape};
use lockstep_cc::{Header, OPENMP_PRAGMA, Platform, Pos, Problem};
use lockstep_immintrin::Immintrin;
use lockstep_protocol::{Msg, Named, msg, named};

/// What the compiler needs to know to compile a job.
pub struct Framework;

impl Platform for Framework {
    fn macros(&self) -> String {
        Immintrin::NEWEST.macros()
    }

    fn has_header(&self, path: &str) -> bool {
        path == "mapreduce.h"
    }

    fn optional_header(&self, path: &str) -> Option<Header> {
        Immintrin::header(path)
    }

    /// The directives are kept only so that [`Self::library`] can refuse them.
    fn has_openmp(&self) -> bool {
        true
    }

    fn library(
        &self,
        tokens: &mut dyn Iterator<Item = (&str, Pos)>,
    ) -> Result<String, Vec<Problem>> {
        let tokens: Vec<_> = tokens.collect();
        if let Some(&(_, pos)) = tokens.iter().find(|(name, _)| *name == OPENMP_PRAGMA) {
            return Err(vec![Problem {
                code: "unsupported",
                pos,
                message: msg!("c.together.openmp-in-mapreduce"),
            }]);
        }
        Ok(Immintrin::NEWEST.library(&tokens)? + include_str!("../library/mapreduce.h"))
    }
}

named! {
    /// The type of the values that `combine` and `reduce` take.
    pub enum ValueType {
        Int = "int",
        Long = "long",
        Double = "double",
        Text = "const char*",
    }
}

impl ValueType {
    /// Reads the type from a function's second parameter.
    fn taken_by(function: &Function) -> Option<Self> {
        match function.parameters.get(1)?.shape {
            Shape::Pointer(Some(Scalar::I32)) => Some(Self::Int),
            Shape::Pointer(Some(Scalar::I64)) => Some(Self::Long),
            Shape::Pointer(Some(Scalar::F64)) => Some(Self::Double),
            Shape::Pointer(None) => Some(Self::Text),
            _ => None,
        }
    }
}

/// A function that the user may write. It has the name of its stage.
struct Callback {
    stage: Stage,
    /// How a message tells the user to declare it.
    signature: &'static str,
    /// How the driver calls it.
    call: &'static str,
}

/// How the driver gets an argument that is a pointer, in C++ and in C.
const LENT: &str = "#ifdef __cplusplus
#define __LENT(which) __Lent(__runtime_pointer(which))
#else
#define __LENT(which) __runtime_pointer(which)
#endif
";

const CALLBACKS: [Callback; 4] = [
    Callback {
        stage: Stage::Map,
        signature: "void map(int line, const char* text)",
        call: "map(__runtime_number(), __LENT(0))",
    },
    Callback {
        stage: Stage::Combine,
        signature: "void combine(const char* key, long values[], int count)",
        call: "combine(__LENT(0), __LENT(1), __runtime_number())",
    },
    Callback {
        stage: Stage::Partition,
        signature: "int partition(const char* key, int reducers)",
        call: "__runtime_place(partition(__LENT(0), __runtime_number()))",
    },
    Callback {
        stage: Stage::Reduce,
        signature: "void reduce(const char* key, long values[], int count)",
        call: "reduce(__LENT(0), __LENT(1), __runtime_number())",
    },
];

impl Callback {
    fn is_required(&self) -> bool {
        matches!(self.stage, Stage::Map | Stage::Reduce)
    }

    fn takes_values(&self) -> bool {
        matches!(self.stage, Stage::Combine | Stage::Reduce)
    }

    /// Finds the user's function, and checks that the driver can call it.
    fn find<'a>(&self, program: &'a Program) -> Result<Option<&'a Function>, Problem> {
        let name = self.stage.name();
        let mut functions = program.functions.iter();
        match functions.find(|function| &*function.name == name && !function.pos.in_library()) {
            Some(function) if self.accepts(function) => Ok(Some(function)),
            Some(function) if self.takes_values() => {
                let text = ValueType::Text.name();
                Err(self.problem(function.pos, msg!("mapreduce.error.values-signature", text)))
            }
            Some(function) => Err(self.problem(function.pos, msg!("mapreduce.error.signature"))),
            None if self.is_required() => {
                let nowhere = Pos {
                    file: Pos::LIBRARY,
                    ..Pos::default()
                };
                Err(self.problem(nowhere, msg!("mapreduce.error.missing")))
            }
            None => Ok(None),
        }
    }

    fn accepts(&self, function: &Function) -> bool {
        match (self.stage, &function.parameters[..], function.result) {
            (Stage::Map, [line, text], None) => is_count(&line.shape) && is_string(&text.shape),
            (Stage::Partition, [key, reducers], Some(result)) => {
                is_string(&key.shape) && is_count(&reducers.shape) && is_wide_integer(result)
            }
            (Stage::Combine | Stage::Reduce, [key, _, count], None) => {
                let has_value_type = ValueType::taken_by(function).is_some();
                is_string(&key.shape) && has_value_type && is_count(&count.shape)
            }
            _ => false,
        }
    }

    fn problem(&self, pos: Pos, message: Msg) -> Problem {
        let message = message.with("name", self.stage.name());
        compile_error(pos, message.with("signature", self.signature))
    }
}

fn is_string(shape: &Shape) -> bool {
    matches!(shape, Shape::Pointer(Some(Scalar::I8 | Scalar::U8)))
}

fn is_count(shape: &Shape) -> bool {
    matches!(shape, Shape::Scalar(scalar) if is_wide_integer(*scalar))
}

fn is_wide_integer(scalar: Scalar) -> bool {
    !scalar.is_float() && scalar.size() >= 4
}

fn compile_error(pos: Pos, message: Msg) -> Problem {
    let code = "compile";
    Problem { code, pos, message }
}

/// Which of the functions a program has, and the type of its values.
#[derive(Clone)]
pub struct Interface {
    pub value_type: ValueType,
    /// Where each stage's function is defined.
    positions: [Option<Pos>; Stage::ALL.len()],
}

impl Interface {
    /// Reads the interface of a program that was compiled without [`Self::driver`].
    pub fn of(program: &Program) -> Result<Self, Problem> {
        if let Some(main) = program.main {
            let pos = program.functions[main as usize].pos;
            return Err(compile_error(pos, msg!("mapreduce.error.main")));
        }
        let mut positions = [None; Stage::ALL.len()];
        let mut value_type = None;
        for callback in &CALLBACKS {
            let Some(function) = callback.find(program)? else {
                continue;
            };
            if callback.takes_values() {
                let own = ValueType::taken_by(function);
                if value_type.is_some() && value_type != own {
                    let message = msg!("mapreduce.error.values-differ");
                    return Err(compile_error(function.pos, message));
                }
                value_type = own;
            }
            positions[callback.stage as usize] = Some(function.pos);
        }
        Ok(Self {
            value_type: value_type.unwrap_or(ValueType::Long),
            positions,
        })
    }

    /// Where the user's function for this stage is, if there is one.
    pub fn pos_of(&self, stage: Stage) -> Option<Pos> {
        self.positions[stage as usize]
    }

    pub fn has(&self, stage: Stage) -> bool {
        self.pos_of(stage).is_some()
    }

    /// The source of a `main` that makes whichever call it is told to, for ever.
    pub fn driver(&self) -> String {
        let mut source = [LENT, "int main() { for (;;) switch (__runtime_next()) {"].concat();
        for Callback { stage, call, .. } in CALLBACKS {
            if self.has(stage) {
                source += &format!(" case {}: {call}; break;", stage as u32);
            }
        }
        source + " } }"
    }
}
