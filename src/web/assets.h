/* The files that are served as they are, embedded in the binary when it is built. */
#pragma once

struct asset {
    const char *path, *content_type;
    const char *start, *end;
};

/* NULL if nothing is served at the path. */
const struct asset *asset_find(const char *path);
