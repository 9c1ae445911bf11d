#include "reasoner.h"

#include "sample.h"
#include "support/unit.h"

struct sum sum_of(const struct mine_puzzle *puzzle, struct mine_fact fact)
{
    const size_t cols = puzzle->clues.cols, area = grid_area(&puzzle->clues);
    struct sum sum = {0};
    if (fact.kind == MINE_FACT_CLUE) {
        size_t cells[MOST_COUNTED];
        for (size_t i = counted_cells(puzzle, fact.at.row * cols + fact.at.col, cells); i--;)
            sum.cells |= 1U << cells[i];
        sum.least = sum.most = grid_row(&puzzle->clues, fact.at.row)[fact.at.col];
    } else if (fact.kind == MINE_FACT_GROUP) {
        const struct mine_group group = puzzle->groups[fact.index];
        sum = (struct sum){0, group.least, group.most};
        for (size_t i = 0; i < group.count; i++)
            sum.cells |= 1U << puzzle->group_cells[group.first + i];
    } else if (fact.kind == MINE_FACT_TOTAL) {
        sum = (struct sum){(1U << area) - 1, puzzle->total, puzzle->total};
    } else {
        const bool row = fact.kind == MINE_FACT_ROW_TOTAL;
        assert_true(row || fact.kind == MINE_FACT_COL_TOTAL);
        for (size_t i = 0; i < area; i++)
            sum.cells |= (unsigned)((row ? i / cols : i % cols) == fact.index) << i;
        sum.least = sum.most = (row ? puzzle->row_totals : puzzle->col_totals)[fact.index];
    }
    return sum;
}

static void add_sums(struct knowledge *known, const struct mine_puzzle *puzzle,
                     enum mine_fact_kind kind, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        known->facts[known->count] = sum_of(puzzle, (struct mine_fact){kind, .index = i});
        known->count += known->facts[known->count].least != MINE_NO_TOTAL;
    }
}

struct knowledge knowledge_of(const struct mine_puzzle *puzzle)
{
    const size_t area = grid_area(&puzzle->clues), cols = puzzle->clues.cols;
    assert_in_range(area, 1, MOST_CELLS);
    struct knowledge known = {.board = (1U << area) - 1};
    for (size_t i = 0; i < area; i++) {
        const size_t mark = min_size(puzzle->known.cells ? puzzle->known.cells[i] : MINE_UNKNOWN,
                                     puzzle->given.cells ? puzzle->given.cells[i] : MINE_UNKNOWN);
        const bool shown = puzzle->clues.cells[i] != MINE_UNKNOWN;
        if (mark != MINE_UNKNOWN || (shown && geometry_has_safe_clues(&puzzle->geometry)))
            known.closed |= 1U << i;
        if (mark == MINE_PRESENT)
            known.mines |= 1U << i;
        if (shown)
            known.facts[known.count++] =
                sum_of(puzzle, (struct mine_fact){MINE_FACT_CLUE, .at = {i / cols, i % cols}});
    }
    add_sums(&known, puzzle, MINE_FACT_ROW_TOTAL, puzzle->row_totals ? puzzle->clues.rows : 0);
    add_sums(&known, puzzle, MINE_FACT_COL_TOTAL, puzzle->col_totals ? cols : 0);
    add_sums(&known, puzzle, MINE_FACT_GROUP, puzzle->group_count);
    add_sums(&known, puzzle, MINE_FACT_TOTAL, puzzle->has_total);
    return known;
}

bool meets(const struct knowledge *known, const struct sum *facts, size_t count, unsigned mines)
{
    for (size_t i = 0; i < count; i++) {
        const size_t held = (size_t)__builtin_popcount((mines | known->mines) & facts[i].cells);
        if (held < facts[i].least || held > facts[i].most)
            return false;
    }
    return true;
}

unsigned certain_cells(const struct knowledge *known, const struct sum *facts, size_t count,
                       unsigned *mines)
{
    unsigned open = 0;
    for (size_t i = 0; i < count; i++)
        open |= facts[i].cells & ~known->closed;
    unsigned always = open, ever = 0, choice = 0;
    do {
        if (meets(known, facts, count, choice))
            always &= choice, ever |= choice;
        choice = (choice - open) & open;
    } while (choice && (always || ever != open));
    assert_int_equal(always & ~ever, 0);
    *mines = always;
    return always | (open & ~ever);
}

static bool close_certain(struct knowledge *known, const struct sum *facts, size_t count)
{
    unsigned mines;
    const unsigned cells = certain_cells(known, facts, count, &mines);
    known->closed |= cells;
    known->mines |= mines;
    return cells;
}

bool take_step(struct knowledge *known, enum mine_grade grade)
{
    const struct sum *facts = known->facts;
    if (grade == GRADE_SEARCH)
        return close_certain(known, facts, known->count);
    for (size_t i = 0; i < known->count; i++)
        for (size_t k = grade == GRADE_PAIR ? 0 : i; k <= i; k++)
            if (close_certain(known, (struct sum[]){facts[i], facts[k]}, 2))
                return true;
    return false;
}

bool is_settled_by(const struct mine_puzzle *puzzle, enum mine_grade grade)
{
    struct knowledge known = knowledge_of(puzzle);
    for (enum mine_grade next = GRADE_SINGLE; next <= grade;)
        next = take_step(&known, next) ? GRADE_SINGLE : next + 1;
    return known.closed == known.board;
}
