//! Makes a [`Program`] of the last pass.

use super::Assembler;
use super::data::Section;
use super::statements::Statement;
use super::symbols::CodeLabel;
use crate::program::{Function, Instruction, Kind, Program};
use lockstep_asm::Place;
use lockstep_protocol::{Refusal, msg};

impl Assembler {
    pub(super) fn link(mut self, statements: &[Statement]) -> Result<Program, Refusal> {
        std::mem::take(&mut self.pass.errors).finish()?;
        if self.pass.code.is_empty() {
            return Err(Place::START.error(msg!("x86.error.empty")).into());
        }
        let named_entry = self.entry(statements)?;
        let mut pass = self.pass;
        let labels = &pass.symbols.code_labels;

        let entry = named_entry.map_or(0, |entry| entry.instruction);
        let is_called = match named_entry {
            Some(entry) => entry.is_called,
            // A fragment that starts with a label is taken for a function.
            None => labels.first().is_some_and(|label| label.instruction == 0),
        };
        let is_bare_fragment = named_entry.is_none() && pass.used == [0; 3];

        pass.called.push(entry);
        pass.code.push(Instruction::new(Kind::End, 8));
        fuse_jumps(&mut pass.code);
        pass.data.retain(|datum| !datum.addresses.is_empty());
        let extent =
            |section: Section| section.start()..section.start() + pass.used[section as usize];
        Ok(Program {
            syntax: self.syntax,
            long: self.long,
            functions: functions(pass.called, labels),
            sections: Section::ALL.map(extent),
            is_open: self.is_listing || is_bare_fragment,
            is_called,
            entry,
            code: pass.code,
            sources: pass.sources,
            vectors: pass.vectors,
            data: pass.data,
            refusals: pass.refusals,
            memory: pass.memory,
        })
    }
}

/// The functions that begin at `starts`, in the order of the code.
fn functions(mut starts: Vec<u32>, labels: &[CodeLabel]) -> Vec<Function> {
    starts.sort_unstable();
    starts.dedup();
    let named = |start| Function {
        name: name_of(start, labels).to_owned(),
        start,
    };
    starts.into_iter().map(named).collect()
}

/// The first label of an instruction that was not made for a listing's address, or else nothing.
fn name_of(instruction: u32, labels: &[CodeLabel]) -> &str {
    let first = labels.partition_point(|label| label.instruction < instruction);
    labels[first..]
        .iter()
        .take_while(|label| label.instruction == instruction)
        .find(|label| !label.name.starts_with('@'))
        .map_or("", |label| &label.name)
}

/// Copies each conditional jump into the instruction before it, so that the processor runs the two
/// in one turn of its loop.
fn fuse_jumps(code: &mut [Instruction]) {
    for index in 1..code.len() {
        let is_conditional = matches!(code[index].kind, Kind::Branch | Kind::Loop);
        if is_conditional && code[index - 1].kind.can_be_fused() {
            code[index - 1].then = Some(code[index].as_jump());
        }
    }
}
