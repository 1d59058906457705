#include "racer.h"

#include "../../demos/timing/clocks.h"

racer racer_open(const engine *mover, const layout *plan, contest kind) {
    script *scene = script_create(plan, kind);
    return (racer){.mover = mover, .scene = scene, .state = mover->open(scene)};
}

void racer_close(racer *one) {
    one->mover->close(one->state);
    script_destroy(one->scene);
    one->state = one->scene = NULL;
}

double racer_tick(const racer *one, int32_t ticks) {
    const double start = cpu_seconds();
    for (int32_t tick = 0; tick < ticks; tick++, one->scene->tick++) one->mover->tick(one->state);
    return cpu_seconds() - start;
}

int32_t racer_moving_mobs(const racer *one) {
    const int32_t mobs = one->scene->plan->def.mobs;
    if (one->scene->kind == CONTEST_IDLE) return (mobs + IDLE_STRIDE - 1) / IDLE_STRIDE;
    return contest_moves(one->scene->kind, 0) ? mobs : 0;
}
