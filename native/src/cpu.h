/* Which instruction sets this compiler can use, and which of them this machine can run.
 *
 * __builtin_cpu_supports would do, but with some compilers, zig among them, it always says no. */
#ifndef CPU_H
#define CPU_H

#if defined(__GNUC__)
#define HAVE_VECTORS 1
#if defined(__x86_64__)
#define HAVE_X86_64 1
#endif
#endif

#ifdef HAVE_X86_64
#include <cpuid.h>
#include <stdbool.h>

enum {
    SAVES_AVX = 0x06,    /* in XCR0: the XMM and YMM registers */
    SAVES_AVX512 = 0xe6, /* ... and the masks and the ZMM registers */
};

static inline bool has_all(unsigned bits, unsigned wanted) { return (bits & wanted) == wanted; }

/* Whether the CPU has AVX and these features of CPUID's leaf 7, and the operating system saves
 * these registers when it switches tasks. */
static inline bool cpu_runs(unsigned features, unsigned registers) {
    unsigned eax, ebx, ecx, edx;
    if (!__get_cpuid(1, &eax, &ebx, &ecx, &edx) ||
        !has_all(ecx, bit_OSXSAVE | bit_AVX | bit_POPCNT))
        return false;
    __asm__ volatile("xgetbv" : "=a"(eax), "=d"(edx) : "c"(0));
    return has_all(eax, registers) && __get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx) &&
           has_all(ebx, features);
}

static inline bool cpu_runs_avx2(void) { return cpu_runs(bit_AVX2 | bit_BMI, SAVES_AVX); }

static inline bool cpu_runs_avx512(void) {
    return cpu_runs(bit_AVX2 | bit_BMI | bit_AVX512F, SAVES_AVX512);
}
#endif

#endif
