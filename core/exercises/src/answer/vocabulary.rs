//! The words that any answer may have, and what each does to its meaning.
//!
//! The list is closed on purpose. A word that is neither here nor in the question may change what a
//! sentence says, so the answer is then unreadable, and a person decides.

use std::collections::BTreeMap;
use std::sync::LazyLock;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    /// A word that changes no value: grammar, or the name of what is counted.
    Filler,
    /// A unit that could change a number's size, such as `ms`.
    Scale,
    /// A word that hedges, or that points to another number than the one written.
    Doubt,
    /// A word that denies, such as `not`.
    Negation,
    /// A bound from below, which an answer may state only if its question asks for a minimum.
    AtLeast,
    /// A bound from above, which an answer may state only if its question asks for a maximum.
    AtMost,
    /// What follows is a reason, and the answer came before it.
    Because,
    /// What came before is a reason, and the answer follows.
    Therefore,
    /// What follows is a condition, as in `when P = 4`.
    When,
    /// A word that leads from a source to its destination.
    To,
    Percent,
    /// The 分之 of a Chinese fraction, whose denominator comes first.
    Parts,
    Yes,
    /// A word that says that a network's connections conflict.
    Blocks,
    /// The opposite of [`Self::Blocks`].
    Passes,
    /// The setting of a switch that is written as 0.
    Straight,
    /// The setting of a switch that is written as 1.
    Exchange,
    /// A word that is not listed here.
    Unknown,
}

/// The words of each role. An underscore stands for the space within a phrase.
const WORDS: [(Role, &str); 17] = [
    (
        Role::Filler,
        "a an the it its it's they them their there there's this that these those i we my is are \
         was were be been has have had can could would should must may of in on by from into as \
         and then also just only exactly all both each other another together total altogether \
         overall about approx approximately around roughly think get got give gave take took \
         need require use send sent go goes went reach arrive connect map link finish end done \
         complete sort order fit hold form occur happen equal answer ans result value number \
         final after per every same st nd rd th decimal binary b p pu pe s sp e tp f c x t tr tc \
         δt τ step cycle clock beat tick chime convoy hop round phase stage switch thread warp \
         bank task processor node output input port index element unit time fold routing route \
         compare comparison addition speedup efficiency throughput occupancy distance resident \
         idle divergent faster fast speed-up move jump edge group period cpu iteration unused \
         say i'd d r △t ∆t sequence path request sm cc clk hamming memory access extra \
         divergence unchained respectively speed_up rounded ca \
         答 答案 解 结果 結果 我 认为 認為 它 它们 它們 其 这 這 该 該 的 了 为 為 得 得到 等于 \
         等於 即 共 一共 总共 總共 总计 總計 需 需要 要 用 经过 經過 经 經 走 可 可以 能 能够 \
         能夠 应 應 应该 應該 将 將 被 在 从 從 与 與 和 及 都 均 就 才 只 仅 僅 恰好 约 約 大约 \
         大約 左右 后 後 之后 之後 时 時 每 第 依次 依序 分别 分別 完成 结束 結束 发生 發生 产生 \
         產生 出现 出現 存在 互 互相 相互 彼此 两者 兩者 二者 同时 同時 然后 然後 再 步 步骤 \
         步驟 拍 节拍 節拍 个 個 次 倍 台 轮 輪 趟 跳 级 級 条 條 组 組 号 號 周期 週期 时钟 \
         時鐘 時脈 时间 時間 单位 單位 编队 編隊 线程束 线程块 线程 執行緒 區塊 块 塊 任务 任務 \
         工作 处理器 處理器 处理机 處理機 结点 結點 节点 節點 输出 輸出 输入 輸入 端 下标 索引 \
         开关 開關 寻径 路由 加速 加速比 加法 乘加 效率 吞吐率 占用率 佔用率 距离 距離 有序 排好 \
         排好序 空闲 空閒 闲置 閒置 回合 迭代 机器 機器 共計 共计 到达 到達 送 发送 發送 傳送 \
         传送 给 給 提高到 并 並 十进制 十進位 二进制 二進位 路径 路徑 连接 連接 相连 相連 数 數 \
         总 總 耗时 耗時 花费 花費 分成 划分 劃分 大概 近似 快 吞吐量 海明 汉明 漢明 存储 記憶體 \
         剩余 剩餘 多余 多餘 分化 分歧 造成 导致 導致 引起 接受",
    ),
    (
        Role::Scale,
        "ps ns us µs μs ms sec seconds min minutes hours hz khz mhz ghz k m kb mb gb kib mib gib \
         bytes bits million \
         秒 毫秒 微秒 纳秒 奈秒 分钟 分鐘 小时 小時 字节 位元組 亿 億",
    ),
    (
        Role::Doubt,
        "or either maybe perhaps possibly probably sometimes depends unsure unknown if unless \
         whether but except than more less fewer over under above below before between nearly \
         almost plus minus negative half twice double not_only < > ± \
         不只 不仅 不僅 或 或者 还是 還是 可能 也许 也許 不一定 未必 不确定 不確定 不知道 是否 \
         是不是 会不会 會不會 有没有 有沒有 如果 吗 嗎 多少 多 少 几 幾 余 餘 半 负 負 加 减 減 \
         乘 除 前 以上 以下 超过 超過 大于 大於 小于 小於 高于 高於 低于 低於 不到 不止 倒数 \
         倒數",
    ),
    (
        Role::Negation,
        "no nope not non never neither none without cannot free false incorrect wrong don't \
         doesn't won't isn't aren't can't didn't wouldn't dont doesnt wont isnt cant ≠ != ✗ ✘ ❌ \
         不 否 没 沒 没有 沒有 无 無 无法 無法 非 未 错 錯",
    ),
    (
        Role::AtLeast,
        "at_least least fewest minimum shortest ≥ >= 至少 最少 最短 最小",
    ),
    (
        Role::AtMost,
        "at_most most maximum max up_to no_more_than not_more_than or_less \
         以内 以內 ≤ <= 至多 最多 最大 不超过 不超過 不能超过 不能超過",
    ),
    (
        Role::Because,
        "because since due_to limited_by 受 因为 因為 由于 由於",
    ),
    (Role::Therefore, "so therefore thus hence ∴ 所以 因此 故"),
    (Role::When, "when where for with at 当 當 其中"),
    (Role::To, "to 到 至 连到 連到"),
    (Role::Percent, "% percent per_cent"),
    (Role::Parts, "分之"),
    (
        Role::Yes,
        "yes yeah yep true does do will √ ✓ ✔ ✅ 是 是的 会 會 有 对 對",
    ),
    (
        Role::Blocks,
        "block blockage conflict collide collision clash contention \
         阻塞 堵塞 阻挡 阻擋 冲突 衝突 碰撞",
    ),
    (
        Role::Passes,
        "pass unblocked nonblocking 通过 通過 实现 實現 畅通 暢通",
    ),
    (
        Role::Straight,
        "straight straight-through through direct 直连 直連 直通 直送 直",
    ),
    (
        Role::Exchange,
        "exchange cross crossover swap 交换 交換 交叉 交",
    ),
];

/// No entry has more bytes than this.
const LONGEST_ENTRY: usize = 16;

static ROLES: LazyLock<BTreeMap<String, Role>> = LazyLock::new(|| {
    let mut roles = BTreeMap::new();
    for (role, words) in WORDS {
        for word in words.split_whitespace() {
            roles.insert(word.replace('_', " "), role);
        }
    }
    roles
});

/// The stems of the nouns and verbs, which may be inflected.
static ROLES_OF_STEMS: LazyLock<BTreeMap<&str, Role>> = LazyLock::new(|| {
    let mut roles = BTreeMap::new();
    for (word, &role) in ROLES.iter() {
        if matches!(
            role,
            Role::Filler | Role::Blocks | Role::Passes | Role::Exchange
        ) {
            roles.insert(stem(word), role);
        }
    }
    roles
});

/// Taking off an ending must leave at least this many bytes.
const SHORTEST_STEM: usize = 3;

/// An English word without its inflection, so that `diverges` meets `diverge`.
pub fn stem(word: &str) -> &str {
    if word.ends_with("ss") {
        return word;
    }
    for ending in ["ing", "ed", "es", "s", "e"] {
        if let Some(stem) = word.strip_suffix(ending)
            && stem.len() >= SHORTEST_STEM
        {
            return stem;
        }
    }
    word
}

/// Whether this is a letter of a script that puts spaces between its words.
pub fn is_letter(character: char) -> bool {
    character.is_alphabetic() && character < '\u{2000}'
}

pub fn leading_letters(text: &str) -> &str {
    let end = text.find(|character| !is_letter(character));
    &text[..end.unwrap_or(text.len())]
}

/// The longest entry that `text` starts with; or else its first word, which in Chinese is one
/// character.
pub fn first_word(text: &str) -> (&str, Role) {
    for end in (1..=LONGEST_ENTRY.min(text.len())).rev() {
        let Some((entry, rest)) = text.split_at_checked(end) else {
            continue;
        };
        let cuts_a_word = entry.ends_with(is_letter) && rest.starts_with(is_letter);
        if !cuts_a_word && let Some(&role) = ROLES.get(entry) {
            return (entry, role);
        }
    }
    let first_character = text.chars().next().map_or(0, char::len_utf8);
    let word = &text[..leading_letters(text).len().max(first_character)];
    let role = ROLES_OF_STEMS.get(stem(word)).copied();
    (word, role.unwrap_or(Role::Unknown))
}
