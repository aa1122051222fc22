//! The functions that a user writes, and the `main` that calls them.

use super::Stage;
use lockstep_cc::ir::{Function, Program, Scalar, Shape};
use lockstep_cc::{Platform, Pos, Problem};
use lockstep_protocol::{Named, msg, named};

/// Each function, how it is declared, and how `main` calls it.
const FUNCTIONS: [(Stage, &str, &str); 4] = [
    (
        Stage::Map,
        "void map(int line, const char* text)",
        "map(__runtime_number(), __runtime_pointer(0))",
    ),
    (
        Stage::Combine,
        "void combine(const char* key, long values[], int count)",
        "combine(__runtime_pointer(0), __runtime_pointer(1), __runtime_number())",
    ),
    (
        Stage::Partition,
        "int partition(const char* key, int reducers)",
        "__runtime_place(partition(__runtime_pointer(0), __runtime_number()))",
    ),
    (
        Stage::Reduce,
        "void reduce(const char* key, long values[], int count)",
        "reduce(__runtime_pointer(0), __runtime_pointer(1), __runtime_number())",
    ),
];

pub struct Framework;

impl Platform for Framework {
    fn macros(&self) -> String {
        String::new()
    }

    fn has_header(&self, path: &str) -> bool {
        path == "mapreduce.h"
    }

    fn library(&self, _: &mut dyn Iterator<Item = (&str, Pos)>) -> Result<String, Vec<Problem>> {
        Ok(include_str!("../library/mapreduce.h").to_owned())
    }
}

named! {
    /// The type of the values that `combine` and `reduce` take.
    pub enum Values { Int = "int", Long = "long", Double = "double", Text = "const char*" }
}

#[derive(Clone)]
pub struct Interface {
    pub values: Values,
    places: [Option<Pos>; 6],
}

fn values_of(function: &Function) -> Option<Values> {
    match function.parameters.get(1)?.shape {
        Shape::Pointer(Some(Scalar::I32)) => Some(Values::Int),
        Shape::Pointer(Some(Scalar::I64)) => Some(Values::Long),
        Shape::Pointer(Some(Scalar::F64)) => Some(Values::Double),
        Shape::Pointer(None) => Some(Values::Text),
        _ => None,
    }
}

fn fits(stage: Stage, function: &Function) -> bool {
    let is_text = |shape: &Shape| matches!(shape, Shape::Pointer(Some(Scalar::I8 | Scalar::U8)));
    let is_count = |scalar: Scalar| !scalar.is_float() && scalar.size() >= 4;
    let is_number = |shape: &Shape| matches!(shape, Shape::Scalar(scalar) if is_count(*scalar));
    match (stage, &function.parameters[..], function.result) {
        (Stage::Map, [line, text], None) => is_number(&line.shape) && is_text(&text.shape),
        (Stage::Partition, [key, reducers], Some(result)) => {
            is_text(&key.shape) && is_number(&reducers.shape) && is_count(result)
        }
        (Stage::Combine | Stage::Reduce, [key, _, count], None) => {
            is_text(&key.shape) && values_of(function).is_some() && is_number(&count.shape)
        }
        _ => false,
    }
}

impl Interface {
    /// Of a program that was compiled without [`Self::driver`].
    pub fn of(program: &Program) -> Result<Self, Problem> {
        let problem = |pos, message| {
            Err(Problem {
                code: "compile",
                pos,
                message,
            })
        };
        if let Some(main) = program.main {
            return problem(
                program.functions[main as usize].pos,
                msg!("mapreduce.error.main"),
            );
        }
        let (mut places, mut values) = ([None; 6], None);
        for (stage, signature, _) in FUNCTIONS {
            let name = stage.name();
            let own = |function: &&Function| &*function.name == name && !function.pos.in_library();
            let Some(function) = program.functions.iter().find(own) else {
                if matches!(stage, Stage::Map | Stage::Reduce) {
                    let nowhere = Pos {
                        file: Pos::LIBRARY,
                        ..Pos::default()
                    };
                    return problem(nowhere, msg!("mapreduce.error.missing", name, signature));
                }
                continue;
            };
            let takes_values = matches!(stage, Stage::Combine | Stage::Reduce);
            if !fits(stage, function) {
                let message = match takes_values {
                    true => msg!(
                        "mapreduce.error.values-signature",
                        text = Values::Text.name()
                    ),
                    false => msg!("mapreduce.error.signature"),
                };
                return problem(
                    function.pos,
                    message.with("name", name).with("signature", signature),
                );
            }
            if takes_values {
                if values.is_some() && values != values_of(function) {
                    return problem(function.pos, msg!("mapreduce.error.values-differ"));
                }
                values = values_of(function);
            }
            places[stage as usize] = Some(function.pos);
        }
        Ok(Self {
            values: values.unwrap_or(Values::Long),
            places,
        })
    }

    /// Where the user's function for this stage is, if there is one.
    pub fn place(&self, stage: Stage) -> Option<Pos> {
        self.places[stage as usize]
    }

    /// The source of a `main` that makes whichever call it is told to, for ever.
    pub fn driver(&self) -> String {
        let mut source = "int main() { for (;;) switch (__runtime_next()) {".to_owned();
        for (stage, _, call) in FUNCTIONS
            .into_iter()
            .filter(|(stage, ..)| self.place(*stage).is_some())
        {
            source += &format!(" case {}: {call}; break;", stage as u32);
        }
        source + " } }"
    }
}
