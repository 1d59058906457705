/* Box2D 2.4, in metres and seconds. It is tuned for bodies of about a metre, so a tile is one. */
extern "C" {
#include "rigid.h"
#include "walls.h"
}

#include <box2d/box2d.h>

#include <vector>

namespace {

constexpr int16 ghosts = -1; /* fixtures of one negative group pass through each other */

constexpr float one_subpixel_a_tick = float{TICKS_PER_SECOND} / float{SUBPIXELS};

/* A body's user data is its mob's number plus one, so that the ground's is NO_MOB. */
int32_t mob_of(b2Fixture *fixture) {
    return static_cast<int32_t>(fixture->GetBody()->GetUserData().pointer) - 1;
}

class tally : public b2QueryCallback {
  public:
    tally(b2AABB box, int32_t except, bool walls) : box(box), except(except), walls(walls) {}

    uint32_t count_in(const b2World &world) {
        world.QueryAABB(this, box);
        return count;
    }

    /* The tree's boxes are enlarged, so the fixture's own is tested too. */
    bool ReportFixture(b2Fixture *fixture) override {
        const int32_t mob = mob_of(fixture);
        const bool wanted = mob == NO_MOB ? walls : mob != except;
        if (wanted && b2TestOverlap(fixture->GetAABB(0), box)) count++;
        return true;
    }

  private:
    b2AABB box;
    int32_t except;
    bool walls;
    uint32_t count = 0;
};

class arena : public b2ContactListener {
  public:
    arena(const layout &plan, contest kind, script *scene) : plan(plan), kind(kind), scene(scene) {
        /* Nothing is fast enough to pass through a wall. There are no forces to clear. */
        world.SetContinuousPhysics(false);
        world.SetAutoClearForces(false);
        const b2BodyDef still;
        ground = world.CreateBody(&still);
        merge_walls(
            &plan, [](void *self, rectangle block) { static_cast<arena *>(self)->add_wall(block); },
            this);
        if (rigid_wants_contacts(kind)) world.SetContactListener(this);
        for (int32_t i = 0; i < plan.def.mobs; i++) {
            const layout_mob &mob = plan.mobs[i];
            mobs.push_back(add_mob(mob, contest_moves(kind, i), contest_blocks(kind)));
            mobs.back()->GetUserData().pointer = mobs.size();
            if (contest_bounces(kind, i)) set_velocity(i, {mob.vx, mob.vy});
        }
    }

    void PreSolve(b2Contact *contact, const b2Manifold * /*before*/) override {
        b2WorldManifold touch;
        contact->GetWorldManifold(&touch);
        rigid_report_contact(scene, mob_of(contact->GetFixtureA()), mob_of(contact->GetFixtureB()),
                             touch.normal.x, touch.normal.y);
    }

    velocity get_velocity(int32_t mob) const {
        const float scale = static_cast<float>(plan.def.tile) / one_subpixel_a_tick;
        const b2Vec2 speed = scale * mobs[static_cast<size_t>(mob)]->GetLinearVelocity();
        return {static_cast<int32_t>(speed.x), static_cast<int32_t>(speed.y)};
    }

    void set_velocity(int32_t mob, velocity speed) {
        mobs[static_cast<size_t>(mob)]->SetLinearVelocity(one_subpixel_a_tick *
                                                          metres(speed.x, speed.y));
    }

    uint32_t count_in(rectangle box, int32_t except, bool walls) const {
        const b2AABB edges = {metres(box.x, box.y), metres(box.x + box.width, box.y + box.height)};
        return tally(edges, except, walls).count_in(world);
    }

    void step() {
        world.Step(1 / float{TICKS_PER_SECOND}, SOLVER_ITERATIONS, SOLVER_ITERATIONS / 2);
    }

    void churn(int32_t x, int32_t y) {
        world.DestroyBody(add_mob({x, y, SHOT_SIDE, SHOT_SIDE, 0, 0, 0}, true, true));
    }

    corner locate(int32_t mob) const {
        const b2Vec2 centre = mobs[static_cast<size_t>(mob)]->GetPosition();
        const double tile = plan.def.tile;
        return {centre.x * tile - plan.mobs[mob].width / 2.0,
                centre.y * tile - plan.mobs[mob].height / 2.0};
    }

  private:
    b2Vec2 metres(int32_t x, int32_t y) const {
        const auto tile = static_cast<float>(plan.def.tile);
        return {static_cast<float>(x) / tile, static_cast<float>(y) / tile};
    }

    void attach(b2Body &body, const b2PolygonShape &shape, float density, bool blocks) const {
        b2FixtureDef fixture;
        fixture.shape = &shape;
        fixture.density = density;
        fixture.friction = 0;
        fixture.restitution = contest_steers(kind) ? 0 : 1;
        fixture.restitutionThreshold = 0;
        if (!blocks) fixture.filter.groupIndex = ghosts;
        body.CreateFixture(&fixture);
    }

    /* All on one body, since each step walks the list of bodies. */
    void add_wall(rectangle block) {
        const b2Vec2 half = 0.5f * metres(block.width, block.height);
        b2PolygonShape shape;
        shape.SetAsBox(half.x, half.y, metres(block.x, block.y) + half, 0);
        attach(*ground, shape, 0, true);
    }

    b2Body *add_mob(const layout_mob &mob, bool moves, bool blocks) {
        const b2Vec2 half = 0.5f * metres(mob.width, mob.height);
        b2BodyDef def;
        def.type = b2_dynamicBody;
        def.fixedRotation = true;
        def.position = metres(mob.x, mob.y) + half;
        def.awake = moves;
        b2PolygonShape shape;
        shape.SetAsBox(half.x, half.y);
        b2Body *body = world.CreateBody(&def);
        attach(*body, shape, moves ? 1 : float{IDLE_MASS}, blocks);
        return body;
    }

    const layout &plan;
    contest kind;
    script *scene;
    b2World world{b2Vec2(0, 0)};
    b2Body *ground = nullptr;
    std::vector<b2Body *> mobs;
};

void *open_arena(const layout *plan, contest kind, script *scene) {
    return new arena(*plan, kind, scene);
}

velocity get_velocity(const void *state, int32_t mob) {
    return static_cast<const arena *>(state)->get_velocity(mob);
}

void set_velocity(void *state, int32_t mob, velocity speed) {
    static_cast<arena *>(state)->set_velocity(mob, speed);
}

uint32_t count_in(const void *state, rectangle box, int32_t except, bool walls) {
    return static_cast<const arena *>(state)->count_in(box, except, walls);
}

void step(void *state) {
    static_cast<arena *>(state)->step();
}

void churn(void *state, int32_t x, int32_t y) {
    static_cast<arena *>(state)->churn(x, y);
}

corner locate(const void *state, int32_t mob) {
    return static_cast<const arena *>(state)->locate(mob);
}

void close_arena(void *state) {
    delete static_cast<arena *>(state);
}

} // namespace

const physics box2d_physics = {open_arena, step,  get_velocity, set_velocity,
                               count_in,   churn, locate,       close_arena};
