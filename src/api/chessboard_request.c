#include "api/chessboard_request.h"

#include "api/grid/field.h"

bool chessboard_request_from_json(const cJSON *object, struct chessboard_request *request,
                                  struct problem *problem)
{
    enum { BOARD, K, EXAMPLE, N, M };
    struct field fields[] = {
        [BOARD] = {.name = "board"}, [K] = {.name = "k"}, [EXAMPLE] = {.name = "example"},
        [N] = {.name = "n"},         [M] = {.name = "m"},
    };
    if (!fields_find(object, fields, COUNT_OF(fields), problem) ||
        !field_to_size(fields[K], &request->k, problem) ||
        !field_to_flag(fields[EXAMPLE], &request->example, problem))
        return false;
    request->has_k = fields[K].value;
    if (request->example && !request->has_k)
        return problem_at(problem, (struct place){.field = "example"},
                          "a placement needs a number of pieces. Add k.");
    return field_to_grid(fields[BOARD], &alphabet_of_board, &request->board, problem) &&
           fields_check_sides(fields[N], fields[M], &request->board, problem);
}
