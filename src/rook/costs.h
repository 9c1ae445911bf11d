/* What the steps that several methods share take on one core. The prices of a method's own steps
 * stand beside it. All were fitted to whole runs on an AMD EPYC with AVX2, and `make bench
 * ONLY=costs` sets each method's estimate beside its real time. The plans, and so the seeded
 * answers and the jobs of parts, follow from these numbers. */
#pragma once

#define THREAD_SECONDS 150e-6      /* three times what it takes to start and join one */
#define FRESH_BYTE_SECONDS 0.25e-9 /* getting a byte of memory from the system */
#define PLAN_SECONDS 50e-6         /* pricing every method, */
#define PLAN_CELL_SECONDS 10e-9    /* and copying and reading a cell for that */
#define FIND_SECONDS 10e-9         /* one board_find() */
#define MODULI_SECONDS 10e-6       /* finding a batch of moduli and their basis */
#define PICK_BIG_SECONDS 150e-9    /* a choice among a few GMP integers */

#define LINES_STEP_SECONDS 10e-9 /* adding a full line to one count, */
#define LINES_LIMB_SECONDS 1e-9  /* and each of that count's limbs */
