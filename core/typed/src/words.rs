//! The words that say what a line or a column of pasted data is for.

/// Words with spaces between them, in lower case.
#[derive(Clone, Copy)]
pub struct Vocabulary(&'static str);

impl Vocabulary {
    /// Whether `word` is in the vocabulary. Its case does not matter, nor does a point or a colon
    /// after it.
    pub fn has(self, word: &str) -> bool {
        let word = word.trim_end_matches(['.', ':']);
        self.0
            .split(' ')
            .any(|known| known.eq_ignore_ascii_case(word))
    }

    /// Whether the vocabulary has any word of a phrase such as `Student ID`, `user_id` or `学号/工号`.
    pub fn is_in(self, phrase: &str) -> bool {
        phrase
            .split(|character: char| !character.is_alphanumeric() && character != '#')
            .any(|word| self.has(word))
    }
}

/// A column under one of these numbers the rows, and never holds their values.
pub const IDENTIFIERS: Vocabulary = Vocabulary(
    "id ids index idx no nr \
     序号 序號 编号 編號 学号 學號 工号 座號 下标 下標 索引",
);

/// At the head of the first column, these too say which row it is.
pub const KEYS: Vocabulary = Vocabulary(
    "# i j k n pe rank row item number key name student sample trial run step stage \
     year month week day date time \
     姓名 名称 名稱 名字 学生 學生 名次 排名 年份 年 月份 月 日期 时间 時間 段 段号 级 級",
);

/// A column under one of these holds the values.
pub const VALUES: Vocabulary = Vocabulary(
    "value values val score scores mark marks \
     值 数值 數值 数据 資料 成绩 成績 分数 分數 得分",
);

/// A title may end in one of these.
pub const SUBJECTS: Vocabulary = Vocabulary(
    "data numbers list input inputs array matrix mesh grid table results set keys example",
);

/// A spreadsheet labels with these the rows that it adds under its data.
pub const TOTALS: Vocabulary = Vocabulary(
    "total totals subtotal sum average avg mean median count \
     合计 合計 总计 總計 小计 小計 总和 總和 总分 總分 总数 總數 \
     求和 加總 平均 平均值 平均分 均值 平均数 平均數 最大值 最小值 最高分 最低分",
);

/// A number after one of these belongs to a title, as in `Week 3`.
pub const TITLES: Vocabulary = Vocabulary(
    "week lab table figure exercise problem question homework assignment chapter page \
     class group year date version example test set dataset seed row sheet \
     表 图 圖 实验 實驗 习题 習題 作业 作業 练习 練習 例 题 題 班级 班級 日期 第",
);

/// A line labelled with one of these is about the data, and is no part of it.
pub const DETAILS: Vocabulary =
    Vocabulary("week date year term class version page seed 日期 班级 班級 年份 周次 週次");

/// A number after one of these says how many values follow.
pub const COUNTS: Vocabulary = Vocabulary("n size length len 个数 個數 数量 數量 长度 長度");

/// Programs write these around a list, as in `np.array([1, 2])`.
pub const CONSTRUCTORS: Vocabulary =
    Vocabulary("array asarray tensor c list tuple vec vec! vector series aslist of");

/// One of these may come before the last value of a list.
pub const CONJUNCTIONS: Vocabulary = Vocabulary("and & 和 与 與 及");

/// A list may have one of these after every value.
pub const UNITS: Vocabulary = Vocabulary(
    "% k kb mb gb tb thousand million billion ps ns us µs μs ms s sec min h hz khz mhz ghz \
     mg g kg mm cm m km ° °c ℃ pts points usd \
     分 元 个 個 人 次 度 岁 歲 秒 毫秒 分钟 分鐘 小时 小時 \
     米 厘米 公分 公里 克 千克 公斤 百 千 万 萬 亿 億 万元 萬元",
);

pub const CURRENCIES: [char; 6] = ['$', '¥', '￥', '€', '£', '₹'];
