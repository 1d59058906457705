/* Worlds share nothing: each saga runs on two threads at once, for ThreadSanitizer to watch. */
#include "../support/reload.h"
#include "../support/saga.h"

#include <pthread.h>
#include <stdio.h>

enum { THREADS = 2 * SAGA_COUNT, ROUNDS = 4, TICKS = 25 };

typedef struct {
    saga scene;
    uint64_t hash;
} job;

static void *play(void *given) {
    job *own = given;
    pm_world *world = saga_open(own->scene, 1, NULL);
    for (int round = 0; round < ROUNDS; round++)
        own->hash += reload(world) ? saga_play(world, TICKS) : 0;
    pm_world_destroy(world);
    return NULL;
}

int main(void) {
    job jobs[THREADS];
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++) {
        jobs[i] = (job){(saga)(i / 2), 0};
        if (pthread_create(&threads[i], NULL, play, &jobs[i]))
            return fputs("no thread\n", stderr), 2;
    }
    int wrong = 0;
    for (int i = 0; i < THREADS; i++) {
        job alone = {(saga)(i / 2), 0};
        play(&alone);
        wrong += pthread_join(threads[i], NULL) || !alone.hash || jobs[i].hash != alone.hash;
    }
    if (wrong) fprintf(stderr, "%d worlds played differently on a thread\n", wrong);
    return wrong != 0;
}
