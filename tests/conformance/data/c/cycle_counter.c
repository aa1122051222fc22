// Times a sleep with the time stamp counter, in the usual spellings of inline assembly.
#include <stdio.h>
#include <unistd.h>

static unsigned long long by_registers(void) {
    unsigned low, high;
    asm volatile("rdtsc" : "=a"(low), "=d"(high));
    return (unsigned long long)high << 32 | low;
}

static unsigned long long by_moves(void) {
    unsigned halves[2];
    __asm__ __volatile__("CPUID\n\t"
                         "RDTSC\n\t"
                         "mov %%edx, %0\n\t"
                         "mov %%eax, %1\n\t"
                         : "=r"(halves[1]), "=r"(halves[0])::"%rax", "%rbx", "%rcx", "%rdx");
    return (unsigned long long)halves[1] << 32 | halves[0];
}

int main(void) {
    char line[4096];
    double megahertz = 0;
    FILE *info = fopen("/proc/cpuinfo", "r");
    while (fgets(line, sizeof line, info) && sscanf(line, "cpu MHz : %lf", &megahertz) != 1) {
    }
    fclose(info);

    unsigned long long start = by_registers();
    usleep(20000);
    double milliseconds = (by_moves() - start) / megahertz / 1000;
    printf("%d\n", milliseconds > 5 && milliseconds < 5000);

    int kept = 7, reads = 0;
    asm volatile("" ::: "memory");
    asm volatile("" : "+r"(kept) : "r"(reads++));
    if (kept) asm("pause");
    else asm("mfence; nop");
    printf("%d %d\n", kept, reads);
    return 0;
}
