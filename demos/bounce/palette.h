/* The colours, as 0xRRGGBBAA: a cool, dark ground, so that only mobs and figures are bright. */
#ifndef BOUNCE_PALETTE_H
#define BOUNCE_PALETTE_H

#define COLOR_OUTSIDE 0x090c14ffU
#define COLOR_FLOOR 0x141a2bffU
#define COLOR_FLOOR_CHECK 0x171e31ffU
#define COLOR_SHADOW 0x04060c60U
#define COLOR_WALL_TOP 0x3b4870ffU
#define COLOR_WALL_LIT 0x6073a8ffU
#define COLOR_WALL_SIDE 0x313c60ffU
#define COLOR_WALL_FRONT 0x242d4bffU

#define COLOR_AMBER 0xffc861ffU
#define COLOR_CORAL 0xff7b7bffU
#define COLOR_MINT 0x56e0b8ffU
#define COLOR_SKY 0x5cb4ffffU
#define COLOR_VIOLET 0xb08cffffU
#define COLOR_IDLE 0x566080ffU
#define COLOR_MOB_SHADE 0x140a3050U
#define COLOR_MOB_GLINT 0xffffff70U
#define COLOR_PLAYER 0xffffffffU
#define COLOR_PLAYER_GLOW 0x9cc4ff07U

#define COLOR_PANEL 0x0d111dffU
#define COLOR_WELL 0x151b2dffU
#define COLOR_RULE 0x27304dffU
#define COLOR_TEXT 0xeef2ffffU
#define COLOR_LABEL 0xa6b1d0ffU
#define COLOR_NOTE 0x8490b4ffU

#endif
