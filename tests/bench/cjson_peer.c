/* Prints the seconds that cJSON takes, at best, to parse the text on stdin and print it again. */
#include <cjson/cJSON.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"

enum { RUNS = 9 };

int main(void)
{
    char *body = NULL;
    size_t capacity = 0;
    const ssize_t length = getdelim(&body, &capacity, '\0', stdin);
    double best = INFINITY;
    bool intact = length > 0;
    for (int run = 0; intact && run < RUNS; run++) {
        const double start = clock_now();
        cJSON *tree = cJSON_ParseWithLength(body, (size_t)length);
        char *printed = cJSON_PrintUnformatted(tree);
        best = fmin(best, clock_now() - start);
        intact = printed && strcmp(printed, body) == 0;
        free(printed);
        cJSON_Delete(tree);
    }
    free(body);
    printf("%.9f\n", best);
    return intact ? EXIT_SUCCESS : EXIT_FAILURE;
}
