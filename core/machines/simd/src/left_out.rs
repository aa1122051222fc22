//! Real vector instructions that the table does not have. They are listed so that they are not
//! taken for misspellings.

/// How their names begin, less any leading `v`.
const BEGINNINGS: &str = "\
    gather pgather scatter pscatter maskmov pmaskmov ldmxcsr stmxcsr fxsave fxrstor xsave xrstor \
    aes pclmul sha1 sha256 sha512 sm3 sm4 gf2p8 cvtph cvtps2ph cvtne extrq insertq movnts femms \
    pf pi2f pavgusb pmulhrw pswapd kadd kand kmov knot kor kshift ktest kunpck kxnor kxor";

/// These are instructions only after a `v`: AVX-512, FMA4 and XOP.
const VEX_BEGINNINGS: &str = "\
    align blendm pblendm broadcast pbroadcastm compress pcompress expand pexpand cvt dbpsadbw \
    dpbf extractf extracti insertf inserti fixupimm fpclass getexp getmant movdqa32 movdqa64 \
    movdqu8 movdqu16 movdqu32 movdqu64 p2intersect pabsq pandd pandq pandnd pandnq pord porq \
    pxord pxorq pcmpb pcmpw pcmpd pcmpq pcmpu pconflict pdp permb permw permi2 permt2 plzcnt \
    pmadd52 pmaxsq pmaxuq pminsq pminuq pmov pmullq pmultishift popcnt prol pror pshld pshrd \
    pshufbit psllvw psrlvw psravw psravq psraq pternlog ptestm ptestnm range rcp14 rcp28 reduce \
    rndscale rsqrt14 rsqrt28 scalef shuff shufi fmaddp fmadds fmsubp fmsubs fmsubaddp fnmaddp \
    fnmadds fnmsubp fnmsubs frcz pcmov pcom pmacs pmadcs pperm prot psha pshl";

pub fn contains(name: &str, vex: bool) -> bool {
    let among = |list: &str| list.split(' ').any(|beginning| name.starts_with(beginning));
    let is_half_precision = name.ends_with("ph") || name.ends_with("sh");
    among(BEGINNINGS) || (vex && (among(VEX_BEGINNINGS) || is_half_precision))
}
