/* A court where balls break bricks, and a game of it that can run backwards. */
#ifndef REWIND_COURT_H
#define REWIND_COURT_H

#include "history.h"

#include <pixelmove/sdl.h>

enum { COURT_WIDTH = 26, COURT_HEIGHT = 15, COURT_TILE = 24 };

/* Hooks for a game whose `user` is a history. */
void court_start(pm_sdl_game *game);
void court_tick(pm_sdl_game *game);

bool court_rewinds(const pm_sdl_game *game);

#endif
