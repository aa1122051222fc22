//! Every mnemonic, with the shape of its operands and a summary of its effect.

use super::directives;
use crate::{Arithmetic, Code, Float, HI, LO, Precision, Rare, Signedness};
use Precision::{Double, Single};
use Signedness::{Signed, Unsigned};
use lockstep_parts::formula::Comparison::{self, AtLeast, AtMost, Equal, Greater, Less, Unequal};
use lockstep_protocol::{Keyword, Msg, msg};
use std::collections::BTreeMap;
use std::sync::LazyLock;

/// Instructions of one shape take the same operands, and are assembled in the same way.
#[derive(Clone, Copy)]
pub enum Shape {
    Alu(Code),
    /// An operation on one operand, with `$zero` as the other.
    OnZero(Code),
    Move,
    Address,
    Upper,
    Memory(Code),
    Branch {
        comparison: Comparison,
        signedness: Signedness,
    },
    Jump {
        links: bool,
    },
    /// An operation whose result goes to the pair HI and LO.
    Pair(Rare),
    Divide(Signedness),
    /// A move from HI or LO.
    From(u8),
    /// A move to HI or LO.
    To(u8),
    Float(Float),
    /// A conversion, with the precision of its result.
    Convert(Float, Precision),
    BranchOnFlag {
        taken_if: bool,
    },
    ToCoprocessor,
    FromCoprocessor,
    /// An instruction that has no operands.
    Plain(Code),
    Vector(Vector),
}

#[derive(Clone, Copy)]
pub enum Vector {
    Load,
    Store,
    Compute(Arithmetic),
    Sum,
    /// It counts the ones in the mask.
    Count,
    Indices,
    SetLength,
    ClearMask,
    /// It configures RV64V's registers, which changes nothing here.
    Configure,
}

impl Shape {
    pub fn takes_address(self) -> bool {
        matches!(
            self,
            Self::Address
                | Self::Memory(_)
                | Self::Float(Float::Load | Float::Store)
                | Self::Vector(Vector::Load | Vector::Store)
        )
    }
}

struct Row {
    /// The mnemonics, with spaces between them. A final `?` stands for either `S` or `D`.
    names: &'static str,
    shape: Shape,
    /// The operands and the effect, as the editor's help shows them.
    summary: &'static str,
}

const fn row(names: &'static str, shape: Shape, summary: &'static str) -> Row {
    Row {
        names,
        shape,
        summary,
    }
}

const fn branch(comparison: Comparison, signedness: Signedness) -> Shape {
    Shape::Branch {
        comparison,
        signedness,
    }
}

const fn set(comparison: Comparison, signedness: Signedness) -> Shape {
    Shape::Alu(Code::Rare(Rare::Set(comparison, signedness)))
}

const fn compute(arithmetic: Arithmetic) -> Shape {
    Shape::Vector(Vector::Compute(arithmetic))
}

#[rustfmt::skip]
const TABLE: &[Row] = &[
    // Integer arithmetic and logic
    row("ADD ADDI", Shape::Alu(Code::AddTrapping), "d, a, b: d = a + b"),
    row("ADDU ADDIU ADDUI DADD DADDU DADDI DADDIU DADDUI", Shape::Alu(Code::Add),
        "d, a, b: d = (a + b) mod 2³²"),
    row("SUB SUBI", Shape::Alu(Code::SubtractTrapping), "d, a, b: d = a − b"),
    row("SUBU SUBIU SUBUI DSUB DSUBU DSUBI DSUBUI", Shape::Alu(Code::Subtract),
        "d, a, b: d = (a − b) mod 2³²"),
    row("MUL MULU", Shape::Alu(Code::Multiply), "d, a, b: d = a × b"),
    row("DIV", Shape::Divide(Signed), "[d,] a, b: d = LO = a / b, HI = a % b"),
    row("DIVU", Shape::Divide(Unsigned),
        "[d,] a, b: d = LO = a / b, HI = a % b (a, b ≥ 0)"),
    row("REM", Shape::Alu(Code::Rare(Rare::Remainder(Signed))), "d, a, b: d = a % b"),
    row("REMU", Shape::Alu(Code::Rare(Rare::Remainder(Unsigned))), "d, a, b: d = a % b (a, b ≥ 0)"),
    row("AND ANDI", Shape::Alu(Code::And), "d, a, b: d = a & b"),
    row("OR ORI", Shape::Alu(Code::Or), "d, a, b: d = a | b"),
    row("XOR XORI", Shape::Alu(Code::Xor), "d, a, b: d = a ^ b"),
    row("NOR", Shape::Alu(Code::Nor), "d, a, b: d = ~(a | b)"),
    row("SLL SLLV SLLI DSLL", Shape::Alu(Code::ShiftLeft), "d, a, b: d = a << b"),
    row("SRL SRLV SRLI", Shape::Alu(Code::ShiftRight), "d, a, b: d = a >> b (a ≥ 0)"),
    row("SRA SRAV SRAI", Shape::Alu(Code::ShiftArithmetic), "d, a, b: d = a >> b"),
    row("ROL", Shape::Alu(Code::RotateLeft), "d, a, b: d = a << b | a >> (32 − b)"),
    row("ROR", Shape::Alu(Code::RotateRight), "d, a, b: d = a >> b | a << (32 − b)"),

    // Comparisons and moves
    row("SLT SLTI", Shape::Alu(Code::Less), "d, a, b: d = (a < b)"),
    row("SLTU SLTIU", Shape::Alu(Code::LessUnsigned), "d, a, b: d = (a < b) (a, b ≥ 0)"),
    row("SEQ SEQI", set(Equal, Signed), "d, a, b: d = (a == b)"),
    row("SNE SNEI", set(Unequal, Signed), "d, a, b: d = (a != b)"),
    row("SGT SGTI", set(Greater, Signed), "d, a, b: d = (a > b)"),
    row("SGE SGEI", set(AtLeast, Signed), "d, a, b: d = (a >= b)"),
    row("SLE SLEI", set(AtMost, Signed), "d, a, b: d = (a <= b)"),
    row("SGTU", set(Greater, Unsigned), "d, a, b: d = (a > b) (a, b ≥ 0)"),
    row("SGEU", set(AtLeast, Unsigned), "d, a, b: d = (a >= b) (a, b ≥ 0)"),
    row("SLEU", set(AtMost, Unsigned), "d, a, b: d = (a <= b) (a, b ≥ 0)"),
    row("MOVZ", Shape::Alu(Code::MoveIfZero), "d, a, b: b == 0 → d = a"),
    row("MOVN", Shape::Alu(Code::MoveUnlessZero), "d, a, b: b != 0 → d = a"),
    row("NEG", Shape::OnZero(Code::SubtractTrapping), "d, a: d = −a"),
    row("NEGU", Shape::OnZero(Code::Subtract), "d, a: d = −a mod 2³²"),
    row("NOT", Shape::OnZero(Code::Nor), "d, a: d = ~a"),
    row("ABS", Shape::OnZero(Code::Abs), "d, a: d = |a|"),
    row("MOVE MV LI", Shape::Move, "d, a: d = a"),
    row("LA", Shape::Address, "d, x(a): d = a + x"),
    row("LUI LHI", Shape::Upper, "d, x: d = x << 16"),

    // HI and LO
    row("MULT", Shape::Pair(Rare::Product(Signed)), "a, b: HI:LO = a × b"),
    row("MULTU", Shape::Pair(Rare::Product(Unsigned)), "a, b: HI:LO = a × b (a, b ≥ 0)"),
    row("MADD", Shape::Pair(Rare::AddProduct(Signed)), "a, b: HI:LO += a × b"),
    row("MADDU", Shape::Pair(Rare::AddProduct(Unsigned)), "a, b: HI:LO += a × b (a, b ≥ 0)"),
    row("MFHI", Shape::From(HI), "d: d = HI"),
    row("MFLO", Shape::From(LO), "d: d = LO"),
    row("MTHI", Shape::To(HI), "a: HI = a"),
    row("MTLO", Shape::To(LO), "a: LO = a"),

    // Loads and stores
    row("LW", Shape::Memory(Code::LoadWord), "d, x(a): d = M₃₂[a + x]"),
    row("LH", Shape::Memory(Code::LoadHalf), "d, x(a): d = ±M₁₆[a + x]"),
    row("LHU", Shape::Memory(Code::LoadHalfUnsigned), "d, x(a): d = M₁₆[a + x]"),
    row("LB", Shape::Memory(Code::LoadByte), "d, x(a): d = ±M₈[a + x]"),
    row("LBU", Shape::Memory(Code::LoadByteUnsigned), "d, x(a): d = M₈[a + x]"),
    row("SW", Shape::Memory(Code::StoreWord), "d, x(a): M₃₂[a + x] = d"),
    row("SH", Shape::Memory(Code::StoreHalf), "d, x(a): M₁₆[a + x] = d"),
    row("SB", Shape::Memory(Code::StoreByte), "d, x(a): M₈[a + x] = d"),

    // Control
    row("BEQ BEQZ", branch(Equal, Signed), "a, [b,] L: a == b → PC = L"),
    row("BNE BNEZ", branch(Unequal, Signed), "a, [b,] L: a != b → PC = L"),
    row("BLT BLTZ", branch(Less, Signed), "a, [b,] L: a < b → PC = L"),
    row("BLE BLEZ", branch(AtMost, Signed), "a, [b,] L: a <= b → PC = L"),
    row("BGT BGTZ", branch(Greater, Signed), "a, [b,] L: a > b → PC = L"),
    row("BGE BGEZ", branch(AtLeast, Signed), "a, [b,] L: a >= b → PC = L"),
    row("BLTU", branch(Less, Unsigned), "a, b, L: 0 <= a < b → PC = L"),
    row("BLEU", branch(AtMost, Unsigned), "a, b, L: 0 <= a <= b → PC = L"),
    row("BGTU", branch(Greater, Unsigned), "a, b, L: a > b >= 0 → PC = L"),
    row("BGEU", branch(AtLeast, Unsigned), "a, b, L: a >= b >= 0 → PC = L"),
    row("J B JR", Shape::Jump { links: false }, "L: PC = L"),
    row("JAL BAL JALR", Shape::Jump { links: true }, "L: $ra = PC + 4, PC = L"),
    row("NOP", Shape::Plain(Code::Add), "—"),
    row("SYSCALL", Shape::Plain(Code::Syscall), ""),

    // Floating point
    row("L.? LWC1 LDC1 FLD LD LF", Shape::Float(Float::Load), "f, x(a): f = M[a + x]"),
    row("S.? SWC1 SDC1 FSD SD SF", Shape::Float(Float::Store), "f, x(a): M[a + x] = f"),
    row("LI.?", Shape::Float(Float::Constant), "f, x: f = x"),
    row("ADD.? FADD.? ADDD ADDF", Shape::Float(Float::Add), "f, g, h: f = g + h"),
    row("SUB.? FSUB.? SUBD SUBF", Shape::Float(Float::Subtract), "f, g, h: f = g − h"),
    row("MUL.? FMUL.? MULT.? MULTD MULD MULTF", Shape::Float(Float::Multiply),
        "f, g, h: f = g × h"),
    row("DIV.? FDIV.? DIVD DIVF", Shape::Float(Float::Divide), "f, g, h: f = g / h"),
    row("MOV.? MOVD", Shape::Float(Float::Move), "f, g: f = g"),
    row("ABS.?", Shape::Float(Float::Abs), "f, g: f = |g|"),
    row("NEG.?", Shape::Float(Float::Negate), "f, g: f = −g"),
    row("SQRT.?", Shape::Float(Float::Sqrt), "f, g: f = √g"),
    row("C.LT.?", Shape::Float(Float::Less), "f, g: cc = (f < g)"),
    row("C.LE.?", Shape::Float(Float::AtMost), "f, g: cc = (f <= g)"),
    row("C.EQ.?", Shape::Float(Float::Equal), "f, g: cc = (f == g)"),
    row("CVT.W.? TRUNC.W.?", Shape::Float(Float::Truncate), "f, g: f = (int) g"),
    row("ROUND.W.?", Shape::Float(Float::Round), "f, g: f = (int) round(g)"),
    row("FLOOR.W.?", Shape::Float(Float::Floor), "f, g: f = (int) ⌊g⌋"),
    row("CEIL.W.?", Shape::Float(Float::Ceil), "f, g: f = (int) ⌈g⌉"),
    row("CVT.S.W", Shape::Convert(Float::FromWord, Single), "f, g: f = (float) g"),
    row("CVT.D.W", Shape::Convert(Float::FromWord, Double), "f, g: f = (double) g"),
    row("CVT.S.D", Shape::Convert(Float::FromOther, Single), "f, g: f = (float) g"),
    row("CVT.D.S", Shape::Convert(Float::FromOther, Double), "f, g: f = (double) g"),
    row("BC1T", Shape::BranchOnFlag { taken_if: true }, "L: cc → PC = L"),
    row("BC1F", Shape::BranchOnFlag { taken_if: false }, "L: !cc → PC = L"),
    row("MTC1 MOVI2S MOVI2FP", Shape::ToCoprocessor, "a, f: f = a; VLR, a: VL = a"),
    row("MFC1 MOVS2I MOVFP2I", Shape::FromCoprocessor, "d, f: d = f; d, VLR: d = VL"),

    // Vector loads and stores
    row("V_LW LV LV.D VLD", Shape::Vector(Vector::Load), "v, x(a): v[i] = M[a + x][i]"),
    row("V_LWS LVWS VLDS", Shape::Vector(Vector::Load), "v, (a, s): v[i] = M[a + i × s]"),
    row("V_LWX LVI VLDX", Shape::Vector(Vector::Load), "v, (a + w): v[i] = M[a + w[i]]"),
    row("V_SW SV SV.D VST", Shape::Vector(Vector::Store), "v, x(a): M[a + x][i] = v[i]"),
    row("V_SWS SVWS VSTS", Shape::Vector(Vector::Store), "v, (a, s): M[a + i × s] = v[i]"),
    row("V_SWX SVI VSTX", Shape::Vector(Vector::Store), "v, (a + w): M[a + w[i]] = v[i]"),

    // Vector arithmetic
    row("V_ADD VADD", compute(Arithmetic::Add), "v, a, b: v[i] = a[i] + b[i]"),
    row("V_SUB VSUB", compute(Arithmetic::Subtract), "v, a, b: v[i] = a[i] − b[i]"),
    row("V_MUL VMUL", compute(Arithmetic::Multiply), "v, a, b: v[i] = a[i] × b[i]"),
    row("V_DIV VDIV", compute(Arithmetic::Divide), "v, a, b: v[i] = a[i] / b[i]"),
    row("V_MIN VMIN", compute(Arithmetic::Min), "v, a, b: v[i] = min(a[i], b[i])"),
    row("V_MAX VMAX", compute(Arithmetic::Max), "v, a, b: v[i] = max(a[i], b[i])"),
    row("V_AND VAND", compute(Arithmetic::And), "v, a, b: v[i] = a[i] & b[i]"),
    row("V_OR VOR", compute(Arithmetic::Or), "v, a, b: v[i] = a[i] | b[i]"),
    row("V_XOR VXOR", compute(Arithmetic::Xor), "v, a, b: v[i] = a[i] ^ b[i]"),
    row("V_SLL VSLL", compute(Arithmetic::ShiftLeft), "v, a, b: v[i] = a[i] << b[i]"),
    row("V_SRL VSRL", compute(Arithmetic::ShiftRight), "v, a, b: v[i] = a[i] >> b[i]"),
    row("V_SEQ VPEQ", compute(Arithmetic::Compare(Equal)), "a, b: VM[i] = (a[i] == b[i])"),
    row("V_SNE VPNE", compute(Arithmetic::Compare(Unequal)), "a, b: VM[i] = (a[i] != b[i])"),
    row("V_SLT VPLT", compute(Arithmetic::Compare(Less)), "a, b: VM[i] = (a[i] < b[i])"),
    row("V_SLE VPLE", compute(Arithmetic::Compare(AtMost)), "a, b: VM[i] = (a[i] <= b[i])"),
    row("V_SGT VPGT", compute(Arithmetic::Compare(Greater)), "a, b: VM[i] = (a[i] > b[i])"),
    row("V_SGE VPGE", compute(Arithmetic::Compare(AtLeast)), "a, b: VM[i] = (a[i] >= b[i])"),

    // Vector reductions and set-up
    row("V_SUM VREDSUM SUMV SUMV.D", Shape::Vector(Vector::Sum), "d, v: d = Σ v[i]"),
    row("V_POP POP", Shape::Vector(Vector::Count), "d: d = Σ VM[i]"),
    row("V_CVI CVI", Shape::Vector(Vector::Indices), "v, a: v[i] = i × a"),
    row("V_SETVL SETVL", Shape::Vector(Vector::SetLength), "[d,] a: d = VL = min(a, MVL)"),
    row("V_CVM CVM VPDISABLE", Shape::Vector(Vector::ClearMask), ": VM[i] = 1"),
    row("VSETDCFG VSETPCFGI VDISABLE", Shape::Vector(Vector::Configure), "—"),
];

/// DLXV and VMIPS spell vector arithmetic as a stem and an ending. Each stem is listed with the
/// mnemonic in the table that it stands for.
const BOOK_STEMS: [(&str, &str); 11] = [
    ("ADD", "V_ADD"),
    ("SUB", "V_SUB"),
    ("MUL", "V_MUL"),
    ("MULT", "V_MUL"),
    ("DIV", "V_DIV"),
    ("SEQ", "V_SEQ"),
    ("SNE", "V_SNE"),
    ("SLT", "V_SLT"),
    ("SLE", "V_SLE"),
    ("SGT", "V_SGT"),
    ("SGE", "V_SGE"),
];
/// An ending says which operands are vectors. The operands say so too, and are taken as written.
const BOOK_ENDINGS: [&str; 8] = ["V", "VV", "VS", "SV", "V.D", "VV.D", "VS.D", "SV.D"];

/// MIPS or VMIPS has these instructions, and this machine does not.
const UNSUPPORTED: &str = "LWL LWR SWL SWR ULW ULH ULHU USW USH LL SC MFC0 MTC0 ERET BREAK \
    TEQ TNE TGE TLT CLO CLZ MSUB MSUBU MULO MULOU BGEZAL BLTZAL MOVF MOVT MFC1.D MTC1.D \
    CFC1 CTC1 MVTM MVFM MOVF2S MOVS2F";

impl Row {
    /// Every way to write this row's instruction.
    fn spellings(&self) -> Vec<String> {
        let mut spellings = Vec::new();
        for name in self.names.split(' ') {
            if let Some(stem) = name.strip_suffix('?') {
                spellings.extend([format!("{stem}S"), format!("{stem}D")]);
                continue;
            }
            spellings.push(name.to_owned());
            for (stem, _) in BOOK_STEMS.iter().filter(|(_, meaning)| *meaning == name) {
                spellings.extend(BOOK_ENDINGS.map(|ending| [stem, ending].concat()));
            }
        }
        spellings
    }

    fn help(&self, word: &str) -> Msg {
        // `syscall` has no summary, since only prose can explain it.
        match self.summary {
            "" => msg!("vector.help.syscall"),
            summary => Msg::plain(format!("{} {summary}", word.to_lowercase())),
        }
    }
}

pub fn find(word: &str) -> Option<Shape> {
    static SHAPES: LazyLock<BTreeMap<String, Shape>> = LazyLock::new(|| {
        let mut shapes = BTreeMap::new();
        for row in TABLE {
            for word in row.spellings() {
                shapes.insert(word, row.shape);
            }
        }
        shapes
    });
    SHAPES.get(word).copied()
}

pub fn is_unsupported(word: &str) -> bool {
    UNSUPPORTED.split(' ').any(|known| known == word)
}

/// The mnemonics and directives that the editor highlights and explains.
pub fn keywords() -> Vec<Keyword> {
    let mut keywords = Vec::new();
    for row in TABLE {
        for word in row.spellings() {
            keywords.push(Keyword {
                help: row.help(&word),
                word: word.into(),
                operand: false,
            });
        }
    }
    keywords.extend(lockstep_asm::keywords("vector", &directives::NAMES, &[]));
    keywords.extend(lockstep_asm::keywords("vector", &[".EQV", ".MACRO"], &[]));
    keywords
}
