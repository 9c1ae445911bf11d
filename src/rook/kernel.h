/* Inner loops that are written once and compiled twice: for AVX2, and for any processor. */
#pragma once

#include <stdint.h>

#include "base/cpu.h"
#include "base/parallel.h"

/* Marks a function that becomes part of its caller, and so shares its instruction set. */
#define KERNEL static inline __attribute__((always_inline))

/* From a KERNEL with the arguments of a parallel_task, defines `name`_task(), which returns the
 * version that suits this processor. */
#define KERNEL_TASK(name)                                                         \
    CPU_AVX2 static void name##_avx2(void *context, size_t task, unsigned thread) \
    {                                                                             \
        name(context, task, thread);                                              \
    }                                                                             \
    static void name##_portable(void *context, size_t task, unsigned thread)      \
    {                                                                             \
        name(context, task, thread);                                              \
    }                                                                             \
    static parallel_task *name##_task(void)                                       \
    {                                                                             \
        return cpu_has_avx2() ? name##_avx2 : name##_portable;                    \
    }

/* Eight residues, each below its own modulus of RESIDUE_BITS bits. */
enum { RESIDUES = 8, RESIDUE_BITS = 31 };
typedef uint32_t residues __attribute__((vector_size(4 * RESIDUES), aligned(4)));

KERNEL void residues_add(residues *sum, const residues *term, const residues *moduli)
{
    const residues plain = *sum + *term, reduced = plain - *moduli;
    residues least;
    for (int i = 0; i < RESIDUES; i++)
        least[i] = plain[i] < reduced[i] ? plain[i] : reduced[i];
    *sum = least;
}
