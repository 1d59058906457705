/* No hit is lost, and none is made up or told twice: seeded volleys are played beside a model that
 * moves every box a pixel at a time. */
#include "../support/fixture.h"

#include <stdlib.h>

enum { SEEDS = 400, TICKS = 48, TARGETS = 3, SHOTS = 40, SHOT_SIDE = 4, MIDDLE = 8192 };
enum { QUARTERS = 4, DRIVER_SIDE = 64, MOST_SLOTS = 1 + 2 * TARGETS + 2 * SHOTS };

typedef enum { FLIES, IS_MOVED, IS_PUSHED, IS_CARRIED, DRIVES } drive;

typedef struct {
    int32_t pos[2], side;
    int32_t vel[2], carry[2]; /* in quarters of a pixel */
} moving_box;

typedef struct {
    moving_box box;
    drive how;
    pm_mob mob, driver; /* the driver's turn moves it */
} target_model;

typedef struct {
    int32_t tick;     /* of the hits, which are all in one */
    uint32_t targets; /* a bit each */
    int32_t expired;  /* the tick, or 0 */
} fate;

typedef struct {
    moving_box box;
    pm_mob mob;
    uint32_t struck_by, heeds; /* bits of targets */
    int32_t last_turn;
    bool lingers;
    fate wanted, told;
} shot_model;

typedef struct {
    pm_world *world;
    uint64_t dice;
    pm_mob launcher;
    pm_mob_type bullet;
    target_model targets[TARGETS];
    shot_model shots[SHOTS];
    int32_t launched, tick;
} volley;

static volley play;
static int32_t hits_by_drive[DRIVES], strikes_by_drive[DRIVES];

static int32_t roll(int32_t least, int32_t most) {
    play.dice = play.dice * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return least + (int32_t)((play.dice >> 33) % (uint32_t)(most - least + 1));
}

static void roll_vel(moving_box *box) {
    static const int32_t limits[] = {0, 3, 12, 60, 360};
    const int32_t most = limits[roll(0, 4)];
    for (int a = 0; a < 2; a++) box->vel[a] = roll(0, 5) ? roll(-most, most) : 0;
}

static pm_vec vel_of(const moving_box *box) {
    return pm_xy((float)box->vel[0] / QUARTERS, (float)box->vel[1] / QUARTERS);
}

/* ---- The model ---- */

typedef struct {
    int32_t steps[2], taken[2], sign[2];
} walk;

static walk start_walk(moving_box *box) {
    walk way = {{0}, {0}, {0}};
    for (int a = 0; a < 2; a++) {
        const int32_t sum = box->vel[a] + box->carry[a];
        way.sign[a] = sum < 0 ? -1 : 1;
        way.steps[a] = (abs(sum) + 1) / QUARTERS;
        box->carry[a] = sum - way.sign[a] * way.steps[a] * QUARTERS;
    }
    return way;
}

static bool step(moving_box *box, walk *way) {
    const bool x_left = way->taken[0] < way->steps[0], y_left = way->taken[1] < way->steps[1];
    if (!x_left && !y_left) return false;
    const bool x_first =
        (2 * way->taken[0] + 1) * way->steps[1] <= (2 * way->taken[1] + 1) * way->steps[0];
    const int axis = x_left && (!y_left || x_first) ? 0 : 1;
    way->taken[axis]++;
    box->pos[axis] += way->sign[axis];
    return true;
}

static uint32_t overlapped(const shot_model *shot) {
    uint32_t found = 0;
    for (int32_t i = 0; i < TARGETS; i++) {
        const moving_box *other = &play.targets[i].box;
        bool meets = true;
        for (int a = 0; a < 2; a++) {
            const int32_t apart = shot->box.pos[a] - other->pos[a];
            meets = meets && apart > -SHOT_SIDE && apart < other->side;
        }
        found |= (uint32_t)meets << i;
    }
    return found & shot->heeds;
}

static void move_target(int32_t number) {
    target_model *target = &play.targets[number];
    walk way = start_walk(&target->box);
    for (bool moves = way.steps[0] || way.steps[1]; moves; moves = step(&target->box, &way)) {
        for (shot_model *shot = play.shots; shot < play.shots + play.launched; shot++) {
            if (shot->struck_by || shot->wanted.targets || shot->wanted.expired) continue;
            shot->struck_by = overlapped(shot) & 1U << number;
            strikes_by_drive[target->how] += shot->struck_by != 0;
        }
    }
}

static void move_shot(shot_model *shot) {
    fate *end = &shot->wanted;
    if (end->expired || (end->targets && !shot->lingers)) return;
    if (!end->targets) {
        walk way = start_walk(&shot->box);
        end->targets = shot->struck_by;
        const uint32_t inside = overlapped(shot);
        while (!end->targets && step(&shot->box, &way)) end->targets = inside | overlapped(shot);
    }
    if (play.tick == shot->last_turn && (shot->lingers || !end->targets)) end->expired = play.tick;
}

static void tick_model(void) {
    for (uint32_t slot = 1; slot <= MOST_SLOTS; slot++) {
        for (int32_t i = 0; i < TARGETS; i++) {
            if (play.targets[i].driver.slot == slot) move_target(i);
        }
        for (int32_t i = 0; i < play.launched; i++) {
            if (play.shots[i].mob.slot == slot) move_shot(&play.shots[i]);
        }
    }
}

/* ---- The world ---- */

static fate *fate_of(pm_mob shot) {
    return &play.shots[*(const int32_t *)pm_data(play.world, shot)].told;
}

static void note_hit(pm_world *world __attribute__((unused)), const pm_bump_event *event) {
    fate *told = fate_of(event->self);
    uint32_t bit = 0;
    for (int32_t i = 0; i < TARGETS; i++) {
        if (!pm_same(play.targets[i].mob, event->other.mob)) continue;
        bit = 1U << i;
        hits_by_drive[play.targets[i].how]++;
    }
    assert_true(bit && !(told->targets & bit) && (!told->tick || told->tick == play.tick));
    told->targets |= bit;
    told->tick = play.tick;
}

static void note_expiry(pm_world *world __attribute__((unused)), const pm_mob_event *event) {
    fate_of(event->self)->expired = play.tick;
}

/* Each target and its driver have a group of their own, and pass through all the others. */
static void add_target(int32_t number) {
    target_model *target = &play.targets[number];
    moving_box *box = &target->box;
    for (int a = 0; a < 2; a++) box->pos[a] = MIDDLE + roll(-150, 150);
    box->side = roll(1, 40);
    target->how = (drive)roll(0, DRIVES - 1);
    pm_mob_def def = crate_def(box->side);
    def.groups = PM_GROUP(number);
    def.ignores = (PM_GROUP(TARGETS) - PM_GROUP(0)) & ~def.groups;
    def.tracks_contacts = target->how == IS_CARRIED;
    target->mob = spawn_new(play.world, def, box->pos[0], box->pos[1]);
    target->driver = target->how == FLIES ? target->mob : (pm_mob){0};
    if (target->how != IS_PUSHED && target->how != IS_CARRIED) return;
    def.pwidth = def.pheight = DRIVER_SIDE;
    def.dense = def.tracks_contacts = false;
    def.floor = target->how == IS_CARRIED;
    def.pushes = def.floor ? 0 : def.groups;
    target->driver =
        spawn_new(play.world, def, box->pos[0] - (def.floor ? 8 : DRIVER_SIDE), box->pos[1] - 8);
}

static void drive_target(int32_t number) {
    target_model *target = &play.targets[number];
    moving_box *box = &target->box;
    if (play.tick == 1 || !roll(0, 20)) {
        roll_vel(box);
        if (target->how == IS_PUSHED) box->vel[0] = abs(box->vel[0]), box->vel[1] = 0;
        if (target->driver.slot) assert_ok(pm_set_vel(play.world, target->driver, vel_of(box)));
    }
    if (target->how != IS_MOVED) return;
    assert_ok(pm_pixel_move(play.world, target->mob, vel_of(box)).status);
    move_target(number);
}

/* Aimed to pass near where a target will be in a few ticks, or in none: point-blank. */
static void launch_one(void) {
    const int32_t number = play.launched++, aim = roll(0, TARGETS - 1), lead = roll(0, 3) * 4;
    const moving_box *goal = &play.targets[aim].box;
    shot_model *shot = &play.shots[number];
    roll_vel(&shot->box);
    for (int a = 0; a < 2; a++) {
        shot->box.pos[a] = goal->pos[a] + roll(-10, goal->side + 6) +
                           (goal->vel[a] - shot->box.vel[a]) * lead / QUARTERS;
    }
    pm_launch_def def = {.type = play.bullet, .vel = vel_of(&shot->box), .data = &number};
    def.lifetime = roll(0, 1) ? (uint32_t)roll(1, 20) : 0;
    def.target = play.targets[aim].mob;
    def.only_target = !roll(0, 3);
    def.lingers = shot->lingers = !roll(0, 3);
    shot->heeds = def.only_target ? 1U << aim : UINT32_MAX;
    shot->last_turn = play.tick + (int32_t)def.lifetime - 1;
    place_at(play.world, play.launcher, shot->box.pos[0], shot->box.pos[1]);
    shot->mob = pm_launch(play.world, play.launcher, &def);
    assert_in_range(shot->mob.slot, 1, MOST_SLOTS);
}

/* Slots that are left free among the targets let shots take their turns before or after them. */
static void set_stage(uint32_t seed) {
    play = (volley){.world = open_field(), .dice = seed};
    pm_mob_def def = pm_projectile();
    play.launcher = spawn_new(play.world, def, 0, 0);
    def.data_size = sizeof(int32_t);
    def.bump = note_hit;
    def.expired = note_expiry;
    play.bullet = pm_add_mob_type(play.world, &def);
    pm_mob fillers[SHOTS];
    int32_t filled = 0;
    for (int32_t i = 0; i < TARGETS; i++) {
        for (int32_t more = roll(0, 5); more > 0; more--)
            fillers[filled++] = pm_spawn(play.world, play.bullet, pm_at(0, 0));
        add_target(i);
    }
    while (filled) assert_ok(pm_destroy(play.world, fillers[--filled]));
}

static void compare(uint32_t seed) {
    for (const target_model *target = play.targets; target < play.targets + TARGETS; target++)
        assert_at(play.world, target->mob, target->box.pos[0], target->box.pos[1]);
    for (int32_t i = 0; i < play.launched; i++) {
        const shot_model *shot = &play.shots[i];
        const fate *wanted = &shot->wanted, *told = &shot->told;
        if (wanted->targets != told->targets || wanted->expired != told->expired) {
            fail_msg("seed %u, tick %d, shot %d: hit %#x and expired at %d, not %#x and %d", seed,
                     play.tick, i, told->targets, told->expired, wanted->targets, wanted->expired);
        }
        assert_int_equal(pm_alive(play.world, shot->mob),
                         !told->expired && (shot->lingers || !told->targets));
    }
}

TEST(every_hit_is_told_once_and_in_its_tick) {
    for (uint32_t seed = 1; seed <= SEEDS; seed++) {
        set_stage(seed);
        const int32_t pause = roll(0, 6); /* so that targets also move with few shots about */
        for (play.tick = 1; play.tick <= TICKS; play.tick++) {
            for (int32_t i = 0; i < TARGETS; i++) drive_target(i);
            if (play.launched < SHOTS && !roll(0, pause)) launch_one();
            run_ticks(play.world, 1);
            tick_model();
            compare(seed);
        }
        close_world(play.world);
    }
    for (int32_t how = 0; how < DRIVES; how++) {
        assert_true(strikes_by_drive[how] > SEEDS / 4);
        assert_true(hits_by_drive[how] > strikes_by_drive[how] + SEEDS / 4);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_hit_is_told_once_and_in_its_tick)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
