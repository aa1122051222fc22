# if (X[i] > 20) X[i] = X[i] - Y[i]. Masked elements
# are left as they were, but still take their time.
V1 ← X
V2 ← Y
VM ← V1 > 20
V1 ← V1 - V2
X ← V1
