/* Which kernels this processor can run. */
#pragma once

#include <stdbool.h>

/* CPU_AVX2 marks a function that may be called only where cpu_has_avx2(). Code that uses x86
 * intrinsics also stands inside `#if CPU_X86`. */
#ifdef __x86_64__
#define CPU_X86 1
#define CPU_AVX2 __attribute__((target("avx2,bmi,bmi2,fma,popcnt")))
#else
#define CPU_X86 0
#define CPU_AVX2
#endif

extern bool cpu_uses_avx2;

static inline bool cpu_has_avx2(void)
{
    return cpu_uses_avx2;
}

/* While on, cpu_has_avx2() is false, so that tests reach the portable kernels. */
void cpu_force_portable(bool on);
