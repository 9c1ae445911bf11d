/* The layouts of one component, counted exactly as the paths of its decision diagram. */
#pragma once

#include <gmp.h>

#include "mine/diagram/diagram.h"

/* The paths from a node have `low` to `low + size - 1` mines. Their counts are the entries of the
 * node's layer from `first` on. */
struct spread {
    uint32_t first, low, size;
};

struct path_counts {
    mp_limb_t *entries; /* `limbs` for each; NULL while they are not kept */
    size_t count, limbs;
};

struct paths {
    struct diagram diagram;
    uint32_t mine_weight;       /* 1, or 0 where every path is taken to have no mines */
    struct spread *spreads;     /* by node */
    struct path_counts *layers; /* and one more for the last node */
    size_t restored;            /* a checkpoint whose layers were counted again, or SIZE_MAX */
};

/* Takes over a finished diagram that has a path. Counts are kept apart `by_mines`, or lumped. Once
 * they take `bytes`, only checkpoints are kept, and each later use must count the layers between
 * again. */
struct paths paths_new(struct diagram diagram, bool by_mines, size_t bytes);
void paths_free(struct paths *paths);

/* Sets how many paths have each number of mines in the root's spread. */
void paths_count(const struct paths *paths, mpz_t *counts);

/* Writes the cells of one path by spot: the one that has `rank` others with as many mines before
 * it. Uses up the rank. */
void paths_follow(struct paths *paths, size_t mines, mpz_t rank, uint8_t *layout);

/* Writes each cell's probability of a mine by spot. `mix` gives the probability of each number of
 * mines in the root's spread, and paths with equal numbers are equally likely. */
void paths_marginals(struct paths *paths, const double *mix, double *marginals);
