/* The SDL2 layer: a window, a loop, input and drawing. pm_sdl_run in sdl_game.h runs them all, and
 * a game with its own window takes the other headers one by one. docs/sdl.md is the manual. */
#ifndef PIXELMOVE_SDL_H
#define PIXELMOVE_SDL_H

#include "pixelmove.h"
#include "sdl_game.h"

#endif
