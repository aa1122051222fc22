//! The fields `kill` and `slow`, as they are typed and as clicks edit them.

use lockstep_lab::fields::{Fields, count, whole};
use lockstep_lab::joined;
use lockstep_mapreduce::{Node, Plan};
use lockstep_protocol::{Control, Diagnostic, Edit, Msg, msg};
use lockstep_typed::{self as typed, excerpt};
use std::ops::RangeInclusive;

const USUAL_SLOWDOWN: u64 = 4;

/// A list of nodes, each with a mark and a number after it.
struct Form {
    key: &'static str,
    /// The first is the one that we write.
    marks: &'static [char],
    range: RangeInclusive<u64>,
    /// For a node that is given alone.
    usual: u64,
}

const KILL: Form = Form {
    key: "kill",
    marks: &['@', ':'],
    range: 0..=1 << 40,
    usual: 0,
};
const SLOW: Form = Form {
    key: "slow",
    marks: &['x', '×', '*', ':'],
    range: 1..=1000,
    usual: USUAL_SLOWDOWN,
};

impl Form {
    /// The list with `@` for each of its marks, and no space around them.
    fn with_one_mark(&self, text: &str) -> String {
        typed::normalised(text)
            .split(self.marks)
            .map(str::trim)
            .collect::<Vec<_>>()
            .join("@")
    }

    /// The entries for nodes that a smaller cluster still has.
    fn remaining(&self, text: &str, nodes: u32) -> String {
        let text = self.with_one_mark(text);
        let entries = typed::items(&text, |_| false)
            .map(|item| item.text.replace('@', &self.marks[0].to_string()));
        joined(entries.filter(|entry| self.read(entry, nodes).is_ok()), " ")
    }

    /// The number that is given for each node.
    fn read(&self, text: &str, nodes: u32) -> Result<Vec<Option<u64>>, Diagnostic> {
        let text = self.with_one_mark(text);
        let mut given = vec![None; nodes as usize];
        for item in typed::items(&text, |_| false) {
            let (node, number) = item.text.split_once('@').unzip();
            let node = whole(node.unwrap_or(item.text), 0..=nodes - 1).ok();
            let number = number.map_or(Some(self.usual), |number| {
                count(number, self.range.clone()).ok()
            });
            let problem = match node.zip(number) {
                Some((node, number)) if given[node as usize].replace(number).is_none() => continue,
                Some((node, _)) => msg!("mapreduce.error.node-twice", node),
                None => Msg::within("mapreduce.error", self.key)
                    .with(
                        "text",
                        excerpt(&item.text.replace('@', &self.marks[0].to_string())),
                    )
                    .with("last", nodes - 1)
                    .with("most", *self.range.end()),
            };
            return Err(Diagnostic::error("bad-value", problem));
        }
        Ok(given)
    }

    fn declare(&self, fields: &mut Fields, nodes: u32) -> Vec<Option<u64>> {
        let remaining = |text: &str| self.remaining(text, nodes);
        let field = fields
            .field(self.key)
            .follows(&["nodes"])
            .salvaged_by(&remaining)
            .placeholder(Msg::within("mapreduce.hint", self.key));
        field.parsed(Control::List, |text| match self.read(text, nodes)? {
            deaths if self.key == KILL.key && !deaths.contains(&None) => Err(Diagnostic::error(
                "bad-value",
                msg!("mapreduce.error.all-dead"),
            )),
            given => Ok(given),
        })
    }

    fn edit(&self, numbers: &[Option<u64>]) -> Vec<Edit> {
        let entry = |(node, number): (usize, &Option<u64>)| {
            Some(format!("{node}{}{}", self.marks[0], (*number)?))
        };
        vec![Edit::set(
            self.key,
            joined(numbers.iter().enumerate().filter_map(entry), " "),
        )]
    }
}

pub fn declare(fields: &mut Fields, nodes: u32) -> Vec<Node> {
    let (deaths, slowdowns) = (KILL.declare(fields, nodes), SLOW.declare(fields, nodes));
    let node = |node: usize| Node {
        dies_at: deaths.get(node).copied().flatten(),
        slowdown: slowdowns.get(node).copied().flatten().unwrap_or(1),
    };
    (0..nodes as usize).map(node).collect()
}

/// Sets when a node dies, or spares it. There is no edit that kills the last one.
pub fn kill(plan: &Plan, node: usize, at: Option<u64>) -> Vec<Edit> {
    let mut deaths: Vec<_> = plan
        .settings
        .nodes
        .iter()
        .map(|node| node.dies_at)
        .collect();
    deaths[node] = at;
    if deaths.contains(&None) {
        KILL.edit(&deaths)
    } else {
        Vec::new()
    }
}

/// Slows a node, or restores one that is slow.
pub fn switch_speed(plan: &Plan, node: usize) -> Vec<Edit> {
    let nodes = plan.settings.nodes.iter();
    let mut slowdowns: Vec<_> = nodes
        .map(|node| Some(node.slowdown).filter(|&times| times > 1))
        .collect();
    slowdowns[node] = slowdowns[node].xor(Some(USUAL_SLOWDOWN));
    SLOW.edit(&slowdowns)
}
