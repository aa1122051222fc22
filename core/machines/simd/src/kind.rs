//! The kinds of work that instructions do, and what the picture calls each.

use crate::Lane;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// Joins the lanes of two sources that have the same index.
    Each(Binary),
    /// Joins neighbouring lanes of one source.
    Horizontal(Binary),
    Route(Route),
    /// Subtracts in the even lanes, and adds in the odd ones.
    AddSubtract,
    Absolute,
    /// Multiplies the even lanes into lanes of this type, which is twice as wide. Wherever a kind
    /// holds a lane type, it is the result's.
    MultiplyEven(Lane),
    /// Multiplies, and adds each two neighbouring products.
    MultiplyAdd(Lane),
    /// Sums the absolute differences of each 8 bytes.
    SumDifferences,
    /// Sums the absolute differences between 4 fixed bytes and a window that slides.
    SlidingDifferences,
    /// Finds the least lane, and its index.
    MinimumPosition,
    /// Shifts every lane by one count. A right shift of signed lanes is arithmetic.
    Shift(Direction),
    /// Shifts each lane by a count of its own.
    ShiftEach(Direction),
    /// Narrows the lanes of two sources, with saturation.
    Pack(Lane),
    Widen(Lane),
    /// Gathers the top bit of every lane.
    SignMask,
    Convert(Lane),
    /// Converts to integers, rounding towards zero.
    Truncate(Lane),
    Root,
    Reciprocal,
    ReciprocalRoot,
    Round,
    Compare,
    Dot,
    Fused(Signs),
    CompareToFlags,
    Test,
    StringIndex(Length),
    StringMask(Length),
}

/// An operation on two lanes.
#[derive(Clone, Copy, PartialEq)]
pub enum Binary {
    Add,
    Subtract,
    AddSaturating,
    SubtractSaturating,
    Multiply,
    MultiplyHigh,
    MultiplyHighRounding,
    Divide,
    Average,
    Minimum,
    Maximum,
    Sign,
    Equal,
    Greater,
    And,
    AndNot,
    Or,
    Xor,
}

/// Each lane of the result is a copy of one source lane, or zero.
#[derive(Clone, Copy, PartialEq)]
pub enum Route {
    Move,
    MoveLowest,
    /// Where the low and the high 8 bytes of the result come from. Each is twice the source, plus 1
    /// for that source's high 8 bytes.
    Halves(u8, u8),
    DuplicateEven,
    DuplicateOdd,
    Broadcast,
    BroadcastBlock,
    ByteShift(Direction),
    Align,
    UnpackLow,
    UnpackHigh,
    ShuffleBytes,
    ShuffleFours,
    ShuffleLowWords,
    ShuffleHighWords,
    /// The low half of each block is from the first source, and the high half from the last.
    ShuffleSources,
    PermuteInBlocks,
    PermuteAcross,
    PermuteBlocks,
    Blend,
    BlendByMask,
    Insert,
    InsertAndZero,
    InsertBlock,
    Extract,
    ExtractBlock,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Direction {
    Left,
    Right,
}

/// What a fused multiply-add negates.
#[derive(Clone, Copy, PartialEq)]
pub enum Signs {
    Neither,
    Addend,
    Product,
    Both,
    EvenAddends,
    OddAddends,
}

/// How a string instruction finds the lengths of its strings.
#[derive(Clone, Copy, PartialEq)]
pub enum Length {
    InRegisters,
    UpToZero,
}

impl Kind {
    pub fn result_lane(self, input: Lane) -> Lane {
        use Kind::*;
        match self {
            MultiplyEven(lane) | MultiplyAdd(lane) | Pack(lane) | Widen(lane) | Convert(lane)
            | Truncate(lane) => lane,
            SumDifferences => Lane::U64,
            SlidingDifferences => Lane::U16,
            SignMask | StringIndex(_) => Lane::U32,
            Compare => input.unsigned(),
            _ => input,
        }
    }

    /// The type of a source's lanes. `merges` says that source 0 only fills the lanes that a scalar
    /// form does not compute.
    pub fn source_lane(self, input: Lane, source: usize, merges: bool) -> Lane {
        use Kind::*;
        match (self, source) {
            (Convert(lane) | Truncate(lane), 0) if merges => lane,
            (MultiplyAdd(Lane::I16), 1) => Lane::I8,
            (Shift(_), 1) => Lane::U64,
            (ShiftEach(_) | Route(self::Route::PermuteInBlocks), 1)
            | (Route(self::Route::PermuteAcross), 0)
            | (Route(self::Route::BlendByMask), 2) => input.unsigned(),
            (StringIndex(_) | StringMask(_), 2..) => Lane::I32,
            _ => input,
        }
    }

    pub fn only_sets_flags(self) -> bool {
        matches!(self, Kind::CompareToFlags | Kind::Test)
    }

    pub fn string_length(self) -> Option<Length> {
        match self {
            Kind::StringIndex(length) | Kind::StringMask(length) => Some(length),
            _ => None,
        }
    }

    pub fn family_and_symbol(self) -> (&'static str, &'static str) {
        use Kind::*;
        match self {
            Each(binary) => binary.family_and_symbol(),
            Horizontal(binary) => ("horizontal", binary.family_and_symbol().1),
            Route(route) => (route.family(), ""),
            AddSubtract => ("add", "±"),
            Absolute => ("absolute", ""),
            MultiplyEven(_) => ("multiply", "×"),
            MultiplyAdd(_) | Dot => ("multiply-add", "×"),
            SumDifferences | SlidingDifferences => ("differences", "−"),
            MinimumPosition => ("horizontal", "min"),
            Shift(Direction::Left) | ShiftEach(Direction::Left) => ("shift", "<<"),
            Shift(Direction::Right) | ShiftEach(Direction::Right) => ("shift", ">>"),
            Pack(_) => ("pack", ""),
            Widen(_) => ("widen", ""),
            SignMask => ("mask", ""),
            Convert(_) | Truncate(_) => ("convert", ""),
            Root => ("root", ""),
            Reciprocal | ReciprocalRoot => ("reciprocal", ""),
            Round => ("round", ""),
            Compare => ("compare", ""),
            Fused(_) => ("fused", ""),
            CompareToFlags => ("flags", ""),
            Test => ("flags", "&"),
            StringIndex(_) | StringMask(_) => ("string", ""),
        }
    }
}

impl Binary {
    /// Logic treats a lane as bits, even if it is a float.
    #[inline(always)]
    pub fn is_logic(self) -> bool {
        matches!(self, Self::And | Self::AndNot | Self::Or | Self::Xor)
    }
    fn family_and_symbol(self) -> (&'static str, &'static str) {
        use Binary::*;
        match self {
            Add => ("add", "+"),
            Subtract => ("subtract", "−"),
            AddSaturating => ("add-saturating", "+"),
            SubtractSaturating => ("subtract-saturating", "−"),
            Multiply => ("multiply", "×"),
            MultiplyHigh | MultiplyHighRounding => ("multiply-high", "×"),
            Divide => ("divide", "÷"),
            Average => ("average", "avg"),
            Minimum => ("extreme", "min"),
            Maximum => ("extreme", "max"),
            Sign => ("absolute", ""),
            Equal => ("compare", "="),
            Greater => ("compare", ">"),
            And => ("logic", "&"),
            AndNot => ("logic", "~&"),
            Or => ("logic", "|"),
            Xor => ("logic", "^"),
        }
    }
}

impl Route {
    fn family(self) -> &'static str {
        use Route::*;
        match self {
            Move | MoveLowest | Halves(..) => "move",
            Broadcast | BroadcastBlock => "broadcast",
            ByteShift(_) | Align => "byte-shift",
            UnpackLow | UnpackHigh => "unpack",
            Blend | BlendByMask => "blend",
            Insert | InsertAndZero | InsertBlock => "insert",
            Extract | ExtractBlock => "extract",
            _ => "shuffle",
        }
    }
}
