.const  ROWS = ceil(N / PES)
.array  u[ROWS]
.array  v[ROWS]
.array  w[ROWS]
.scalar k, d
.anysize
