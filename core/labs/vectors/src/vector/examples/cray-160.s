# Each sum is chained to its product, so two units
# work at once: towards 160 MFLOPS.
V2 ← V0 * V1
V4 ← V2 + V3
V5 ← V0 * V1
V6 ← V5 + V3
