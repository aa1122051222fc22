//! The fields `kill` and `slow`, as they are typed and as clicks edit them.
//!
//! Each is a list of nodes with a number for each: `1@24` kills node 1 at tick 24, and `1x4` makes
//! it four times slower.

use lockstep_lab::fields::{Fields, count, whole};
use lockstep_lab::joined;
use lockstep_mapreduce::{Node, NodeId, Plan};
use lockstep_protocol::{Control, Diagnostic, Edit, Msg, msg};
use lockstep_typed::{self as typed, excerpt};
use std::ops::RangeInclusive;

const USUAL_SLOWDOWN: u64 = 4;

/// The number that a list gives each node, if it names the node.
type ByNode = Vec<Option<u64>>;

/// One of the two fields.
struct NodeList {
    key: &'static str,
    /// What may stand between a node and its number. The first is the one that we write.
    separators: &'static [char],
    range: RangeInclusive<u64>,
    /// The number for a node that is named alone.
    usual: u64,
    /// Whether some node must be left out of the list.
    must_spare_one: bool,
}

const KILL: NodeList = NodeList {
    key: "kill",
    separators: &['@', ':'],
    range: 0..=1 << 40,
    usual: 0,
    must_spare_one: true,
};

const SLOW: NodeList = NodeList {
    key: "slow",
    separators: &['x', '×', '*', ':'],
    range: 1..=1000,
    usual: USUAL_SLOWDOWN,
    must_spare_one: false,
};

impl NodeList {
    fn declare(&self, fields: &mut Fields, nodes: u32) -> ByNode {
        let salvage = |text: &str| self.entries_that_fit(text, nodes);
        fields
            .field(self.key)
            .folded()
            .follows(&["nodes"])
            .salvaged_by(&salvage)
            .placeholder(Msg::within("mapreduce.hint", self.key))
            .parsed(Control::List, |text| {
                let numbers = self.parse(text, nodes)?;
                if !self.allows(&numbers) {
                    let problem = msg!("mapreduce.error.all-dead");
                    return Err(Diagnostic::error("bad-value", problem));
                }
                Ok(numbers)
            })
    }

    fn allows(&self, numbers: &ByNode) -> bool {
        !self.must_spare_one || numbers.contains(&None)
    }

    /// Cuts a list into its entries, each with `@` for its separator and no space around that.
    fn entries(&self, text: &str) -> Vec<String> {
        let text = typed::normalised(text);
        let tidied = joined(text.split(self.separators).map(str::trim), "@");
        let items = typed::items(&tidied, |_| false);
        items.map(|item| item.text.to_owned()).collect()
    }

    /// Writes one of [`Self::entries`] with this field's own separator.
    fn as_written(&self, entry: &str) -> String {
        entry.replace('@', &self.separators[0].to_string())
    }

    /// Keeps the entries for the nodes that a smaller cluster still has.
    fn entries_that_fit(&self, text: &str, nodes: u32) -> String {
        let entries = self.entries(text);
        let written = entries.iter().map(|entry| self.as_written(entry));
        joined(written.filter(|own| self.parse(own, nodes).is_ok()), " ")
    }

    fn parse(&self, text: &str, nodes: u32) -> Result<ByNode, Diagnostic> {
        let mut numbers = vec![None; nodes as usize];
        for entry in self.entries(text) {
            let Some((node, number)) = self.parse_entry(&entry, nodes) else {
                let problem = Msg::within("mapreduce.error", self.key)
                    .with("text", excerpt(&self.as_written(&entry)))
                    .with("last", nodes - 1)
                    .with("most", *self.range.end());
                return Err(Diagnostic::error("bad-value", problem));
            };
            if numbers[node].is_some() {
                let problem = msg!("mapreduce.error.node-twice", node);
                return Err(Diagnostic::error("bad-value", problem));
            }
            numbers[node] = Some(number);
        }
        Ok(numbers)
    }

    fn parse_entry(&self, entry: &str, nodes: u32) -> Option<(NodeId, u64)> {
        let (node, number) = match entry.split_once('@') {
            Some((node, number)) => (node, count(number, self.range.clone()).ok()?),
            None => (entry, self.usual),
        };
        let node = whole(node, 0..=nodes - 1).ok()?;
        Some((NodeId(node), number))
    }

    /// The edits that set the field to these numbers. There are none if that is not allowed.
    fn edits(&self, numbers: &ByNode) -> Vec<Edit> {
        if !self.allows(numbers) {
            return Vec::new();
        }
        let mut entries = Vec::new();
        for (node, number) in numbers.iter().enumerate() {
            if let Some(number) = number {
                entries.push(format!("{node}{}{number}", self.separators[0]));
            }
        }
        vec![Edit::set(self.key, entries.join(" "))]
    }
}

/// Declares both fields, and returns the nodes that they describe.
pub fn declare(fields: &mut Fields, count: u32) -> Vec<Node> {
    // A field that is empty or wrong gives an empty list.
    let deaths = KILL.declare(fields, count);
    let slowdowns = SLOW.declare(fields, count);
    let node = |index: usize| Node {
        dies_at: deaths.get(index).copied().flatten(),
        slowdown: slowdowns.get(index).copied().flatten().unwrap_or(1),
    };
    (0..count as usize).map(node).collect()
}

/// The edits that kill a node at a tick. There are none that kill the last one.
pub fn kill(plan: &Plan, node: NodeId, tick: u64) -> Vec<Edit> {
    set_death(plan, node, Some(tick))
}

pub fn spare(plan: &Plan, node: NodeId) -> Vec<Edit> {
    set_death(plan, node, None)
}

fn set_death(plan: &Plan, node: NodeId, tick: Option<u64>) -> Vec<Edit> {
    let nodes = plan.settings.nodes.iter();
    let mut deaths: ByNode = nodes.map(|own| own.dies_at).collect();
    deaths[node] = tick;
    KILL.edits(&deaths)
}

/// The edits that slow a node, or restore one that is slow.
pub fn switch_speed(plan: &Plan, switched: NodeId) -> Vec<Edit> {
    let slowdown_of = |id: NodeId| {
        let node = &plan.settings.nodes[id];
        match (node.is_slow(), id == switched) {
            (true, false) => Some(node.slowdown),
            (false, true) => Some(USUAL_SLOWDOWN),
            _ => None,
        }
    };
    SLOW.edits(&plan.node_ids().map(slowdown_of).collect())
}

/// The edits that make every node healthy.
pub fn heal_all() -> Vec<Edit> {
    vec![Edit::set(KILL.key, ""), Edit::set(SLOW.key, "")]
}
