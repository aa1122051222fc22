//! The words that exports and lecturers head their columns with, and how headings are compared.

use lockstep_typed::normalised;

/// No more of a cell is needed to tell what it heads.
const MOST_CHARACTERS: usize = 2000;

/// Words with spaces between them. Each is written as [`squeezed`] would leave it.
#[derive(Clone, Copy)]
pub struct Words(pub &'static str);

impl Words {
    pub fn iter(self) -> impl Iterator<Item = &'static str> {
        self.0.split_whitespace()
    }

    /// Whether the whole heading is one of the words.
    pub fn has(self, heading: &str) -> bool {
        let heading = squeezed(heading);
        self.iter().any(|word| word == heading)
    }

    /// Whether one of the words is anywhere in the heading.
    pub fn is_in(self, heading: &str) -> bool {
        let heading = squeezed(heading);
        self.iter().any(|word| heading.contains(word))
    }

    /// Whether the heading ends in one of the words.
    pub fn ends(self, heading: &str) -> bool {
        let heading = squeezed(heading);
        self.iter().any(|word| heading.ends_with(word))
    }
}

/// As much of a cell as is read for a heading.
pub fn start_of(cell: &str) -> &str {
    match cell.char_indices().nth(MOST_CHARACTERS) {
        Some((end, _)) => &cell[..end],
        None => cell,
    }
}

/// A heading without its letter case, spaces and punctuation. One that is all punctuation stays.
pub fn squeezed(heading: &str) -> String {
    let heading = start_of(heading);
    let mut kept = normalised(heading);
    kept.retain(char::is_alphanumeric);
    if kept.is_empty() {
        heading.trim().to_owned()
    } else {
        kept
    }
}

// The lists that are called parts may be anywhere in a heading. The others must be all of it.

pub const SEEDS: Words = Words("seed 种子 種子");

pub const STUDENT_NUMBERS: Words =
    Words("sid sisid stuid stuno regno uid usn nim nrp mssv urn upi");

pub const STUDENT_NUMBER_PARTS: Words = Words(
    "studentid studentnum studentno studentcode studentnr idnumber orgdefinedid idno matric \
     matrikel matrícula sisuserid rollno rollnum regnum registrationn admissionn enrolmentn \
     enrollmentn candidaten indexno universityid universityn campusid schoolid \
     学号 學號 工号 工號 学籍号 學籍號 学生证号 學生證號 学生编号 學生編號 \
     学生id 學生id 考号 准考证号 id号 id號 识别号 識別號 學生號碼 学籍番号",
);

pub const ACCOUNTS: Words = Words(
    "id number userid username user login loginid sisloginid netid account participant \
     candidate reg \
     学籍 學籍 编号 編號 账号 帐号 帳號 用户名 用戶名 使用者名稱 用户id",
);

pub const COUNTERS: Words = Words("# no nr sn row rank 序号 序號 排名 座号 座號");

pub const NAMES: Words =
    Words("student students respondent 学生 學生 姓 名 姓氏 名称 名稱 提交者 填写人");

pub const NAME_PARTS: Words = Words("name 姓名 名字");

pub const TIMES: Words = Words(
    "timestamp starttime completiontime lastmodifiedtime startedon started completed \
     submitted submittedat date \
     提交答卷时间 提交时间 开始时间 完成时间 上次修改时间 时间戳记 \
     時間戳記 開始時間 完成時間 提交時間 繳交時間",
);

/// These head columns that are neither a student nor an answer.
pub const OTHERS: Words = Words(
    "state status timetaken duration elapsedtime attempt attempts institution department group \
     groups class cohort section sectionid sectionids sectionsisid sectionsisids sectionname \
     sectionnames itemid itemtype ncorrect nincorrect numberofcorrect numberofincorrect \
     noresponse outof total remark remarks comment comments note notes tutor teacher course \
     year age gender seat tel ip qq \
     所用时间 用时 来源 来源详情 来自ip 状态 狀態 院系 学院 學院 学校 學校 系所 系級 \
     专业 專業 年级 年級 性别 性別 备注 備註 满分 滿分 课程 課程 组别 組別 小组 \
     批阅时间 批阅教师 批阅ip",
);

pub const OTHER_PARTS: Words = Words(
    "email phone mobile wechat \
     邮箱 邮件 郵件 信箱 手机 手機 电话 電話 微信 班级 班級 行政班 教学班 身份证",
);

/// Any one word of a heading may be one of these.
pub const SCORE_WORDS: Words = Words(
    "score scores points point grade grades mark marks feedback verdict expected detail \
     earnedpoints pointspossible",
);

pub const SCORE_PARTS: Words = Words(
    "rightanswer correctanswer \
     得分 分数 分數 分值 总分 總分 成绩 成績 评分 評分 评语 評語 点数 點數 反馈 回饋 \
     判定 详情 詳情 正确答案 正確答案 标准答案 標準答案 参考答案 參考答案 是否正确",
);

/// Before a question's number, these say that the column has its answers.
pub const RESPONSE_LABELS: Words = Words("response answer ans 作答 答案 回答 回應 答题 答題 回复");

/// These too may come before a question's number. They are tried in this order.
pub const QUESTION_LABELS: Words = Words(
    "question problem exercise task item \
     第 题目 題目 问题 問題 试题 試題 填空题 简答题 题 題 q a #",
);
