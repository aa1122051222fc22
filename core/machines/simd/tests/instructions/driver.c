// Runs each generated form on its cases, which are in the file named by the argument. For each form it writes
// the alignment that the CPU demands, and then 36 bytes for each case.
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

enum { CASE_BYTES = 192, OUTCOME_BYTES = 36 };

struct form {
    void (*run)(const char *operands, char *outcome, const char *instruction);
    const char *instructions;
    long stride, first_case;
};

extern const struct form forms[];
extern const long form_count, cases_per_form;

static char cases[64 << 20];
static _Alignas(32) char outcome[128];
static sigjmp_buf before;

static void on_fault(int number) { siglongjmp(before, number); }

static int faults(const struct form *form, int offset) {
    if (sigsetjmp(before, 1)) return 1;
    form->run(cases, outcome + offset, form->instructions);
    return 0;
}

int main(int count, char **arguments) {
    FILE *file = count == 2 ? fopen(arguments[1], "rb") : NULL;
    if (!file || !fread(cases, 1, sizeof cases, file) || !feof(file)) return 1;
    for (const struct form *form = forms; form < forms + form_count; form++) {
        sigaction(SIGSEGV, &(struct sigaction){.sa_handler = on_fault}, NULL);
        int alignment = 1;
        while (alignment < 32 && faults(form, alignment)) alignment *= 2;
        signal(SIGSEGV, SIG_DFL);
        putchar(alignment);
        for (long at = 0; at < cases_per_form; at++) {
            memset(outcome, 0, sizeof outcome);
            form->run(cases + (form->first_case + at) * CASE_BYTES, outcome,
                      form->instructions + at % 256 * form->stride);
            fwrite(outcome, 1, OUTCOME_BYTES, stdout);
        }
    }
}
