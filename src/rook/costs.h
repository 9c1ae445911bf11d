/* What the methods' basic steps take on one core, from which they price their work. All were fitted
 * to whole runs on an AMD EPYC with AVX2. `make bench ONLY=costs` sets each method's estimate
 * beside its real time. The plans, and so the seeded answers, follow from these numbers. */
#pragma once

/* Any method. */
#define THREAD_SECONDS 150e-6      /* three times what it takes to start and join one */
#define FRESH_BYTE_SECONDS 0.25e-9 /* getting a byte of memory from the system */
#define PLAN_SECONDS 50e-6         /* pricing every method, */
#define PLAN_CELL_SECONDS 10e-9    /* and copying and reading a cell for that */
#define FIND_SECONDS 10e-9         /* one board_find() */
#define MODULI_SECONDS 10e-6       /* finding a batch of moduli and their basis */
#define PICK_BIG_SECONDS 150e-9    /* a choice among a few GMP integers */

#define CHAIN_ROOK_SECONDS 100e-9 /* getting one count from the one before, */
#define CHAIN_BIT_SECONDS 0.1e-9  /* and more for each rook, as the counts grow */
#define CHAIN_DRAW_SECONDS 15e-9  /* one cell of one draw */

#define DART_SECONDS 150e-9 /* picking a cell and finding its place */

#define FEW_LINE_SECONDS 10e-9   /* the shapes around a line */
#define FEW_CELL_SECONDS 1.5e-9  /* walking a cell, */
#define FEW_WEIGHT_SECONDS 80e-9 /* and more if it has a weight */
#define FEW_PAIR_SECONDS 2e-9    /* setting one row against another, */
#define FEW_WORD_SECONDS 0.4e-9  /* and each of their stretches */

/* For each modulus. A step is one degree of one vector and column. */
#define GLYNN_SETUP_SECONDS 20e-6
#define GLYNN_CELL_SECONDS 10e-9           /* reading a cell */
#define GLYNN_GROUPED_STEP_SECONDS 0.17e-9 /* a step where columns go in groups, */
#define GLYNN_SINGLE_STEP_SECONDS 0.5e-9   /* or one by one, */
#define GLYNN_SLOPE_STEP_SECONDS 1.5e-9    /* or forth and back, for the marginals */
#define GLYNN_MINOR_SECONDS 60e-9          /* recovering a cell's minor */

/* A term is the ways of one state, added to another's. */
#define KINDS_STATE_SECONDS 1.5e-9  /* a term in exact numbers, */
#define KINDS_LIMB_SECONDS 0.6e-9   /* and each of its limbs */
#define KINDS_MARGINAL_SECONDS 5e-9 /* taking a term back in floating point */
#define KINDS_VISIT_SECONDS 40e-9   /* adding a final state to its count */
#define KINDS_STEP_SECONDS 30e-9    /* taking one draw back over one crossing */
#define MODULAR_MOVE_SECONDS 1e-9   /* a term in one pass of residues */
#define MODULAR_STATE_SECONDS 40e-9 /* adding a final state to its count, in one pass */

#define LINES_STEP_SECONDS 10e-9       /* adding a full line to one count, */
#define LINES_LIMB_SECONDS 1e-9        /* and each of that count's limbs */
#define NESTED_DRAW_SECONDS 30e-9      /* one line of one draw */
#define NESTED_MARGINAL_SECONDS 0.7e-9 /* following one line past another, for one k */

#define ORBITS_SECONDS 40e-9 /* one hole, seen from one line */

#define PARTITIONS_SPLIT_SECONDS 15e-9    /* for each of 3^rows, half of which are a product */
#define PARTITIONS_SET_SECONDS 200e-9     /* making and freeing the numbers of a set of rows */
#define PARTITIONS_CELL_SECONDS 5e-9      /* reading a cell, */
#define PARTITIONS_MARGINAL_SECONDS 50e-9 /* and working out its marginal */

#define COMPONENTS_LIMB_SECONDS                                       \
    10e-9 /* the product of them all, for each of limbs * log2(limbs) \
           */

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

#define RYSER_SETUP_SECONDS 40e-6
#define RYSER_SIEVE_SECONDS 1.7e-12   /* for each set and row */
#define RYSER_PRODUCT_SECONDS 0.13e-9 /* for each set that passes the sieve, and row */
#define RYSER_HEAVY_SECONDS 0.1e-9    /* for each operation of dense/heavy.h */
#define RYSER_MINORS_FACTOR 1.7       /* the minors of one row, against the permanent */

#define SUBSETS_CELL_SECONDS 5e-9   /* reading a cell, */
#define SUBSETS_SET_SECONDS 0.25e-9 /* and adding it to one set of rows */

#define SWEEP_GRAPH_SECONDS 60e-9        /* numbering the graph, for each line and each cell */
#define SWEEP_SEARCH_SECONDS 1.5e-9      /* a step of the search for an order */
#define SWEEP_LAYER_SECONDS 30e-9        /* laying out a layer */
#define SWEEP_STATE_SECONDS 7e-9         /* finding a state's sources */
#define SWEEP_VECTOR_SECONDS 1.1e-9      /* adding up a vector of residues, */
#define SWEEP_UNCACHED_SECONDS 1.9e-9    /* and more if it is not in the cache, */
#define SWEEP_WEIGHT_SECONDS 3.5e-9      /* or if it is weighted */
#define SWEEP_FACTOR_SECONDS 60e-9       /* reducing a cell's weight for one pass */
#define SWEEP_TOTAL_SECONDS 2e-9         /* adding up a total in floating point, */
#define SWEEP_TOTALS_STATE_SECONDS 15e-9 /* and finding its state's sources */
#define SWEEP_DRAW_SECONDS 25e-9         /* taking one draw back over one stage */
#define SWEEP_BACKWARD_PASSES 1.5        /* the forward passes that a backward one is worth */
#define SWEEP_THREAD_YIELD 0.9 /* the fraction of a shared layer's time that threads divide */

/* The samplers of chance/. An option is a cell that a step can choose. */
#define COURSE_ROW_SECONDS 100e-9       /* laying out a row, */
#define COURSE_CELL_SECONDS 4e-9        /* and each of its cells */
#define COURSE_UPDATE_SECONDS 2e-9      /* an update in the greedy order */
#define GUIDE_STEP_SECONDS 40e-9        /* a step in one pass of the tuning, */
#define GUIDE_OPTION_SECONDS 3.5e-9     /* and each of its options */
#define PARTICLE_STEP_SECONDS 3.2e-9    /* a step of one particle, */
#define PARTICLE_OPTION_SECONDS 0.13e-9 /* each of its options, */
#define PARTICLE_MISS_SECONDS 5e-9      /* and more once the particles outgrow */
#define PARTICLE_CACHE_BYTES 8e6        /* the caches */
#define PARTICLE_UPDATE_SECONDS 0.4e-9  /* updating an option's belief */
#define RESAMPLE_STATION_SECONDS 35e-9  /* one particle at one station, */
#define RESAMPLE_PLANE_SECONDS 0.4e-9   /* and weighing and perhaps copying a number of its state */
#define BATCH_OPTION_SECONDS 2e-9       /* adding up an option's marginal in one batch */
