//! Fewer blocks and fewer jumps.

use crate::ir::{Block, End, Function};

pub fn straighten(function: &mut Function) {
    let blocks = &mut function.blocks;
    // Only jumps forwards are passed through: the jump back in a loop is where its lanes wait for each other.
    for index in (0..blocks.len()).rev() {
        let mut end = blocks[index].end;
        for target in end.targets().filter(|target| **target as usize > index) {
            if let Block {
                instructions,
                end: End::Jump(further),
                ..
            } = &blocks[*target as usize]
                && instructions.is_empty()
                && further > target
            {
                *target = *further;
            }
        }
        blocks[index].end = end;
    }
    let mut entries = vec![0; blocks.len()];
    entries[0] = 1;
    blocks
        .iter_mut()
        .flat_map(|block| block.end.targets())
        .for_each(|target| entries[*target as usize] += 1);
    let (mut kept, mut numbers) = (Vec::<Block>::new(), Vec::new());
    for (index, mut block) in std::mem::take(blocks).into_iter().enumerate() {
        numbers.push(kept.len() as u32);
        match kept.last_mut() {
            _ if entries[index] == 0 => {}
            Some(last) if entries[index] == 1 && last.end == End::Jump(index as u32) => {
                last.instructions.append(&mut block.instructions);
                (last.end, last.pos) = (block.end, block.pos);
            }
            _ => kept.push(block),
        }
    }
    kept.iter_mut()
        .flat_map(|block| block.end.targets())
        .for_each(|target| *target = numbers[*target as usize]);
    *blocks = kept;
}
