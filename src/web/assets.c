#include "web/assets.h"

#include <string.h>

#include "base/util.h"

#define PAGE "src/web/page/"
#define STYLE(X, symbol, name) \
    X(symbol##_css, "/" name ".css", PAGE name ".css", "text/css; charset=utf-8")
#define SCRIPT(X, symbol, name) \
    X(symbol##_js, "/" name ".js", PAGE name ".js", "text/javascript; charset=utf-8")

/* symbol, path served, file in the checkout, content type */
#define ASSETS(X)                                                   \
    X(openapi, "/openapi.yaml", "openapi.yaml", "application/yaml") \
    X(index, "/", PAGE "index.html", "text/html; charset=utf-8")    \
    X(icon, "/icon.svg", PAGE "icon.svg", "image/svg+xml")          \
    SCRIPT(X, api, "api")                                           \
    SCRIPT(X, clipboard, "clipboard")                               \
    STYLE(X, controls, "controls")                                  \
    SCRIPT(X, document, "document")                                 \
    SCRIPT(X, dom, "dom")                                           \
    SCRIPT(X, intake, "intake")                                     \
    SCRIPT(X, main, "main")                                         \
    SCRIPT(X, numbers, "numbers")                                   \
    STYLE(X, page, "page")                                          \
    SCRIPT(X, presets, "presets")                                   \
    SCRIPT(X, share, "share")                                       \
    SCRIPT(X, storage, "storage")                                   \
    SCRIPT(X, storage_v1, "storage_v1")                             \
    STYLE(X, chessboard_chart, "chessboard/chart")                  \
    SCRIPT(X, chessboard_chart, "chessboard/chart")                 \
    SCRIPT(X, chessboard_controls, "chessboard/controls")           \
    SCRIPT(X, chessboard_report, "chessboard/report")               \
    SCRIPT(X, chessboard_scene, "chessboard/scene")                 \
    SCRIPT(X, chessboard_state, "chessboard/state")                 \
    SCRIPT(X, chessboard_study, "chessboard/study")                 \
    SCRIPT(X, draw_controls, "draw/controls")                       \
    SCRIPT(X, draw_state, "draw/state")                             \
    SCRIPT(X, grid_gestures, "grid/gestures")                       \
    STYLE(X, grid_grid, "grid/grid")                                \
    SCRIPT(X, grid_rows, "grid/rows")                               \
    SCRIPT(X, grid_view, "grid/view")                               \
    SCRIPT(X, mines_coach, "mines/coach")                           \
    SCRIPT(X, mines_controls, "mines/controls")                     \
    SCRIPT(X, mines_maker, "mines/maker")                           \
    SCRIPT(X, mines_moves, "mines/moves")                           \
    SCRIPT(X, mines_report, "mines/report")                         \
    SCRIPT(X, mines_rules, "mines/rules")                           \
    SCRIPT(X, mines_scene, "mines/scene")                           \
    SCRIPT(X, mines_state, "mines/state")                           \
    SCRIPT(X, mines_study, "mines/study")                           \
    SCRIPT(X, panel_advice, "panel/advice")                         \
    SCRIPT(X, panel_board, "panel/board")                           \
    SCRIPT(X, panel_display, "panel/display")                       \
    SCRIPT(X, panel_fields, "panel/fields")                         \
    SCRIPT(X, panel_history, "panel/history")                       \
    SCRIPT(X, panel_inquiry, "panel/inquiry")                       \
    SCRIPT(X, panel_panel, "panel/panel")                           \
    STYLE(X, panel_result, "panel/result")                          \
    SCRIPT(X, panel_result, "panel/result")                         \
    SCRIPT(X, panel_source, "panel/source")                         \
    SCRIPT(X, panel_text_box, "panel/text_box")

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
