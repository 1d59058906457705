#include "ledger.h"

#include "arithmetic.h"

static bool same_thing(const pm_atom *a, const pm_atom *b) {
    return a->kind == b->kind && pm_same(a->mob, b->mob) && a->type.id == b->type.id &&
           a->tile.x == b->tile.x && a->tile.y == b->tile.y && a->tile.level == b->tile.level &&
           a->turf.id == b->turf.id && a->area.id == b->area.id;
}

/* The entry's place among its visitor's, or their count. */
static size_t place_of(const ledger *book, const ledger_entry *entry) {
    assert_in_range(entry->visitor.slot, 1, LEDGER_SLOTS - 1);
    const ledger_entry *open = book->visitors[entry->visitor.slot].open;
    size_t i = 0;
    while (i < book->visitors[entry->visitor.slot].count &&
           !(open[i].bond == entry->bond && pm_same(open[i].visitor, entry->visitor) &&
             same_thing(&open[i].thing, &entry->thing)))
        i++;
    return i;
}

static bool complain(const char *fault, const ledger_entry *entry) {
    const pm_atom *thing = &entry->thing;
    print_error("%s: bond %d of mob %u with mob %u, tile %d,%d, area %u\n", fault, (int)entry->bond,
                (unsigned)entry->visitor.slot, (unsigned)thing->mob.slot, (int)thing->tile.x,
                (int)thing->tile.y, (unsigned)thing->area.id);
    return false;
}

bool ledger_open(ledger *book, ledger_entry entry) {
    const size_t place = place_of(book, &entry);
    size_t *count = &book->visitors[entry.visitor.slot].count;
    if (place < *count) return complain("a second on", &entry);
    assert_true(*count < LEDGER_ROOM);
    book->visitors[entry.visitor.slot].open[(*count)++] = entry;
    return true;
}

bool ledger_close(ledger *book, ledger_entry entry) {
    const size_t place = place_of(book, &entry);
    size_t *count = &book->visitors[entry.visitor.slot].count;
    if (place == *count) return complain("an off with no on", &entry);
    ledger_entry *open = book->visitors[entry.visitor.slot].open;
    open[place] = open[--*count];
    return true;
}

static bool spans_meet(int32_t a, int32_t a_size, int32_t b, int32_t b_size) {
    return a < b + b_size && b < a + a_size;
}

static bool boxes_meet(const pm_box *a, const pm_box *b) {
    return a->pos.level == b->pos.level &&
           spans_meet(a->pos.x, a->size.pwidth, b->pos.x, b->size.pwidth) &&
           spans_meet(a->pos.y, a->size.pheight, b->pos.y, b->size.pheight)
               WITH_HEIGHT(&&spans_meet(a->pos.z, a->size.pdepth, b->pos.z, b->size.pdepth));
}

typedef struct {
    pm_mob mob;
    pm_box box;
    const pm_mob_def *def;
} sighting;

typedef struct {
    const ledger *book;
    const pm_world *world;
    sighting mobs[LEDGER_SLOTS];
    size_t mob_count;
    bool is_true[LEDGER_ROOM]; /* for the entries of the visitor in hand */
    bool sound;
} audit;

static void expect_open(audit *check, ledger_bond bond, pm_mob visitor, pm_atom thing) {
    const ledger_entry entry = {bond, visitor, thing};
    const size_t place = place_of(check->book, &entry);
    if (place == check->book->visitors[visitor.slot].count) {
        check->sound = complain("a missing on", &entry);
    } else {
        check->is_true[place] = true;
    }
}

static void audit_map(audit *check, const sighting *visitor) {
    const pm_world *world = check->world;
    const int32_t wide = pm_get_world_def(world)->tile_width;
    const int32_t high = pm_get_world_def(world)->tile_height;
    const pm_pos at = visitor->box.pos;
    const pm_size size = visitor->box.size;
    const pm_tile centre = {(at.x + size.pwidth / 2) / wide, (at.y + size.pheight / 2) / high,
                            at.level};
    const pm_atom area = {.kind = PM_ATOM_AREA, .area = pm_get_area(world, centre)};
    assert_int_equal(pm_area_of(world, visitor->mob).id, area.area.id);
    if (area.area.id && (pm_get_area_def(world, area.area)->senses & visitor->def->groups))
        expect_open(check, CENTRED_IN, visitor->mob, area);
    if (!visitor->def->tracks_contacts) return;
    const pm_atom under = pm_get_turf(world, centre);
    if (pm_get_turf_def(world, under.turf)->entered)
        expect_open(check, CENTRED_IN, visitor->mob, under);
    if (HEIGHT_OR_ZERO(at.z) != 0) return;
    for (int32_t y = at.y / high; y * high < at.y + size.pheight; y++) {
        for (int32_t x = at.x / wide; x * wide < at.x + size.pwidth; x++) {
            const pm_atom turf = pm_get_turf(world, (pm_tile){x, y, at.level});
            if (pm_get_turf_def(world, turf.turf)->stepped_on)
                expect_open(check, STANDS_ON, visitor->mob, turf);
        }
    }
}

static void audit_mobs(audit *check, const sighting *visitor) {
    for (const sighting *other = check->mobs; other < check->mobs + check->mob_count; other++) {
        if (other == visitor || !boxes_meet(&visitor->box, &other->box)) continue;
        const pm_atom thing = {
            .kind = PM_ATOM_MOB, .mob = other->mob, .type = pm_get_type(check->world, other->mob)};
        if (other->def->senses & visitor->def->groups)
            expect_open(check, CROSSES, visitor->mob, thing);
        const int32_t gap = HEIGHT_OR_ZERO(visitor->box.pos.z - other->box.pos.z);
        if (visitor->def->tracks_contacts && other->def->floor && gap == 0 &&
            !(visitor->def->ignores & other->def->groups))
            expect_open(check, STANDS_ON, visitor->mob, thing);
    }
}

bool ledger_balances(const ledger *book, const pm_world *world) {
    audit check = {.book = book, .world = world, .sound = true};
    for (pm_mob mob = {0}; (mob = pm_next(world, mob)).slot;) {
        check.mobs[check.mob_count++] =
            (sighting){mob, pm_get_box(world, mob), pm_get_mob_def(world, pm_get_type(world, mob))};
    }
    const sighting *next = check.mobs;
    for (uint32_t slot = 1; slot < LEDGER_SLOTS; slot++) {
        if (next->mob.slot == slot) {
            audit_map(&check, next);
            audit_mobs(&check, next++);
        }
        for (size_t i = 0; i < book->visitors[slot].count; i++) {
            if (!check.is_true[i])
                check.sound = complain("a missing off", &book->visitors[slot].open[i]);
            check.is_true[i] = false;
        }
    }
    return check.sound;
}

int32_t meetings_on_line(pm_box box, pm_pos end, pm_box other) {
    const int32_t across = abs(end.x - box.pos.x), down = abs(end.y - box.pos.y);
    int32_t meetings = 0;
    for (int32_t x = 0, y = 0; x < across || y < down;) {
        const bool met = boxes_meet(&box, &other);
        if (x < across && (2 * x + 1) * down <= (2 * y + 1) * across) {
            box.pos.x += end.x > box.pos.x ? 1 : -1;
            x++;
        } else {
            box.pos.y += end.y > box.pos.y ? 1 : -1;
            y++;
        }
        meetings += !met && boxes_meet(&box, &other);
    }
    return meetings;
}
