//! x86 assembly with its vector instructions, lane by lane.

mod config;
mod debugging;
mod examples;
mod findings;
mod memory;
mod narration;
mod opening;
mod pictures;
mod places;
mod profile;
mod readings;
mod reference;
mod tabs;
mod vector_registers;

use crate::shared::by_interest;
use crate::shared::lanes::hexadecimal;
use config::Config;
use lockstep_lab::debugger::Debugger;
use lockstep_lab::edits::Edits;
use lockstep_lab::lens::Lens;
use lockstep_lab::opening::{Interest, Mark, Opening};
use lockstep_lab::{Concealed, Lab, Model, Refusal, View, Watch, figures, object};
use lockstep_parts::Machine;
use lockstep_parts::pokes::{Pokeable, Pokes};
use lockstep_protocol::outline::Reading;
use lockstep_protocol::{Cursor, Diagnostic, Edit, Figure, Margin, Msg, Named, Panel, Stride, msg};
use lockstep_x86::program::Program;
use lockstep_x86::registers::{self, MM};
use lockstep_x86::{Cpu, Store, assemble};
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
    edits: Edits,
    pokes: Pokes<Store>,
}

/// Every register by name, in hexadecimal.
fn registers_json(cpu: &Cpu) -> Value {
    let mut all = Vec::new();
    for number in 0..16 {
        let value = cpu.general[usize::from(number)];
        all.push((registers::name(number, true), format!("{value:016x}")));
    }
    for number in 0..16 {
        all.push((format!("ymm{number}"), hexadecimal(&cpu.vectors[number])));
    }
    for number in 0..8 {
        let value = &cpu.vectors[usize::from(MM) + number][..8];
        all.push((format!("mm{number}"), hexadecimal(value)));
    }
    all.push(("rflags".to_owned(), format!("{:016x}", cpu.flags())));
    all.into_iter().collect()
}

/// How many vector instructions have run.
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

    fn build(config: Config, _: Option<&Self>) -> Result<Self, Refusal> {
        let Config {
            source,
            options,
            limit,
            edits,
        } = config;
        let program = assemble(&source, &options)?;
        Ok(Self {
            pokes: edits.pokes(&|name| places::find(&program, name))?,
            edits,
            program: Rc::new(program),
            limit,
        })
    }

    fn start(&self) -> Cpu {
        Cpu::new(self.program.clone(), self.limit).with_pokes(self.pokes.clone())
    }

    fn figures(&self, end: &Cpu) -> Vec<Figure> {
        figures(vec![
            ("instructions", end.instructions.into()),
            ("vector-instructions", vector_count(end).into()),
        ])
    }

    fn results(&self, end: &Cpu) -> Value {
        let function = |function: profile::Function| {
            object(vec![
                ("name", function.name.into()),
                ("instructions", function.instructions.into()),
                ("speedup", function.speedup.into()),
            ])
        };
        let functions = profile::functions(end).into_iter().map(function);
        let bits = if self.program.long { 64 } else { 32 };
        object(vec![
            ("instructions", end.instructions.into()),
            ("vector_instructions", vector_count(end).into()),
            ("registers", registers_json(end)),
            ("functions", functions.collect()),
            ("exit_code", end.status.into()),
            ("syntax", self.program.syntax.name().into()),
            ("bits", bits.into()),
        ])
    }

    fn reports(&self, end: &Cpu) -> Vec<Diagnostic> {
        let mut reports = self.edits.reports(end);
        if end.read_unknown {
            let message = msg!("x86.unknown-memory");
            reports.push(Diagnostic::warning("unknown-memory", message));
        }
        reports
    }

    fn fault(&self, end: &Cpu) -> Option<Diagnostic> {
        narration::fault(end)
    }

    fn stdout(&self, end: &Cpu) -> String {
        end.console.text(false)
    }
}

impl View for Assembled {
    const MARKS: &[Mark] = opening::MARKS;

    fn readings(&self, now: &Cpu, _: &Lens) -> Vec<Reading> {
        readings::all(now)
    }

    fn opening(&self, end: &Cpu) -> Opening {
        match end.fault {
            Some(_) => Opening::END,
            None => opening::opening(self.start()),
        }
    }

    fn interest(&self, now: &Cpu, _: &Cpu) -> Interest {
        opening::interest(now)
    }

    fn narration(&self, now: &Cpu) -> Vec<Msg> {
        narration::sentences(now)
    }

    fn pictures(&self, now: &Cpu, end: &Cpu, lens: &Lens) -> Vec<Panel> {
        let figures = findings::figures(end);
        let [first, last] = by_interest(pictures::wires(now, lens), memory::panel(now, lens));
        let mut panels = vec![
            first,
            vector_registers::panel(now, lens),
            pictures::general(now),
            figures,
            last,
            pictures::all_general(now),
            vector_registers::all(now, lens),
        ];
        panels.extend(self.edits.panels(now, end));
        panels
    }

    fn watch(&self, _: &Cpu, place: &str) -> Option<Box<dyn Watch<Cpu>>> {
        Some(places::find(&self.program, place).ok()?.watch())
    }

    fn conceal(&self, now: &Cpu, step: &mut Concealed) {
        step.pictures.push(findings::output(now));
    }

    fn findings(&self, end: &Cpu) -> Vec<Panel> {
        findings::panels(end)
    }

    fn cursor(&self, now: &Cpu) -> Cursor {
        let line = |index: u32| Some(self.program.sources.get(index as usize)?.line);
        Cursor {
            ran: now.last.and_then(line),
            next: if now.halted() { None } else { line(now.next) },
        }
    }

    fn debugger(&self) -> Option<&dyn Debugger<Cpu>> {
        Some(self)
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
