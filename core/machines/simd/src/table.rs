//! Every instruction. `spelling` explains the names, and `shapes` the operands.

use crate::Extension::{self, *};
use crate::Lane::{self, *};
use crate::kind::Kind::{self, *};
use crate::kind::{Binary::*, Direction::*, Length::*, Route::*, Signs::*};

/// A family of instructions that differ only in lane type and encoding.
pub struct Row {
    /// Their names, less any `v`.
    pub pattern: &'static str,
    /// The types that their source lanes may have.
    pub lanes: &'static [Lane],
    pub kind: Kind,
    /// The shapes of their operands.
    pub notation: &'static str,
    /// The extension of their oldest form.
    pub since: Extension,
}

const fn row(
    pattern: &'static str,
    lanes: &'static [Lane],
    kind: Kind,
    notation: &'static str,
    since: Extension,
) -> Row {
    Row {
        pattern,
        lanes,
        kind,
        notation,
        since,
    }
}

const FLOATS: &[Lane] = &[F32, F64];

const SINCE_MMX: &str = "MSXZ v & v/f";
const INTEGER: &str = "SXZ v & v/f";
const PACKED: &str = "SXY v & v/f";
const PACKED_IMMEDIATE: &str = "SXY v & v/f i";
const SCALAR: &str = "SX1 v & v/l";
const SCALAR_IMMEDIATE: &str = "SX1 v & v/l i";
const UNARY: &str = "SXY v v/f";
const FUSED_PACKED: &str = "XY v + v v/f";
const FUSED_SCALAR: &str = "X1 v + v v/l";
const ALIGNED_MOVE: &str = "SXYa v v/f;SXYa /f v";
const UNALIGNED_MOVE: &str = "SXYu v v/f;SXYu /f v";
const SHIFT: &str = "MSX v & v/f;Z v & x/x;MSXZ v & i";
const STRING: &str = "SXu v v/f i";
const UNPACK_LOW: &str = "M v & v/4;SXZ v & v/f";

#[rustfmt::skip]
pub static ROWS: &[Row] = &[
    // Moves
    row("movd", &[U32], Route(MoveLowest), "MSX v d/4;MSX d/4 v", Mmx),
    row("movq", &[U64], Route(MoveLowest), "MSX v v/8;MSX /8 v;MSX v q;MSX q v", Mmx),
    row("movd", &[U64], Route(MoveLowest), "MSX v q;MSX q v", Mmx),
    row("movq2dq", &[U64], Route(MoveLowest), "S x p", Sse2),
    row("movdq2q", &[U64], Route(MoveLowest), "S p x", Sse2),
    row("movs*", FLOATS, Route(Move), "SX1 v & v", Sse),
    row("movs*", FLOATS, Route(MoveLowest), "SX v /l;SX /l v", Sse),
    row("movap*", FLOATS, Route(Move), ALIGNED_MOVE, Sse),
    row("movup*", FLOATS, Route(Move), UNALIGNED_MOVE, Sse),
    row("movdqa", &[U8], Route(Move), ALIGNED_MOVE, Sse2),
    row("movdqu", &[U8], Route(Move), UNALIGNED_MOVE, Sse2),
    row("lddqu", &[U8], Route(Move), "SXYu v /f", Sse3),
    row("movntq", &[U8], Route(Move), "M /f v", Sse),
    row("movntp*", FLOATS, Route(Move), "SXYa /f v", Sse),
    row("movntdq", &[U8], Route(Move), "SXYa /f v", Sse2),
    row("movntdqa", &[U8], Route(Move), "SXZa v /f", Sse41),
    row("movlp*", FLOATS, Route(Halves(2, 1)), "SX v & /8", Sse),
    row("movlp*", FLOATS, Route(Move), "SX /8 v", Sse),
    row("movhp*", FLOATS, Route(Halves(0, 2)), "SX v & /8", Sse),
    row("movhp*", FLOATS, Route(Halves(1, 1)), "SX /8 v", Sse),
    row("movlhps", &[F32], Route(Halves(0, 2)), "SX v & v", Sse),
    row("movhlps", &[F32], Route(Halves(3, 1)), "SX v & v", Sse),
    row("movddup", &[F64], Route(DuplicateEven), "SX v v/8;Y v v/f", Sse3),
    row("movsldup", &[F32], Route(DuplicateEven), UNARY, Sse3),
    row("movshdup", &[F32], Route(DuplicateOdd), UNARY, Sse3),

    // Integer arithmetic
    row("padd*", &[U8, U16, U32], Each(Add), SINCE_MMX, Mmx),
    row("paddq", &[U64], Each(Add), SINCE_MMX, Sse2),
    row("psub*", &[U8, U16, U32], Each(Subtract), SINCE_MMX, Mmx),
    row("psubq", &[U64], Each(Subtract), SINCE_MMX, Sse2),
    row("padds*", &[I8, I16], Each(AddSaturating), SINCE_MMX, Mmx),
    row("paddus*", &[U8, U16], Each(AddSaturating), SINCE_MMX, Mmx),
    row("psubs*", &[I8, I16], Each(SubtractSaturating), SINCE_MMX, Mmx),
    row("psubus*", &[U8, U16], Each(SubtractSaturating), SINCE_MMX, Mmx),
    row("pmullw", &[I16], Each(Multiply), SINCE_MMX, Mmx),
    row("pmulld", &[I32], Each(Multiply), INTEGER, Sse41),
    row("pmulhw", &[I16], Each(MultiplyHigh), SINCE_MMX, Mmx),
    row("pmulhuw", &[U16], Each(MultiplyHigh), SINCE_MMX, Sse),
    row("pmulhrsw", &[I16], Each(MultiplyHighRounding), SINCE_MMX, Ssse3),
    row("pmuludq", &[U32], MultiplyEven(U64), SINCE_MMX, Sse2),
    row("pmuldq", &[I32], MultiplyEven(I64), INTEGER, Sse41),
    row("pmaddwd", &[I16], MultiplyAdd(I32), SINCE_MMX, Mmx),
    row("pmaddubsw", &[U8], MultiplyAdd(I16), SINCE_MMX, Ssse3),
    row("pavg*", &[U8, U16], Each(Average), SINCE_MMX, Sse),
    row("pminub", &[U8], Each(Minimum), SINCE_MMX, Sse),
    row("pminsw", &[I16], Each(Minimum), SINCE_MMX, Sse),
    row("pminu*", &[U16, U32], Each(Minimum), INTEGER, Sse41),
    row("pmins*", &[I8, I32], Each(Minimum), INTEGER, Sse41),
    row("pmaxub", &[U8], Each(Maximum), SINCE_MMX, Sse),
    row("pmaxsw", &[I16], Each(Maximum), SINCE_MMX, Sse),
    row("pmaxu*", &[U16, U32], Each(Maximum), INTEGER, Sse41),
    row("pmaxs*", &[I8, I32], Each(Maximum), INTEGER, Sse41),
    row("pabs*", &[I8, I16, I32], Absolute, "MSXZ v v/f", Ssse3),
    row("psign*", &[I8, I16, I32], Each(Sign), SINCE_MMX, Ssse3),
    row("psadbw", &[U8], SumDifferences, SINCE_MMX, Sse),
    row("mpsadbw", &[U8], SlidingDifferences, "SXZ v & v/f i", Sse41),
    row("phadd*", &[I16, I32], Horizontal(Add), SINCE_MMX, Ssse3),
    row("phsub*", &[I16, I32], Horizontal(Subtract), SINCE_MMX, Ssse3),
    row("phaddsw", &[I16], Horizontal(AddSaturating), SINCE_MMX, Ssse3),
    row("phsubsw", &[I16], Horizontal(SubtractSaturating), SINCE_MMX, Ssse3),
    row("phminposuw", &[U16], MinimumPosition, "SX v v/f", Sse41),

    // Float arithmetic
    row("addp*", FLOATS, Each(Add), PACKED, Sse),
    row("adds*", FLOATS, Each(Add), SCALAR, Sse),
    row("subp*", FLOATS, Each(Subtract), PACKED, Sse),
    row("subs*", FLOATS, Each(Subtract), SCALAR, Sse),
    row("mulp*", FLOATS, Each(Multiply), PACKED, Sse),
    row("muls*", FLOATS, Each(Multiply), SCALAR, Sse),
    row("divp*", FLOATS, Each(Divide), PACKED, Sse),
    row("divs*", FLOATS, Each(Divide), SCALAR, Sse),
    row("minp*", FLOATS, Each(Minimum), PACKED, Sse),
    row("mins*", FLOATS, Each(Minimum), SCALAR, Sse),
    row("maxp*", FLOATS, Each(Maximum), PACKED, Sse),
    row("maxs*", FLOATS, Each(Maximum), SCALAR, Sse),
    row("sqrtp*", FLOATS, Root, UNARY, Sse),
    row("sqrts*", FLOATS, Root, SCALAR, Sse),
    row("rcpps", &[F32], Reciprocal, UNARY, Sse),
    row("rcpss", &[F32], Reciprocal, SCALAR, Sse),
    row("rsqrtps", &[F32], ReciprocalRoot, UNARY, Sse),
    row("rsqrtss", &[F32], ReciprocalRoot, SCALAR, Sse),
    row("addsubp*", FLOATS, AddSubtract, PACKED, Sse3),
    row("haddp*", FLOATS, Horizontal(Add), PACKED, Sse3),
    row("hsubp*", FLOATS, Horizontal(Subtract), PACKED, Sse3),
    row("roundp*", FLOATS, Round, "SXY v v/f i", Sse41),
    row("rounds*", FLOATS, Round, SCALAR_IMMEDIATE, Sse41),
    row("dpps", &[F32], Dot, PACKED_IMMEDIATE, Sse41),
    row("dppd", &[F64], Dot, "SX v & v/f i", Sse41),
    row("fmadd#p*", FLOATS, Fused(Neither), FUSED_PACKED, Fma),
    row("fmadd#s*", FLOATS, Fused(Neither), FUSED_SCALAR, Fma),
    row("fmsub#p*", FLOATS, Fused(Addend), FUSED_PACKED, Fma),
    row("fmsub#s*", FLOATS, Fused(Addend), FUSED_SCALAR, Fma),
    row("fnmadd#p*", FLOATS, Fused(Product), FUSED_PACKED, Fma),
    row("fnmadd#s*", FLOATS, Fused(Product), FUSED_SCALAR, Fma),
    row("fnmsub#p*", FLOATS, Fused(Both), FUSED_PACKED, Fma),
    row("fnmsub#s*", FLOATS, Fused(Both), FUSED_SCALAR, Fma),
    row("fmaddsub#p*", FLOATS, Fused(EvenAddends), FUSED_PACKED, Fma),
    row("fmsubadd#p*", FLOATS, Fused(OddAddends), FUSED_PACKED, Fma),

    // Compares
    row("pcmpeq*", &[I8, I16, I32], Each(Equal), SINCE_MMX, Mmx),
    row("pcmpeqq", &[I64], Each(Equal), INTEGER, Sse41),
    row("pcmpgt*", &[I8, I16, I32], Each(Greater), SINCE_MMX, Mmx),
    row("pcmpgtq", &[I64], Each(Greater), INTEGER, Sse42),
    row("cmpp*", FLOATS, Compare, PACKED_IMMEDIATE, Sse),
    row("cmps*", FLOATS, Compare, SCALAR_IMMEDIATE, Sse),
    row("cmp?p*", FLOATS, Compare, PACKED_IMMEDIATE, Sse),
    row("cmp?s*", FLOATS, Compare, SCALAR_IMMEDIATE, Sse),
    row("comis*", FLOATS, CompareToFlags, "SX v v/l", Sse),
    row("ucomis*", FLOATS, CompareToFlags, "SX v v/l", Sse),
    row("ptest", &[U8], Test, UNARY, Sse41),
    row("testp*", FLOATS, Test, UNARY, Avx),
    row("pcmpestri", &[U8], StringIndex(InRegisters), STRING, Sse42),
    row("pcmpestrm", &[U8], StringMask(InRegisters), STRING, Sse42),
    row("pcmpistri", &[U8], StringIndex(UpToZero), STRING, Sse42),
    row("pcmpistrm", &[U8], StringMask(UpToZero), STRING, Sse42),

    // Logic and shifts
    row("pand", &[U8], Each(And), SINCE_MMX, Mmx),
    row("andp*", FLOATS, Each(And), PACKED, Sse),
    row("pandn", &[U8], Each(AndNot), SINCE_MMX, Mmx),
    row("andnp*", FLOATS, Each(AndNot), PACKED, Sse),
    row("por", &[U8], Each(Or), SINCE_MMX, Mmx),
    row("orp*", FLOATS, Each(Or), PACKED, Sse),
    row("pxor", &[U8], Each(Xor), SINCE_MMX, Mmx),
    row("xorp*", FLOATS, Each(Xor), PACKED, Sse),
    row("psll*", &[U16, U32, U64], Shift(Left), SHIFT, Mmx),
    row("psrl*", &[U16, U32, U64], Shift(Right), SHIFT, Mmx),
    row("psra*", &[I16, I32], Shift(Right), SHIFT, Mmx),
    row("psllv*", &[U32, U64], ShiftEach(Left), INTEGER, Avx2),
    row("psrlv*", &[U32, U64], ShiftEach(Right), INTEGER, Avx2),
    row("psravd", &[I32], ShiftEach(Right), INTEGER, Avx2),
    row("pslldq", &[U8], Route(ByteShift(Left)), "SXZ v & i", Sse2),
    row("psrldq", &[U8], Route(ByteShift(Right)), "SXZ v & i", Sse2),
    row("palignr", &[U8], Route(Align), "MSXZ v & v/f i", Ssse3),

    // Pack and unpack
    row("packsswb", &[I16], Pack(I8), SINCE_MMX, Mmx),
    row("packssdw", &[I32], Pack(I16), SINCE_MMX, Mmx),
    row("packuswb", &[I16], Pack(U8), SINCE_MMX, Mmx),
    row("packusdw", &[I32], Pack(U16), INTEGER, Sse41),
    row("punpcklbw", &[U8], Route(UnpackLow), UNPACK_LOW, Mmx),
    row("punpcklwd", &[U16], Route(UnpackLow), UNPACK_LOW, Mmx),
    row("punpckldq", &[U32], Route(UnpackLow), UNPACK_LOW, Mmx),
    row("punpcklqdq", &[U64], Route(UnpackLow), INTEGER, Sse2),
    row("punpckhbw", &[U8], Route(UnpackHigh), SINCE_MMX, Mmx),
    row("punpckhwd", &[U16], Route(UnpackHigh), SINCE_MMX, Mmx),
    row("punpckhdq", &[U32], Route(UnpackHigh), SINCE_MMX, Mmx),
    row("punpckhqdq", &[U64], Route(UnpackHigh), INTEGER, Sse2),
    row("unpcklp*", FLOATS, Route(UnpackLow), PACKED, Sse),
    row("unpckhp*", FLOATS, Route(UnpackHigh), PACKED, Sse),

    // Shuffles, broadcasts and blends
    row("pshufb", &[U8], Route(ShuffleBytes), SINCE_MMX, Ssse3),
    row("pshufw", &[U16], Route(ShuffleFours), "M v v/f i", Sse),
    row("pshufd", &[U32], Route(ShuffleFours), "SXZ v v/f i", Sse2),
    row("pshuflw", &[U16], Route(ShuffleLowWords), "SXZ v v/f i", Sse2),
    row("pshufhw", &[U16], Route(ShuffleHighWords), "SXZ v v/f i", Sse2),
    row("shufp*", FLOATS, Route(ShuffleSources), PACKED_IMMEDIATE, Sse),
    row("permilp*", FLOATS, Route(ShuffleSources), "XY v v/f i", Avx),
    row("permilp*", FLOATS, Route(PermuteInBlocks), PACKED, Avx),
    row("permq", &[U64], Route(ShuffleFours), "Y v v/f i", Avx2),
    row("permpd", &[F64], Route(ShuffleFours), "Y v v/f i", Avx2),
    row("permd", &[U32], Route(PermuteAcross), "Y v v v/f", Avx2),
    row("permps", &[F32], Route(PermuteAcross), "Y v v v/f", Avx2),
    row("perm2f128", &[F32], Route(PermuteBlocks), "Y v v v/f i", Avx),
    row("perm2i128", &[U32], Route(PermuteBlocks), "Y v v v/f i", Avx2),
    row("broadcastss", &[F32], Route(Broadcast), "XY v /l", Avx),
    row("broadcastss", &[F32], Route(Broadcast), "XY v x", Avx2),
    row("broadcastsd", &[F64], Route(Broadcast), "Y v /l", Avx),
    row("broadcastsd", &[F64], Route(Broadcast), "Y v x", Avx2),
    row("pbroadcast*", &[U8, U16, U32, U64], Route(Broadcast), "XY v x/l", Avx2),
    row("broadcastf128", &[F32], Route(BroadcastBlock), "Y v /x", Avx),
    row("broadcasti128", &[U32], Route(BroadcastBlock), "Y v /x", Avx2),
    row("blendp*", FLOATS, Route(Blend), PACKED_IMMEDIATE, Sse41),
    row("pblendw", &[U16], Route(Blend), "SXZ v & v/f i", Sse41),
    row("pblendd", &[U32], Route(Blend), PACKED_IMMEDIATE, Avx2),
    row("blendvp*", FLOATS, Route(BlendByMask), "S v + v/f z;S v + v/f 0;XY v v v/f v", Sse41),
    row("pblendvb", &[U8], Route(BlendByMask), "S v + v/f z;S v + v/f 0;XZ v v v/f v", Sse41),

    // Insert and extract
    row("pinsrb", &[U8], Route(Insert), "SX v & r/l i", Sse41),
    row("pinsrw", &[U16], Route(Insert), "MSX v & r/l i", Sse),
    row("pinsrd", &[U32], Route(Insert), "SX v & d/l i", Sse41),
    row("pinsrq", &[U64], Route(Insert), "SX v & q/l i", Sse41),
    row("insertps", &[F32], Route(InsertAndZero), "SX v & v/l i", Sse41),
    row("insertf128", &[F32], Route(InsertBlock), "Y v v x/x i", Avx),
    row("inserti128", &[U32], Route(InsertBlock), "Y v v x/x i", Avx2),
    row("pextrb", &[U8], Route(Extract), "SX r/l v i", Sse41),
    row("pextrw", &[U16], Route(Extract), "MSX r v i", Sse),
    row("pextrw", &[U16], Route(Extract), "SX /l v i", Sse41),
    row("pextrd", &[U32], Route(Extract), "SX d/l v i", Sse41),
    row("pextrq", &[U64], Route(Extract), "SX q/l v i", Sse41),
    row("extractps", &[F32], Route(Extract), "SX r/l v i", Sse41),
    row("extractf128", &[F32], Route(ExtractBlock), "Y x/x v i", Avx),
    row("extracti128", &[U32], Route(ExtractBlock), "Y x/x v i", Avx2),
    row("pmovmskb", &[I8], SignMask, "MSXZ r v", Sse),
    row("movmskp*", FLOATS, SignMask, "SXY r v", Sse),

    // Widen and convert
    row("pmovsx*w", &[I8], Widen(I16), "SXZ v x/n", Sse41),
    row("pmovsx*d", &[I8, I16], Widen(I32), "SXZ v x/n", Sse41),
    row("pmovsx*q", &[I8, I16, I32], Widen(I64), "SXZ v x/n", Sse41),
    row("pmovzx*w", &[U8], Widen(U16), "SXZ v x/n", Sse41),
    row("pmovzx*d", &[U8, U16], Widen(U32), "SXZ v x/n", Sse41),
    row("pmovzx*q", &[U8, U16, U32], Widen(U64), "SXZ v x/n", Sse41),
    row("cvtdq2ps", &[I32], Convert(F32), UNARY, Sse2),
    row("cvtdq2pd", &[I32], Convert(F64), "SXY v x/n", Sse2),
    row("cvtps2pd", &[F32], Convert(F64), "SXY v x/n", Sse2),
    row("cvtpd2ps", &[F64], Convert(F32), "SXY x v/f", Sse2),
    row("cvtss2sd", &[F32], Convert(F64), SCALAR, Sse2),
    row("cvtsd2ss", &[F64], Convert(F32), SCALAR, Sse2),
    row("cvtpi2ps", &[I32], Convert(F32), "S2 v + p/8", Sse),
    row("cvtpi2pd", &[I32], Convert(F64), "S v p/8", Sse2),
    row("cvtsi2ss", &[I32], Convert(F32), "SX1 v & d/l", Sse),
    row("cvtsi2ss", &[I64], Convert(F32), "SX1 v & q/l", Sse),
    row("cvtsi2sd", &[I32], Convert(F64), "SX1 v & d/l", Sse2),
    row("cvtsi2sd", &[I64], Convert(F64), "SX1 v & q/l", Sse2),
    row("cvtps2dq", &[F32], Convert(I32), UNARY, Sse2),
    row("cvtpd2dq", &[F64], Convert(I32), "SXY x v/f", Sse2),
    row("cvtps2pi", &[F32], Convert(I32), "S p v/8", Sse),
    row("cvtpd2pi", &[F64], Convert(I32), "S p v/f", Sse2),
    row("cvts*2si", FLOATS, Convert(I32), "SX d v/l", Sse),
    row("cvts*2si", FLOATS, Convert(I64), "SX q v/l", Sse),
    row("cvttps2dq", &[F32], Truncate(I32), UNARY, Sse2),
    row("cvttpd2dq", &[F64], Truncate(I32), "SXY x v/f", Sse2),
    row("cvttps2pi", &[F32], Truncate(I32), "S p v/8", Sse),
    row("cvttpd2pi", &[F64], Truncate(I32), "S p v/f", Sse2),
    row("cvtts*2si", FLOATS, Truncate(I32), "SX d v/l", Sse),
    row("cvtts*2si", FLOATS, Truncate(I64), "SX q v/l", Sse),
];
