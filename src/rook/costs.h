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

#define PARTITIONS_SPLIT_SECONDS 15e-9    /* for each of 3^rows, half of which are a product */
#define PARTITIONS_SET_SECONDS 200e-9     /* making and freeing the numbers of a set of rows */
#define PARTITIONS_CELL_SECONDS 5e-9      /* reading a cell, */
#define PARTITIONS_MARGINAL_SECONDS 50e-9 /* and working out its marginal */

/* Fitted on lattices of 32 to 20,000 rows. A batch is one vector of primes. */
#define PLANAR_START_SECONDS 60e-6
#define PLANAR_PLANNING_SECONDS 0.4e-6 /* for each cell */
#define PLANAR_PRODUCT_SECONDS 0.45e-9 /* of two numbers, in one batch */
#define PLANAR_ENTRY_SECONDS 3.5e-9    /* of a front, in one batch */
#define PLANAR_PIVOT_SECONDS 0.22e-6   /* in one batch */
#define PLANAR_LIMB_SECONDS 5e-9       /* of a cell's marginal, in one batch */
#define PLANAR_INVERSE_FACTOR 2.5      /* the eliminations that an inverse is worth */
#define PLANAR_DRAW_CUBE_SECONDS 4e-9  /* for a front's side cubed, in one batch of one draw, */
#define PLANAR_DRAW_ROW_SECONDS 0.7e-6 /* and for each of its rows */

#define SUBSETS_CELL_SECONDS 5e-9   /* reading a cell, */
#define SUBSETS_SET_SECONDS 0.25e-9 /* and adding it to one set of rows */
