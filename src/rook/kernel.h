/* Inner loops that are written once and compiled twice: for AVX2, and for any processor. */
#pragma once

#include <stdint.h>

#include "base/cpu.h"
#include "base/parallel.h"

/* Marks a function that becomes part of its caller, and so shares its instruction set. */
#define KERNEL static inline __attribute__((always_inline))

/* Defines a function with these parameters and the one statement `call`, in a version for each
 * instruction set. There `has_avx2` is a constant. KERNEL_PICK() is the one for this processor:
 *     KERNEL_VERSIONS(scale, (double *x, size_t n), scale(x, n))
 *     KERNEL_PICK(scale)(x, n); */
#if CPU_X86
#define KERNEL_VERSIONS(name, parameters, call)                  \
    CPU_AVX2 KERNEL_VERSION(name##_avx2, true, parameters, call) \
        KERNEL_VERSION(name##_portable, false, parameters, call)
#define KERNEL_PICK(name) (cpu_has_avx2() ? name##_avx2 : name##_portable)
#else
#define KERNEL_VERSIONS(name, parameters, call) \
    KERNEL_VERSION(name##_portable, false, parameters, call)
#define KERNEL_PICK(name) name##_portable
#endif

#define KERNEL_VERSION(name, avx2, parameters, call) \
    static void name parameters                      \
    {                                                \
        enum { has_avx2 = (avx2) };                  \
        call;                                        \
    }

/* The same for a KERNEL with the arguments of a parallel_task. */
#define KERNEL_TASK(name)                                                \
    KERNEL_VERSIONS(name, (void *context, size_t task, unsigned thread), \
                    name(context, task, thread))

/* The size of a register of AVX2, or else of NEON and its like. Compilers keep any wider vector in
 * memory. No answer may depend on it. */
enum { VECTOR_BYTES = CPU_X86 ? 32 : 16 };

/* Eight residues, each below its own modulus of RESIDUE_BITS bits. */
enum { RESIDUES = 8, RESIDUE_BITS = 31 };
typedef uint32_t residues __attribute__((vector_size(4 * RESIDUES), aligned(4)));

/* It goes one register at a time, as compilers take a longer vector's minimum lane by lane. */
KERNEL void residues_add(residues *sum, const residues *term, const residues *moduli)
{
    typedef uint32_t piece __attribute__((vector_size(VECTOR_BYTES), aligned(4)));
    for (size_t v = 0; v < sizeof(residues) / VECTOR_BYTES; v++) {
        const piece plain = ((piece *)sum)[v] + ((const piece *)term)[v];
        const piece reduced = plain - ((const piece *)moduli)[v];
        piece least;
        for (size_t i = 0; i < VECTOR_BYTES / sizeof(uint32_t); i++)
            least[i] = plain[i] < reduced[i] ? plain[i] : reduced[i];
        ((piece *)sum)[v] = least;
    }
}
