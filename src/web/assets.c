#include "web/assets.h"

#include <string.h>

#include "base/util.h"

#define HTML "text/html; charset=utf-8"

/* symbol, path served, file in the checkout, content type */
#define ASSETS(X)                                                   \
    X(openapi, "/openapi.yaml", "openapi.yaml", "application/yaml") \
    X(index, "/", "src/web/page/index.html", HTML)

#define EMBED(symbol, path, file, type)                                       \
    __asm__(".pushsection .rodata\n"                                          \
            "asset_" #symbol ": .incbin \"" file "\"\n"                       \
            "asset_" #symbol "_end:\n"                                        \
            ".popsection");                                                   \
    extern const char asset_##symbol[] __attribute__((visibility("hidden"))); \
    extern const char asset_##symbol##_end[] __attribute__((visibility("hidden")));
ASSETS(EMBED)

#define LIST(symbol, path, file, type) {path, type, asset_##symbol, asset_##symbol##_end},
static const struct asset assets[] = {ASSETS(LIST)};

const struct asset *asset_find(const char *path)
{
    for (size_t i = 0; i < COUNT_OF(assets); i++)
        if (!strcmp(path, assets[i].path))
            return &assets[i];
    return NULL;
}
