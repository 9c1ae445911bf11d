#include "rook/sampling/probes.h"

#include <string.h>

#include "base/alloc.h"
#include "base/random.h"
#include "rook/matching.h"

/* Of the budget's seconds, what the probes may take, unless they are the fewest. */
#define PROBE_FRACTION 0.05

/* A probe stands for only some of its family, and is noisy. So its weight matters from this
 * fraction of the tolerance on. */
#define MATTERS 0.03

/* A run is far above the others from this factor on, if it would also move their mean by the
 * tolerance. */
#define FAR_ABOVE 30

/* A board without a row that is less than 1 / THIN full has too few blocks to be such a ring. */
enum { THIN = 8, MOST_PROBES = 32, LEAST_PROBES = 8, LEAST_SIZE = 128 };

struct probes {
    const struct pilots *pilots;
    const struct batches *batches;
    uint64_t seeds[MOST_PROBES];
    bool is_lost[MOST_PROBES];
};

static bool is_thin(const struct board *board, size_t row)
{
    return board->weights || board->row_cells[row] * (size_t)THIN < board->cols;
}

static struct sampler fixed_sampler(const struct pilots *pilots)
{
    const size_t size = max_size(LEAST_SIZE, pilots->latest[PILOT_FIXED].sampler.size);
    return (struct sampler){&pilots->proposal, NULL, size, true};
}

static double probe_seconds(const struct pilots *pilots, const struct batches *batches)
{
    const struct sampler fixed = fixed_sampler(pilots);
    return pilots->proposal.seconds + sequence_seconds(&pilots->plan->question.board, false) +
           sampler_seconds(&fixed) + checkpoints_seconds(&pilots->checkpoints, &fixed) +
           batches_seconds(batches) / (double)batches->repeats;
}

static size_t count_probes(const struct pilots *pilots, const struct batches *batches)
{
    const struct board *board = &pilots->plan->question.board;
    const double fit =
        PROBE_FRACTION * pilots->plan->terms.budget.seconds / probe_seconds(pilots, batches);
    for (size_t row = 0; row < board->rows; row++)
        if (is_thin(board, row))
            return (size_t)fmax(LEAST_PROBES, fmin(fit, MOST_PROBES));
    return 0;
}

double probes_seconds(const struct pilots *pilots, const struct batches *batches)
{
    return (double)count_probes(pilots, batches) * probe_seconds(pilots, batches);
}

/* A cell of a thin row. The proposal may be far off, so its guess counts only by an eighth root. */
static struct cell pick_cell(const struct pilots *pilots, uint64_t *random)
{
    const struct board *board = &pilots->plan->question.board;
    const struct sequence *sequence = &pilots->proposal.sequence;
    size_t step;
    do
        step = random_below(random, sequence->steps);
    while (!is_thin(board, sequence->row[step]));
    const size_t first = sequence->first[step];
    struct cell cell = {sequence->row[step], sequence->col[first]};
    double sum = 0;
    for (size_t j = first; j < first + board->row_cells[cell.row]; j++) {
        const double odds = pow(proposal_marginal(&pilots->proposal, step, j), 0.125);
        sum += odds;
        cell.col = random_unit(random) * sum < odds ? sequence->col[j] : cell.col;
    }
    return cell;
}

/* The board with one cell left in a row, less the cells that this makes useless. It has no cells if
 * the rooks no longer fit. */
static struct board forced_board(const struct question *question, struct cell cell)
{
    const struct board *board = &question->board;
    struct board forced = board_new(board->rows, board->cols);
    for (size_t row = 0; row < board->rows; row++)
        for (struct row_walk at = board_walk(board, row); board_next(&at);)
            if (row != cell.row || at.col == cell.col)
                board_add(&forced, row, at.col, board_weight(board, at.cell));
    struct matching matching = matching_find(&forced, question->hi + 1);
    if (matching.size <= question->hi) {
        struct board useful =
            matching.size == question->hi ? useful_cells(&forced, &matching) : board_new(0, 0);
        board_free(&forced);
        forced = useful;
    }
    matching_free(&matching);
    return forced;
}

/* Returns the logarithm of one run's estimate. If the sampler remembers, it sets each row's column
 * to that of a particle, which it picks by weight. */
static double run(const struct sampler *sampler, const struct checkpoints *checkpoints,
                  uint64_t *random, uint32_t *col_of)
{
    const struct sequence *sequence = &sampler->proposal->sequence;
    struct particles particles = particles_new(sampler);
    const double log_unit = resample_run(&particles, checkpoints, random_next(random));
    double sum = 0;
    size_t chosen = 0;
    for (size_t i = 0; i < sampler->size && log_unit > -INFINITY; i++) {
        sum += particles.weight[i];
        chosen = random_unit(random) * sum < particles.weight[i] ? i : chosen;
    }
    for (size_t step = 0; sampler->remembers && sum > 0 && step < sequence->steps; step++)
        col_of[sequence->row[step]] = sequence->col[particles_option(&particles, chosen, step)];
    particles_free(&particles);
    return log_unit + log(sum);
}

/* As run(), on the board with a cell forced. */
static double run_forced(const struct probes *probes, bool has_beliefs, uint64_t *random,
                         uint32_t *col_of)
{
    const struct pilots *pilots = probes->pilots;
    const struct cell cell = pick_cell(pilots, random);
    struct board board = forced_board(&pilots->plan->question, cell);
    double log_value = -INFINITY;
    if (board.cells) {
        struct proposal proposal =
            proposal_new(&board, pilots->plan->question.hi, PROPOSAL_SINKHORN, cell.row,
                         pilots->proposal.seconds);
        struct bethe bethe = has_beliefs ? bethe_new(&proposal) : (struct bethe){0};
        struct checkpoints checkpoints = checkpoints_new(&proposal);
        const struct sampler sampler = {
            &proposal, has_beliefs ? &bethe : NULL,
            has_beliefs ? probes->batches->sampler.size : fixed_sampler(pilots).size, true};
        if (isfinite(proposal.imbalance))
            log_value = run(&sampler, has_beliefs ? NULL : &checkpoints, random, col_of);
        checkpoints_free(&checkpoints);
        bethe_free(&bethe);
        proposal_free(&proposal);
    }
    board_free(&board);
    return log_value;
}

/* Belief propagation can neglect a family in any order, so half the probes do without it. */
static void run_probe(void *context, size_t task, unsigned thread)
{
    (void)thread;
    struct probes *probes = context;
    const struct batches *batches = probes->batches;
    const struct question *question = &probes->pilots->plan->question;
    uint64_t *random = &probes->seeds[task];
    uint32_t *col_of = alloc_array(question->board.rows, sizeof *col_of);
    const double log_weight =
        run_forced(probes, batches->sampler.bethe && task % 2, random, col_of);
    if (exp(log_weight - batches->log_mean) > MATTERS * question->tolerance) {
        struct sampler pinned = batches->sampler;
        pinned.remembers = false;
        pinned.pinned = col_of;
        const double runs = (double)(batches->count * batches->repeats);
        const double factor =
            exp(run(&pinned, batches->checkpoints, random, NULL) - batches->log_mean);
        probes->is_lost[task] = factor > fmax(FAR_ABOVE, question->tolerance * runs);
    }
    free(col_of);
}

bool probes_contradict(struct pilots *pilots, const struct batches *batches)
{
    const struct plan *plan = pilots->plan;
    const size_t count = count_probes(pilots, batches);
    struct probes probes = {pilots, .batches = batches};
    for (size_t i = 0; i < count; i++)
        probes.seeds[i] = random_next(&pilots->random);
    const struct sampler fixed = fixed_sampler(pilots);
    const double each = sampler_bytes(&fixed) + 2 * proposal_bytes(&plan->question.board);
    const unsigned most = (unsigned)fmin(plan->effort.threads, batches->bytes / 2 / each);
    parallel_for(plan_threads(most, probes_seconds(pilots, batches)), count, run_probe, &probes);
    return memchr(probes.is_lost, true, count);
}
