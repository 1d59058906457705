#include "schemes.h"

#include <math.h>

/* ---- Eight-way: the library's own, with inertia and a nudge round corners ---- */

static void steer_eight_way(pm_world *world, pm_mob mob, pm_vec stick) {
    pm_steer(world, mob, stick.x, stick.y);
}

/* ---- Four-way: it travels only on lines half a tile apart, and so fits every door ---- */

enum { WALKING_SPEED = 3 };

/* Pixels from the nearest line, with a sign. */
static int32_t off_line(int32_t at) {
    return (at + HALF_TILE / 2) % HALF_TILE - HALF_TILE / 2;
}

static void steer_four_way(pm_world *world, pm_mob mob, pm_vec stick) {
    if (stick.x == 0 && stick.y == 0) return;
    const bool sideways = fabsf(stick.x) > fabsf(stick.y);
    const pm_pos pos = pm_get_pos(world, mob);
    const float off = (float)off_line(sideways ? pos.y : pos.x);
    /* Before it turns, it walks to a line, with a last step that is just long enough. */
    const float across = -off / WALKING_SPEED;
    const float along = off == 0 ? copysignf(1, sideways ? stick.x : stick.y) : 0;
    pm_steer(world, mob, sideways ? along : across, sideways ? across : along);
}

/* ---- A vehicle: north and south are its pedals, and east and west its wheel ---- */

static const float TOP_SPEED = 6, REVERSE_SPEED = 2.5F, THRUST = 0.16F; /* pixels and ticks */
static const float TURN_PER_PIXEL = 0.022F;                             /* radians */
static const float GRIP = 0.2F; /* the share of a sideways slide that it loses in a tick */

static void steer_vehicle(pm_world *world, pm_mob mob, pm_vec stick) {
    vehicle *own = pm_data(world, mob);
    /* It starts from the world's velocity, so a wall or a slowing down takes its share. */
    const pm_vec vel = pm_get_vel(world, mob);
    float x = cosf(own->heading), y = sinf(own->heading);
    own->heading += stick.x * TURN_PER_PIXEL * (vel.x * x + vel.y * y);

    x = cosf(own->heading), y = sinf(own->heading);
    const float pushed = vel.x * x + vel.y * y - stick.y * THRUST;
    const float ahead = fminf(fmaxf(pushed, -REVERSE_SPEED), TOP_SPEED);
    const float aside = (vel.y * x - vel.x * y) * (1 - GRIP);
    pm_set_vel(world, mob, pm_xy(ahead * x - aside * y, ahead * y + aside * x));
}

void steer_by(const yard *place, scheme which, pm_vec stick) {
    static void (*const steer[SCHEMES])(pm_world *, pm_mob,
                                        pm_vec) = {steer_eight_way, steer_four_way, steer_vehicle};
    steer[which](place->world, place->mobs[which], stick);
}

/* ---- The yard ---- */

static const char map[] = "##############################\n"
                          "#............................#\n"
                          "#............................#\n"
                          "#....V.......................#\n"
                          "#............................#\n"
                          "#......####.#######.###......#\n"
                          "#......#..............#......#\n"
                          "#......#..8......#.#..#......#\n"
                          "#............................#\n"
                          "#......#..4......#.#..#......#\n"
                          "#......#..............#......#\n"
                          "#......#..#.#.#..#.#.........#\n"
                          "#......#..............#......#\n"
                          "#......######.#####.###......#\n"
                          "#............................#\n"
                          "#............................#\n"
                          "#............................#\n"
                          "#............................#\n"
                          "##############################\n"
                          "##############################\n";

bool open_yard(yard *place, pm_error *error) {
    const pm_world_def size = pm_measure_text(map);
    pm_world *world = pm_world_create(&size, error);
    *place = (yard){.world = world};
    if (!world) return false;

    /* None is dense: a mob parked off the lines would keep the four-way one from reaching them. */
    pm_mob_def runner = pm_walker();
    runner.name = "eight-way";
    runner.dense = false;
    runner.move_speed = 4;
    runner.accel = runner.decel = 0.5F;
    const pm_mob_def walker = {
        .name = "four-way", .move_speed = WALKING_SPEED, .decel = WALKING_SPEED};
    const pm_mob_def car = {.name = "vehicle",
                            .pwidth = 26,
                            .pheight = 26,
                            .decel = 0.05F,
                            .data_size = sizeof(vehicle)};

    const pm_legend_entry legend[] = {
        {'#', .turf = pm_add_turf_type(world, &(pm_turf_def){.name = "wall", .dense = true})},
        {'8', .mob = pm_add_mob_type(world, &runner), .spawned = &place->mobs[EIGHT_WAY]},
        {'4', .mob = pm_add_mob_type(world, &walker), .spawned = &place->mobs[FOUR_WAY]},
        {'V', .mob = pm_add_mob_type(world, &car), .spawned = &place->mobs[VEHICLE]},
        {0}};
    pm_place_text(world, (pm_tile){0}, map, legend);
    *error = *pm_last_error(world);
    return error->status == PM_OK;
}
