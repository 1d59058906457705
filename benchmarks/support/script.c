#include "script.h"

#include "give_up.h"

#include <string.h>

enum { GOAL_SPACING = 6 }; /* tiles */

/* The goals are the corners of a small square in the middle of the map. */
static void search_flow(flow_field *flow, const layout *plan, int32_t goal) {
    const int32_t side = plan->side, tile = plan->def.tile;
    if (!flow_create(flow, side, side, tile)) give_up("script", "out of memory");
    memcpy(flow->walls, plan->walls, (size_t)side * (size_t)side * sizeof *flow->walls);
    int32_t x = side / 2 + goal % 2 * GOAL_SPACING;
    const int32_t y = side / 2 + goal / 2 * GOAL_SPACING;
    while (x > 0 && layout_is_wall(plan, x, y)) x--;
    flow_aim(flow, (map_point){x * tile + tile / 2, y * tile + tile / 2});
}

script *script_create(const layout *plan, contest kind) {
    script *scene = zeroed(1, sizeof *scene);
    *scene = (script){.plan = plan, .kind = kind, .dice = {~(uint64_t)plan->def.seed}};
    if (kind == CONTEST_WANDER) scene->headings = zeroed((size_t)plan->def.mobs, sizeof(pm_dir));
    for (int32_t goal = 0; kind == CONTEST_HORDE && goal < HORDE_GOALS; goal++) {
        search_flow(&scene->flows[goal], plan, goal);
    }
    return scene;
}

void script_destroy(script *scene) {
    for (int32_t goal = 0; goal < HORDE_GOALS; goal++) flow_destroy(&scene->flows[goal]);
    free(scene->headings);
    free(scene);
}

shot_order script_fire(script *scene, int32_t number) {
    enum { FULL = SHOT_SPEED * SUBPIXELS, SLANT = SHOT_SPEED * DIAGONAL_SUBPIXELS };
    static const int32_t cosines[8] = {FULL, SLANT, 0, -SLANT, -FULL, -SLANT, 0, SLANT};
    return (shot_order){(int32_t)random_below(&scene->dice, (uint32_t)scene->plan->def.mobs),
                        cosines[number % 8], cosines[(number + 6) % 8]};
}

rectangle script_screen(const script *scene) {
    const layout_def *def = &scene->plan->def;
    const int32_t side = SCREEN_TILES * def->tile; /* the smallest map is as large */
    return (rectangle){def->box, def->box, side - def->box, side - def->box};
}
