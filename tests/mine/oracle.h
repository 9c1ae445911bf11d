/* Plain solvers that share no code with the real ones, and the comparison with them. */
#pragma once

#include "mine/mine.h"

/* Gives the verdict and `forced`. */
typedef struct solutions oracle(const struct mine_puzzle *puzzle);

/* Backtracks through every solution, in reading order with a mine before a safe cell. */
typedef void layout_visitor(void *state, const struct grid *layout);
void visit_layouts(const struct mine_puzzle *puzzle, layout_visitor *visit, void *state);

/* Lists every solution, so it also gives the first two in reading order. For few solutions. */
oracle by_backtracking;

/* Hands the whole board to CaDiCaL as direct clauses and counters. For up to a few hundred cells.
 * The second tells only whether there is a solution, and so takes larger boards. */
oracle by_direct_clauses, one_by_direct_clauses;

/* What mine_solve() answers when it is asked to explain. */
struct mine_answer explained(const struct mine_puzzle *puzzle);

/* Fails the test unless a conflict has no solution, and has one without any one fact. */
void assert_minimal_conflict(const struct mine_puzzle *puzzle, const struct mine_facts *conflict,
                             oracle *judge);

/* Solves the puzzle, and fails the test unless all that comes back is right. Returns the verdict.
 * The second also solves it with `explain`. */
enum mine_verdict assert_verdict_agrees(const struct mine_puzzle *puzzle, oracle *judge);
enum mine_verdict assert_agrees(const struct mine_puzzle *puzzle, oracle *judge);
