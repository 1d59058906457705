#include "barrage.h"

#include "failure.h"

#include <math.h>
#include <stdlib.h>

enum { TILE = 32, MIDDLE = BARRAGE_SIDE / 2 };
enum { TARGET_SIDE = 32, LAUNCHER_SIDE = 16, MISSILE_SIDE = 4, DEBRIS_SIDE = 6 };
enum { ORBIT = 160, TARGET_SPEED = 4 };
enum { MISSILE_SPEED = 12, TURN_DEGREES = 6, LIFETIME = 60 };
enum { SPREAD = 50 }; /* the most of its speed that a launch has sideways, per cent */

static const float DEGREE = 0.017453293F; /* in radians */

/* What a launcher keeps, and each of its missiles copies. */
typedef struct {
    uint32_t damage, team;
    float blast_radius, armour;
} warhead;

typedef struct {
    warhead load;
    pm_vec aim; /* at the middle of the ring */
} launcher_data;

/* A walker must keep for itself what the library keeps for a projectile. */
typedef struct {
    warhead load; /* first, so that one hook reads either kind */
    pm_mob target;
    uint32_t turns;
} walker_data;

static pm_vec turned(pm_vec vel, float cosine, float sine) {
    return pm_xy(vel.x * cosine - vel.y * sine, vel.x * sine + vel.y * cosine);
}

static pm_vec turned_by(pm_vec vel, float radians) {
    return turned(vel, cosf(radians), sinf(radians));
}

static void score_hit(pm_world *world, const pm_bump_event *event) {
    barrage_score *score = &((barrage *)pm_world_user(world))->score;
    if (event->other.kind != PM_ATOM_MOB) {
        score->strayed++;
        return;
    }
    score->hits++;
    score->damage += ((const warhead *)pm_data(world, event->self))->damage;
}

static void score_expiry(pm_world *world, const pm_mob_event *event) {
    (void)event;
    ((barrage *)pm_world_user(world))->score.expired++;
}

/* ---- Missiles as walkers ---- */

static void explode(pm_world *world, const pm_bump_event *event) {
    score_hit(world, event);
    (void)pm_destroy(world, event->self);
}

/* The compiler works out the sine and cosine, so a turn costs no trigonometry. */
static void home_on(pm_world *world, pm_mob missile, pm_mob target) {
    const pm_pos from = pm_get_pos(world, missile), to = pm_box_centre(pm_get_box(world, target));
    const int32_t half = MISSILE_SIDE / 2;
    const float x = (float)(to.x - from.x - half), y = (float)(to.y - from.y - half);
    const float cosine = cosf(TURN_DEGREES * DEGREE), sine = sinf(TURN_DEGREES * DEGREE);
    const pm_vec vel = pm_get_vel(world, missile);
    const float along = vel.x * x + vel.y * y, across = vel.x * y - vel.y * x;
    if (along * sine < fabsf(across) * cosine) {
        (void)pm_set_vel(world, missile, turned(vel, cosine, across < 0 ? -sine : sine));
    } else if (along > 0) {
        const float scale = MISSILE_SPEED / sqrtf(x * x + y * y);
        (void)pm_set_vel(world, missile, pm_xy(x * scale, y * scale));
    }
}

static void think(pm_world *world, const pm_mob_event *event) {
    walker_data *data = pm_data(world, event->self);
    if (data->turns++ == LIFETIME) {
        score_expiry(world, event);
        (void)pm_destroy(world, event->self);
    } else if (pm_alive(world, data->target)) {
        home_on(world, event->self, data->target);
    }
}

/* It loses only what would make it fly otherwise than the projectile. */
static pm_mob_def walker_missile(void) {
    pm_mob_def def = pm_walker();
    def.pwidth = def.pheight = MISSILE_SIDE;
    def.dense = false;
    def.response = PM_HALT;
    def.move_speed = MISSILE_SPEED;
    def.decel = 0;
#ifndef TWO_DIMENSIONAL
    def.pdepth = MISSILE_SIDE;
    def.gravity = 0;
#endif
    def.data_size = sizeof(walker_data);
    def.action = think;
    def.bump = explode;
    return def;
}

static bool fire_walker(barrage *battle, pm_mob launcher, const warhead *load, pm_vec vel) {
    pm_world *world = battle->world;
    const pm_pos centre = pm_box_centre(pm_get_box(world, launcher));
    const pm_mob missile =
        pm_spawn(world, battle->missile_type,
                 pm_at(centre.x - MISSILE_SIDE / 2, centre.y - MISSILE_SIDE / 2));
    if (!missile.slot) return false;
    *(walker_data *)pm_data(world, missile) = (walker_data){*load, battle->target, 0};
    return pm_set_owner(world, missile, launcher) == PM_OK &&
           pm_set_vel(world, missile, vel) == PM_OK;
}

/* ---- Missiles as projectiles ---- */

static pm_mob_def projectile_missile(void) {
    pm_mob_def def = pm_projectile();
    def.data_size = sizeof(warhead);
    def.bump = score_hit;
    def.expired = score_expiry;
    return def;
}

static bool fire_projectile(barrage *battle, pm_mob launcher, const warhead *load, pm_vec vel) {
    const pm_launch_def shot = {.type = battle->missile_type,
                                .vel = vel,
                                .data = load,
                                .lifetime = LIFETIME,
                                .target = battle->target,
                                .turn_rate = TURN_DEGREES};
    return pm_launch(battle->world, launcher, &shot).slot != 0;
}

/* ---- The scene ---- */

static pm_mob_type add_square(pm_world *world, int32_t side, pm_mob_def def) {
    def.pwidth = def.pheight = side;
    return pm_add_mob_type(world, &def);
}

static pm_mob spawn_about(barrage *battle, pm_mob_type type, int32_t side, pm_vec from_middle) {
    const int32_t corner = MIDDLE - side / 2;
    return pm_spawn(battle->world, type,
                    pm_at(corner + (int32_t)from_middle.x, corner + (int32_t)from_middle.y));
}

static bool add_launcher(barrage *battle, uint32_t number) {
    const float angle = (float)number * 360 / BARRAGE_LAUNCHERS * DEGREE;
    const pm_mob launcher = spawn_about(battle, battle->launcher_type, LAUNCHER_SIDE,
                                        turned_by(pm_xy(BARRAGE_RING, 0), angle));
    if (!launcher.slot) return false;
    *(launcher_data *)pm_data(battle->world, launcher) =
        (launcher_data){.load = {1 + number % 5, number % 2, 20, 1},
                        .aim = turned_by(pm_xy(-MISSILE_SPEED, 0), angle)};
    battle->launchers[number] = launcher;
    return true;
}

/* With dice of its own, so that the missiles fly the same with any amount of it. */
static bool scatter_debris(barrage *battle) {
    random_source dice = {~(uint64_t)battle->def.seed};
    for (uint32_t i = 0; i < battle->def.debris; i++) {
        const int32_t x = (int32_t)random_below(&dice, BARRAGE_SIDE - DEBRIS_SIDE);
        const int32_t y = (int32_t)random_below(&dice, BARRAGE_SIDE - DEBRIS_SIDE);
        if (!pm_spawn(battle->world, battle->debris_type, pm_at(x, y)).slot) return false;
    }
    return true;
}

static bool populate(barrage *battle) {
    pm_world *world = battle->world;
    battle->target_type = add_square(world, TARGET_SIDE, (pm_mob_def){.dense = true});
    battle->launcher_type =
        add_square(world, LAUNCHER_SIDE, (pm_mob_def){.data_size = sizeof(launcher_data)});
    battle->debris_type = add_square(world, DEBRIS_SIDE, (pm_mob_def){.dense = false});
    battle->missile_type = add_square(
        world, MISSILE_SIDE,
        battle->def.missiles == BARRAGE_WALKERS ? walker_missile() : projectile_missile());
    if (pm_last_error(world)->status != PM_OK) return false;
    battle->target = spawn_about(battle, battle->target_type, TARGET_SIDE, pm_xy(ORBIT, 0));
    if (!battle->target.slot) return false;
    for (uint32_t i = 0; i < BARRAGE_LAUNCHERS; i++) {
        if (!add_launcher(battle, i)) return false;
    }
    return scatter_debris(battle);
}

barrage *barrage_create(barrage_def def, pm_error *error) {
    if (def.debris > BARRAGE_MAX_DEBRIS) {
        fail_with(error, PM_ERR_RANGE, "debris is more than BARRAGE_MAX_DEBRIS");
        return NULL;
    }
    barrage *battle = malloc(sizeof *battle);
    if (!battle) {
        fail_with(error, PM_ERR_MEMORY, "out of memory for the barrage");
        return NULL;
    }
    const pm_world_def space = {
        .width = BARRAGE_SIDE / TILE, .height = BARRAGE_SIDE / TILE, .user = battle};
    *battle = (barrage){.def = def, .world = pm_world_create(&space, error), .dice = {def.seed}};
    if (battle->world && populate(battle)) return battle;
    if (battle->world) fail_from_world(error, battle->world);
    barrage_destroy(battle);
    return NULL;
}

void barrage_destroy(barrage *battle) {
    if (battle) (void)pm_world_destroy(battle->world);
    free(battle);
}

static bool fire(barrage *battle, pm_mob launcher) {
    const launcher_data *data = pm_data(battle->world, launcher);
    const int32_t off = (int32_t)random_below(&battle->dice, 2 * SPREAD + 1) - SPREAD;
    const float sine = (float)off / 100;
    const pm_vec vel = turned(data->aim, sqrtf(1 - sine * sine), sine);
    battle->score.fired++;
    return battle->def.missiles == BARRAGE_WALKERS
               ? fire_walker(battle, launcher, &data->load, vel)
               : fire_projectile(battle, launcher, &data->load, vel);
}

bool barrage_tick(barrage *battle, pm_error *error) {
    pm_world *world = battle->world;
    const float angle = (float)pm_get_stats(world).tick * TARGET_SPEED / ORBIT;
    bool ok = pm_set_vel(world, battle->target, turned_by(pm_xy(0, TARGET_SPEED), angle)) == PM_OK;
    for (uint32_t i = 0; ok && i < BARRAGE_LAUNCHERS; i++) ok = fire(battle, battle->launchers[i]);
    return (ok && pm_tick(world) == PM_OK) || fail_from_world(error, world);
}
