//! Every mnemonic, with the shape of its operands and its effect. `?` stands for `S` or `D`.
//!
//! The vector arithmetic also has the spellings of DLXV and VMIPS, which [`BOOK_STEMS`] and [`BOOK_ENDINGS`] make.

use super::data;
use crate::{Arithmetic, Code, Float, HI, LO, Rare};
use lockstep_parts::formula::Comparison::{self, AtLeast, AtMost, Equal, Greater, Less, Unequal};
use lockstep_protocol::{Keyword, Msg, msg};
use std::collections::BTreeMap;
use std::sync::LazyLock;

#[derive(Clone, Copy)]
pub enum Shape {
    Alu(Code),
    /// d = 0 op x, or x op 0.
    OnZero(Code),
    Move,
    Address,
    Upper,
    Memory(Code),
    Branch(Comparison, bool),
    Jump(bool),
    Pair(Rare),
    Divide(bool),
    From(u8),
    To(u8),
    Float(Float),
    Convert(Float, bool),
    Flag(bool),
    Coprocessor(bool),
    Plain(Code),
    Vector(Vector),
}

#[derive(Clone, Copy)]
pub enum Vector {
    Load,
    Store,
    Compute(Arithmetic),
    Sum,
    Count,
    Indices,
    SetLength,
    ClearMask,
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

const fn set(comparison: Comparison, signed: bool) -> Shape {
    Shape::Alu(Code::Rare(Rare::Set(comparison, signed)))
}

const fn compute(arithmetic: Arithmetic) -> Shape {
    Shape::Vector(Vector::Compute(arithmetic))
}

#[rustfmt::skip]
const TABLE: &[(&str, Shape, &str)] = &[
    ("ADD ADDI", Shape::Alu(Code::AddTrapping), "d, a, b: d = a + b"),
    ("ADDU ADDIU ADDUI DADD DADDU DADDI DADDIU DADDUI", Shape::Alu(Code::Add), "d, a, b: d = (a + b) mod 2³²"),
    ("SUB SUBI", Shape::Alu(Code::SubtractTrapping), "d, a, b: d = a − b"),
    ("SUBU SUBIU SUBUI DSUB DSUBU DSUBI DSUBUI", Shape::Alu(Code::Subtract), "d, a, b: d = (a − b) mod 2³²"),
    ("MUL MULU", Shape::Alu(Code::Multiply), "d, a, b: d = a × b"),
    ("DIV", Shape::Divide(true), "[d,] a, b: d = LO = a / b, HI = a % b"),
    ("DIVU", Shape::Divide(false), "[d,] a, b: d = LO = a / b, HI = a % b (a, b ≥ 0)"),
    ("REM", Shape::Alu(Code::Rare(Rare::Remainder(true))), "d, a, b: d = a % b"),
    ("REMU", Shape::Alu(Code::Rare(Rare::Remainder(false))), "d, a, b: d = a % b (a, b ≥ 0)"),
    ("AND ANDI", Shape::Alu(Code::And), "d, a, b: d = a & b"),
    ("OR ORI", Shape::Alu(Code::Or), "d, a, b: d = a | b"),
    ("XOR XORI", Shape::Alu(Code::Xor), "d, a, b: d = a ^ b"),
    ("NOR", Shape::Alu(Code::Nor), "d, a, b: d = ~(a | b)"),
    ("SLL SLLV SLLI DSLL", Shape::Alu(Code::ShiftLeft), "d, a, b: d = a << b"),
    ("SRL SRLV SRLI", Shape::Alu(Code::ShiftRight), "d, a, b: d = a >> b (a ≥ 0)"),
    ("SRA SRAV SRAI", Shape::Alu(Code::ShiftArithmetic), "d, a, b: d = a >> b"),
    ("ROL", Shape::Alu(Code::RotateLeft), "d, a, b: d = a << b | a >> (32 − b)"),
    ("ROR", Shape::Alu(Code::RotateRight), "d, a, b: d = a >> b | a << (32 − b)"),
    ("SLT SLTI", Shape::Alu(Code::Less), "d, a, b: d = (a < b)"),
    ("SLTU SLTIU", Shape::Alu(Code::LessUnsigned), "d, a, b: d = (a < b) (a, b ≥ 0)"),
    ("SEQ SEQI", set(Equal, true), "d, a, b: d = (a == b)"),
    ("SNE SNEI", set(Unequal, true), "d, a, b: d = (a != b)"),
    ("SGT SGTI", set(Greater, true), "d, a, b: d = (a > b)"),
    ("SGE SGEI", set(AtLeast, true), "d, a, b: d = (a >= b)"),
    ("SLE SLEI", set(AtMost, true), "d, a, b: d = (a <= b)"),
    ("SGTU", set(Greater, false), "d, a, b: d = (a > b) (a, b ≥ 0)"),
    ("SGEU", set(AtLeast, false), "d, a, b: d = (a >= b) (a, b ≥ 0)"),
    ("SLEU", set(AtMost, false), "d, a, b: d = (a <= b) (a, b ≥ 0)"),
    ("MOVZ", Shape::Alu(Code::MoveIfZero), "d, a, b: b == 0 → d = a"),
    ("MOVN", Shape::Alu(Code::MoveUnlessZero), "d, a, b: b != 0 → d = a"),
    ("NEG", Shape::OnZero(Code::SubtractTrapping), "d, a: d = −a"),
    ("NEGU", Shape::OnZero(Code::Subtract), "d, a: d = −a mod 2³²"),
    ("NOT", Shape::OnZero(Code::Nor), "d, a: d = ~a"),
    ("ABS", Shape::OnZero(Code::Abs), "d, a: d = |a|"),
    ("MOVE MV LI", Shape::Move, "d, a: d = a"),
    ("LA", Shape::Address, "d, x(a): d = a + x"),
    ("LUI LHI", Shape::Upper, "d, x: d = x << 16"),
    ("MULT", Shape::Pair(Rare::Product(true)), "a, b: HI:LO = a × b"),
    ("MULTU", Shape::Pair(Rare::Product(false)), "a, b: HI:LO = a × b (a, b ≥ 0)"),
    ("MADD", Shape::Pair(Rare::AddProduct(true)), "a, b: HI:LO += a × b"),
    ("MADDU", Shape::Pair(Rare::AddProduct(false)), "a, b: HI:LO += a × b (a, b ≥ 0)"),
    ("MFHI", Shape::From(HI), "d: d = HI"),
    ("MFLO", Shape::From(LO), "d: d = LO"),
    ("MTHI", Shape::To(HI), "a: HI = a"),
    ("MTLO", Shape::To(LO), "a: LO = a"),
    ("LW", Shape::Memory(Code::LoadWord), "d, x(a): d = M₃₂[a + x]"),
    ("LH", Shape::Memory(Code::LoadHalf), "d, x(a): d = ±M₁₆[a + x]"),
    ("LHU", Shape::Memory(Code::LoadHalfUnsigned), "d, x(a): d = M₁₆[a + x]"),
    ("LB", Shape::Memory(Code::LoadByte), "d, x(a): d = ±M₈[a + x]"),
    ("LBU", Shape::Memory(Code::LoadByteUnsigned), "d, x(a): d = M₈[a + x]"),
    ("SW", Shape::Memory(Code::StoreWord), "d, x(a): M₃₂[a + x] = d"),
    ("SH", Shape::Memory(Code::StoreHalf), "d, x(a): M₁₆[a + x] = d"),
    ("SB", Shape::Memory(Code::StoreByte), "d, x(a): M₈[a + x] = d"),
    ("BEQ BEQZ", Shape::Branch(Equal, true), "a, [b,] L: a == b → PC = L"),
    ("BNE BNEZ", Shape::Branch(Unequal, true), "a, [b,] L: a != b → PC = L"),
    ("BLT BLTZ", Shape::Branch(Less, true), "a, [b,] L: a < b → PC = L"),
    ("BLE BLEZ", Shape::Branch(AtMost, true), "a, [b,] L: a <= b → PC = L"),
    ("BGT BGTZ", Shape::Branch(Greater, true), "a, [b,] L: a > b → PC = L"),
    ("BGE BGEZ", Shape::Branch(AtLeast, true), "a, [b,] L: a >= b → PC = L"),
    ("BLTU", Shape::Branch(Less, false), "a, b, L: 0 <= a < b → PC = L"),
    ("BLEU", Shape::Branch(AtMost, false), "a, b, L: 0 <= a <= b → PC = L"),
    ("BGTU", Shape::Branch(Greater, false), "a, b, L: a > b >= 0 → PC = L"),
    ("BGEU", Shape::Branch(AtLeast, false), "a, b, L: a >= b >= 0 → PC = L"),
    ("J B JR", Shape::Jump(false), "L: PC = L"),
    ("JAL BAL JALR", Shape::Jump(true), "L: $ra = PC + 4, PC = L"),
    ("NOP", Shape::Plain(Code::Add), "—"),
    ("SYSCALL", Shape::Plain(Code::Syscall), ""),
    ("L.? LWC1 LDC1 FLD LD LF", Shape::Float(Float::Load), "f, x(a): f = M[a + x]"),
    ("S.? SWC1 SDC1 FSD SD SF", Shape::Float(Float::Store), "f, x(a): M[a + x] = f"),
    ("LI.?", Shape::Float(Float::Constant), "f, x: f = x"),
    ("ADD.? FADD.? ADDD ADDF", Shape::Float(Float::Add), "f, g, h: f = g + h"),
    ("SUB.? FSUB.? SUBD SUBF", Shape::Float(Float::Subtract), "f, g, h: f = g − h"),
    ("MUL.? FMUL.? MULT.? MULTD MULD MULTF", Shape::Float(Float::Multiply), "f, g, h: f = g × h"),
    ("DIV.? FDIV.? DIVD DIVF", Shape::Float(Float::Divide), "f, g, h: f = g / h"),
    ("MOV.? MOVD", Shape::Float(Float::Move), "f, g: f = g"),
    ("ABS.?", Shape::Float(Float::Abs), "f, g: f = |g|"),
    ("NEG.?", Shape::Float(Float::Negate), "f, g: f = −g"),
    ("SQRT.?", Shape::Float(Float::Sqrt), "f, g: f = √g"),
    ("C.LT.?", Shape::Float(Float::Less), "f, g: cc = (f < g)"),
    ("C.LE.?", Shape::Float(Float::AtMost), "f, g: cc = (f <= g)"),
    ("C.EQ.?", Shape::Float(Float::Equal), "f, g: cc = (f == g)"),
    ("CVT.W.? TRUNC.W.?", Shape::Float(Float::Truncate), "f, g: f = (int) g"),
    ("ROUND.W.?", Shape::Float(Float::Round), "f, g: f = (int) round(g)"),
    ("FLOOR.W.?", Shape::Float(Float::Floor), "f, g: f = (int) ⌊g⌋"),
    ("CEIL.W.?", Shape::Float(Float::Ceil), "f, g: f = (int) ⌈g⌉"),
    ("CVT.S.W", Shape::Convert(Float::FromWord, false), "f, g: f = (float) g"),
    ("CVT.D.W", Shape::Convert(Float::FromWord, true), "f, g: f = (double) g"),
    ("CVT.S.D", Shape::Convert(Float::FromOther, false), "f, g: f = (float) g"),
    ("CVT.D.S", Shape::Convert(Float::FromOther, true), "f, g: f = (double) g"),
    ("BC1T", Shape::Flag(true), "L: cc → PC = L"),
    ("BC1F", Shape::Flag(false), "L: !cc → PC = L"),
    ("MTC1 MOVI2S MOVI2FP", Shape::Coprocessor(true), "a, f: f = a; VLR, a: VL = a"),
    ("MFC1 MOVS2I MOVFP2I", Shape::Coprocessor(false), "d, f: d = f; d, VLR: d = VL"),
    ("V_LW LV LV.D VLD", Shape::Vector(Vector::Load), "v, x(a): v[i] = M[a + x][i]"),
    ("V_LWS LVWS VLDS", Shape::Vector(Vector::Load), "v, (a, s): v[i] = M[a + i × s]"),
    ("V_LWX LVI VLDX", Shape::Vector(Vector::Load), "v, (a + w): v[i] = M[a + w[i]]"),
    ("V_SW SV SV.D VST", Shape::Vector(Vector::Store), "v, x(a): M[a + x][i] = v[i]"),
    ("V_SWS SVWS VSTS", Shape::Vector(Vector::Store), "v, (a, s): M[a + i × s] = v[i]"),
    ("V_SWX SVI VSTX", Shape::Vector(Vector::Store), "v, (a + w): M[a + w[i]] = v[i]"),
    ("V_ADD VADD", compute(Arithmetic::Add), "v, a, b: v[i] = a[i] + b[i]"),
    ("V_SUB VSUB", compute(Arithmetic::Subtract), "v, a, b: v[i] = a[i] − b[i]"),
    ("V_MUL VMUL", compute(Arithmetic::Multiply), "v, a, b: v[i] = a[i] × b[i]"),
    ("V_DIV VDIV", compute(Arithmetic::Divide), "v, a, b: v[i] = a[i] / b[i]"),
    ("V_MIN VMIN", compute(Arithmetic::Min), "v, a, b: v[i] = min(a[i], b[i])"),
    ("V_MAX VMAX", compute(Arithmetic::Max), "v, a, b: v[i] = max(a[i], b[i])"),
    ("V_AND VAND", compute(Arithmetic::And), "v, a, b: v[i] = a[i] & b[i]"),
    ("V_OR VOR", compute(Arithmetic::Or), "v, a, b: v[i] = a[i] | b[i]"),
    ("V_XOR VXOR", compute(Arithmetic::Xor), "v, a, b: v[i] = a[i] ^ b[i]"),
    ("V_SLL VSLL", compute(Arithmetic::ShiftLeft), "v, a, b: v[i] = a[i] << b[i]"),
    ("V_SRL VSRL", compute(Arithmetic::ShiftRight), "v, a, b: v[i] = a[i] >> b[i]"),
    ("V_SEQ VPEQ", compute(Arithmetic::Compare(Equal)), "a, b: VM[i] = (a[i] == b[i])"),
    ("V_SNE VPNE", compute(Arithmetic::Compare(Unequal)), "a, b: VM[i] = (a[i] != b[i])"),
    ("V_SLT VPLT", compute(Arithmetic::Compare(Less)), "a, b: VM[i] = (a[i] < b[i])"),
    ("V_SLE VPLE", compute(Arithmetic::Compare(AtMost)), "a, b: VM[i] = (a[i] <= b[i])"),
    ("V_SGT VPGT", compute(Arithmetic::Compare(Greater)), "a, b: VM[i] = (a[i] > b[i])"),
    ("V_SGE VPGE", compute(Arithmetic::Compare(AtLeast)), "a, b: VM[i] = (a[i] >= b[i])"),
    ("V_SUM VREDSUM SUMV SUMV.D", Shape::Vector(Vector::Sum), "d, v: d = Σ v[i]"),
    ("V_POP POP", Shape::Vector(Vector::Count), "d: d = Σ VM[i]"),
    ("V_CVI CVI", Shape::Vector(Vector::Indices), "v, a: v[i] = i × a"),
    ("V_SETVL SETVL", Shape::Vector(Vector::SetLength), "[d,] a: d = VL = min(a, MVL)"),
    ("V_CVM CVM VPDISABLE", Shape::Vector(Vector::ClearMask), ": VM[i] = 1"),
    ("VSETDCFG VSETPCFGI VDISABLE", Shape::Vector(Vector::Configure), "—"),
];

/// Each with the mnemonic of the table that it stands for.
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
/// They say which operands are vectors and which scalars. The operands say so too, and are taken as written.
const BOOK_ENDINGS: [&str; 8] = ["V", "VV", "VS", "SV", "V.D", "VV.D", "VS.D", "SV.D"];

/// Real MIPS instructions that this machine does not have.
pub const UNSUPPORTED: &str = "LWL LWR SWL SWR ULW ULH ULHU USW USH LL SC MFC0 MTC0 ERET BREAK TEQ TNE TGE TLT CLO CLZ MSUB MSUBU \
    MULO MULOU BGEZAL BLTZAL MOVF MOVT MFC1.D MTC1.D CFC1 CTC1 MVTM MVFM MOVF2S MOVS2F";

pub fn find(word: &str) -> Option<Shape> {
    static SHAPES: LazyLock<BTreeMap<String, Shape>> = LazyLock::new(|| {
        let mut shapes = BTreeMap::new();
        for &(names, shape, _) in TABLE {
            shapes.extend(
                names
                    .split(' ')
                    .flat_map(spellings)
                    .map(|word| (word, shape)),
            );
        }
        shapes
    });
    SHAPES.get(word).copied()
}

/// Every way to write one of the table's names.
fn spellings(name: &str) -> Vec<String> {
    if name.ends_with('?') {
        return vec![name.replace('?', "S"), name.replace('?', "D")];
    }
    let mut spellings = vec![name.to_owned()];
    for (stem, _) in BOOK_STEMS.iter().filter(|(_, meaning)| *meaning == name) {
        spellings.extend(BOOK_ENDINGS.map(|ending| [stem, ending].concat()));
    }
    spellings
}

pub fn keywords() -> Vec<Keyword> {
    let mut keywords = Vec::new();
    for &(names, _, effect) in TABLE {
        for word in names.split(' ').flat_map(spellings) {
            let help = if effect.is_empty() {
                msg!("vector.help.syscall")
            } else {
                Msg::plain(format!("{} {effect}", word.to_lowercase()))
            };
            keywords.push(Keyword {
                word: word.into(),
                operand: false,
                help,
            });
        }
    }
    let directives = data::NAMES.into_iter().chain([".EQV", ".MACRO"]);
    keywords.extend(directives.map(|word| Keyword {
        word: word.into(),
        operand: false,
        help: Msg::within("vector.help", word),
    }));
    keywords
}
