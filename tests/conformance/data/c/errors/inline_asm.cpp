int main() {
    int a = 1, b;
    asm("addl $1, %0" : "+r"(a)); // unsupported
    asm("cpuid" : "=a"(a), "=d"(b)); // unsupported
    asm("" : "=r"(b)); // unsupported
}
