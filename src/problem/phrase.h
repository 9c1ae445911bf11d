/* Wording that errors and notes share, and the fixes that their sentences name. */
#pragma once

#include "base/buffer.h"

/* Where the user would write a field. */
enum origin { ORIGIN_JSON, ORIGIN_QUERY, ORIGIN_FLAGS };

/* Stands in a sentence for giving a field a value, until phrase_settings() spells that out. Users'
 * text cannot pose as one, since excerpt_of() escapes control characters.
 *
 * Settings are also the sentence's `fixes`, and those with no text between them are one fix. FIX
 * gives it a label, such as a button would have, which the sentence does not show:
 *
 *     "For a game, add " FIX("Use the rule of Minesweeper", SETTING("rule", "minesweeper")) "."
 *
 * With no label it is called "Set rule to minesweeper". An empty label keeps it out of `fixes`. */
#define SETTING(name, value) "\1" name "=" value "\2"
#define FIX(label, settings) "\3" label settings

struct fix {
    struct span before;   /* the plain text that leads up to it */
    struct span label;    /* its `at` is NULL if there is none */
    struct span settings; /* each as SETTING wrote it */
};

/* Takes the next fix from a sentence. After the last it returns false, with the rest in `before`.
 */
bool fix_next(struct span *sentence, struct fix *fix);

/* Takes the next of a fix's settings, or returns false. */
bool setting_next(struct span *settings, struct span *name, struct span *value);

/* Adds the sentence to `out`, with each SETTING as "k": 3, or ?k=3, or --k 3. */
void phrase_settings(struct span sentence, enum origin origin, struct buffer *out);

/* The sentences that stand before the first one with a setting. */
struct span phrase_cause(struct span sentences);

/* Adds the sentence's fixes to `out`, which holds none or more JSON objects with commas between
 * them. A fix that is there already, or would take it past `most` bytes, is left out. */
void phrase_fixes(struct span sentence, size_t most, struct buffer *out);

/* total_mines as total-mines. */
struct flag_name {
    char text[24];
} flag_name_of(struct span field);

struct amount {
    char text[40];
};

/* "about 3 hours", "about 22 million years", "over 1000 trillion years" */
struct amount phrase_duration(double seconds);

/* "740 MB", "38 GB", "over 10000 PB". It is rounded up, so that a need never looks as if it fits.
 */
struct amount phrase_bytes(double bytes);
