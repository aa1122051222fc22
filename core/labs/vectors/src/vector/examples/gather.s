# A[K[i]] = A[K[i]] + C[M[i]], and the sum of them.
LV      Vk, Rk
LVI     Va, (Ra + Vk)
LV      Vm, Rm
LVI     Vc, (Rc + Vm)
ADDVV.D Va, Va, Vc
SVI     (Ra + Vk), Va
SUMV.D  F2, Va
