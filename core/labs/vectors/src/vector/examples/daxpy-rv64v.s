# Y = a × X + Y, in the RV64V of the 6th edition.
vsetdcfg 4*FP64
fld      f0, a
vld      v0, x5
vmul     v1, v0, f0
vld      v2, x6
vadd     v3, v1, v2
vst      v3, x6
vdisable
