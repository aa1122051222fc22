int cv = 3;
int cb(int);
int dec(int);
int cf(int new) { return cb(new) * sizeof('a'); }
int cg(void) { return dec(9); }
