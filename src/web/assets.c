#include "web/assets.h"

#include <string.h>

#include "base/util.h"

#define PAGE "src/web/page/"
#define STYLE(X, name) X(name##_css, "/" #name ".css", PAGE #name ".css", "text/css; charset=utf-8")
#define SCRIPT(X, name) \
    X(name##_js, "/" #name ".js", PAGE #name ".js", "text/javascript; charset=utf-8")

/* symbol, path served, file in the checkout, content type */
#define ASSETS(X)                                                   \
    X(openapi, "/openapi.yaml", "openapi.yaml", "application/yaml") \
    X(index, "/", PAGE "index.html", "text/html; charset=utf-8")    \
    X(icon, "/icon.svg", PAGE "icon.svg", "image/svg+xml")          \
    STYLE(X, chart)                                                 \
    STYLE(X, controls)                                              \
    STYLE(X, grid)                                                  \
    STYLE(X, page)                                                  \
    SCRIPT(X, api)                                                  \
    SCRIPT(X, cells)                                                \
    SCRIPT(X, chart)                                                \
    SCRIPT(X, chessboard)                                           \
    SCRIPT(X, dom)                                                  \
    SCRIPT(X, gestures)                                             \
    SCRIPT(X, grid_view)                                            \
    SCRIPT(X, link)                                                 \
    SCRIPT(X, main)                                                 \
    SCRIPT(X, mines)                                                \
    SCRIPT(X, numbers)                                              \
    SCRIPT(X, presets)                                              \
    SCRIPT(X, runner)                                               \
    SCRIPT(X, share)                                                \
    SCRIPT(X, text_box)                                             \
    SCRIPT(X, verdict)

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
