//! The tables of sites, of jobs and of owners' visits.

use lockstep_cluster::grid::{Computer, Job, Site};
use lockstep_lab::fields::whole;
use lockstep_lab::joined;
use lockstep_protocol::{Diagnostic, msg, number};
use lockstep_typed::quantity::Unit;
use lockstep_typed::records::{Column, Layout, Record};
use lockstep_typed::{self as typed, Read, excerpt};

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

/// From and until.
type Visit = (f64, f64);

#[derive(Default)]
pub struct Sites {
    pub names: Vec<String>,
    pub sites: Vec<Site>,
    /// Site by site.
    pub machines: Vec<Computer>,
}

#[derive(Default)]
pub struct Jobs {
    pub names: Vec<String>,
    pub jobs: Vec<Job>,
}

fn position(names: &[String], name: &str) -> Option<usize> {
    let name = typed::normalised(&excerpt(name));
    names
        .iter()
        .position(|known| typed::normalised(known) == name)
}

pub fn sites(text: &str) -> Result<Read<Sites>, Diagnostic> {
    let Read {
        value: records,
        reading,
    } = SITES.read(text)?;
    let mut all = Sites::default();
    for (site, record) in records.iter().enumerate() {
        let name = excerpt(record.text(0));
        if position(&all.names, &name).is_some() {
            return Err(record.blame(
                0,
                Diagnostic::error("bad-value", msg!("cluster.error.twice", name)),
            ));
        }
        all.names.push(name);
        let (bandwidth, latency) = (
            record.quantity(1, 0.1..=1e6)?,
            record.quantity(2, 0.0..=1e4)? / 1e3,
        );
        all.sites.push(Site { bandwidth, latency });
        for speed in record
            .text(3)
            .split_whitespace()
            .map(|speed| speed.trim_end_matches(','))
        {
            let speed = read_speed(speed).map_err(|fault| record.blame(3, fault))?;
            all.machines.push(Computer {
                site,
                speed,
                visits: Vec::new(),
            });
            if all.machines.len() > MOST_MACHINES {
                return Err(Diagnostic::error(
                    "limit",
                    msg!("cluster.error.machines", limit = MOST_MACHINES),
                ));
            }
        }
    }
    Ok(Read {
        value: all,
        reading,
    })
}

/// `2x4` could be two machines or four, and `1,5` one or two.
fn read_speed(text: &str) -> Result<f64, Diagnostic> {
    if text
        .trim_end_matches(['x', '×'])
        .contains(['x', 'X', '×', '*', ','])
    {
        return Err(Diagnostic::error(
            "ambiguous",
            msg!("cluster.error.speeds", text = excerpt(text)),
        ));
    }
    Unit::Times.read(text, 1.0, 0.01..=1000.0)
}

impl Sites {
    fn find(&self, record: &Record, column: usize) -> Result<usize, Diagnostic> {
        position(&self.names, record.text(column)).ok_or_else(|| {
            let message = msg!(
                "cluster.error.site",
                text = excerpt(record.text(column)),
                sites = joined(&self.names, ", ")
            );
            record.blame(column, Diagnostic::error("bad-value", message))
        })
    }

    pub fn jobs(&self, text: &str) -> Result<Read<Jobs>, Diagnostic> {
        let job = |record: &Record| {
            let (data, work) = (
                record.quantity(1, 0.0..=MOST_MEGABYTES)?,
                record.quantity(2, 0.001..=MOST_SECONDS)?,
            );
            let (home, result) = (
                self.find(record, 3)?,
                record.quantity(4, 0.0..=MOST_MEGABYTES)?,
            );
            Ok((
                excerpt(record.text(0)),
                Job {
                    data,
                    work,
                    home,
                    result,
                },
            ))
        };
        Ok(each(JOBS.read(text)?, job)?.map(|(names, jobs)| Jobs { names, jobs }))
    }

    /// Each with its machine. A blank text has none.
    pub fn visits(&self, text: &str) -> Result<Read<Vec<(usize, Visit)>>, Diagnostic> {
        let visit = |record: &Record| {
            let site = self.find(record, 0)?;
            let first = self.machines.partition_point(|machine| machine.site < site);
            let count = self.machines[first..].partition_point(|machine| machine.site == site);
            let number =
                whole(record.text(1), 1..=count as u32).map_err(|fault| record.blame(1, fault))?;
            let (from, until) = (
                record.quantity(2, 0.0..=MOST_SECONDS)?,
                record.quantity(3, 0.0..=MOST_SECONDS)?,
            );
            if until <= from {
                return Err(record.blame(
                    3,
                    Diagnostic::error("bad-value", msg!("cluster.error.visit", from, until)),
                ));
            }
            Ok((first + number as usize - 1, (from, until)))
        };
        if text.trim().is_empty() {
            Ok(Read::default())
        } else {
            each(VISITS.read(text)?, visit)
        }
    }
}

fn each<T, All: FromIterator<T>>(
    records: Read<Vec<Record>>,
    convert: impl Fn(&Record) -> Result<T, Diagnostic>,
) -> Result<Read<All>, Diagnostic> {
    let value = records
        .value
        .iter()
        .map(convert)
        .collect::<Result<_, _>>()?;
    Ok(Read {
        value,
        reading: records.reading,
    })
}

/// A row that [`Sites::visits`] reads.
pub fn visit_row(site: &str, machine: usize, (from, until): Visit) -> String {
    let quote = if site.contains([',', ' ']) { "\"" } else { "" };
    format!(
        "{quote}{site}{quote}, {machine}, {}, {}",
        number::exact(from),
        number::exact(until)
    )
}
