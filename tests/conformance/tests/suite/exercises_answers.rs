//! Answers in the words of their questions. The values come from the labs, which `formulas` checks.

use super::{english, named, outcome, own, pose};
use lockstep_conformance::cases;
use lockstep_exercises::{Item, Outcome, OwnQuestion, Question, Verdict, entries};
use lockstep_protocol::{Arg, number};
use proptest::prelude::*;

const SEEDS: u32 = 200;

/// Each generator's own ways to say its answer `#`. A name in braces is one of the question's
/// figures.
const SENTENCES: [(&str, &str); 19] = [
    (
        "function composition",
        "processor #¦Processor #.¦P#¦PE #¦to processor #¦No. #¦#号处理器¦# 號處理器¦处理器#¦第#号¦f({input}) = #¦\
         {input} → #¦Processor {input} sends to processor #¦{input}号处理器连到#号处理器¦{input} 號處理器連到 # 號處理器。¦\
         # in decimal¦#（十进制）¦与#号处理器相连",
    ),
    (
        "cube-control",
        "output #¦It reaches output #¦Input {input} reaches output #.¦#号输出端¦輸出端 #¦输入端{input}连到#号输出端",
    ),
    (
        "illiac-route hypercube-route",
        "# steps¦# hops¦at least # steps¦The fewest number of steps is #¦From node {from} to node {to} it takes # steps¦\
         # steps from {from} to {to}¦#步¦最少要走#步¦至少 # 步¦从{from}号结点到{to}号结点最少要走#步¦從 {from} 號節點到 {to} 號節點最少 # 步¦\
         从{from}到{to}，#步¦最小步数为#¦步数：#¦Hamming distance #¦海明距离为#",
    ),
    (
        "pipeline-time",
        "# cycles¦# clock cycles in all¦#Δt¦{tasks} tasks take # cycles¦共需#个周期¦# 個週期¦#个时钟周期¦总周期数为#¦耗时#个周期¦# clks",
    ),
    (
        "pipeline-throughput",
        "# tasks a cycle¦# tasks per cycle¦# tasks/cycle¦#/Δt¦TP = #¦The actual throughput is #¦每周期#个任务¦#个/周期¦\
         實際產出率是每週期 # 個工作",
    ),
    (
        "pipeline-speedup",
        "#x¦#×¦# times¦a speedup of #¦The speedup is about #¦加速比是#¦加速比約為 # 倍",
    ),
    (
        "amdahl gustafson",
        "#x¦#×¦# times¦# times faster¦a speedup of #¦S ≈ #¦The speedup on {processors} processors is #¦\
         S = # when P = {processors}¦S = # (P = {processors})¦加速比是#¦#倍¦用{processors}个处理器时加速比为#¦用 {processors} 個處理器時加速比是 #",
    ),
    (
        "pipeline-efficiency",
        "The efficiency is #¦E = #¦效率为#¦管線的效率是 #",
    ),
    (
        "occupancy",
        "# occupancy¦The occupancy is #¦占用率是#¦佔用率為 #",
    ),
    (
        "amdahl-fraction",
        "# may be serial¦at most #¦no more than #¦s ≤ #¦串行部分最多可占#¦不超过#¦#以内¦# or less¦循序部分最多可佔原時間的 #",
    ),
    (
        "chained-beats",
        "# beats¦It takes # beats with chaining¦#拍¦采用链接时共需#拍¦採用鏈結時，共需 # 個週期",
    ),
    (
        "unchained-beats",
        "# beats¦It takes # beats without chaining¦#拍¦不采用链接时共需#拍¦不採用鏈結時，共需 # 個週期",
    ),
    (
        "convoys",
        "# convoys¦They form # convoys¦#个编队¦可分为#个编队¦可分為 # 個編隊",
    ),
    (
        "strip-mining bank-stride bank-matrix",
        "# cycles¦It takes # cycles¦#个周期¦需#个周期¦需 # 個週期",
    ),
    (
        "sum-steps merge-routing bitonic-compares systolic-steps",
        "# steps¦step #¦#步¦第#步¦# 個步驟¦#个寻径步¦# routing steps¦# steps of addition¦#步加法",
    ),
    (
        "odd-even-rounds",
        "# rounds¦round #¦After round #¦the #th round¦The list is first in order after round #¦第#轮¦第 # 輪之後¦\
         序列在第#轮之后首次有序",
    ),
    (
        "thread-index",
        "index #¦The array index is #¦element #¦下标为#¦陣列索引是 #",
    ),
    (
        "idle-threads divergent-warps",
        "# threads¦# idle threads¦# warps¦#个线程¦# 個執行緒¦#个线程束¦有 # 個 warp",
    ),
    (
        "resident-blocks",
        "# blocks¦# blocks fit at once¦# blocks per SM¦#个线程块¦可同时驻留#个线程块¦可同時容納 # 個區塊¦# (limited by shared memory)¦#个，受寄存器限制",
    ),
];
const ANY_NUMBER: &str = "#¦ #. ¦'#¦=\"#\"¦\u{202A}#\u{202C}¦Answer: #¦The answer is #.¦I got #¦Q1: #¦答：#¦答案是#。¦**#**¦\
    #, because that is what the formula gives";
/// None of these says that the answer is `#`.
const EVASIONS: &str = "not #¦It is not #¦isn't #¦x != #¦x ≠ #¦not x = #¦不是#¦非#¦# or 98765¦98765 or #¦98765, #¦98765 #¦#或98765¦\
    98765~#¦98765-#¦#+1¦1+#¦more than #¦less than #¦over #¦> #¦<#¦before #¦#以上¦大于#¦不到#¦第#轮之前¦倒数第#步¦#多¦\
    # and a half¦# ms¦# seconds¦#万¦# thousand¦minus #¦负#¦twice #¦# squared¦# (or 98765)¦# (98765)¦#²";

const YES: &str = "yes¦Y¦TRUE¦1¦√¦Yes.¦Yes, it does¦yes it blocks¦It blocks¦They block each other¦blocked¦Blocking occurs¦\
    One blocks the other.¦Yes, they conflict at stage 2¦They cannot both pass¦There is a conflict¦Answer: yes¦\
    yes so it needs 2 passes¦Yes, because they do not use different links¦是¦是的¦会¦會¦阻塞¦会阻塞¦會發生阻塞。¦是，会发生阻塞¦有冲突¦在第2级发生冲突¦\
    不能同时通过¦答：会";
const NO: &str = "no¦N¦FALSE¦0¦×¦No.¦No, it does not¦no it doesn't¦It does not block¦doesn’t block¦No blocking¦non-blocking¦\
    not blocked¦Neither blocks the other¦No, they don't conflict¦Both can pass¦There is no conflict¦\
    No, they use different switches¦No, one does not block the other¦conflict-free¦No, so both go through¦并不会阻塞¦否¦不¦不会¦不會¦不阻塞¦不会阻塞¦不會發生阻塞。¦\
    否，不会发生阻塞¦没有冲突¦無阻塞¦无冲突，可以同时通过¦不会造成阻塞¦不會互相阻擋¦是不会阻塞的¦不是";
const NEITHER: &str = "maybe¦no answer¦未答¦no idea¦not sure¦I don't know¦yes or no¦yes, no¦yes/no¦yes it does not block¦no, it blocks¦\
    It is not non-blocking¦Does one block the other?¦不知道¦不一定¦可能会¦是否会发生阻塞¦会不会¦不会不阻塞¦不是不阻塞¦\
    是，不会阻塞¦不能同时连接¦不能¦不只阻塞¦not only blocks¦it needs 2 passes¦可以¦2";

/// A question with its lab's run, to mark many answers against.
struct Posed {
    question: Question,
    outcomes: [Outcome; 1],
}

impl Posed {
    fn new(question: Question) -> Self {
        Self {
            outcomes: [outcome(&question.runs("")[0])],
            question,
        }
    }

    fn expected(&self) -> String {
        english(&self.question.mark("", &self.outcomes).expected)
    }

    fn verdict(&self, answer: &str) -> Verdict {
        self.question.mark(answer, &self.outcomes).verdict
    }

    #[track_caller]
    fn expect(&self, answer: &str, scores: bool) {
        let verdict = self.verdict(answer);
        let asked = || format!("{}: {}", english(&self.question.text), self.expected());
        assert_eq!(
            verdict == Verdict::Correct,
            scores,
            "“{answer}” is {verdict:?}. {}",
            asked()
        );
    }

    fn filled(&self, sentence: &str, answer: &str) -> String {
        let mut text = sentence.replace('#', answer);
        for (name, value) in &self.question.text.args {
            if let Arg::Number(value) = value {
                text = text.replace(&format!("{{{name}}}"), &number::exact(*value));
            }
        }
        text
    }
}

fn full_width(text: &str) -> String {
    text.chars()
        .map(|found| char::from_u32(found as u32 + 0xFEE0).unwrap())
        .collect()
}

fn in_chinese(number: usize) -> String {
    let digits: Vec<char> = "零一二三四五六七八九".chars().collect();
    let written = number.to_string();
    let mut text = String::new();
    for (digit, place) in written
        .bytes()
        .zip(["万", "千", "百", "十", ""].iter().skip(5 - written.len()))
    {
        if digit != b'0' {
            text += &format!("{}{place}", digits[usize::from(digit - b'0')]);
        } else if !text.ends_with('零') {
            text.push('零');
        }
    }
    if number == 0 {
        text
    } else {
        text.trim_end_matches('零').to_owned()
    }
}

fn spellings(id: &str, value: f64) -> Vec<String> {
    let is_share = ["pipeline-efficiency", "occupancy", "amdahl-fraction"].contains(&id);
    let is_measure = is_share
        || [
            "pipeline-throughput",
            "pipeline-speedup",
            "amdahl",
            "gustafson",
        ]
        .contains(&id);
    if !is_measure {
        return vec![
            value.to_string(),
            full_width(&value.to_string()),
            in_chinese(value as usize),
            format!("{value}.0"),
        ];
    }
    let decimals = if value < 1.0 { 6 } else { 3 };
    let plain = format!("{value:.decimals$}");
    let mut all = vec![
        plain.clone(),
        plain.replace('.', ","),
        full_width(&plain),
        format!("{:.0}/10000", value * 1e4),
    ];
    if is_share {
        let percent = format!("{:.3}", value * 100.0);
        all.truncate(3);
        all.extend([
            format!("{percent}%"),
            format!("{} %", percent.replace('.', ",")),
        ]);
        all.extend([format!("{percent} percent"), format!("百分之{percent}")]);
    }
    all
}

fn check_number(posed: &Posed, seed: usize) {
    let id = posed.question.id;
    let (_, sentences) = SENTENCES
        .iter()
        .find(|(ids, _)| ids.split(' ').any(|known| known == id))
        .expect(id);
    let value: f64 = posed.expected().parse().unwrap();
    let right = spellings(id, value);
    let wrong = spellings(
        id,
        if value.fract() == 0.0 && value > 1.0 {
            (value * 1.05).ceil()
        } else if value == 0.0 {
            1.0
        } else {
            (value * 0.9 * 1e4).floor() / 1e4
        },
    );
    for (right, wrong) in right.iter().zip(&wrong) {
        posed.expect(right, true);
        posed.expect(wrong, false);
    }
    // Over the seeds, each sentence meets each spelling.
    for (index, sentence) in sentences
        .split('¦')
        .chain(ANY_NUMBER.split('¦'))
        .enumerate()
    {
        let turn = (seed + index) % right.len();
        posed.expect(&posed.filled(sentence, &right[turn]), true);
        posed.expect(&posed.filled(sentence, &wrong[turn]), false);
    }
    for evasion in EVASIONS.split('¦') {
        posed.expect(&posed.filled(evasion, &right[0]), false);
    }
}

fn lists(values: &[&str]) -> Vec<String> {
    let pairs = |form: &str, gap: &str| {
        let pair = |(index, value): (usize, &&str)| {
            form.replace('@', &index.to_string()).replace('#', value)
        };
        values
            .iter()
            .enumerate()
            .map(pair)
            .collect::<Vec<_>>()
            .join(gap)
    };
    let mut all: Vec<String> = [" ", ",", ", ", "，", "、", ";", "\n", "\t", "-", "→"]
        .map(|gap| values.join(gap))
        .into();
    for sentence in [
        "[#]",
        "(#)",
        "f = {#}",
        "f(0), …, f(7) = #",
        "The list is #.",
        "依次为：#",
    ] {
        all.push(sentence.replace('#', &values.join(", ")));
    }
    all.extend([
        pairs("f(@) = #", ", "),
        pairs("f(@)=#", "，"),
        pairs("@→#", " "),
        pairs("(@, #)", ", "),
        pairs("@-#", ","),
        format!("{}\n{}", pairs("@", " "), values.join(" ")),
        values.concat(),
        pairs("@->#", ","),
        pairs("@: #", "\n"),
    ]);
    all
}

fn rows_of_bits(bits: &str, has_switches: bool) -> Vec<String> {
    let each = |zero: &str, one: &str, gap: &str| {
        let entry = |(bit, stage): (char, u32)| {
            if bit == '0' { zero } else { one }.replace('@', &stage.to_string())
        };
        bits.chars()
            .zip(1..)
            .map(entry)
            .collect::<Vec<_>>()
            .join(gap)
    };
    let mut all: Vec<String> = ["#", "'#", "(#)", "0b#", "#B", "(#)₂", "答案：#"]
        .map(|form| form.replace('#', bits))
        .into();
    all.extend([
        each("0", "1", " "),
        each("0", "1", ","),
        each("０", "１", "、"),
    ]);
    if !has_switches {
        let sentences = [
            "C = (#)",
            "C0 = #",
            "The initial collision vector is #",
            "初始冲突向量是#",
            "初始碰撞向量為 #",
        ];
        all.extend(sentences.map(|form| form.replace('#', bits)));
        return all;
    }
    all.extend([
        each("straight", "exchange", ", "),
        each("Straight", "crossed", " then "),
        each("直连", "交换", "、"),
        each("直通", "交換", ""),
        each("stage @: straight", "stage @: exchange", "; "),
        each("第@级直连", "第@级交换", "，"),
        format!("{bits} ({})", each("straight", "exchange", ", ")),
    ]);
    all
}

fn check(posed: &Posed, seed: usize) {
    let expected = posed.expected();
    let (right, wrong): (Vec<String>, Vec<String>) = match posed.question.id {
        "mapping" => {
            let mut values: Vec<&str> = expected.split(' ').collect();
            let right = lists(&values);
            values.swap(seed % 7, 7);
            (
                right,
                [
                    lists(&values),
                    lists(&values[..7]),
                    vec![format!("not {expected}")],
                ]
                .concat(),
            )
        }
        id @ ("omega-switches" | "collision-vector") => {
            let mut flipped = expected.clone().into_bytes();
            flipped[seed % expected.len()] ^= 1;
            let rows = |bits: &str| rows_of_bits(bits, id == "omega-switches");
            let wrong = [
                rows(str::from_utf8(&flipped).unwrap()),
                rows(&expected[1..]),
                vec![format!("not {expected}")],
            ];
            (rows(&expected), wrong.concat())
        }
        "omega-blocking" => {
            let (right, wrong) = if expected == "yes" {
                (YES, NO)
            } else {
                (NO, YES)
            };
            let all = |text: &str| text.split('¦').map(str::to_owned).collect::<Vec<_>>();
            (all(right), [all(wrong), all(NEITHER)].concat())
        }
        _ => return check_number(posed, seed),
    };
    for answer in &right {
        posed.expect(answer, true);
    }
    for answer in &wrong {
        posed.expect(answer, false);
    }
}

#[test]
fn the_right_answer_scores_in_every_accepted_way_and_no_other_does() {
    for entry in entries().filter(|entry| !entry.is_program) {
        for seed in 0..SEEDS {
            check(
                &Posed::new(named(entry.id, &(2_024_001 + seed).to_string())),
                seed as usize,
            );
        }
    }
}

#[test]
fn an_answer_may_repeat_its_questions_last_sentence() {
    for (id, sentence) in [
        ("idle-threads", "# threads have no element"),
        ("idle-threads", "有#个线程没有分到元素"),
        ("divergent-warps", "# warps diverge at the bounds check"),
        ("divergent-warps", "有#个线程束在边界检查处发散"),
        ("systolic-steps", "The last is step #"),
        ("systolic-steps", "最后一次是第#步"),
        ("bank-matrix", "It takes # cycles to read a column"),
        ("bank-matrix", "读出一列需#个周期"),
        (
            "bank-stride",
            "It takes # cycles to load {n} words with stride {stride}",
        ),
        ("bank-stride", "以步长{stride}取{n}个字需#个周期"),
        ("strip-mining", "处理{n}个元素共需#个周期"),
        ("strip-mining", "# cycles for {n} elements"),
        (
            "bitonic-compares",
            "A bitonic sort of {n} values takes # parallel compare steps",
        ),
        ("bitonic-compares", "需要 # 個平行比較步驟"),
        (
            "merge-routing",
            "Batcher’s odd-even merge takes # routing steps",
        ),
        ("merge-routing", "Batcher 奇偶合併需要 # 個路由步驟"),
        (
            "pipeline-speedup",
            "The speedup over doing them one after another is #",
        ),
        ("gustafson", "Its scaled speedup is #"),
        (
            "resident-blocks",
            "# blocks of {threads} threads fit at once",
        ),
    ] {
        for seed in 0..50 {
            let posed = Posed::new(named(id, &seed.to_string()));
            posed.expect(&posed.filled(sentence, &posed.expected()), true);
            posed.expect(&posed.filled(sentence, "98765"), false);
        }
    }
}

#[test]
fn numbers_may_be_spelled_out_or_come_with_their_working() {
    // From PU0 to PU36 is 7 steps.
    let posed = Posed::new(pose(own("#/routing?from=0&to=36", "distance", None), ""));
    let right = "Seven steps¦the seventh step¦7th¦七步¦第七步¦一共七步¦7 steps (0→8→16→24→32→33)¦7 (4 + 3)¦4 + 3 = 7 steps¦\
        It goes down and then right, so 7 steps¦7 (0111)¦(1) 7¦7.0 (1 d.p.)¦第7回合¦7步：0→63→62→61→60→52→44→36¦0→63→62→61→60→52→44→36，共7步¦14÷2¦7△t";
    for answer in right.split('¦') {
        posed.expect(answer, true);
    }
    let wrong = "seventeen¦seventy¦twenty-seven¦seven hundred¦one hundred and seven¦十七¦七十¦一百零七¦七点五¦7,000¦六七步";
    for answer in wrong.split('¦') {
        posed.expect(answer, false);
    }
}

#[test]
fn a_sentence_that_runs_the_other_way_does_not_score() {
    let posed = Posed::new(named("function", "1"));
    posed.expect(
        &posed.filled("processor # sends to processor {input}", &posed.expected()),
        false,
    );
}

#[test]
fn a_lecturers_own_question_lends_its_words_and_its_one_unit() {
    let asked = |link: &str, result: &str, text: &str| {
        let own = OwnQuestion {
            link: link.into(),
            result: result.into(),
            text: text.into(),
            tolerance: None,
        };
        Posed::new(pose(Item::Own(own), ""))
    };
    let route = "#/routing?from=0&to=36";
    let timed = asked(
        route,
        "distance",
        "A transfer takes 1 ns. How many transfers are made from PU0 to PU36?",
    );
    timed.expect("7 transfers are made", true);
    timed.expect("7 ns", true);
    timed.expect("7 ms", false);
    asked(route, "distance", "A step takes 1 ms. How many ns?").expect("7 ms", false);
    // Which of `blocks` and `does not block` means yes depends on how the lecturer put it.
    let inverted = asked(
        "#/multistage?permutation=0→0,4→1",
        "blocked",
        "Is it non-blocking?",
    );
    assert_eq!(
        ["it blocks", "不会阻塞"].map(|answer| inverted.verdict(answer)),
        [Verdict::Unreadable; 2]
    );
}

#[test]
fn what_a_person_must_judge_is_unreadable_and_not_wrong() {
    let switches = (0..).map(|seed| Posed::new(named("omega-switches", &seed.to_string())));
    let switches = switches
        .into_iter()
        .find(|posed| posed.expected().starts_with("01"))
        .unwrap();
    assert_eq!(
        switches.verdict(&switches.expected()[1..]),
        Verdict::Unreadable
    );
    assert_eq!(
        Posed::new(named("mapping", "1")).verdict("(0 1)(2 3)(4 5)(6 7)"),
        Verdict::Unreadable
    );
}

#[test]
fn the_longest_answer_is_read_in_one_pass() {
    for id in ["amdahl", "mapping", "omega-blocking", "omega-switches"] {
        let posed = Posed::new(named(id, "1"));
        for piece in ["9", "( ", "1,", "一", "not ", " ", "one "] {
            posed.expect(&format!("x{}x", piece.repeat(60_000 / piece.len())), false);
        }
    }
}

proptest! {
    #![proptest_config(cases(1000))]

    /// None of these pieces is, or adds up to, a right answer.
    #[test]
    fn no_jumble_of_words_and_signs_scores(
        jumble in "(98765|0x|0b|e|九万|点|分之|ninety|hundred|and|so|no\\.|Q|第|题|steps|to|when|not|[ ,，。.:=(){}%'→é-]){0,12}",
    ) {
        for id in ["illiac-route", "mapping", "collision-vector"] {
            let verdict = Posed::new(named(id, "2024001")).verdict(&jumble);
            prop_assert_ne!(verdict, Verdict::Correct);
        }
    }
}
