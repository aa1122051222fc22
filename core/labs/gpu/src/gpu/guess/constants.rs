//! Works out small constant expressions, such as `BM * BN / TM`, from their words.

use super::source::{Words, after_each, items, list_at};
use std::cell::Cell;

/// One question may look at this many operands, which also ends a name that is defined by itself.
const MOST_OPERANDS: u32 = 64;

pub struct Constants<'a> {
    /// The template's parameters that are numbers.
    pub known: Vec<(&'a str, u32)>,
    /// Where other names are looked for, in order.
    scopes: [Words<'a>; 2],
    operands: Cell<u32>,
}

impl<'a> Constants<'a> {
    pub fn new(local: Words<'a>, global: Words<'a>) -> Self {
        Self {
            known: Vec::new(),
            scopes: [local, global],
            operands: Cell::new(0),
        }
    }

    pub fn value(&self, words: Words) -> Option<u32> {
        self.operands.set(0);
        self.whole(words)
    }

    /// The value of the number, the name or the parenthesis that the words start with.
    pub fn first_operand(&self, mut words: Words) -> Option<u32> {
        self.operands.set(0);
        self.operand(&mut words)
    }

    /// The sizes of a block that is written as a number, as `dim3(…)`, or as a variable.
    pub fn block(&self, words: Words<'a>) -> Option<[u32; 3]> {
        let mut sizes = vec![words];
        if let ["dim3", rest @ ..] = words {
            sizes = list_at(rest, "(").0;
        } else if let [name] = words
            && self.value(words).is_none()
            && let Some(&rest) = after_each(self.scopes[0], &[name]).first()
        {
            let list = match rest {
                ["=", "dim3", "(", list @ ..] | ["=", "{", list @ ..] => list,
                ["(" | "{" | "=", list @ ..] => list,
                _ => return None,
            };
            sizes = items(list, ")").0;
        }
        let mut block = [1; 3];
        for (size, words) in block.iter_mut().zip(&sizes) {
            *size = self.value(words).filter(|size| (1..=1024).contains(size))?;
        }
        (!sizes.is_empty()).then_some(block)
    }

    fn whole(&self, mut words: Words) -> Option<u32> {
        let value = self.sum(&mut words)?;
        words.is_empty().then_some(value)
    }

    fn sum(&self, words: &mut Words) -> Option<u32> {
        let mut value = self.product(words)?;
        while let [operator @ ("+" | "-"), rest @ ..] = *words {
            *words = rest;
            let right = self.product(words)?;
            value = match *operator {
                "+" => value.checked_add(right)?,
                _ => value.checked_sub(right)?,
            };
        }
        Some(value)
    }

    fn product(&self, words: &mut Words) -> Option<u32> {
        let mut value = self.operand(words)?;
        while let [operator @ ("*" | "/"), rest @ ..] = *words {
            *words = rest;
            let right = self.operand(words)?;
            value = match *operator {
                "*" => value.checked_mul(right)?,
                _ => value.checked_div(right)?,
            };
        }
        Some(value)
    }

    fn operand(&self, words: &mut Words) -> Option<u32> {
        self.operands.set(self.operands.get() + 1);
        if self.operands.get() > MOST_OPERANDS {
            return None;
        }
        let (&first, rest) = words.split_first()?;
        *words = rest;
        if first == "(" {
            let value = self.sum(words)?;
            *words = words.strip_prefix(&[")"])?;
            return Some(value);
        }
        if first.starts_with(|start: char| start.is_ascii_digit()) {
            return first.trim_end_matches(['u', 'U', 'l', 'L']).parse().ok();
        }
        if let Some(&(_, value)) = self.known.iter().find(|(name, _)| *name == first) {
            return Some(value);
        }
        // A name that is assigned twice is no constant.
        for scope in self.scopes {
            match after_each(scope, &[first, "="])[..] {
                [] => {}
                [definition] => return self.whole(items(definition, ")").0.first()?),
                _ => return None,
            }
        }
        None
    }
}
