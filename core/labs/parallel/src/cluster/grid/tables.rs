//! The tables of sites, of jobs and of owners' visits.

use super::Address;
use lockstep_cluster::grid::{Computer, Job, Site, Visit};
use lockstep_lab::fields::whole;
use lockstep_lab::joined;
use lockstep_protocol::{Diagnostic, Msg, msg, number};
use lockstep_typed::quantity::Unit;
use lockstep_typed::records::{Column, Layout, Record};
use lockstep_typed::{Read, excerpt, normalised};

const MOST_MACHINES: usize = 64;
const MOST_MEGABYTES: f64 = 1e7;
pub const MOST_SECONDS: f64 = 1e7;

const SITE: Column = Column {
    label: "cluster.column.site",
    words: "site name 站 名",
    unit: None,
};

const fn measured(label: &'static str, words: &'static str, unit: Unit) -> Column {
    Column {
        label,
        words,
        unit: Some(unit),
    }
}

const SITES: Layout = Layout {
    columns: &[
        SITE,
        measured(
            "cluster.column.bandwidth",
            "bandwidth rate 带宽 頻寬",
            Unit::MegabitsPerSecond,
        ),
        measured(
            "cluster.column.latency",
            "latency delay 延",
            Unit::Milliseconds,
        ),
        measured(
            "cluster.column.speeds",
            "speed machine 速度 机器 機器",
            Unit::Times,
        ),
    ],
    required: 4,
    ends_in_list: true,
    most_rows: 8,
};

const JOBS: Layout = Layout {
    columns: &[
        Column {
            label: "cluster.column.job",
            words: "job name task 作业 作業 工作 任务 任務 名",
            unit: None,
        },
        measured(
            "cluster.column.data",
            "data input 数据 資料 输入 輸入",
            Unit::Megabytes,
        ),
        measured(
            "cluster.column.work",
            "work time comput 计算 計算 运算 運算 工作量 时间 時間",
            Unit::Seconds,
        ),
        Column {
            label: "cluster.column.home",
            words: "home site 站",
            unit: None,
        },
        measured(
            "cluster.column.result",
            "result output 结果 結果 输出 輸出",
            Unit::Megabytes,
        ),
    ],
    required: 4,
    ends_in_list: false,
    most_rows: 200,
};

pub const VISITS: Layout = Layout {
    columns: &[
        SITE,
        measured("cluster.column.machine", "machine 机器 機器", Unit::Times),
        measured("cluster.column.from", "from start 开始 開始", Unit::Seconds),
        measured("cluster.column.until", "until end 结束 結束", Unit::Seconds),
    ],
    required: 4,
    ends_in_list: false,
    most_rows: 1000,
};

pub struct KnownVisit {
    pub machine: usize,
    pub visit: Visit,
}

#[derive(Default)]
pub struct Sites {
    pub names: Vec<String>,
    pub sites: Vec<Site>,
    /// The machines of all the sites, site by site.
    pub machines: Vec<Computer>,
}

#[derive(Default)]
pub struct Jobs {
    pub names: Vec<String>,
    pub jobs: Vec<Job>,
}

fn position(names: &[String], name: &str) -> Option<usize> {
    let name = normalised(&excerpt(name));
    names.iter().position(|known| normalised(known) == name)
}

fn bad_cell(record: &Record, column: usize, message: Msg) -> Diagnostic {
    record.blame(column, Diagnostic::error("bad-value", message))
}

pub fn sites(text: &str) -> Result<Read<Sites>, Diagnostic> {
    let records = SITES.read(text)?;
    let mut sites = Sites::default();
    for record in &records.value {
        sites.add(record)?;
    }
    Ok(records.map(|_| sites))
}

/// Refuses `2x4`, which could be two machines or four, and `1,5`, which could be one or two.
fn read_speed(text: &str) -> Result<f64, Diagnostic> {
    if text
        .trim_end_matches(['x', '×'])
        .contains(['x', 'X', '×', '*', ','])
    {
        let message = msg!("cluster.error.speeds", text = excerpt(text));
        return Err(Diagnostic::error("ambiguous", message));
    }
    Unit::Times.read(text, 1.0, 0.01..=1000.0)
}

impl Sites {
    /// Adds the site and the machines of one row.
    fn add(&mut self, record: &Record) -> Result<(), Diagnostic> {
        let site = self.sites.len();
        let name = excerpt(record.text(0));
        if position(&self.names, &name).is_some() {
            return Err(bad_cell(record, 0, msg!("cluster.error.twice", name)));
        }
        self.names.push(name);
        let bandwidth = record.quantity(1, 0.1..=1e6)?;
        let latency = record.quantity(2, 0.0..=1e4)? / 1e3;
        self.sites.push(Site { bandwidth, latency });
        for word in record.text(3).split_whitespace() {
            let word = word.trim_end_matches(',');
            let speed = read_speed(word).map_err(|fault| record.blame(3, fault))?;
            self.machines.push(Computer {
                site,
                speed,
                visits: Vec::new(),
            });
            if self.machines.len() > MOST_MACHINES {
                let message = msg!("cluster.error.machines", limit = MOST_MACHINES);
                return Err(Diagnostic::error("limit", message));
            }
        }
        Ok(())
    }

    /// The site that a cell names.
    fn find(&self, record: &Record, column: usize) -> Result<usize, Diagnostic> {
        position(&self.names, record.text(column)).ok_or_else(|| {
            let text = excerpt(record.text(column));
            let sites = joined(&self.names, ", ");
            bad_cell(record, column, msg!("cluster.error.site", text, sites))
        })
    }

    pub fn jobs(&self, text: &str) -> Result<Read<Jobs>, Diagnostic> {
        let records = JOBS.read(text)?;
        let mut all = Jobs::default();
        for record in &records.value {
            all.names.push(excerpt(record.text(0)));
            all.jobs.push(Job {
                data: record.quantity(1, 0.0..=MOST_MEGABYTES)?,
                work: record.quantity(2, 0.001..=MOST_SECONDS)?,
                home: self.find(record, 3)?,
                result: record.quantity(4, 0.0..=MOST_MEGABYTES)?,
            });
        }
        Ok(records.map(|_| all))
    }

    /// A blank text has no visits.
    pub fn visits(&self, text: &str) -> Result<Read<Vec<KnownVisit>>, Diagnostic> {
        if text.trim().is_empty() {
            return Ok(Read::default());
        }
        let records = VISITS.read(text)?;
        let mut visits = Vec::new();
        for record in &records.value {
            visits.push(self.visit(record)?);
        }
        Ok(records.map(|_| visits))
    }

    fn visit(&self, record: &Record) -> Result<KnownVisit, Diagnostic> {
        let site = self.find(record, 0)?;
        let first = self.machines.partition_point(|machine| machine.site < site);
        let count = self.machines[first..].partition_point(|machine| machine.site == site);
        let number =
            whole(record.text(1), 1..=count as u32).map_err(|fault| record.blame(1, fault))?;
        let from = record.quantity(2, 0.0..=MOST_SECONDS)?;
        let until = record.quantity(3, 0.0..=MOST_SECONDS)?;
        if until <= from {
            let message = msg!("cluster.error.visit", from, until);
            return Err(bad_cell(record, 3, message));
        }
        Ok(KnownVisit {
            machine: first + number as usize - 1,
            visit: Visit { from, until },
        })
    }
}

/// A row that [`Sites::visits`] reads.
pub fn visit_row(address: Address, visit: Visit) -> String {
    let Address { site, number } = address;
    let quote = if site.contains([',', ' ']) { "\"" } else { "" };
    let from = number::exact(visit.from);
    let until = number::exact(visit.until);
    format!("{quote}{site}{quote}, {number}, {from}, {until}")
}
