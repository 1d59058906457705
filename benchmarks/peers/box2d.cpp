/* Box2D 2.4, in metres and seconds. It is tuned for bodies of about a metre, so a tile is one. */
extern "C" {
#include "rigid.h"
}

#include <box2d/box2d.h>

#include <vector>

namespace {

constexpr int16 ghosts = -1; /* fixtures of one negative group pass through each other */

class arena {
  public:
    arena(const layout &plan, contest kind) : plan(plan) {
        /* Nothing is fast enough to pass through a wall. There are no forces to clear. */
        world.SetContinuousPhysics(false);
        world.SetAutoClearForces(false);
        const b2BodyDef still;
        ground = world.CreateBody(&still);
        merge_walls(
            &plan,
            [](void *self, wall_block block) { static_cast<arena *>(self)->add_wall(block); },
            this);
        for (int32_t i = 0; i < plan.def.mobs; i++) {
            mobs.push_back(add_mob(plan.mobs[i], contest_moves(kind, i), kind != CONTEST_BOUNCE));
        }
    }

    void tick() {
        world.Step(1 / float{TICKS_PER_SECOND}, SOLVER_ITERATIONS, SOLVER_ITERATIONS / 2);
    }

    void shoot(int32_t x, int32_t y) {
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

    static void attach(b2Body &body, const b2PolygonShape &shape, float density, bool blocks) {
        b2FixtureDef fixture;
        fixture.shape = &shape;
        fixture.density = density;
        fixture.friction = 0;
        fixture.restitution = 1;
        fixture.restitutionThreshold = 0;
        if (!blocks) fixture.filter.groupIndex = ghosts;
        body.CreateFixture(&fixture);
    }

    /* All on one body, since each step walks the list of bodies. */
    void add_wall(wall_block block) {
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
        if (moves)
            def.linearVelocity =
                float{TICKS_PER_SECOND} / float{SUBPIXELS} * metres(mob.vx, mob.vy);
        b2PolygonShape shape;
        shape.SetAsBox(half.x, half.y);
        b2Body *body = world.CreateBody(&def);
        attach(*body, shape, moves ? 1 : float{IDLE_MASS}, blocks);
        return body;
    }

    const layout &plan;
    b2World world{b2Vec2(0, 0)};
    b2Body *ground = nullptr;
    std::vector<b2Body *> mobs;
};

void *open_arena(const layout *plan, contest kind) {
    return new arena(*plan, kind);
}

void tick(void *state) {
    static_cast<arena *>(state)->tick();
}

void shoot(void *state, int32_t x, int32_t y) {
    static_cast<arena *>(state)->shoot(x, y);
}

corner locate(const void *state, int32_t mob) {
    return static_cast<const arena *>(state)->locate(mob);
}

void close_arena(void *state) {
    delete static_cast<arena *>(state);
}

} // namespace

const engine box2d_engine = {"Box2D", RIGID_SLACK, open_arena, tick, shoot, locate, close_arena};
