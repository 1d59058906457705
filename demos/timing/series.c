#include "series.h"

#include <stdlib.h>

static size_t held(const series *history) {
    return history->added < SERIES_LENGTH ? history->added : SERIES_LENGTH;
}

void series_add(series *history, double value) {
    history->values[history->added++ % SERIES_LENGTH] = value;
}

double series_recent(const series *history, size_t age) {
    return age < held(history) ? history->values[(history->added - 1 - age) % SERIES_LENGTH] : 0;
}

static int ascending(const void *a, const void *b) {
    const double first = *(const double *)a;
    const double second = *(const double *)b;
    return (first > second) - (first < second);
}

void sort_values(double *values, size_t count) {
    qsort(values, count, sizeof *values, ascending);
}

double series_median(const series *history) {
    const size_t count = held(history);
    if (count == 0) return 0;
    series sorted = *history;
    sort_values(sorted.values, count);
    return (sorted.values[(count - 1) / 2] + sorted.values[count / 2]) / 2;
}
