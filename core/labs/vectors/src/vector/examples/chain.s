# D = A × (B + C), with B and C already in
# V0 and V1. Turn chaining off, then overlap.
V3 ← A
V2 ← V0 + V1
V4 ← V2 * V3
