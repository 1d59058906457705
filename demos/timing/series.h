/* The latest values of a measurement. All zero: none yet. */
#ifndef TIMING_SERIES_H
#define TIMING_SERIES_H

#include <stddef.h>

enum { SERIES_LENGTH = 140 };

typedef struct {
    double values[SERIES_LENGTH];
    size_t added;
} series;

/* Adds a value, forgetting the oldest if the series is full. */
void series_add(series *history, double value);

/* The value added `age` values ago, or 0 if there is none. */
double series_recent(const series *history, size_t age);

/* The middle value, which an interruption by another program does not shift; 0 if there is none. */
double series_median(const series *history);

/* Least first. */
void sort_values(double *values, size_t count);

#endif
