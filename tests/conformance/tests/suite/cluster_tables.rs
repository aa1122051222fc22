//! The grid's tables, as people type or paste them.

use lockstep_conformance::*;
use serde_json::{Value, json};

const SITES: &str = "A, 1000, 5, 1 2.5\nB, 100, 20, 4";
const JOBS: &str = "sort, 2000, 120, A, 10\nrender, 50.5, 600, B, 0";

fn config(key: &str, text: &str) -> Value {
    let mut config = json!({"lab": "cluster", "mode": "grid", "policy": "fastest", "sites": SITES, "jobs": JOBS});
    config[key] = text.into();
    config
}

#[test]
fn every_spelling_of_the_jobs_gives_the_same_run() {
    let expected = results(config("jobs", JOBS));
    for text in [
        "sort 2000 120 A 10\r\nrender 50.5 600 b\r\n\r\n",
        "sort 2000 120 A 10; render 50.5 600 B",
        "\u{feff}Jobs for week 3\n\nJob,Data,Work,Home,Result\nweb sort,2000,120,A,10\n,,,,\njob 2,50.5,600,B,",
        "sort，２０００，１２０，Ａ，１０\n渲染，50.5，600，B",
        "sort 2 GB 2 min A 10 MB\nrender 50.5MB 600 s B 0",
        "\tsort\t2,000\t120\tA\t10\n\trender\t50.5\t600\tB\t0",
        "sep=;\nname;data;work;home;result\nsort;2000;120;A;10\nrender;50,5;600;B;0",
        "\"sort\",\"2,000\",\"120\",\"A\",\"10\"\n\"render, final\",\"50.5\",\"600\",\"B\",\"0\"",
        "| Job | Home | Work (min) | Data (GB) | Result | Notes |\n|---|---|---|---|---|---|\n| sort | A | 2 | 2 | 10 | big |\n| render | B | 10 | 0.0505 | 0 | |",
        "作业\t站点\t数据（GB）\t计算量（秒）\t结果\nsort\tA\t2\t120\t10\nrender\tB\t0.0505\t600\t0",
        "job name   data size (GB)   work   home site   result\nsort 2 120 A 10\nrender 0.0505 600 B 0",
        "job,data_gb,work/min,home,result\nsort,2,2,A,10\nrender,0.0505,10,B,0",
        "job, GB, work, home, result, priority\nsort, 2, 120, A, 10, 7\nrender, 0.0505, 600, B, 0, 9",
        "\"web\nsort\",2000,120,A,10\n\"a; b\",50.5,600,B,0",
        "Job, MB, work (s), home, result MB\nsort, 2000, 120, A, 10\nrender, 50.5, 600, B, 0",
    ] {
        assert_eq!(results(config("jobs", text)), expected, "{text}");
    }
}

#[test]
fn every_spelling_of_the_sites_gives_the_same_run() {
    let expected = results(config("sites", SITES));
    for text in [
        "A 1000 5 1 2.5; B 100 20 4",
        "A,1000,5,1,2.5\nB,100,20,4,",
        "A 1000 5 1,2.5\nB 100 20 4",
        "A, 1 Gb/s, 5 ms, 1x 2.5x\nB, 12.5 MB/s, 0.02 s, 4",
        "site\tlatency (s)\tbandwidth (Gbps)\tspeeds\nA\t0.005\t1\t1, 2.5\nB\t0.02\t0.1\t4",
        "speeds,site,bandwidth,latency\n1 2.5,A,1000,5\n4,B,100,20",
        "site,bandwidth,latency,speeds,notes\nA,1000,5,1 2.5,old\nB,100,20,4,new",
        "Site, Mb/s, ms, speeds\nA, 1000, 5, 1 2.5\nB, 100, 20, 4",
    ] {
        assert_eq!(results(config("sites", text)), expected, "{text}");
    }
}

#[test]
fn a_mistake_is_named_with_its_place() {
    for (key, text, expected) in [
        ("jobs", "", "no row of data"),
        (
            "jobs",
            "sort 2OO 120 A",
            "row 1, Data (MB): “2OO” is not a number",
        ),
        (
            "jobs",
            "sort lots 120 A\nb 1 1 A",
            "row 1, Data (MB): “lots”",
        ),
        (
            "jobs",
            "a 1 1 A\nb 1 1",
            "row 2, Home: the value is missing",
        ),
        ("jobs", "a 1 1 Z", "“Z” is not one of the sites: A, B"),
        ("jobs", "a 1 0 A", "0 is out of range"),
        (
            "jobs",
            "a 1 2GB A",
            "“2GB” is not a number with a unit that fits",
        ),
        (
            "jobs",
            "a 1 1 A 1 7",
            "more cells than there are columns, from “7”",
        ),
        ("jobs", "a, 2,000, 1, A", "could be one number or several"),
        (
            "jobs",
            "job,data (furlongs),work,home\na,1,1,A",
            "does not fit its column",
        ),
        (
            "jobs",
            "job,work,home,result\na,1,A,1",
            "no column for “Data (MB)”",
        ),
        ("jobs", &"a 1 1 A\n".repeat(201), "limit of 200"),
        (
            "jobs",
            "a;2.000;1;A\nb;1;1;A",
            "for thousands or for decimals",
        ),
        ("jobs", "5\" disk, 1, 1, A\nb, 1, 1, A", "never closed"),
        (
            "sites",
            "A 2,488 5 1\nB 1 1 1",
            "could be one number or several",
        ),
        ("sites", "A 1 1 1\na 1 1 1", "row 2, Site: there is already"),
        ("sites", "A 1 1 2x4\nB 1 1 1", "more than one way"),
        (
            "sites",
            &format!("A 1 1 {}", "1 ".repeat(65)),
            "limit of 64",
        ),
        (
            "visits",
            "B 2 0 10",
            "row 1, Machine: 2 is out of range. Give a value from 1 to 1",
        ),
        ("visits", "A 2 10 10", "cannot end at 10 s"),
    ] {
        assert_refused(config(key, text), expected);
    }
    assert_refused(
        json!({"lab": "cluster", "mode": "grid", "sites": "X 1 1 1"}),
        "“A” is not one of the sites: X",
    );
}
