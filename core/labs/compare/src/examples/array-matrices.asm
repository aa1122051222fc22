.const  M = sqrt(N)
.const  COLS = ceil(M / PES)
.array  u[M * COLS] holds ADDR // COLS * M + ADDR % COLS * PES + ID + N * (ID >= M)
.array  v[M * COLS] holds ADDR // COLS * M + ADDR % COLS * PES + ID + N * (ID >= M)
.array  w[M * COLS] holds ADDR // COLS * M + ADDR % COLS * PES + ID + N * (ID >= M)
.scalar i, j, k, d
.anysize
