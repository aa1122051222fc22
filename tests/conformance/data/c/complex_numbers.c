// C's complex numbers: an escape time, a small transform, and mixed operands.
#include <complex.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

typedef double complex number;
static const number seed = -0.75 + 0.1 * I;
struct point { int steps; float _Complex last; };

static void show(complex double z) { printf("%.9g%+.9gi ", creal(z), cimag(z)); }

static struct point escape(number c) {
    number z = 0;
    int steps = 0;
    for (; cabs(z) < 2 && steps < 99; steps++) z = z * z + c;
    return (struct point){steps, z};
}

int main(void) {
    struct point end = escape(seed);
    printf("%d %zu %zu ", end.steps, sizeof end, sizeof(seed * end.last));
    show(end.last);

    number signal[4] = {1, 2 * I, 3.5f}, *spectrum = calloc(4, sizeof *spectrum);
    for (int k = 0; k < 4; k++) {
        for (int n = 0; n < 4; n++) spectrum[k] += signal[n] * cexp(-I * 1.5 * k * n);
        spectrum[k] /= 4;
        show(spectrum[k]);
    }
    number z, w = CMPLX(3, -4);
    z = 2;
    z *= w;
    z -= 1.5 / w;
    show(z), show(conj(z) / w), show(-csqrt(w)), show(cpow(w, 2)), show((number)7), show(z ? w : z);
    double real = w;
    real *= I * I;
    printf("%g %d %d %d %d %d %g\n", real, (int)z, w == 3 - 4 * I, w != 3, !I, I && 1, carg(w));
    free(spectrum);
    return 0;
}
