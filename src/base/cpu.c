#include "base/cpu.h"

static bool portable;

bool cpu_has_avx2(void)
{
#if CPU_X86
    return !portable && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
           __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("fma");
#else
    return false;
#endif
}

void cpu_force_portable(bool on)
{
    portable = on;
}
