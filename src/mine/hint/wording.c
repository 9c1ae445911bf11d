/* Puts a move into the words of its puzzle. */
#include <stdarg.h>
#include <stdio.h>

#include "mine/hint/reasons.h"

/* Longer lists are only counted: the move has them in full. */
enum { MOST_FACTS_NAMED = 5, MOST_CELLS_NAMED = 2 };

struct words {
    const char *thing;      /* that a clue counts */
    const char *one[2];     /* by value: what one cell is, */
    const char *several[2]; /* and what several are */
};

static const struct words MINES = {"mine", {"safe", "a mine"}, {"safe", "mines"}};
static const struct words MOSAIC = {"filled cell", {"empty", "filled"}, {"empty", "filled"}};

struct speaker {
    const struct mine_puzzle *puzzle;
    const struct minefield *field;
    const struct words *words;
    struct move *move;
};

struct phrase {
    char text[128];
};

/* A fact as the player finds it. */
struct party {
    struct mine_fact fact;
    struct phrase name;
    size_t has;               /* mines in its closed cells */
    size_t least, most, open; /* mines in its open cells, and how many cells those are */
    bool is_range;
};

PRINTF_LIKE(1, 2) static struct phrase phrase(const char *format, ...)
{
    struct phrase made;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(made.text, sizeof made.text, format, arguments);
    va_end(arguments);
    return made;
}

static struct phrase amount(size_t count, const char *noun)
{
    return phrase("%zu %s%s", count, noun, count == 1 ? "" : "s");
}

static struct phrase name_of(const struct speaker *speaker, struct mine_fact fact)
{
    const struct mine_puzzle *puzzle = speaker->puzzle;
    if (fact.kind == MINE_FACT_CLUE)
        return phrase("the %d at row %zu, column %zu",
                      grid_row(&puzzle->clues, fact.at.row)[fact.at.col], fact.at.row + 1,
                      fact.at.col + 1);
    if (fact.kind == MINE_FACT_TOTAL)
        return phrase("the total of %s", amount(puzzle->total, speaker->words->thing).text);
    return phrase("%s %zu",
                  fact.kind == MINE_FACT_GROUP       ? "group"
                  : fact.kind == MINE_FACT_ROW_TOTAL ? "row"
                                                     : "column",
                  fact.index + 1);
}

static struct party party_of(const struct speaker *speaker, fact_id id)
{
    const struct minefield *field = speaker->field;
    const struct mine_fact fact = puzzle_name_fact(speaker->puzzle, field, id);
    const size_t rest = field->total - field->mines;
    if (id == FACT_TOTAL)
        return (struct party){fact, {"the board"}, field->mines, rest, rest, field->open};
    const struct fact left = minefield_fact(field, id);
    struct party party = {fact,
                          name_of(speaker, fact),
                          0,
                          excess((size_t)left.open, (size_t)left.safes),
                          (size_t)left.mines,
                          (size_t)left.open};
    for (struct walk cell = minefield_all_cells(field, id); walk_on(&cell);)
        party.has += field->values[cell.at] == MINE_PRESENT;
    const struct mine_group *groups = speaker->puzzle->groups;
    party.is_range =
        fact.kind == MINE_FACT_GROUP && groups[fact.index].least != groups[fact.index].most;
    return party;
}

/* "needs 2 mines", or "already has 1 mine and needs 2 more". */
static struct phrase need_of(const struct speaker *speaker, const struct party *party)
{
    const char *bound = party->is_range ? "at least " : "", *thing = speaker->words->thing;
    if (!party->has)
        return phrase("needs %s%s", bound, amount(party->least, thing).text);
    return phrase("already has %s and needs %s%zu more", amount(party->has, thing).text, bound,
                  party->least);
}

/* Its name, and the mines that it has, if any. */
static struct phrase standing_of(const struct speaker *speaker, const struct party *party,
                                 const char *comma)
{
    return party->has ? phrase("%s, which already has %s%s", party->name.text,
                               amount(party->has, speaker->words->thing).text, comma)
                      : party->name;
}

/* Ends a sentence with the cells that get a value: by name if they are few, or else as "`lead` 5
 * `noun`". */
static void conclude(const struct speaker *speaker, uint8_t value, const char *lead,
                     const char *noun)
{
    struct move *move = speaker->move;
    struct cell named[MOST_CELLS_NAMED];
    size_t count = 0;
    for (size_t i = 0; i < move->count; i++)
        if (move->cells[i].value == value && count++ < MOST_CELLS_NAMED)
            named[count - 1] = move->cells[i].at;
    if (count > MOST_CELLS_NAMED)
        buffer_printf(&move->text, ", so %s %zu%s", lead, count, noun);
    for (size_t i = 0; i < count && count <= MOST_CELLS_NAMED; i++)
        buffer_printf(&move->text, "%s row %zu, column %zu", i ? " and" : ", so", named[i].row + 1,
                      named[i].col + 1);
    buffer_printf(&move->text, count == 1 ? " is %s." : " are %s.",
                  (count == 1 ? speaker->words->one : speaker->words->several)[value]);
}

static void say_single(const struct speaker *speaker, struct party party)
{
    struct buffer *text = &speaker->move->text;
    const char *name = party.name.text, *thing = speaker->words->thing;
    if (party.most) {
        buffer_printf(text, "%s %s, with only %s left", name, need_of(speaker, &party).text,
                      amount(party.open, "cell").text);
        conclude(speaker, MINE_PRESENT, "all", "");
        return;
    }
    if (!party.has)
        buffer_printf(text, "%s allows no %ss", name, thing);
    else if (party.is_range)
        buffer_printf(text, "%s already has the %s that it allows", name,
                      amount(party.has, thing).text);
    else
        buffer_printf(text, "%s already has its %s", name,
                      party.has == 1 ? thing : amount(party.has, thing).text);
    conclude(speaker, MINE_SAFE, "its", " remaining cells");
}

/* `needy` gets all the mines that `capped` has room for in the cells that they share. So its other
 * cells are mines, and those of `capped` are safe. */
static void say_pair(const struct speaker *speaker, struct party needy, struct party capped)
{
    struct buffer *text = &speaker->move->text;
    const size_t rest = needy.least - capped.most;
    buffer_printf(text, "%s %s, ", needy.name.text, need_of(speaker, &needy).text);
    if (rest) {
        const bool board = needy.fact.kind == MINE_FACT_TOTAL;
        buffer_printf(text, "but %s%s can hold only %zu%s. That leaves %zu for its %s",
                      board ? "" : "the cells that it shares with ",
                      standing_of(speaker, &capped, ",").text, capped.most,
                      capped.has ? " more" : "", rest,
                      rest == 1 ? "one other cell" : amount(rest, "other cell").text);
        conclude(speaker, MINE_PRESENT, "all", "");
    } else if (capped.fact.kind == MINE_FACT_TOTAL) {
        buffer_add(text, "which is all that the board has left");
        conclude(speaker, MINE_SAFE, "the board's", " other cells");
        return;
    } else {
        buffer_printf(text, "which must lie in cells that it shares with %s.",
                      standing_of(speaker, &capped, "").text);
    }
    if (speaker->move->count > rest) {
        buffer_printf(text, " The shared cells then complete %s", capped.name.text);
        conclude(speaker, MINE_SAFE, "its", " other cells");
    }
}

static size_t squared_distance(struct cell a, struct cell b)
{
    return (a.row - b.row) * (a.row - b.row) + (a.col - b.col) * (a.col - b.col);
}

/* The clue that is nearest to a cell, or else the first fact. */
static struct mine_fact nearest(struct mine_facts facts, struct cell to)
{
    struct mine_fact best = facts.items[0];
    for (size_t i = 1; i < facts.count && facts.items[i].kind == MINE_FACT_CLUE; i++)
        if (squared_distance(facts.items[i].at, to) < squared_distance(best.at, to))
            best = facts.items[i];
    return best;
}

static void say_search(const struct speaker *speaker)
{
    struct buffer *text = &speaker->move->text;
    const struct mine_facts because = speaker->move->because;
    const struct settled cell = speaker->move->cells[0];
    buffer_printf(text, "If row %zu, column %zu were %s, there would be no way to satisfy ",
                  cell.at.row + 1, cell.at.col + 1, speaker->words->one[!cell.value]);
    size_t named = 0;
    if (because.count > MOST_FACTS_NAMED) {
        named = because.count - (because.items[because.count - 1].kind == MINE_FACT_TOTAL);
        buffer_printf(text, "%s%s %zu more clues", name_of(speaker, nearest(because, cell.at)).text,
                      named < because.count ? "," : " and", named - 1);
    }
    for (; named < because.count; named++) {
        const char *joint = named + 1 < because.count ? ", " : " and ";
        buffer_printf(text, "%s%s", named ? joint : "",
                      name_of(speaker, because.items[named]).text);
    }
    buffer_printf(text, " at once. So it is %s.", speaker->words->one[cell.value]);
}

void wording_of_move(const struct mine_puzzle *puzzle, const struct minefield *field,
                     struct deduction first, struct move *move)
{
    const struct speaker speaker = {puzzle, field,
                                    puzzle->geometry.rule == MINE_SQUARE ? &MOSAIC : &MINES, move};
    const bool mine = move->cells[0].value == MINE_PRESENT;
    if (move->technique == GRADE_SEARCH)
        say_search(&speaker);
    else if (move->technique == GRADE_SINGLE)
        say_single(&speaker, party_of(&speaker, first.fact));
    else
        say_pair(&speaker, party_of(&speaker, mine ? first.fact : first.partner),
                 party_of(&speaker, mine ? first.partner : first.fact));
    move->text.bytes[0] &= ~('a' - 'A');
}
