# Y = a × X + Y, in Hennessy and Patterson's VMIPS.
L.D     F0, a
LV      V1, Rx
MULVS.D V2, V1, F0
LV      V3, Ry
ADDVV.D V4, V2, V3
SV      V4, Ry
