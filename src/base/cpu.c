#include "base/cpu.h"

bool cpu_uses_avx2;

void cpu_force_portable(bool on)
{
#if CPU_X86
    __builtin_cpu_init();
    cpu_uses_avx2 = !on && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                    __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("fma");
#else
    (void)on;
#endif
}

__attribute__((constructor)) static void detect(void)
{
    cpu_force_portable(false);
}
