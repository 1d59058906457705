#include "layout.h"

#include "../../demos/scenes/random.h"
#include "give_up.h"

/* A plot is the least square of tiles that holds a box, and a mob starts on one of its own. */
enum { PLOTS_PER_MOB = 8, MIN_PLOTS_ACROSS = 20 };

layout_def layout_standard(int32_t mobs, int32_t tile) {
    return (layout_def){
        .mobs = mobs, .seed = 1, .tile = tile, .box = tile * 3 / 4, .wall_percent = 10, .types = 1};
}

bool layout_is_wall(const layout *plan, int32_t x, int32_t y) {
    return x < 0 || y < 0 || x >= plan->side || y >= plan->side || plan->walls[y * plan->side + x];
}

static int32_t below(random_source *dice, int32_t limit) {
    return (int32_t)random_below(dice, (uint32_t)limit);
}

static void scatter_walls(layout *plan, int32_t rim, random_source *dice) {
    const int32_t far = plan->side - rim;
    for (int32_t y = 0; y < plan->side; y++) {
        for (int32_t x = 0; x < plan->side; x++) {
            const bool inside = x >= rim && y >= rim && x < far && y < far;
            plan->walls[y * plan->side + x] = !inside || below(dice, 100) < plan->def.wall_percent;
        }
    }
}

static bool is_clear(const layout *plan, int32_t x, int32_t y, int32_t span) {
    for (int32_t i = 0; i < span * span; i++) {
        if (layout_is_wall(plan, x + i % span, y + i / span)) return false;
    }
    return true;
}

static layout_mob mob_on_plot(layout_def def, int32_t x, int32_t y, int32_t plot_pixels,
                              random_source *dice) {
    layout_mob mob = {.type = below(dice, def.types)};
    mob.width = def.box - def.box * mob.type / (2 * LAYOUT_MAX_TYPES);
    mob.height = def.box - def.box * (mob.type * 3 % LAYOUT_MAX_TYPES) / (2 * LAYOUT_MAX_TYPES);
    mob.x = x * plot_pixels + below(dice, plot_pixels - mob.width + 1);
    mob.y = y * plot_pixels + below(dice, plot_pixels - mob.height + 1);
    mob.vx = below(dice, 2 * TOP_SPEED * SUBPIXELS + 1) - TOP_SPEED * SUBPIXELS;
    mob.vy = below(dice, 2 * TOP_SPEED * SUBPIXELS + 1) - TOP_SPEED * SUBPIXELS;
    return mob;
}

static void place_mobs(layout *plan, int32_t span, random_source *dice) {
    const int32_t across = plan->side / span;
    int32_t *plots = zeroed((size_t)across * (size_t)across, sizeof *plots);
    int32_t left = 0;
    for (int32_t plot = 0; plot < across * across; plot++) {
        if (is_clear(plan, plot % across * span, plot / across * span, span)) plots[left++] = plot;
    }
    if (left < plan->def.mobs) give_up("layout", "the walls leave too little room for the mobs");
    for (int32_t i = 0; i < plan->def.mobs; i++) {
        int32_t *drawn = &plots[below(dice, left)];
        plan->mobs[i] =
            mob_on_plot(plan->def, *drawn % across, *drawn / across, span * plan->def.tile, dice);
        *drawn = plots[--left];
    }
    free(plots);
}

layout layout_create(layout_def def) {
    const int32_t span = (def.box + def.tile - 1) / def.tile;
    int32_t across = MIN_PLOTS_ACROSS;
    while (across * across < def.mobs * PLOTS_PER_MOB) across++;
    layout plan = {.def = def, .side = across * span};
    plan.walls = zeroed((size_t)plan.side * (size_t)plan.side, sizeof *plan.walls);
    plan.mobs = zeroed((size_t)def.mobs, sizeof *plan.mobs);
    random_source dice = {(uint64_t)def.seed};
    scatter_walls(&plan, span, &dice);
    place_mobs(&plan, span, &dice);
    return plan;
}

void layout_destroy(layout *plan) {
    free(plan->walls);
    free(plan->mobs);
    *plan = (layout){0};
}
