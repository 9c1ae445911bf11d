/* Lines and large groups tie distant cells together, so no small region holds a second layout. But
 * where they leave much freedom, local search finds one as quickly as it did the first. */
#include "mine/search/findings.h"

#include "base/random.h"
#include "mine/search/first_layout.h"

/* Rounds go on while each settles more than 1 / SLOW of the cells that it stirred. */
enum { SLOW = 256 };

/* Returns how many undecided cells differ in a layout that meets the facts. */
static size_t record(struct findings *findings, const uint8_t *other)
{
    const bool both_solve =
        findings_can_absorb(findings, findings_shortfall(findings, other)) &&
        findings_can_absorb(findings, findings_shortfall(findings, findings->layout));
    size_t settled = 0;
    for (spot at = 0; at < findings->field->size; at++)
        if (other[at] != findings->layout[at]) {
            settled += findings->standings[at] == UNDECIDED;
            findings_raise(findings, at, both_solve ? VARIES : LOOSE);
        }
    findings_offer(findings, other);
    return settled;
}

bool wander_off(struct findings *findings)
{
    const struct minefield *field = findings->field;
    bool goes_on = minefield_has_groups(field);
    for (uint64_t seed = 1; goes_on && !findings_suffice(findings);) {
        uint8_t *other = findings_copy_layout(findings);
        size_t stirred = 0;
        for (spot at = 0; at < field->size; at++)
            if (findings_is(findings, at, UNDECIDED)) {
                other[at] ^= random_next(&seed) & 1;
                stirred++;
            }
        goes_on = !descent_improve(field, other) && record(findings, other) > stirred / SLOW;
        free(other);
    }
    return findings_suffice(findings);
}
