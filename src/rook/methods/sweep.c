/* Sparse boards, by transfer matrices. Closes the lines one by one, in an order that keeps few
 * others open, and counts the placements for each state of the open ones. See the folder sweep/. */
#include "base/alloc.h"
#include "base/numbers.h"
#include "rook/sweep/order.h"
#include "rook/sweep/rewind.h"
#include "rook/sweep/table.h"

/* Prices, as in costs.h. */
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

/* What the ranks and the like add to the bytes of a table. */
#define LESSER_ARRAYS 1.05

/* The search may take this fraction of the time that there is to beat. */
#define SEARCH_FRACTION 0.05

/* Against a plan as quick as this, the search goes on only for a sweep that is quicker already. */
#define QUICK_SECONDS 0.01

/* On bands and lattices the first attempt takes less than this, and so many times the numbering. */
#define FIRST_SEARCH_SECONDS 0.02
#define FIRST_SEARCH_FACTOR 10

/* In a count in parts, every part searches again, so the search gets a larger fraction of less. */
#define PARTS_SEARCH_FRACTION 0.15

/* Slices leave this much more room than is strictly needed. */
#define SLICING_MARGIN 1.3

/* A slice that is shorter would take about as long to plan. */
#define LEAST_SLICE_SECONDS 5e-3

/* Parts that take a few moduli each all need the whole table. If that is larger than this, slices
 * are preferred unless they take this many times as long. */
#define SMALL_TABLE_BYTES (32.0 * MEGABYTE)
#define SLICES_PREFERENCE 2

/* Each attempt at an order starts afresh, as no annealing leaves the valley that it starts in. */
static const struct attempt {
    size_t trials, rounds;
    double most_gain; /* the most that all later attempts have been seen to gain, with a margin */
} attempts[] = {{2, 0, 0x1p20}, {8, 0, 0x1p16}, {32, 8, 0x1p10}, {96, 32, 0x1p6}, {256, 96, 0x1p4}};

static double shared_seconds(double seconds, const struct layout_work *work, unsigned threads)
{
    return seconds *
           (1 - SWEEP_THREAD_YIELD * work->shared_vectors / work->vectors * (1 - 1.0 / threads));
}

static double pass_seconds(const struct board *board, const struct table_work *work)
{
    const double weighing =
        SWEEP_WEIGHT_SECONDS * work->layout.vectors + SWEEP_FACTOR_SECONDS * (double)board->cells;
    return SWEEP_LAYER_SECONDS * work->layout.layers + SWEEP_STATE_SECONDS * work->layout.states +
           SWEEP_VECTOR_SECONDS * work->layout.vectors +
           SWEEP_UNCACHED_SECONDS * work->uncached_vectors + (board->weights ? weighing : 0);
}

/* Of two plans that are too large, the smaller, so that a refusal names the least that would do. */
static bool is_better(const struct plan *plan, const struct plan *other)
{
    if (plan_fits(plan) || plan_fits(other) || !plan_is_timely(plan) || !plan_is_timely(other))
        return plan_is_better(plan, other);
    return plan->bytes <= other->bytes;
}

/* Gives `offer` the cost of a count in the sweep's best setting. */
static void price_count(struct plan *offer, struct sweep *sweep, unsigned most_threads)
{
    const struct question *question = &offer->question;
    const double range = (double)(question->hi - question->lo + 1);
    /* Each modulus has a residue of every count, and a number of the basis that recovers them. */
    const double recovery_bytes = sweep->bits / RESIDUE_BITS * (8 * range + sweep->bits / 8);
    offer->seconds = INFINITY;
    for (unsigned moduli = 1; moduli <= RESIDUES; moduli *= 2) {
        const struct table_work work = table_work(question, sweep, moduli);
        const double passes = ceil(sweep->bits / (moduli * RESIDUE_BITS));
        const double pass = pass_seconds(&question->board, &work);
        const unsigned threads = plan_threads(most_threads, passes * pass);
        /* Threads take a pass each, or else share a table and split its larger layers. */
        for (unsigned tables = threads; tables >= 1; tables /= 2) {
            const struct sweep_setting setting = {moduli, tables, threads / tables};
            struct plan other = *offer;
            other.bytes = LESSER_ARRAYS * (double)work.bytes * tables + recovery_bytes;
            other.seconds =
                other.bytes * FRESH_BYTE_SECONDS +
                ceil(passes / tables) * shared_seconds(pass, &work.layout, setting.helpers);
            other.pieces = passes;
            other.is_spread = false;
            plan_spread(&other);
            if (is_better(&other, offer)) {
                *offer = other;
                sweep->setting = setting;
            }
        }
    }
}

static void price_backward(struct plan *offer, const struct sweep *sweep)
{
    const struct question *question = &offer->question;
    const bool is_draws = question->goal == ASK_DRAWS;
    const struct rewind_work work = rewind_work(offer, sweep, is_draws ? 0 : SWEEP_MARGINALS_BYTES);
    const double layers = 2 * SWEEP_LAYER_SECONDS * work.layout.layers;
    const bool is_cached = work.largest * 2 * TOTALS_BYTES <= LAYOUT_CACHE_BYTES;
    const double pass =
        SWEEP_TOTALS_STATE_SECONDS * work.layout.states +
        (SWEEP_TOTAL_SECONDS + (is_cached ? 0 : SWEEP_UNCACHED_SECONDS)) * work.layout.vectors;
    if (question->goal == ASK_VALUES) {
        offer->bytes = 2 * (double)(work.largest * TOTALS_BYTES);
        offer->seconds = offer->bytes * FRESH_BYTE_SECONDS +
                         shared_seconds(layers + pass, &work.layout, NOMINAL_THREADS);
        return;
    }
    const double draws = SWEEP_DRAW_SECONDS * (double)question->samples * (double)sweep->lines;
    offer->bytes = work.bytes;
    offer->seconds = work.bytes * FRESH_BYTE_SECONDS + layers +
                     (is_draws ? draws : SWEEP_BACKWARD_PASSES * pass) +
                     work.passes * shared_seconds(layers + pass, &work.layout, NOMINAL_THREADS);
}

/* Makes this order the plan's, if it is better than what the plan has. */
static void bid(struct plan *plan, const struct sweep_graph *graph, const uint32_t *order)
{
    const struct question *question = &plan->question;
    struct sweep *sweep = sweep_new(graph, order), *earlier = plan->notes;
    struct plan offer = *plan;
    if (!sweep)
        return;
    if (question->goal == ASK_COUNT) {
        sweep->bits = earlier
                          ? earlier->bits
                          : sweep_magnitude(graph, &question->board, question->lo, question->hi) +
                                !question->board.is_signed;
        price_count(&offer, sweep, plan->terms.parts ? 1 : NOMINAL_THREADS);
    } else {
        price_backward(&offer, sweep);
    }
    const bool wins = is_better(&offer, plan);
    if (wins)
        *plan = offer;
    plan->notes = wins ? sweep : earlier;
    free(wins ? earlier : sweep);
}

/* A state costs more where it has more counts: one for each number of closed rows that may have
 * gone without a rook. The sweep's layout knows better, but only once there is an order. */
static double *state_costs_new(const struct question *question)
{
    const size_t rows = question->board.rows, lines = rows + question->board.cols;
    double *costs = alloc_array(lines + 1, sizeof *costs);
    for (size_t i = 0; i <= lines; i++) {
        const size_t closed = i * rows / lines;
        const size_t more = min_size(closed, rows - question->lo) - excess(closed, question->hi);
        costs[i] = SWEEP_STATE_SECONDS + SWEEP_VECTOR_SECONDS * (double)more;
    }
    return costs;
}

/* Whether a search that gained so much on an order of this cost might make a plan that is used.
 * Without a plan, it reckons on a full placement, which needs about a sixth of the states. */
static bool may_win(const struct plan *plan, double cost, double gain)
{
    return (plan->notes ? plan->seconds : cost / 6) <
           (plan->terms.to_beat < QUICK_SECONDS ? 1 : gain) *
               fmin(plan->terms.to_beat, plan->terms.budget.seconds);
}

/* Whether an order is not even worth its pricing. It allows twice what may_win() does.
 */
static bool must_lose(const struct plan *plan, double cost)
{
    return plan->question.lo == plan->question.board.cols && !plan->terms.parts &&
           cost / 12 > plan->terms.to_beat;
}

static double graph_seconds(const struct board *board)
{
    return SWEEP_GRAPH_SECONDS * (double)(board->rows + board->cols + board->cells);
}

/* The seconds of the sweep for all parts together, or else `cost`. */
static double whole_seconds(const struct plan *plan, double cost)
{
    if (!plan->is_spread)
        return plan->notes ? plan->seconds : cost;
    return plan->seconds * plan->pieces / ceil(plan->pieces / (double)plan->terms.parts);
}

/* The seconds that searching may take in all. */
static double search_seconds(const struct plan *plan, double cost)
{
    const double parts = (double)plan->terms.parts;
    if (parts < 2)
        return SEARCH_FRACTION * fmin(plan_time_to_beat(plan), plan->terms.budget.seconds);
    return fmin(SEARCH_FRACTION * plan->terms.to_beat,
                PARTS_SEARCH_FRACTION * whole_seconds(plan, cost) / parts);
}

/* The first attempt is made even without allowance, but stops if it takes unusually long, or a good
 * part of the time to beat. The last is repeated for as long as there is time. A slice's own order
 * takes the place of the greedy ones. Returns the cheapest order. */
static struct line_order search_orders(struct plan *plan, struct order_search *search)
{
    const struct attempt *const last = &attempts[COUNT_OF(attempts) - 1];
    const struct line_mark *marks = plan->question.board.marks;
    struct line_order best = {NULL, INFINITY};
    double spent = 0;
    const double usual =
        FIRST_SEARCH_SECONDS + FIRST_SEARCH_FACTOR * graph_seconds(&plan->question.board);
    double allowed = fmin(plan->terms.to_beat / 4, fmax(usual, *plan->terms.allowance));
    for (const struct attempt *attempt = attempts;; attempt += attempt < last) {
        search->steps = 0;
        search->most_steps = (size_t)(fmin(allowed, 1e6) / SWEEP_SEARCH_SECONDS);
        struct line_order order =
            marks ? order_by_marks(search, marks) : order_greedily(search, attempt->trials);
        if (attempt->rounds && order.cost < attempt->most_gain * best.cost)
            order_anneal(search, &order, attempt->rounds);
        /* After a long attempt, the true price of a runner-up is worth knowing too. */
        if (order.cost < (attempt < last ? 1 : 1.5) * best.cost && !must_lose(plan, order.cost))
            bid(plan, search->graph, order.vertices);
        const bool is_best = order.cost < best.cost;
        free(is_best ? best.vertices : order.vertices);
        best = is_best ? order : best;
        const double seconds = SWEEP_SEARCH_SECONDS * (double)search->steps;
        spent += seconds;
        if (!plan_spend(plan, seconds) || !may_win(plan, best.cost, attempt->most_gain))
            return best;
        allowed = fmin(search_seconds(plan, best.cost) - spent, *plan->terms.allowance);
        if (*plan->terms.allowance < seconds)
            plan_cut_short(plan);
        if (allowed < seconds)
            return best;
    }
}

/* What slices would have to do for a count. Without a plan, the order is too wide for a table. */
static struct slicing_goal slicing_goal(const struct plan *plan, double cost)
{
    const double parts = (double)plan->terms.parts;
    const double whole = whole_seconds(plan, cost);
    const struct plan ideal = {.terms = plan->terms, .seconds = whole / fmax(1, parts)};
    if (!plan_is_timely(&ideal) || ideal.seconds > plan->terms.to_beat)
        return (struct slicing_goal){1};
    const double shrink =
        plan_fits(plan) ? 1 : SLICING_MARGIN * plan->bytes / (double)plan->terms.budget.bytes;
    return (struct slicing_goal){shrink, parts, cost * LEAST_SLICE_SECONDS / whole};
}

/* Turns the plan into one of slices, if that is better. */
static void try_slices(struct plan *plan, const struct order_search *search,
                       struct line_order order)
{
    const struct slicing_goal goal = slicing_goal(plan, order.cost);
    if (goal.shrink <= 1 && goal.parts <= 1)
        return;
    struct plan sliced = plan_new(plan->question, plan->terms, &method_slices);
    /* Where slices may miss the time limit, a refusal that names the memory is of more use. */
    const bool applies = slices_price(&sliced, search, order.vertices, goal) &&
                         (sliced.seconds < plan->terms.budget.seconds || !plan_is_timely(plan));
    if (applies && plan->terms.parts && plan->bytes > SMALL_TABLE_BYTES &&
        sliced.seconds < SLICES_PREFERENCE * plan->seconds)
        plan->seconds = INFINITY;
    plan_keep_better(plan, &sliced, applies);
}

/* Numbering the graph must be cheap next to the time to beat. A sweep takes longer than that
 * anyway. */
static bool price(struct plan *plan)
{
    const struct board *board = &plan->question.board;
    const size_t lines = board->rows + board->cols;
    if (board->cells > SWEEP_MAX_OPEN * lines || board->rows > TOTALS_MOST_ROWS(board->is_real) ||
        plan->terms.to_beat < 10 * graph_seconds(board))
        return false;
    struct sweep_graph graph = sweep_graph_new(board);
    double *state_costs = state_costs_new(&plan->question);
    const unsigned threads = plan->effort.threads;
    plan->seconds = INFINITY;
    struct order_search search = {&graph, .state_costs = state_costs};
    const struct line_order order = search_orders(plan, &search);
    const bool is_count = plan->question.goal == ASK_COUNT;
    if (plan->notes && is_count && threads != NOMINAL_THREADS)
        price_count(plan, plan->notes, threads);
    if (order.vertices && is_count && plan->terms.depth < MAX_DEPTH)
        try_slices(plan, &search, order);
    free(order.vertices);
    free(state_costs);
    sweep_graph_free(&graph);
    return plan->notes;
}

static void count_part(const struct plan *plan, struct part part, struct share *share)
{
    table_count(plan, plan->notes, part, share);
}

static void values(const struct plan *plan, struct wide *out)
{
    sweep_values(plan, plan->notes, out);
}

static void marginals(const struct plan *plan, const double *mix, double *cell_marginals)
{
    sweep_marginals(plan, plan->notes, mix, cell_marginals);
}

static void draw(const struct plan *plan, struct draw *draws, size_t draw_count)
{
    sweep_draw(plan, plan->notes, draws, draw_count);
}

const struct method method_sweep = {.name = "sweep",
                                    .takes_weights = true,
                                    .price = price,
                                    .count = plan_count_by_parts,
                                    .count_part = count_part,
                                    .marginals = marginals,
                                    .draw = draw,
                                    .values = values,
                                    .takes_reals = true};
