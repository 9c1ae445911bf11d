/* A legend, which says what symbols mean where tools disagree. */
#pragma once

#include "input/alphabet.h"
#include "input/json.h"

/* Each adds to the alphabet: ".=zero,x=hidden", or {".": "zero", "x": "hidden"}. */
bool legend_read_text(struct span text, struct alphabet *alphabet, struct problem *problem);
bool legend_read_object(const cJSON *object, struct alphabet *alphabet, struct problem *problem);

/* Whether it is short and printable enough. */
bool legend_takes_key(struct span key);
