# c[i] = a[i] + b[i] for 64 words, whose
# addresses are in $s1, $s2 and $s3.
v_lw  $v_t1, 0($s1)
v_lw  $v_t2, 0($s2)
v_add $v_t3, $v_t1, $v_t2
v_sw  $v_t3, 0($s3)
