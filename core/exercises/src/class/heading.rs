//! What a column's heading says that it holds.
//!
//! | Export | Its headings |
//! |---|---|
//! | Moodle | `Surname, First name, ID number, …, Grade/2.00, Question 1, Response 1, Right answer 1` |
//! | Canvas | `name, id, sis_id, section, …, attempt, 4711: text, 1.0, …, n correct, n incorrect, score` |
//! | Microsoft Forms | `ID, Start time, Completion time, Email, Name, text, Points - text, Feedback - text` |
//! | Google Forms | `Timestamp, Total score, text, text [Score], text [Feedback]` |
//! | 问卷星 | `序号, 提交答卷时间, 所用时间, 来源, 来源详情, 来自IP, 总分, 1、您的学号, 2、text` |
//! | 学习通 | `学号/工号, 学生姓名, 院系, 专业, 班级, 提交时间, …`, under a title |

use crate::answer::is_letter;
use lockstep_typed::{is_digits, normalised};

/// The lists hold headings without their spaces and punctuation.
const SEEDS: &str = "seed 种子 種子";
const STUDENT_NUMBERS: &str = "sid sisid stuid stuno regno uid usn nim nrp mssv urn upi";
const STUDENT_NUMBER_PARTS: &str = "studentid studentnum studentno studentcode studentnr idnumber orgdefinedid idno matric matrikel \
    matrícula sisuserid rollno rollnum regnum registrationn admissionn enrolmentn enrollmentn candidaten indexno \
    universityid universityn campusid schoolid 学号 學號 工号 工號 学籍号 學籍號 学生证号 學生證號 学生编号 學生編號 \
    学生id 學生id 考号 准考证号 id号 id號 识别号 識別號 學生號碼 学籍番号";
const ACCOUNTS: &str = "id number userid username user login loginid sisloginid netid account participant candidate reg 学籍 學籍 编号 編號 账号 帐号 帳號 \
    用户名 用戶名 使用者名稱 用户id";
const COUNTERS: &str = "# no nr sn row rank 序号 序號 排名 座号 座號";
const NAMES: &str = "student students respondent 学生 學生 姓 名 姓氏 名称 名稱 提交者 填写人";
const NAME_PARTS: &str = "name 姓名 名字";
const TIMES: &str = "timestamp starttime completiontime lastmodifiedtime startedon started completed submitted \
    submittedat date 提交答卷时间 提交时间 开始时间 完成时间 上次修改时间 时间戳记 時間戳記 開始時間 完成時間 提交時間 繳交時間";
const OTHERS: &str = "state status timetaken duration elapsedtime attempt attempts institution department group groups \
    class cohort section sectionid sectionids sectionsisid sectionsisids sectionname sectionnames itemid itemtype \
    ncorrect nincorrect numberofcorrect numberofincorrect noresponse outof total remark remarks comment comments \
    note notes tutor teacher course year age gender seat tel ip qq 所用时间 用时 来源 来源详情 来自ip 状态 狀態 院系 学院 \
    學院 学校 學校 系所 系級 专业 專業 年级 年級 性别 性別 备注 備註 满分 滿分 课程 課程 组别 組別 小组 批阅时间 批阅教师 批阅ip";
const OTHER_PARTS: &str = "email phone mobile wechat 邮箱 邮件 郵件 信箱 手机 手機 电话 電話 微信 班级 班級 行政班 教学班 身份证";
const SCORE_WORDS: &str = "score scores points point grade grades mark marks feedback verdict expected detail \
    earnedpoints pointspossible";
const SCORE_PARTS: &str = "rightanswer correctanswer 得分 分数 分數 分值 总分 總分 成绩 成績 评分 評分 评语 評語 点数 點數 \
    反馈 回饋 判定 详情 詳情 正确答案 正確答案 标准答案 標準答案 参考答案 參考答案 是否正确";
const RESPONSE_LABELS: &str = "response answer ans 作答 答案 回答 回應 答题 答題 回复";
const QUESTION_LABELS: &str = "question problem exercise task item 第 题目 題目 问题 問題 试题 試題 填空题 简答题 题 題 q a #";

/// A longer heading is a question's text, in which any word may occur.
pub const MOST_TITLE_CHARACTERS: usize = 24;
const MOST_CHARACTERS: usize = 2000;

/// How sure a heading makes it that its column has the seeds, from the least up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sureness {
    /// `No.` nearly always counts the rows.
    Counter,
    /// `ID` may be the student's number, or an export's own.
    Account,
    StudentNumber,
    Seed,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Subject {
    Student(Sureness),
    Name,
    /// When the row was handed in. Only exports have such a column.
    Time,
    /// Points, feedback, or the right answer.
    Score,
    Other,
    /// Perhaps a question.
    Open,
}

/// A question's number, as in `Q2` or 第2题.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Label {
    pub number: usize,
    /// Moodle has each question's text under `Question 1`, and the answer under `Response 1`.
    pub is_response: bool,
}

pub struct Heading {
    pub subject: Subject,
    pub label: Option<Label>,
    /// The number that a form puts before every field, as in `3、`, or a bare `3`.
    pub position: Option<usize>,
    /// What is left without those numbers.
    pub text: String,
}

/// No more of a cell is needed to tell what it heads.
fn start_of(cell: &str) -> &str {
    cell.char_indices()
        .nth(MOST_CHARACTERS)
        .map_or(cell, |(end, _)| &cell[..end])
}

/// A heading without its letter case, spaces and punctuation.
pub fn squeezed(heading: &str) -> String {
    let kept: String = normalised(start_of(heading))
        .chars()
        .filter(|found| found.is_alphanumeric())
        .collect();
    if kept.is_empty() {
        start_of(heading).trim().to_owned()
    } else {
        kept
    }
}

pub fn is_among(words: &str, heading: &str) -> bool {
    let heading = squeezed(heading);
    words.split_whitespace().any(|word| word == heading)
}

fn has_part(parts: &str, heading: &str) -> bool {
    let heading = squeezed(heading);
    parts.split_whitespace().any(|part| heading.contains(part))
}

/// An English phrase must start at a word, or `did not` would hold `id no`.
fn mentions_student_number(heading: &str) -> bool {
    let words: Vec<&str> = heading
        .split(|found: char| !is_letter(found))
        .filter(|word| !["", "matrices"].contains(word))
        .collect();
    let phrases: Vec<String> = (0..words.len())
        .map(|at| words[at..].iter().take(4).copied().collect())
        .collect();
    let whole = squeezed(heading);
    STUDENT_NUMBER_PARTS.split_whitespace().any(|part| {
        if part.chars().all(is_letter) {
            phrases.iter().any(|phrase| phrase.starts_with(part))
        } else {
            whole.contains(part)
        }
    })
}

impl Heading {
    pub fn read(cell: &str) -> Self {
        let whole = normalised(start_of(cell));
        let mut text = whole.trim_matches(['*', ' ']);
        let mut position = None;
        let (digits, rest) = split_digits(text);
        let is_decimal = rest.strip_prefix('.').is_some_and(is_digits);
        if !digits.is_empty()
            && !is_decimal
            && (rest.is_empty() || rest.starts_with([',', '.', ':', ')', ' ']))
        {
            // Canvas puts its own long number of the question there.
            position = digits.parse().ok().filter(|_| digits.len() <= 2);
            text = rest.trim_start_matches([',', '.', ':', ')', ' ']);
        }
        let labelled = split_label(text);
        let label = labelled.map(|(label, _)| label);
        let rest = labelled.map_or(text, |(_, rest)| rest);
        let subject = if is_decimal || is_score(text, rest) {
            Subject::Score
        } else {
            subject(rest, label)
        };
        Self {
            subject,
            label,
            position,
            text: rest.to_owned(),
        }
    }

    /// Whether this could hardly be anything but a heading.
    pub fn is_known(&self) -> bool {
        self.subject != Subject::Open || self.label.is_some()
    }
}

fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}

fn split_label(text: &str) -> Option<(Label, &str)> {
    for word in RESPONSE_LABELS
        .split_whitespace()
        .chain(QUESTION_LABELS.split_whitespace())
    {
        let Some(rest) = text.strip_prefix(word) else {
            continue;
        };
        let Some((number, rest)) = split_number(rest.trim_start_matches([' ', '.', '#', '_', '-']))
        else {
            continue;
        };
        let rest = rest
            .trim_start_matches(['题', '題'])
            .trim_start_matches([',', '.', ':', '_', '-', ' ']);
        let is_response = is_among(RESPONSE_LABELS, word) || is_response(rest);
        return Some((
            Label {
                number,
                is_response,
            },
            rest,
        ));
    }
    None
}

fn split_number(text: &str) -> Option<(usize, &str)> {
    let (digits, rest) = split_digits(text);
    if let Ok(number) = digits.parse() {
        return Some((number, rest));
    }
    let mut numerals = "一二三四五六七八九十".chars().zip(1..);
    numerals.find_map(|(numeral, number)| {
        Some((
            number,
            text.strip_prefix(numeral)?.strip_prefix(['题', '題'])?,
        ))
    })
}

/// Whether a heading ends in a word such as `answer`.
pub fn is_response(heading: &str) -> bool {
    let heading = squeezed(heading);
    RESPONSE_LABELS
        .split_whitespace()
        .any(|word| heading.ends_with(word))
}

/// `rest` is what follows the label in `text`.
fn is_score(text: &str, rest: &str) -> bool {
    // Microsoft Forms starts such a heading with the word, Google Forms ends it so, and Moodle has `Q. 1 /1.00`.
    let first = text.split(" - ").next().filter(|_| text.contains(" - "));
    let last = text
        .strip_suffix(']')
        .and_then(|text| text.rsplit('[').next());
    let below = text
        .rsplit(SUBHEADING)
        .next()
        .filter(|_| text.contains(SUBHEADING));
    let is_short = rest.chars().count() <= MOST_TITLE_CHARACTERS;
    let says_score = |part: &str| {
        let mut words = part
            .split(|found: char| !found.is_alphabetic())
            .filter(|word| !word.is_empty());
        has_part(SCORE_PARTS, part) || words.any(|word| is_among(SCORE_WORDS, word))
    };
    let is_brief = |part: &&str| part.chars().count() <= 10;
    let is_out_of = rest.starts_with('/') && rest.len() < text.len();
    // What is in brackets, as in `Q1 (2 points)`, only gives a question's weight.
    is_out_of
        || [first, last, below]
            .into_iter()
            .flatten()
            .filter(is_brief)
            .any(says_score)
        || (is_short && says_score(rest.split('(').next().unwrap_or_default()))
}

/// Joins the two rows of a heading that has two.
pub const SUBHEADING: &str = " › ";

fn subject(text: &str, label: Option<Label>) -> Subject {
    let is_short = text.chars().count() <= MOST_TITLE_CHARACTERS;
    let unbracketed = text.split('(').next().unwrap_or_default();
    let is = |words| is_among(words, unbracketed);
    // `Q1 (for your student number)` is a question, and `Q1. Student number` is not.
    let asks_for_number = match label {
        Some(_) => is_short && mentions_student_number(unbracketed),
        None => {
            mentions_student_number(text) || (squeezed(text) == "student" && text.contains('#'))
        }
    };
    if is(SEEDS) {
        Subject::Student(Sureness::Seed)
    } else if is(OTHERS) || (is_short && has_part(OTHER_PARTS, text) && !asks_for_number) {
        Subject::Other
    } else if asks_for_number || is(STUDENT_NUMBERS) {
        Subject::Student(Sureness::StudentNumber)
    } else if is(ACCOUNTS) {
        Subject::Student(Sureness::Account)
    } else if is(COUNTERS) {
        Subject::Student(Sureness::Counter)
    } else if is(TIMES) {
        Subject::Time
    } else if is(NAMES) || (is_short && has_part(NAME_PARTS, text)) {
        Subject::Name
    } else {
        Subject::Open
    }
}
