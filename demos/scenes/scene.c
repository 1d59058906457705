#include "scene.h"

#include "arena.h"
#include "failure.h"
#include "wanderer.h"

#include <stdlib.h>

enum { PLAYER_SIDE = 22, SMALLEST_SIDE = 8, SIDE_STEP = 2 };

static pm_mob_type add_type(const scene *stage, pm_mob_def def, int32_t side) {
    def.pwidth = def.pheight = side;
    def.dense = stage->def.collisions;
    return pm_add_mob_type(stage->world, &def);
}

static bool add_kinds(scene *stage) {
    const pm_mob_def bouncer = {.response = PM_BOUNCE};
    const pm_mob_def def = stage->def.wanderers ? wanderer_def() : bouncer;
    for (int32_t kind = 0; kind < SCENE_KINDS; kind++) {
        const int32_t side = SMALLEST_SIDE + kind * SIDE_STEP;
        stage->kinds[kind] = add_type(stage, def, side);
        stage->horde_kinds[kind] = add_type(stage, horde_member_def(), side);
        if (stage->kinds[kind].id == 0 || stage->horde_kinds[kind].id == 0) return false;
    }
    return true;
}

/* Half a pixel to 2.5 pixels a tick, either way. */
static float random_speed(random_source *dice) {
    const float speed = (float)(32 + random_below(dice, 129)) / 64;
    return random_below(dice, 2) ? speed : -speed;
}

int32_t scene_kind_of(const scene *stage, pm_mob mob) {
    return (pm_get_box(stage->world, mob).size.pwidth - SMALLEST_SIDE) / SIDE_STEP;
}

/* Stepping by 37 visits every remainder of 100, so the share is right for few mobs too. */
bool scene_is_idle(const scene *stage, pm_mob mob) {
    return mob.slot * 37 % 100 < stage->def.idle_percent;
}

/* Makes the mob stand, bounce or join the horde, as the scene's definition now says. */
static bool give_role(scene *stage, pm_mob mob) {
    pm_world *world = stage->world;
    const bool idle = scene_is_idle(stage, mob), joins = stage->def.horde && !idle;
    const pm_mob_type type = (joins ? stage->horde_kinds : stage->kinds)[scene_kind_of(stage, mob)];
    const bool changes = type.id != pm_get_type(world, mob).id;
    if (changes && (pm_set_type(world, mob, type) != PM_OK ||
                    pm_set_dense(world, mob, stage->def.collisions) != PM_OK)) {
        return false;
    }
    pm_vec vel = pm_get_vel(world, mob);
    if (idle) {
        vel = pm_xy(0, 0);
    } else if (!joins && (changes || (vel.x == 0 && vel.y == 0))) {
        vel.x = random_speed(&stage->dice);
        vel.y = random_speed(&stage->dice);
    }
    return pm_set_vel(world, mob, vel) == PM_OK;
}

static bool give_roles(scene *stage, pm_error *error) {
    pm_world *world = stage->world;
    for (pm_mob mob = pm_next(world, stage->player); mob.slot; mob = pm_next(world, mob)) {
        if (!give_role(stage, mob)) return fail_from_world(error, world);
    }
    return true;
}

/* Each mob starts wholly inside a tile of its own, so none overlap. */
static pm_mob spawn_inside(scene *stage, pm_mob_type type, pm_tile tile) {
    const uint32_t room = (uint32_t)(ARENA_TILE - pm_get_mob_def(stage->world, type)->pwidth + 1);
    const int32_t x = tile.x * ARENA_TILE + (int32_t)random_below(&stage->dice, room);
    const int32_t y = tile.y * ARENA_TILE + (int32_t)random_below(&stage->dice, room);
    return pm_spawn(stage->world, type, pm_at(x, y));
}

static bool spawn_player(scene *stage, pm_tile tile) {
    const pm_mob_type type = add_type(stage, pm_walker(), PLAYER_SIDE);
    if (type.id == 0) return false;
    stage->player = spawn_inside(stage, type, tile);
    return pm_alive(stage->world, stage->player);
}

static bool spawn_other(scene *stage, pm_tile tile) {
    static const pm_dir diagonals[] = {PM_NORTHEAST, PM_NORTHWEST, PM_SOUTHEAST, PM_SOUTHWEST};
    const pm_mob_type type = stage->kinds[random_below(&stage->dice, SCENE_KINDS)];
    const pm_mob mob = spawn_inside(stage, type, tile);
    if (!pm_alive(stage->world, mob)) return false;
    if (!stage->def.wanderers) return give_role(stage, mob);
    *wanderer_heading(stage->world, mob) = diagonals[random_below(&stage->dice, 4)];
    return true;
}

static bool populate(scene *stage, pm_error *error) {
    pm_tile *tiles = arena_pick_floor(stage->world, stage->def.mobs, &stage->dice);
    if (!tiles) return fail_with(error, PM_ERR_MEMORY, "out of memory for placing the mobs");
    bool ok = add_kinds(stage);
    for (uint32_t i = 0; ok && i < stage->def.mobs; i++) {
        const bool is_player = i == 0 && stage->def.player;
        ok = is_player ? spawn_player(stage, tiles[i]) : spawn_other(stage, tiles[i]);
    }
    free(tiles);
    return ok || fail_from_world(error, stage->world);
}

bool scene_create(scene *stage, scene_def def, pm_error *error) {
    scene made = {.def = def, .pack = calloc(1, sizeof(horde)), .dice = {def.seed}};
    if (!made.pack) return fail_with(error, PM_ERR_MEMORY, "out of memory for the scene");
    made.world = arena_create(def.mobs, made.pack, &made.dice, error);
    if (!made.world || !populate(&made, error) ||
        (def.horde && !scene_set_horde(&made, true, error))) {
        scene_destroy(&made);
        return false;
    }
    *stage = made;
    return true;
}

void scene_destroy(scene *stage) {
    pm_world_destroy(stage->world);
    if (stage->pack) horde_close(stage->pack);
    free(stage->pack);
    *stage = (scene){0};
}

bool scene_tick(scene *stage, pm_error *error) {
    return pm_tick(stage->world) == PM_OK || fail_from_world(error, stage->world);
}

bool scene_set_collisions(scene *stage, bool collisions, pm_error *error) {
    pm_world *world = stage->world;
    stage->def.collisions = collisions;
    for (pm_mob mob = pm_next(world, (pm_mob){0}); mob.slot; mob = pm_next(world, mob)) {
        if (pm_set_dense(world, mob, collisions) != PM_OK) return fail_from_world(error, world);
    }
    return true;
}

bool scene_set_idle_percent(scene *stage, uint32_t percent, pm_error *error) {
    stage->def.idle_percent = percent;
    return give_roles(stage, error);
}

/* The first mob is the player, if there is one. */
static map_point home_of(const scene *stage) {
    const pm_pos pos = pm_get_pos(stage->world, pm_next(stage->world, (pm_mob){0}));
    return (map_point){pos.x, pos.y};
}

bool scene_set_horde(scene *stage, bool on, pm_error *error) {
    if (on && !horde_open(stage->pack, stage->world, home_of(stage))) {
        return fail_with(error, PM_ERR_MEMORY, "out of memory for the horde's flow field");
    }
    stage->def.horde = on;
    return give_roles(stage, error);
}

void scene_lead_horde(scene *stage, const map_point *goal) {
    if (!stage->def.horde) return;
    if (goal) {
        horde_lead(stage->pack, *goal);
    } else {
        horde_drift(stage->pack, home_of(stage), &stage->dice);
    }
}

uint32_t scene_checksum(const scene *stage) {
    const pm_world *world = stage->world;
    const uint32_t prime = 16777619;
    uint32_t sum = 0;
    for (pm_mob mob = pm_next(world, (pm_mob){0}); mob.slot; mob = pm_next(world, mob)) {
        const pm_pos pos = pm_get_pos(world, mob);
        sum = (((sum ^ (uint32_t)pos.x) * prime) ^ (uint32_t)pos.y) * prime;
    }
    return sum;
}
