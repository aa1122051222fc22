//! Simplifies the graph of blocks, so that fewer jumps are run. The blocks keep their order, which
//! warps rely on to reconverge.

use crate::ir::{Block, End, Function};

pub fn straighten(function: &mut Function) {
    thread_jumps(&mut function.blocks);
    function.blocks = merge_blocks(std::mem::take(&mut function.blocks));
}

/// Makes a jump to an empty block go where that block goes.
///
/// Only jumps forwards are passed through: the jump back in a loop is where its lanes wait for each
/// other.
fn thread_jumps(blocks: &mut [Block]) {
    for index in (0..blocks.len()).rev() {
        let mut end = blocks[index].end;
        for target in end.targets().filter(|target| **target as usize > index) {
            let block = &blocks[*target as usize];
            if let End::Jump(further) = block.end
                && block.instructions.is_empty()
                && further > *target
            {
                *target = further;
            }
        }
        blocks[index].end = end;
    }
}

/// Drops the blocks that nothing jumps to, and joins each block to the one before it if that is its
/// only way in.
fn merge_blocks(mut blocks: Vec<Block>) -> Vec<Block> {
    let mut entries = vec![0; blocks.len()];
    entries[0] = 1;
    for target in blocks.iter_mut().flat_map(|block| block.end.targets()) {
        entries[*target as usize] += 1;
    }

    let mut kept: Vec<Block> = Vec::new();
    let mut new_numbers = Vec::new();
    for (index, mut block) in blocks.into_iter().enumerate() {
        new_numbers.push(kept.len() as u32);
        if entries[index] == 0 {
            continue;
        }
        match kept.last_mut() {
            Some(last) if entries[index] == 1 && last.end == End::Jump(index as u32) => {
                last.instructions.append(&mut block.instructions);
                last.end = block.end;
                last.pos = block.pos;
            }
            _ => kept.push(block),
        }
    }
    for target in kept.iter_mut().flat_map(|block| block.end.targets()) {
        *target = new_numbers[*target as usize];
    }
    kept
}
