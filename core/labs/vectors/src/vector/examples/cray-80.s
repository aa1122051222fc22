# One result each 12.5 ns would be 80 MFLOPS. The
# unit rests 4 cycles in 68, which leaves 75.
V2 ← V0 * V1
V3 ← V0 * V1
