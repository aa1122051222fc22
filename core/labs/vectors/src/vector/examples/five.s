# Five units in one chain. This answer key gives
# a load no entry beat, and stores a pipe of
# their own: see More.
V0 ← A
V2 ← V0 + V1
V3 ← V2 << 2
V5 ← V3 & V4
B ← V5
