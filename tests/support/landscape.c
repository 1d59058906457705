/* Building a seeded landscape, and listening to it. */
#include "landscape.h"

static uint64_t mixed(uint64_t hash, int64_t value) {
    hash = (hash ^ (uint64_t)value) * UINT64_C(0xd6e8feb86659fd93);
    return hash ^ (hash >> 32);
}

static uint64_t mixed_triple(uint64_t hash, triple value) {
    return mixed(mixed(mixed(hash, value.on[AXIS_X]), value.on[AXIS_Y]), value.on[AXIS_Z]);
}

static uint64_t mixed_atom(uint64_t hash, pm_atom atom) {
    return mixed(mixed_triple(hash, (triple){{atom.tile.x, atom.tile.y, (int32_t)atom.kind}}),
                 atom.mob.slot);
}

int32_t land_draw(landscape *land, int32_t low, int32_t high) {
    const uint64_t bits = mixed(mixed(land->seed << 32, (int64_t)++land->random), 0);
    return low + (int32_t)(bits % (uint64_t)(high - low + 1));
}

pm_dir land_draw_side(landscape *land) {
    return 1u << land_draw(land, 0, 3);
}

static void hear_bump(pm_world *world, const pm_bump_event *event) {
    landscape *land = pm_world_user(world);
    land->heard = mixed_atom(mixed(mixed(land->heard, event->self.slot), event->dir), event->other);
    if (land->bump_count < LAND_BUMPS) land->bumps[land->bump_count] = *event;
    land->bump_count++;
}

static void hear_step(pm_world *world, const pm_touch_event *event) {
    landscape *land = pm_world_user(world);
    land->heard = mixed_atom(mixed(land->heard, event->visitor.slot), event->self);
}

uint64_t land_hash(const landscape *land) {
    uint64_t hash = land->heard;
    for (int32_t i = 0; i < land->count; i++) {
        const pm_mob mob = land->mobs[i];
        hash = mixed_triple(hash, from_pos(pm_get_pos(land->world, mob)));
        hash = mixed_triple(hash, from_vec(pm_get_vel(land->world, mob)));
        hash = mixed(mixed(hash, pm_get_state(land->world, mob)), pm_get_facing(land->world, mob));
        WITH_FLAGS(hash = mixed(hash, pm_get_flags(land->world, mob).on_ground);)
    }
    return hash;
}

land_places land_look(const landscape *land) {
    land_places places = {0};
    for (int32_t i = 0; i < land->count; i++)
        places.at[i] = from_pos(pm_get_pos(land->world, land->mobs[i]));
    return places;
}

static pm_turf_def draw_turf(landscape *land) {
    pm_turf_def def = {.stepped_on = hear_step, .stepped_off = hear_step};
    const int32_t kind = land_draw(land, 0, 8);
    def.dense = kind < 2;
    if (kind == 2) def.no_entry = land_draw_side(land);
    if (kind == 3) def.no_exit = land_draw_side(land);
#ifndef TWO_DIMENSIONAL
    if (kind == 4 || kind == 5 || kind == 6) def.pdepth = land_draw(land, -8, 8);
    if (kind >= 6) def.ramp = land_draw(land, 1, 40);
    if (kind >= 6) def.ramp_dir = land_draw_side(land);
#endif
    return def;
}

static pm_mob_def role_def(landscape *land, land_role role) {
    pm_mob_def def = role == ROLE_WALKER ? pm_walker() : (pm_mob_def){0};
    const int32_t longest = role == ROLE_RAFT || role > ROLE_BALL ? 30 : 16;
    def.pwidth = land_draw(land, longest / 3, longest);
    def.pheight = land_draw(land, longest / 3, longest);
    def.floor = role == ROLE_RAFT;
    def.dense = role != ROLE_RAFT && role != ROLE_PET;
    def.tracks_contacts = role <= ROLE_PET || (role == ROLE_RAFT && land_draw(land, 0, 3) == 0);
    if (role == ROLE_CRATE || land_draw(land, 0, 3) == 0) def.groups = PM_GROUP(0);
    if (role == ROLE_WALKER || land_draw(land, 0, 3) == 0) def.pushes = PM_GROUP(0);
    if (role >= ROLE_RAFT) def.response = (pm_response)land_draw(land, PM_SLIDE, PM_KEEP);
    if (role == ROLE_CRATE) def.decel = 1;
#ifndef TWO_DIMENSIONAL
    def.pdepth = land_draw(land, 3, 14);
    def.gravity = role <= ROLE_PET || (role == ROLE_WEDGE && land_draw(land, 0, 1)) ? 1 : 0;
    def.tracks_contacts = def.tracks_contacts && land_draw(land, 0, 3) > 0;
    if (role == ROLE_WALKER || land_draw(land, 0, 5) == 0) def.step_height = land_draw(land, 0, 8);
    if (role == ROLE_WEDGE) def.ramp = land_draw(land, 1, def.pdepth);
    if (role == ROLE_WEDGE) def.ramp_dir = land_draw_side(land);
#endif
    def.bump = role == ROLE_BALL && land_draw(land, 0, 1) ? NULL : hear_bump;
    def.stepped_on = def.stepped_off = hear_step;
    return def;
}

static bool is_taken(const landscape *land, int32_t mob, triple at) {
    if (land_in_turf(land, mob, at)) return true;
    for (int32_t i = 0; i < mob; i++)
        if (pm_is_dense(land->world, land->mobs[i]) &&
            land_in_mob(land, mob, at, i, from_pos(pm_get_pos(land->world, land->mobs[i]))))
            return true;
    return false;
}

/* Mostly by an earlier mob, on the lowest free height, so that stacks and chains form. */
static triple draw_free_place(landscape *land, int32_t mob) {
    const pm_world_def *map = pm_get_world_def(land->world);
    for (;;) {
        triple at = {{0, 0, HEIGHT_OR_ZERO(-8)}};
        at.on[AXIS_X] = land_draw(land, 0, map->width * map->tile_width);
        at.on[AXIS_Y] = land_draw(land, 0, map->height * map->tile_height);
        if (mob > 0 && land_draw(land, 0, 3) > 0) {
            const pm_pos near = pm_get_pos(land->world, land->mobs[land_draw(land, 0, mob - 1)]);
            at.on[AXIS_X] = near.x + land_draw(land, -14, 14);
            at.on[AXIS_Y] = near.y + land_draw(land, -14, 14);
        }
        for (; at.on[AXIS_Z] <= HEIGHT_OR_ZERO(60); at.on[AXIS_Z]++)
            if (!is_taken(land, mob, at)) return at;
    }
}

static void add_mob(landscape *land, bool never_idle) {
    const int32_t mob = land->count++;
    const int32_t role = land_draw(land, 0, ROLE_COUNT + 2);
    land->roles[mob] = role < ROLE_COUNT ? (land_role)role : ROLE_CRATE;
    pm_mob_def def = role_def(land, land->roles[mob]);
    if (never_idle) def.movement = pm_default_movement;
    land->mobs[mob] = pm_spawn(land->world, pm_add_mob_type(land->world, &def), pm_at(0, 0));
    assert_ok(pm_set_pos(land->world, land->mobs[mob], to_pos(draw_free_place(land, mob), 0)));
}

void land_open(landscape *land, uint64_t seed, bool never_idle) {
    *land = (landscape){.seed = seed};
    pm_world_def map = {
        .width = LAND_COLUMNS, .height = LAND_ROWS, .allocate = counting_allocate, .user = land};
    map.tile_width = land_draw(land, 20, 32);
    map.tile_height = land_draw(land, 20, 32);
    land->world = pm_world_create(&map, NULL);
    assert_non_null(land->world);
    for (int32_t i = land_draw(land, 4, 24); i > 0; i--) {
        const pm_turf_def def = draw_turf(land);
        const int32_t tile = land_draw(land, 0, LAND_COLUMNS * LAND_ROWS - 1);
        const pm_tile place = {.x = tile % LAND_COLUMNS, .y = tile / LAND_COLUMNS};
        assert_ok(pm_set_turf(land->world, place, pm_add_turf_type(land->world, &def)));
    }
    for (int32_t i = land_draw(land, 8, LAND_MOBS); i > 0; i--) add_mob(land, never_idle);
}

void land_close(landscape *land) {
    assert_ok(pm_world_destroy(land->world));
    assert_int_equal(land->heap.bytes, 0);
}
