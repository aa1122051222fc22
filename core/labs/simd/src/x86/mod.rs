//! x86 assembly with its vector instructions, lane by lane.

mod config;
mod examples;
mod findings;
mod narration;
mod pictures;
mod reference;

use config::Config;
use lockstep_lab::lens::Lens;
use lockstep_lab::{Lab, Model, Refusal, View, object};
use lockstep_parts::Machine;
use lockstep_protocol::{Cursor, Diagnostic, Edit, Margin, Msg, Named, Panel, Stride, msg};
use lockstep_x86::program::Program;
use lockstep_x86::registers::{self, MM};
use lockstep_x86::{Cpu, assemble};
use serde_json::Value;
use std::rc::Rc;

pub const LAB: Lab = Lab {
    name: "x86",
    examples: examples::ALL,
    declare: config::declare,
};

struct Assembled {
    program: Rc<Program>,
    limit: u64,
}

/// Highest digit first.
fn hexadecimal(bytes: &[u8]) -> String {
    bytes
        .iter()
        .rev()
        .map(|byte| format!("{byte:02x}"))
        .collect()
}

fn vector_count(cpu: &Cpu) -> u64 {
    cpu.program
        .vectors
        .iter()
        .map(|vector| cpu.counts[vector.at as usize])
        .sum()
}

impl Model for Assembled {
    type Config = Config;
    type Machine = Cpu;

    fn build(
        Config {
            source,
            options,
            limit,
        }: Config,
        _: Option<&Self>,
    ) -> Result<Self, Refusal> {
        let program = assemble(&source, &options)?;
        Ok(Self {
            program: Rc::new(program),
            limit,
        })
    }

    fn start(&self) -> Cpu {
        Cpu::new(self.program.clone(), self.limit)
    }

    fn results(&self, end: &Cpu) -> Value {
        let general = (0..16).map(|number| {
            (
                registers::name(number, true),
                format!("{:016x}", end.general[usize::from(number)]),
            )
        });
        let vectors =
            (0..16).map(|number| (format!("ymm{number}"), hexadecimal(&end.vectors[number])));
        let mmx = (0..8).map(|number| {
            (
                format!("mm{number}"),
                hexadecimal(&end.vectors[usize::from(MM) + number][..8]),
            )
        });
        let flags = [("rflags".to_owned(), format!("{:016x}", end.flags()))];
        let function = |own: findings::Function| {
            object(vec![
                ("name", own.name.into()),
                ("instructions", own.instructions.into()),
                ("speedup", own.speedup.into()),
            ])
        };
        object(vec![
            ("instructions", end.instructions.into()),
            ("vector_instructions", vector_count(end).into()),
            (
                "registers",
                general.chain(vectors).chain(mmx).chain(flags).collect(),
            ),
            (
                "functions",
                findings::functions(end).into_iter().map(function).collect(),
            ),
            ("exit_code", end.status.into()),
            ("syntax", self.program.syntax.name().into()),
            ("bits", (if self.program.long { 64 } else { 32 }).into()),
        ])
    }

    fn reports(&self, end: &Cpu) -> Vec<Diagnostic> {
        Vec::from_iter(
            end.read_unknown
                .then(|| Diagnostic::warning("unknown-memory", msg!("x86.unknown-memory"))),
        )
    }

    fn fault(&self, end: &Cpu) -> Option<Diagnostic> {
        narration::fault(end)
    }

    fn stdout(&self, end: &Cpu) -> String {
        end.console.text(false)
    }
}

impl View for Assembled {
    /// The fault, or else the first vector instruction that does more than set things up.
    fn opening_step(&self, end: &Cpu) -> u64 {
        const LOOKED_AT: u64 = 60_000;
        let (mut cpu, mut best) = (self.start(), (0, u64::MAX));
        while end.fault.is_none()
            && best.0 < 2
            && !cpu.halted()
            && cpu.instructions < LOOKED_AT.min(60 + best.1.min(LOOKED_AT))
        {
            cpu.step();
            if let Some((_, trace)) = cpu.latest_is_fresh().then(|| cpu.trace()).flatten() {
                let sets_up = ["move", "broadcast", "logic", "shuffle", "unpack", "widen"]
                    .contains(&trace.family);
                best = if 2 - u8::from(sets_up) > best.0 {
                    (2 - u8::from(sets_up), cpu.instructions)
                } else {
                    best
                };
            }
        }
        best.1
    }

    fn narration(&self, now: &Cpu) -> Vec<Msg> {
        narration::sentences(now)
    }

    fn pictures(&self, now: &Cpu, end: &Cpu, lens: &Lens) -> Vec<Panel> {
        let figures = findings::figures(end);
        let [first, last] =
            super::simd::by_interest(pictures::wires(now, lens), pictures::memory(now, lens));
        vec![
            first,
            pictures::vectors(now, lens),
            pictures::general(now),
            figures,
            last,
        ]
    }

    fn findings(&self, end: &Cpu) -> Vec<Panel> {
        findings::panels(end)
    }

    fn cursor(&self, now: &Cpu) -> Cursor {
        let line = |index: u32| {
            self.program
                .sources
                .get(index as usize)
                .map(|source| source.line)
        };
        Cursor {
            ran: now.last.and_then(line),
            next: line(now.next).filter(|_| !now.halted()),
        }
    }

    fn measure(&self, now: &Cpu, _: u8) -> u64 {
        vector_count(now)
    }

    fn strides(&self, now: &Cpu) -> Vec<Stride> {
        let count = vector_count(now);
        let earlier = count - u64::from(now.latest_is_fresh());
        vec![Stride {
            label: msg!("x86.stride"),
            back: (now.instructions > 0).then(|| Edit::reach(0, earlier)),
            forward: (!now.halted()).then(|| Edit::reach(0, count + 1)),
        }]
    }

    fn margins(&self, end: &Cpu) -> Vec<Margin> {
        findings::margins(end)
    }
}
